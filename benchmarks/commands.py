"""Every everyday command, in a process of its own, on a small store, real history, and a simulated one ten times that.

python -m benchmarks.commands afl|eng HISTORY_FOLDER [--size small|real|large]...
"""

import os
import subprocess
import sys
from collections.abc import Iterator
from dataclasses import replace
from datetime import timedelta
from pathlib import Path
from tempfile import TemporaryDirectory

import click

from bot.cli.tables import show
from bot.clock import ManualClock
from bot.intake.archives import import_archive
from bot.sandbox.archive import archive_of
from bot.sandbox.server import Sandbox
from bot.sandbox.simulate import League, afl_league, soccer_league
from bot.sandbox.world import World
from bot.sports import sport_of
from bot.store import Store
from tests.installed import write_config

SIZES = ("small", "real", "large")
NEXT_SEASON = {"afl": 2025, "eng": 2023}
"""The one after the real history. It is simulated, so that the bot has a round to tip."""


def league(competition: str, seasons: range, sheets_from: int = 0, leagues: int = 1) -> League:
    if competition == "afl":
        return afl_league(1, seasons, sheets_from)
    whole = soccer_league(1, seasons, [competition, *(f"league{n}" for n in range(1, leagues))], kpis=False)
    return replace(
        whole, matches=[m if m.fixture.season >= sheets_from else replace(m, sheet=None) for m in whole.matches]
    )


def fill(path: Path, competition: str, size: str) -> None:
    """The large store has ten times the real one's matches, and ten times its line-ups."""
    end, sport = NEXT_SEASON[competition], sport_of(competition)
    if size == "small":
        past = league(competition, range(end - 1, end))
    elif competition == "afl":
        past = league(competition, range(end - 770, end), sheets_from=end - 308)
    else:
        past = league(competition, range(end - 22, end), sheets_from=end - 7, leagues=50)
    import_archive(Store(path, scratch=True), sport, archive_of(sport, past.matches, past.players), {})


def cost(folder: Path, *words: object) -> str:
    """CPU seconds. Unlike the wall clock, they hardly depend on what else is running."""
    process = subprocess.Popen([sys.executable, "-m", "bot", *map(str, words)], cwd=folder, stdout=subprocess.DEVNULL)
    _, status, usage = os.wait4(process.pid, 0)
    if status:
        raise click.ClickException(f"{words[0]} failed")
    return f"{usage.ru_utime + usage.ru_stime:.2f} s"


def measure(competition: str, history: Path, size: str, folder: Path) -> Iterator[tuple[str, str]]:
    year, sport = NEXT_SEASON[competition], sport_of(competition)
    coming = league(competition, range(year, year + 1))
    first = coming.matches[0].fixture
    world, clock = World(competition, sport.name, coming.matches, coming.players), ManualClock(first.start)
    clock.time -= timedelta(days=3)
    with Sandbox([world], clock) as sandbox:
        write_config(sandbox, folder)
        if size == "real":
            yield "import", cost(folder, "import", sport.name, history)
        else:
            fill(folder / "store.db", competition, size)
        yield "run --once, first", cost(folder, "run", "--once")
        clock.time += timedelta(days=7)
        yield "run --once, a round later", cost(folder, "run", "--once")
        yield "run --once, idle", cost(folder, "run", "--once")
        for words in (
            ["--help"], ["tips"], ["status"], ["results"], ["ratings", competition],
            ["whatif", competition, first.home, first.away], ["export", "site"], ["sync"], ["check"],
            ["backup", "copy.db"], ["backtest", competition, "--from", year - 1, "--to", year - 1],
        ):  # fmt: skip
            yield str(words[0]), cost(folder, *words)


@click.command()
@click.argument("competition", type=click.Choice(list(NEXT_SEASON)))
@click.argument("history", type=click.Path(exists=True, file_okay=False, resolve_path=True, path_type=Path))
@click.option("--size", "sizes", type=click.Choice(SIZES), multiple=True, default=SIZES)
def main(competition: str, history: Path, sizes: tuple[str, ...]) -> None:
    rows: dict[str, dict[str, str]] = {}
    for size in sizes:
        with TemporaryDirectory() as folder:
            for command, taken in measure(competition, history, size, Path(folder)):
                rows.setdefault(command, {"command": command})[size] = taken
                click.echo(f"{size} {command}: {taken}", err=True)
    show(list(rows.values()))


if __name__ == "__main__":
    main()
