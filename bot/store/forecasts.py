"""The append-only record of what we have forecast."""

import json
import sqlite3
from collections.abc import Mapping
from dataclasses import dataclass
from datetime import datetime

from bot.store import Store
from ratings.records import Fixture, Forecast, Stage

Selection = Mapping[int, float]
"""The players whom a forecast took a side to field, with their values."""


@dataclass(frozen=True, slots=True)
class Published:
    id: int
    made_at: datetime
    model: str
    forecast: Forecast
    stages: tuple[Stage, Stage]
    selections: tuple[Selection, Selection]

    @property
    def stage(self) -> Stage:
        """How much was known of the match: a late change to either side, or else the stage that both had reached."""
        return Stage.LATE if Stage.LATE in self.stages else min(self.stages)

    @property
    def used_lineups(self) -> bool:
        return max(self.stages) > Stage.EXPECTED


def _published(row: sqlite3.Row) -> Published:
    parts, scorelines = json.loads(row["parts"]), tuple(map(tuple, json.loads(row["scorelines"])))
    forecast = Forecast(row["p_home"], row["p_draw"], row["p_away"], row["margin"], row["sigma"], parts, scorelines)
    home, away = ({int(p): value for p, value in json.loads(row[s]).items()} for s in ("home_players", "away_players"))
    stages = Stage(row["home_stage"]), Stage(row["away_stage"])
    return Published(row["id"], datetime.fromisoformat(row["made_at"]), row["model"], forecast, stages, (home, away))


def latest(store: Store, fixture: Fixture) -> Published | None:
    """The newest forecast made before the start. From the start on, this is the frozen one."""
    sql = "SELECT * FROM forecasts WHERE match = ? AND made_at < ? ORDER BY id DESC LIMIT 1"
    row = store.row(sql, [fixture.id, fixture.start])
    return _published(row) if row else None


def trail(store: Store, fixture: Fixture) -> list[Published]:
    """Every forecast made before the start, oldest first."""
    sql = "SELECT * FROM forecasts WHERE match = ? AND made_at < ? ORDER BY id"
    return [_published(row) for row in store.rows(sql, [fixture.id, fixture.start])]


def append(
    store: Store,
    match: int,
    now: datetime,
    model: str,
    forecast: Forecast,
    stages: tuple[Stage, Stage],
    selections: tuple[Selection, Selection],
) -> int:
    """Add a forecast, unless it repeats the match's newest one, and return the newest one's id."""
    values = (
        model, forecast.p_home, forecast.p_draw, forecast.p_away, forecast.margin, forecast.sigma,
        json.dumps(dict(forecast.parts)),
        json.dumps([[round(chance, 6) for chance in row] for row in forecast.scorelines], separators=(",", ":")),
        *map(int, stages),
        *(json.dumps({player: round(side[player], 3) for player in sorted(side)}) for side in selections),
    )  # fmt: skip
    newest = store.run("SELECT * FROM forecasts WHERE match = ? ORDER BY id DESC LIMIT 1", [match]).fetchone()
    if newest and newest[3:] == values:
        return int(newest[0])
    sql = f"INSERT INTO forecasts VALUES (NULL, ?, ?{', ?' * len(values)}) RETURNING id"
    return int(store.value(sql, [match, now, *values]))
