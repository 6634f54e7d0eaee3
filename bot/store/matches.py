"""Fixtures and results, and each source's ids for them."""

import json
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from datetime import date, datetime
from typing import Any

from bot.store import Parameters, Store
from ratings.records import Fixture, Goal, Result
from scrapers.names import fold
from scrapers.records import Status, Wanted

IMPORT = "import"
"""The name of the source that imported files count as."""

COLUMNS = (
    "m.id, m.competition, m.season, m.start, m.home, m.away, m.round, m.venue, m.knockout, m.neutral,"
    " m.status, m.home_score, m.away_score, m.details, m.scored_by"
)


@dataclass(frozen=True, slots=True)
class Entry:
    """A match as the store has it."""

    fixture: Fixture
    status: Status
    result: Result | None = None
    scored_by: str | None = None


def _entry(row: Sequence[Any]) -> Entry:
    number, competition, season, start, home, away, round_, venue, knockout, neutral, status, *score, scored_by = row
    when = datetime.fromisoformat(start)
    fixture = Fixture(number, competition, season, when, home, away, round_, venue, bool(knockout), bool(neutral))
    return Entry(fixture, Status(status), _result(*score) if score[0] is not None else None, scored_by)


def _result(home: int, away: int, details: str) -> Result:
    stats, goals = json.loads(details)
    return Result(home, away, stats, tuple(Goal(*goal) for goal in goals))


def select(store: Store, where: str, parameters: Parameters = ()) -> list[Entry]:
    """The matches `m` that meet a condition, in order of start."""
    # The plus keeps SQLite from choosing an index for its order, when another would find the rows far sooner.
    rows = store.run(f"SELECT {COLUMNS} FROM matches m WHERE {where} ORDER BY +m.start, m.home", parameters)
    return [_entry(row) for row in rows]


def get(store: Store, match: int) -> Entry:
    return select(store, "id = ?", [match])[0]


def scheduled(store: Store, competition: str, after: datetime, until: datetime) -> list[Fixture]:
    """The matches with a real time in this window that have not begun."""
    where = "competition = ? AND start > ? AND start <= ? AND status = ?"
    return [entry.fixture for entry in select(store, where, [competition, after, until, Status.SCHEDULED])]


def save(store: Store, sport: str, entry: Entry) -> int:
    """Write a match, as a new one if its id is 0, and return its id."""
    fixture, result = entry.fixture, entry.result
    values = {
        "id": fixture.id or None, "sport": sport, "competition": fixture.competition, "season": fixture.season,
        "start": fixture.start, "home": fixture.home, "away": fixture.away, "round": fixture.round,
        "venue": fixture.venue, "knockout": fixture.knockout, "neutral": fixture.neutral, "status": entry.status,
        "result_day": fixture.result_day.isoformat(), "scored_by": entry.scored_by,
        "home_score": result and result.home, "away_score": result and result.away,
        "details": result and json.dumps([dict(result.stats), result.goals]),
    }  # fmt: skip
    changes = ", ".join(f"{name} = excluded.{name}" for name in values if name != "id")
    sql = f"INSERT INTO matches ({', '.join(values)}) VALUES ({', '.join('?' * len(values))})"
    return int(store.value(f"{sql} ON CONFLICT (id) DO UPDATE SET {changes} RETURNING id", [*values.values()]))


def touch(store: Store, sport: str, day: date) -> None:
    """Note that something which models learn from has changed on this result day."""
    store.run("INSERT OR REPLACE INTO days VALUES (?, ?, random() >> 24)", [sport, day.isoformat()])


def stamp(store: Store, sport: str, before: date) -> tuple[int, int]:
    """A fingerprint of the history before a day. Ratings made from that history hold for as long as it does."""
    sql = "SELECT count(*), coalesce(sum(token), 0) FROM days WHERE sport = ? AND day < ?"
    days, tokens = store.run(sql, [sport, before.isoformat()]).fetchone()
    return days, tokens


def link(store: Store, source: str, fixture: Fixture, key: str, flipped: bool) -> None:
    row = [source, fixture.competition, key, fixture.id, flipped]
    store.run("INSERT OR REPLACE INTO match_keys VALUES (?, ?, ?, ?, ?)", row)


def linked(store: Store, source: str, competition: str, key: str) -> tuple[int, bool] | None:
    """The match behind a source's id, and whether that source lists the other club as home."""
    sql = "SELECT match, flipped FROM match_keys WHERE source = ? AND competition = ? AND key = ?"
    row = store.row(sql, [source, competition, key])
    return (row["match"], bool(row["flipped"])) if row else None


def key_of(store: Store, source: str, match: int) -> tuple[str | None, bool]:
    """A source's id for a match, and whether that source lists the other club as home."""
    row = store.row("SELECT key, flipped FROM match_keys WHERE match = ? AND source = ?", [match, source])
    return (row["key"], bool(row["flipped"])) if row else (None, False)


def wanted(store: Store, source: str, fixtures: Iterable[Fixture]) -> list[Wanted]:
    return [Wanted(fixture, key_of(store, source, fixture.id)[0]) for fixture in fixtures]


def label(store: Store, fixture: Fixture) -> str:
    """The `match_id` that users see: as imported, or else made from the date and the clubs."""
    return key_of(store, IMPORT, fixture.id)[0] or f"{fixture.start:%Y%m%d}_{fold(fixture.home)}_{fold(fixture.away)}"


def flip(result: Result) -> Result:
    """The result from the other club's side."""
    other = {"home": "away", "away": "home"}
    stats = {other[name[:4]] + name[4:]: value for name, value in result.stats.items()}
    goals = tuple(goal._replace(home=not goal.home) for goal in result.goals)
    return replace(result, home=result.away, away=result.home, stats=stats, goals=goals)
