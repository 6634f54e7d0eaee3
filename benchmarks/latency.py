"""How long a late change takes to be confirmed at the sites, in real time and with the real pauses between requests.

The leagues are simulated, and the stand-ins share the bot's process. See docs/reliability.md.
"""

import logging
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager
from dataclasses import dataclass, replace
from datetime import UTC, datetime, timedelta
from pathlib import Path
from tempfile import TemporaryDirectory
from unittest.mock import patch

import click

from bot import calendar
from bot.calendar import DAY, HOUR, LAST_CALL_INTERVAL
from bot.clock import SystemClock
from bot.config import Config
from bot.intake.archives import import_archive
from bot.jobs import forecasts as forecasting
from bot.sandbox.archive import archive_of
from bot.sandbox.faults import Fault, Outage
from bot.sandbox.server import Sandbox
from bot.sandbox.simulate import League, afl_league, soccer_league
from bot.sandbox.trial import Trial, settings_for
from bot.sandbox.world import World
from bot.sports import sport_of
from bot.store import Store, deliveries, forecasts, matches
from bot.store.deliveries import State
from ratings.records import Fixture, Stage

ALLOWANCE = 2.0
"""Seconds, on top of one poll interval."""

START = datetime(2026, 4, 14, 9, tzinfo=UTC)
"""Both matches are moved to this time. The bot starts an hour before."""

BYSTANDERS = ("afl-fixtures", "footywire", "squiggle", "understat", "football-data", "inbox")
SCENARIOS = ("quiet", "refit", "backfill", "monash hangs", "kicktipp hangs")
SITES = {"afl": "monash", "eng": "kicktipp"}


@dataclass
class RunningClock(SystemClock):
    """Real time, moved by a whole number of poll intervals."""

    offset: timedelta = timedelta()

    def now(self) -> datetime:
        return super().now() + self.offset

    def set_near(self, time: datetime) -> None:
        self.offset += (time - self.now()) // LAST_CALL_INTERVAL * LAST_CALL_INTERVAL


@click.command()
@click.option("--scenario", "scenarios", type=click.Choice(SCENARIOS), multiple=True, default=SCENARIOS)
@click.option("--changes", type=click.IntRange(1, 4), default=4, show_default=True, help="For each sport.")
def main(scenarios: tuple[str, ...], changes: int) -> None:
    """Seconds from when the next poll falls due until every site has confirmed the new tip."""
    logging.disable(logging.WARNING)
    leagues = {"afl": afl_league(1, range(2024, 2027)), "eng": soccer_league(1, range(2024, 2026))}
    worst = 0.0
    for scenario in scenarios:
        for competition, delays in measure(leagues, scenario, changes).items():
            click.echo(f"{scenario:15} {SITES[competition]:9} {'  '.join(f'{delay:.2f}' for delay in delays)}")
            worst = max(worst, *delays)
    raise SystemExit(worst > ALLOWANCE)


def measure(leagues: dict[str, League], scenario: str, changes: int) -> dict[str, list[float]]:
    worlds = [_world(name, league) for name, league in leagues.items()]
    coming = {world.competition: list(world.matches.values())[-1].fixture for world in worlds}
    first = calendar.next_slot(START - HOUR + LAST_CALL_INTERVAL, LAST_CALL_INTERVAL)
    polls = [first + number * LAST_CALL_INTERVAL for number in range(changes)]
    for world in worlds:
        for number, poll in enumerate(polls):
            world.add_late_change(coming[world.competition].id, poll - LAST_CALL_INTERVAL / 2, home=number % 2 == 0)
    watched = {name: fixture for name, fixture in coming.items() if not scenario.startswith(SITES[name])}
    rest = timedelta() if scenario == "refit" else forecasting.REBUILD_REST
    with patch.object(forecasting, "REBUILD_REST", rest), _bot(worlds, scenario) as trial:
        delays = [_delays(trial, watched, poll, refit=scenario == "refit") for poll in polls]
    return {name: [delay[name] for delay in delays] for name in watched}


def _world(competition: str, league: League) -> World:
    past = [match for match in league.matches if match.fixture.start < START - DAY]
    following = league.matches[len(past)]
    moved = replace(following, fixture=replace(following.fixture, start=START))
    return World(competition, sport_of(competition).name, [*past, moved], league.players)


@contextmanager
def _bot(worlds: list[World], scenario: str) -> Iterator[Trial]:
    clock = RunningClock()
    with TemporaryDirectory() as folder, Sandbox(worlds, clock) as sandbox:
        store = Store(Path(folder, "store.db"))
        for world in worlds if scenario != "backfill" else ():
            sport, past = sport_of(world.competition), list(world.matches.values())[:-1]
            import_archive(store, sport, archive_of(sport, past, world.players), aliases={})
        settings = settings_for(sandbox, Path(folder))
        settings["competitions"] = {world.competition: {"history_seasons": 2} for world in worlds}
        with closing(Trial(sandbox, clock, store, Config.model_validate(settings))) as trial:
            clock.set_near(START - HOUR - 4 * LAST_CALL_INTERVAL)
            trial.scheduler.run_once(history_seconds=0)
            clock.set_near(START - HOUR + LAST_CALL_INTERVAL)
            for address in (*BYSTANDERS, scenario.split()[0]) if scenario.endswith("hangs") else ():
                sandbox.faults.outages.append(Outage(address, Fault.HANG))
            trial.scheduler.start()
            yield trial


def _delays(trial: Trial, watched: dict[str, Fixture], poll: datetime, refit: bool) -> dict[str, float]:
    """A refit is kept going by marking the first day of history as changed, over and over."""
    store, delays = trial.runtime.store, dict[str, float]()
    while (now := trial.clock.now()) < poll + LAST_CALL_INTERVAL / 2 and len(delays) < len(watched):
        for world in trial.sandbox.worlds if refit and now < poll else ():
            matches.touch(store, world.sport, next(iter(world.matches.values())).fixture.result_day)
        for name in watched.keys() - delays.keys():
            if now >= poll and _is_confirmed(trial, watched[name], poll):
                delays[name] = (now - poll).total_seconds()
        time.sleep(0.02 if now >= poll else min(1, (poll - now).total_seconds()))
    return {name: delays.get(name, float("inf")) for name in watched}


def _is_confirmed(trial: Trial, fixture: Fixture, poll: datetime) -> bool:
    store, stored = trial.runtime.store, trial.stored(fixture)
    with store.transaction(write=False):
        changed = store.value("SELECT 1 FROM lineups WHERE match = ? AND seen_at >= ?", [stored.id, poll])
        late = changed and forecasts.latest(store, stored).stage is Stage.LATE
        return late and all(sent.state is State.CONFIRMED for sent in deliveries.of_match(store, stored.id))


if __name__ == "__main__":
    main()
