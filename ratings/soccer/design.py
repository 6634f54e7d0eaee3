"""The data term of the plus-minus objective: the sum over segments of (w f_LHS - w f_RHS)^2."""

from collections.abc import Callable

import numpy as np
from scipy import sparse

from ratings.soccer.arrays import Floats, Growing, GrowingSparse, Ints
from ratings.soccer.columns import age_shares
from ratings.soccer.segments import MOST_REDS, NORMAL_TIME, SIDE, Segments


def presence(segments: Segments) -> Floats:
    """11 / |P| for each player on the pitch in each segment, negative for the away side."""
    scale = SIDE / (SIDE - segments.reds)
    return np.where(segments.on_pitch, np.where(segments.sheet.home, scale[:, :1], -scale[:, 1:]), 0.0)


def red_card_terms(segments: Segments) -> Floats:
    """r(m, s, n), under the home side's four terms when it has had more red cards, else under the away side's."""
    reached = segments.reds[:, :, None] > np.arange(MOST_REDS)
    r = reached[:, 0].astype(np.float64) - reached[:, 1]
    return np.concatenate([np.maximum(r, 0), np.minimum(r, 0)], axis=1)


def rates(segments: Segments, ages: Floats, neutral: bool) -> Floats:
    """90 / d f_LHS for each segment, under the fixed columns, the home advantage, then the sheet's players."""
    players = presence(segments)
    home = np.full((len(players), 1), 0.0 if neutral else 1.0)
    return np.concatenate([players @ age_shares(ages[:, None]), red_card_terms(segments), home, players], axis=1)


class Design:
    """Every segment so far, as the rows of a matrix X with weights w and goals g.

    A segment differs from the one before it by only a few players. So X is kept as the product of two sparser
    matrices: each row's change from the last, and the running sum of those changes within a match.
    """

    def __init__(self) -> None:
        self._changes, self._sums = GrowingSparse(), GrowingSparse()
        self.goals, self.squared_weights = Growing(), Growing()
        self.match_ids = Growing(dtype=np.int64)
        self.moments = Growing()
        """X'w²g."""
        self.diagonal = Growing()
        """The diagonal of X'w²X."""

    def widen(self, width: int) -> None:
        self.moments.pad(width)
        self.diagonal.pad(width)

    def add(self, match_id: int, rates: Floats, columns: Ints, minutes: Floats, goals: Floats, weights: Floats) -> None:
        """Add the segments of a match just played."""
        first, count = len(self.goals.rows), len(goals)
        shares = minutes[:, None] / NORMAL_TIME
        changes = rates.copy()
        changes[1:] -= rates[:-1]
        self._changes.extend(changes, columns)
        self._sums.extend(shares * np.tri(count), np.arange(first, first + count))
        self.goals.extend(goals)
        self.squared_weights.extend(weights**2)
        self.match_ids.extend([match_id] * count)
        self.moments.rows[columns] += (weights**2 * goals) @ (shares * rates)
        self.diagonal.rows[columns] += weights**2 @ (shares * rates) ** 2

    def discount(self, factor: float) -> None:
        """Multiply every weight so far by a factor."""
        for table in (self.squared_weights, self.moments, self.diagonal):
            table.rows *= factor**2

    def matrix(self) -> sparse.csr_array:
        sums, changes = self._factors()
        return sums @ changes

    def gram(self) -> Callable[[Floats], Floats]:
        """The function that multiplies a vector by X'w²X."""
        sums, changes = self._factors()
        sums_t, changes_t, weights = sums.T, changes.T, self.squared_weights.rows
        return lambda vector: changes_t @ (sums_t @ (weights * (sums @ (changes @ vector))))

    def _factors(self) -> tuple[sparse.csr_array, sparse.csr_array]:
        return self._sums.matrix(len(self.goals.rows)), self._changes.matrix(len(self.moments.rows))
