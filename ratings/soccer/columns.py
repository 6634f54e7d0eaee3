"""Which unknown of the plus-minus objective stands in which column."""

from collections.abc import Iterable

import numpy as np

from ratings.records import Match, Sheet
from ratings.soccer.arrays import Floats, Growing, Ints
from ratings.soccer.segments import MOST_REDS

DAYS_A_YEAR = 365.25
YOUNGEST, OLDEST = 16, 42
CURVE_AGES = np.arange(YOUNGEST, OLDEST + 1)
TYPICAL_AGE = 26.0
"""Stands in for the age of a player whose birth date is unknown."""

AGES = slice(0, OLDEST - YOUNGEST + 1)
HOME_REDS = slice(AGES.stop, AGES.stop + MOST_REDS)
AWAY_REDS = slice(HOME_REDS.stop, HOME_REDS.stop + MOST_REDS)
FIXED = AWAY_REDS.stop


def age(born: Floats, day: float | Floats) -> Floats:
    """Years of age on a day, within the range of the age curve. Days are ordinals."""
    years = (day - born) / DAYS_A_YEAR
    return np.where(np.isnan(years), TYPICAL_AGE, np.minimum(np.maximum(years, YOUNGEST), OLDEST))


def age_shares(ages: Floats, weights: Floats | float = 1.0) -> Floats:
    """u(y), summed by weight over each row of ages: 25.4 years is 0.6 of age 25 and 0.4 of age 26."""
    below = np.minimum(ages.astype(np.int64), OLDEST - 1)
    cells = (np.arange(len(ages))[:, None] * AGES.stop + below - YOUNGEST).ravel()
    upper = (ages - below) * weights
    both = np.concatenate([(weights - upper).ravel(), upper.ravel()])
    sums = np.bincount(np.concatenate([cells, cells + 1]), both, len(ages) * AGES.stop)
    return np.asarray(sums, np.float64).reshape(-1, AGES.stop)


class Columns:
    """The age curve and the red cards come first. Every other unknown takes the next column when it is first met."""

    def __init__(self) -> None:
        self.count = FIXED
        self.players: dict[int, int] = {}
        self.home_advantages: dict[str, int] = {}
        self.competitions: dict[str, int] = {}
        self.born = Growing()
        """By column, as are all the tables here. NaN for an unknown birth date, and for what is not a player."""
        self._played_in: dict[str, Growing] = {}
        """C_p: 1 for the players who have appeared in each competition."""
        self._pad()

    def enrol(self, match: Match, sheet: Sheet) -> Ints:
        """Make room for all that is new in a match, and give the column of each row of its sheet."""
        competition = match.fixture.competition
        if competition not in self.competitions:
            self.home_advantages[competition], self.competitions[competition] = self._take(), self._take()
            self._played_in[competition] = Growing()
        players = sheet.players.tolist()
        for player in players:
            if player not in self.players:
                self.players[player] = self._take()
        if len(self.born.rows) < self.count:
            self._pad()
        columns = self.of(players)
        self.born.rows[columns] = np.where(np.isnan(sheet.born), self.born.rows[columns], sheet.born)
        self._played_in[competition].rows[columns] = 1
        return columns

    def of(self, players: Iterable[int]) -> Ints:
        """The players' columns, with -1 for those who have none."""
        return np.array([self.players.get(player, -1) for player in players], dtype=np.int64)

    def are_players(self) -> Floats:
        """1 in the players' columns, and 0 in the others."""
        flags = np.ones(self.count)
        flags[[*range(FIXED), *self.home_advantages.values(), *self.competitions.values()]] = 0
        return flags

    def competition_shares(self) -> Floats:
        """1 / |C_p| where a player (a column) has appeared in a competition (a row)."""
        played = np.array([table.rows for table in self._played_in.values()])
        shares: Floats = played / np.maximum(played.sum(axis=0), 1)
        return shares

    def _take(self) -> int:
        self.count += 1
        return self.count - 1

    def _pad(self) -> None:
        self.born.extend(np.full(self.count - len(self.born.rows), np.nan))
        for table in self._played_in.values():
            table.pad(self.count)
