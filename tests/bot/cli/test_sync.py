import gzip
from datetime import UTC, datetime

import pytest

from bot.sandbox.faults import Fault, Outage
from bot.sandbox.world import World
from bot.sports import AFL
from bot.store import Store, history, players

TABLES = ("matches", "players", "afl_appearances")


def counts(store):
    return [store.value(f"SELECT count(*) FROM {table}") for table in TABLES]


def test_it_fills_an_empty_store_and_takes_up_where_a_failure_left_it(sites):
    with sites() as (teamsheet, sandbox):
        sandbox.faults.outages.append(Outage("footywire", Fault.UNAVAILABLE))
        assert "footywire: HTTP 503" in teamsheet.error("sync")
        sandbox.faults.outages.clear()
        before = sandbox.requests.copy()
        assert "afl: 9 results" in teamsheet("sync")
        store = Store(teamsheet.db)
        assert store.value("SELECT count(supercoach) FROM afl_appearances") == 9 * 46
        assert {address for address, _ in sandbox.requests - before} == {"clock", "footywire"}
        assert "fetched 0 match reports" in teamsheet("sync")


def write_history(shared, folder, first, last):
    """Some seasons of the real tables."""
    folder.mkdir()
    for name in ("matches", "player_matches", "players"):
        with gzip.open(shared / "data" / "afl" / f"{name}.csv.gz", "rt", newline="") as source:
            header, *lines = source
        dated = header.startswith("match_id")
        kept = [line for line in lines if not dated or first <= line[:8] <= last]
        (folder / f"{name}.csv").write_text("".join([header, *kept]))
    return folder


@pytest.mark.parametrize("order", [("import", "sync"), ("sync", "import")], ids=" then ".join)
def test_real_history_from_files_and_sites_is_stored_once_in_either_order(sites, shared, tmp_path, order):
    """The sites have the end of 2023 and the start of 2024, with its trades. The files stop after Opening Round."""
    whole, part = write_history(shared, tmp_path / "all", "20230901", "20240325"), tmp_path / "part"
    write_history(shared, part, "20230901", "20240310")
    with sites() as (teamsheet, _):
        teamsheet.db = tmp_path / "truth.db"
        teamsheet("import", "afl", whole)
    truth = Store(tmp_path / "truth.db")
    keys = players.keys(truth, "afl", "afl-api")
    world = World("afl", "afl", history.load(truth, AFL), players.load(truth, "afl"), keys)
    with sites(world, now=datetime(2024, 3, 27, tzinfo=UTC)) as (teamsheet, _):
        for command in (*order, "import"):
            teamsheet(*(["import", "afl", part] if command == "import" else ["sync"]))
    assert counts(Store(teamsheet.db)) == counts(truth)
