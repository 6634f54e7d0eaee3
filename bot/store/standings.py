"""Ratings as the pages show them: teams week by week, and players as they stand. Models never read these."""

from collections.abc import Iterable
from datetime import date, timedelta

from bot.store import Store
from ratings.records import PlayerRating, TeamRating

TUESDAY = 1


def week_end(day: date) -> date:
    """The Tuesday after a day. Rounds are over by then."""
    return day + timedelta(days=(TUESDAY - day.weekday() - 1) % 7 + 1)


def save(
    store: Store,
    sport: str,
    model: str,
    since: date,
    teams: Iterable[tuple[date, list[TeamRating]]],
    players: Iterable[PlayerRating],
) -> None:
    """Replace the teams' ratings after `since`, each filed under the Tuesday that ends its week, and all players'."""
    team_rows = [
        (model, team.competition, week_end(day - timedelta(days=1)).isoformat(), team.club, sport, team.value, team.sd)
        for day, ratings in teams
        for team in ratings
    ]
    player_rows = [(sport, model, p.player, p.club, p.value, p.sd, p.games) for p in players]
    with store.transaction():
        stale = [sport, model, week_end(since).isoformat()]
        store.run("DELETE FROM team_ratings WHERE sport = ? AND model = ? AND day > ?", stale)
        store.run_many("INSERT OR REPLACE INTO team_ratings VALUES (?, ?, ?, ?, ?, ?, ?)", team_rows)
        store.run("DELETE FROM player_ratings WHERE sport = ? AND model = ?", [sport, model])
        store.run_many("INSERT INTO player_ratings VALUES (?, ?, ?, ?, ?, ?, ?)", player_rows)
