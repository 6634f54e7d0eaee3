"""Simulated leagues and made-up matches for the studies' tests."""

from dataclasses import replace
from datetime import UTC, datetime
from functools import cache

import numpy as np

from bot.sandbox.simulate import soccer_league
from ratings.records import FULL_TIME, Fixture, Goal, Match, Result, Sheet

FIXTURE = Fixture(1, "eng", 2020, datetime(2020, 9, 12, 14, tzinfo=UTC), "Home", "Away")


@cache
def small_league():
    return soccer_league(1, range(2016, 2018), clubs=8, kpis=False)


@cache
def kpi_league():
    """A season of 240 matches with KPIs and positions, then the first 40 of the next."""
    league = soccer_league(2, range(2016, 2018), clubs=16)
    return replace(league, matches=[_with_positions(match, league.players) for match in league.matches[:280]])


def _with_positions(match, players):
    positions = [players[player].position for player in match.sheet.players.tolist()]
    return replace(match, sheet=replace(match.sheet, positions=positions))


def match_with(reds=None, goals=(), kpis=None, positions=()):
    """Players 0 to 10 at home and 11 to 21 away, with no substitutes. `reds` has the minute of each player's card."""
    reds, players = reds or {}, np.arange(22)
    stats = np.array([[1, 0, reds.get(player, FULL_TIME), player in reds] for player in range(22)], dtype=float)
    home = sum(at_home for _, at_home in goals)
    result = Result(home, len(goals) - home, goals=tuple(Goal(*goal) for goal in goals))
    return Match(FIXTURE, result, Sheet(players, players < 11, np.full(22, np.nan), stats, positions), kpis or {})
