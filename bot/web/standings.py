"""The ratings of teams and players, as the bot last stored them."""

from collections import defaultdict
from dataclasses import dataclass
from datetime import date, timedelta

from bot.sports import sport_of
from bot.store import Store
from bot.web import charts
from bot.web.charts import Axis, Chart, Line

CHARTED = timedelta(weeks=52)
FORM_WEEKS = 4


@dataclass(frozen=True)
class Rated:
    name: str
    club: str
    value: float
    sd: float | None
    games: int


@dataclass(frozen=True)
class Team:
    club: str
    value: float
    sd: float | None
    change: float
    """Over the last `FORM_WEEKS` rated weeks, or as many as there are."""


@dataclass(frozen=True)
class Ladder:
    teams: list[Team]
    chart: Chart
    scale: Axis


def ladder(store: Store, competition: str, model: str) -> Ladder | None:
    """The clubs that are rated now, best first, over the last year. Weeks with no rating take no room."""
    latest = _latest_day(store, competition, model)
    if latest is None:
        return None
    sql = "SELECT day, club, value, sd FROM team_ratings WHERE model = ? AND competition = ? AND day > ? ORDER BY day"
    rows = store.run(sql, [model, competition, (date.fromisoformat(latest) - CHARTED).isoformat()]).fetchall()
    weeks = {day: week for week, day in enumerate(dict.fromkeys(day for day, *_ in rows))}
    trails: dict[str, list[charts.Point]] = defaultdict(list)
    for day, club, value, _ in rows:
        trails[club].append((weeks[day], value))
    teams = [Team(club, value, sd, _change(trails[club])) for day, club, value, sd in rows if day == latest]
    teams.sort(key=lambda team: -team.value)
    lines = [Line(team.club, trails[team.club]) for team in reversed(teams)]
    x = charts.counting([f"{date.fromisoformat(day):%b ’%y}" for day in weeks])
    chart = Chart(x, charts.spanning(value for line in lines for _, value in line.points), lines)
    return Ladder(teams, chart, charts.balanced(team.value for team in teams))


def players(store: Store, competition: str, model: str) -> list[Rated]:
    """The players of the clubs that are rated now, best first."""
    sql = """SELECT name, club, value, sd, games FROM player_ratings r JOIN players ON id = player
             WHERE r.sport = :sport AND model = :model AND club IN (
                 SELECT club FROM team_ratings WHERE model = :model AND competition = :competition AND day = :day
             ) ORDER BY value DESC, name"""
    day, sport = _latest_day(store, competition, model), sport_of(competition).name
    return [
        Rated(*row) for row in store.run(sql, {"sport": sport, "model": model, "competition": competition, "day": day})
    ]


def player_scale(rated: list[Rated]) -> Axis:
    return charts.balanced(abs(player.value) + (player.sd or 0) for player in rated)


def _latest_day(store: Store, competition: str, model: str) -> str | None:
    sql = "SELECT max(day) FROM team_ratings WHERE model = ? AND competition = ?"
    day: str | None = store.value(sql, [model, competition])
    return day


def _change(trail: list[charts.Point]) -> float:
    recent = trail[-1 - FORM_WEEKS :]
    return recent[-1][1] - recent[0][1]
