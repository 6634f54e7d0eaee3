"""The penalty term of the plus-minus objective: the sum over unknowns of f_REG^2."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
from scipy import sparse

from ratings.soccer.arrays import Floats, Ints
from ratings.soccer.columns import AGES, CURVE_AGES, FIXED

PRIME = range(21, 33)


def age_curve_rows() -> Floats:
    """Each age against the mean of its neighbours.

    The two end ages have no penalty. The first one's row pins the level instead, for otherwise a constant could move
    between the curve and all the players: the curve is zero on average over the ages at which most minutes are played.
    """
    count = AGES.stop
    rows = np.eye(count) - (np.eye(count, k=1) + np.eye(count, k=-1)) / 2
    rows[0], rows[-1] = np.isin(CURVE_AGES, PRIME), 0
    return rows


AGE_CURVE = age_curve_rows()


@dataclass(frozen=True)
class Penalty:
    """The square matrix R = λ ((I - similar) (I - leagues) + ages), whose row j times the unknowns is f_REG(β_j).

    I is the identity without the fixed columns. R is kept in these factors, which are far cheaper to make each day.
    """

    strength: float
    """λ."""
    similar: sparse.csr_array
    """Takes the mean over each player's similar players."""
    w_similar: float
    leagues: Floats
    """How much of each competition's adjustment (a row) comes off each player's rating before it is penalised."""
    league_columns: Ints
    ages: Floats
    """The age columns of R / λ."""

    @cached_property
    def _similar_t(self) -> sparse.csc_array:
        return self.similar.T

    def gram(self, vector: Floats) -> Floats:
        """R'R times a vector."""
        own = vector - vector[self.league_columns] @ self.leagues
        own[:FIXED] = 0
        rows = own - self.w_similar * (self.similar @ own) + self.ages @ vector[AGES]
        product: Floats = rows - self.w_similar * (self._similar_t @ rows)
        product[:FIXED] = 0
        product[self.league_columns] -= self.leagues @ product
        product[AGES] = rows @ self.ages
        return self.strength**2 * product

    def diagonal(self) -> Floats:
        """Roughly the diagonal of R'R, without the fixed columns."""
        diagonal = (np.arange(len(self.ages)) >= FIXED).astype(np.float64)
        diagonal[self.league_columns] += (1 - self.w_similar) ** 2 * (self.leagues**2).sum(axis=1)
        return self.strength**2 * diagonal

    def matrix(self) -> sparse.csr_array:
        count = len(self.ages)
        columns = sparse.eye_array(count, format="csr")
        free = sparse.diags_array(np.arange(count) >= FIXED, dtype=np.float64)
        own = free - sparse.csr_array(self.leagues.T) @ columns[self.league_columns]
        rows = (free - self.w_similar * self.similar) @ own + sparse.csr_array(self.ages) @ columns[AGES]
        return sparse.csr_array(self.strength * rows)
