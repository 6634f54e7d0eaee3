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
    """Replace the teams' ratings after `since`, and all players'.

    A week's ratings are those of the day after its last match, filed under the Tuesday that ends it. So they follow
    from the history alone, whenever the bot happened to look.
    """
    weeks = {week_end(day - timedelta(days=1)).isoformat(): ratings for day, ratings in teams}
    team_rows = [(model, t.competition, week, t.club, sport, t.value, t.sd) for week in weeks for t in weeks[week]]
    player_rows = [(sport, model, p.player, p.club, p.value, p.sd, p.games) for p in players]
    with store.transaction():
        first_stale = min([(week_end(since) + timedelta(days=1)).isoformat(), *weeks])
        store.run("DELETE FROM team_ratings WHERE sport = ? AND model = ? AND day >= ?", [sport, model, first_stale])
        store.run_many("INSERT INTO team_ratings VALUES (?, ?, ?, ?, ?, ?, ?)", team_rows)
        store.run("DELETE FROM player_ratings WHERE sport = ? AND model = ?", [sport, model])
        store.run_many("INSERT INTO player_ratings VALUES (?, ?, ?, ?, ?, ?, ?)", player_rows)
