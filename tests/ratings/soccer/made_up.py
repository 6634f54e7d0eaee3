"""Small made-up matches, in which the home side is players 1 to 11 and the away side 21 to 31 unless told otherwise."""

from dataclasses import replace
from datetime import UTC, datetime, timedelta

import numpy as np

from ratings.records import FULL_TIME, Fixture, Goal, Match, Result, Sheet
from ratings.walk import days

KICK_OFF = datetime(2020, 8, 1, 12, tzinfo=UTC)
HOME, AWAY = range(1, 12), range(21, 32)


def fixture(day=0, **changes):
    return replace(Fixture(day, "eng", 2020, KICK_OFF + timedelta(days=day), "Reds", "Blues"), **changes)


def match(goals=(), subs=(), reds=(), home=HOME, away=AWAY, stats=None, **details):
    """Goals are (minute, for the home side), substitutions (minute, off, on), and red cards (minute, player)."""
    rows = {player: [player in home, 1, 0, FULL_TIME, 0] for player in (*home, *away)}
    for minute, off, on in subs:
        rows[off][3], rows[on] = minute, [rows[off][0], 0, minute, FULL_TIME, 0]
    for minute, player in reds:
        rows[player][3:] = minute, 1
    table = np.array([rows[player] for player in sorted(rows)], dtype=float)
    sheet = Sheet(np.array(sorted(rows)), table[:, 0] == 1, np.full(len(rows), np.nan), table[:, 1:])
    scored = sum(for_home for _, for_home in goals)
    result = Result(scored, len(goals) - scored, stats or {}, tuple(Goal(*goal) for goal in goals))
    return Match(fixture(**details), result, sheet)


def edited(game, player, column, value):
    stats = game.sheet.stats.copy()
    stats[game.sheet.players == player, column] = value
    return replace(game, sheet=replace(game.sheet, stats=stats))


def taught(model, matches):
    for _, batch in days(matches):
        model.observe(batch)
    return model
