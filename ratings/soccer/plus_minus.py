"""The plus-minus ratings of Gelade and Hvattum (2020), section 2.1, kept up to date a day at a time."""

import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from datetime import date

import numpy as np
from scipy import sparse

from ratings.model import tunable
from ratings.records import Match, Sheet
from ratings.soccer.arrays import Floats, Ints
from ratings.soccer.columns import (
    AGES,
    AWAY_REDS,
    CURVE_AGES,
    DAYS_A_YEAR,
    FIXED,
    HOME_REDS,
    Columns,
    age,
    age_shares,
)
from ratings.soccer.design import Design, rates
from ratings.soccer.penalty import AGE_CURVE, Penalty
from ratings.soccer.segments import Segments, split
from ratings.soccer.solver import Linear, conjugate_gradients
from ratings.soccer.teammates import Teammates

DECIDED = 2
"""The lead, in goals, beyond which a segment takes the weight rho4."""
DAILY_TOLERANCE = 3e-3
"""How far above its minimum a day's solve may leave the objective, in squared goals for each new match. That moves a
margin by about 0.02. What is left is not lost: the next day's solve starts from it."""
EXACT = 1e-14


@dataclass(frozen=True)
class PlusMinusConstants:
    """The paper's parameters, for which it gives no values."""

    shrinkage: float = tunable(16.0, 4.0, 40.0)
    """λ."""
    yearly_discount: float = tunable(0.2, 0.0, 0.6)
    """rho1."""
    duration_offset: float = tunable(300.0, 10.0, 600.0)
    """rho2, in minutes."""
    duration_scale: float = 300.0
    """rho3, in minutes. It only rescales λ."""
    decided_weight: float = tunable(1.6, 0.3, 3.0)
    """rho4."""
    similar_weight: float = tunable(0.85, 0.0, 0.99)
    """w_SIM."""
    age_weight: float = tunable(0.35, 0.0, 1.0)
    """w_AGE."""
    competition_weight: float = 0.0
    """The share of the competition adjustments that counts in a player's penalty. The paper prints 1, but then β_p
    can stand in for them at no cost, and they are all exactly zero."""
    similar_players: int = 35
    newcomer: float = tunable(-0.04, -0.1, 0.0)
    """The rating of each player in a side of whom none has been seen, as after promotion, against `level`."""


def segment_weights(segments: Segments, constants: PlusMinusConstants) -> Floats:
    """w_DURATION w_GOALS. On the day of the match, w_TIME is 1."""
    decided = np.minimum(abs(segments.lead_before), abs(segments.lead_after)) >= DECIDED
    duration = (segments.minutes + constants.duration_offset) / constants.duration_scale
    return duration * np.where(decided, constants.decided_weight, 1.0)


def _in_own_order(match: Match) -> Match:
    """With its sheet in an order that owes nothing to the ids, so that another store's sums round the same way."""
    if (sheet := match.sheet) is None:
        return match
    rows = np.lexsort((*sheet.stats.T, sheet.born, sheet.home))
    return replace(match, sheet=Sheet(sheet.players[rows], sheet.home[rows], sheet.born[rows], sheet.stats[rows]))


@dataclass(frozen=True)
class System:
    """The objective written out: |weights (design x - goals)|² + |penalty x|², with a row of the design a segment."""

    design: sparse.csr_array
    goals: Floats
    weights: Floats
    match_ids: Ints
    penalty: sparse.csr_array


class PlusMinus:
    """Ratings in goals per 90 minutes.

    A player's column holds β_p plus his competition adjustment. The optimum is the same, and his old rows need no
    rewriting when he moves to another league.
    """

    def __init__(self, constants: PlusMinusConstants) -> None:
        self.constants = constants
        self.columns = Columns()
        self._design = Design()
        self._teammates = Teammates(constants.similar_players)
        self._day = 0
        self.solution: Floats = np.zeros(FIXED)

    def observe(self, matches: Sequence[Match]) -> None:
        """Add a day's matches, and bring the ratings up to date."""
        if added := self.add(matches):
            self.solve(DAILY_TOLERANCE * added)

    def add(self, matches: Sequence[Match]) -> int:
        """Add a day's matches without solving, and count those that had segments."""
        usable = [(match, segments) for match in matches if (segments := split(_in_own_order(match)))]
        if usable:
            day = usable[0][0].fixture.result_day.toordinal()
            self._design.discount(math.exp(-self.constants.yearly_discount * (day - self._day) / DAYS_A_YEAR))
            self._day, level = day, self.level
            played = [(segments, self._add_match(match, segments)) for match, segments in usable]
            self._teammates.observe(played, day, self.columns.born.rows)
            self.solution = np.append(self.solution, level * self.columns.are_players()[len(self.solution) :])
        return len(usable)

    def solve(self, tolerance: float = EXACT) -> None:
        """Minimise the objective as it stands on the day of the latest segments."""
        if not self.columns.players:
            return
        data, penalty = self._design.gram(), self._penalty()
        self.solution = conjugate_gradients(
            lambda x: data(x) + penalty.gram(x),
            self._design.moments.rows,
            self.solution,
            self._preconditioner(penalty),
            tolerance,
        )

    def system(self) -> System:
        design = self._design
        weights = np.sqrt(design.squared_weights.rows)
        return System(design.matrix(), design.goals.rows, weights, design.match_ids.rows, self._penalty().matrix())

    def ratings(self, players: Iterable[int], on: date, solution: Floats | None = None) -> Floats:
        """f_AUX(p, on, 1), under our solution or another of `system`. NaN for a player who is in no segment."""
        x = self.solution if solution is None else solution
        columns = self.columns.of(players)
        ages = age(self.columns.born.rows[columns], on.toordinal())
        return np.where(columns < 0, np.nan, x[columns] + np.interp(ages, CURVE_AGES, x[AGES]))

    def side(self, players: Iterable[int], on: date) -> Floats:
        """The ratings of a side. One not yet seen is shrunk to his team-mates, or to a newcomer if they are new too."""
        ratings = self.ratings(players, on)
        unknown = np.isnan(ratings)
        if unknown.any():
            level = self.level
            known = self.constants.similar_weight * (ratings[~unknown] - level).sum()
            ratings[unknown] = level + (known + self.constants.newcomer * unknown.sum()) / len(ratings)
        return ratings

    @property
    def level(self) -> float:
        """An average player in his prime. Only differences are observed, so the data say little of this."""
        played = self._design.diagonal.rows * self.columns.are_players()
        return float(played @ self.solution / played.sum()) if played.any() else 0.0

    @property
    def age_curve(self) -> dict[int, float]:
        return dict(zip(CURVE_AGES.tolist(), self.solution[AGES].tolist(), strict=True))

    @property
    def red_cards(self) -> dict[str, list[float]]:
        """What a side's first to fourth red card adds to its own goal difference per 90 minutes."""
        return {"home": self.solution[HOME_REDS].tolist(), "away": self.solution[AWAY_REDS].tolist()}

    @property
    def home_advantages(self) -> dict[str, float]:
        return {name: float(self.solution[column]) for name, column in self.columns.home_advantages.items()}

    @property
    def competition_adjustments(self) -> dict[str, float]:
        return {name: float(self.solution[column]) for name, column in self.columns.competitions.items()}

    def _add_match(self, match: Match, segments: Segments) -> Ints:
        fixture = match.fixture
        players = self.columns.enrol(match, segments.sheet)
        rows = rates(segments, age(self.columns.born.rows[players], self._day), fixture.neutral)
        columns = np.concatenate([np.arange(FIXED), [self.columns.home_advantages[fixture.competition]], players])
        weights = segment_weights(segments, self.constants)
        self._design.widen(self.columns.count)
        self._design.add(fixture.id, segments, rows, columns, weights)
        return players

    def _penalty(self) -> Penalty:
        constants = self.constants
        ages = age_shares(age(self.columns.born.rows, self._day)[:, None], self.columns.are_players()[:, None])
        ages -= constants.similar_weight * constants.age_weight * self._teammates.ages.rows
        ages[AGES] = AGE_CURVE
        leagues = (1 - constants.competition_weight) * self.columns.competition_shares()
        return Penalty(constants.shrinkage, self._teammates.means(), constants.similar_weight, leagues, ages)

    def _preconditioner(self, penalty: Penalty) -> Linear:
        """The inverse of the diagonal, but of a whole block for the age curve, whose columns pull on each other.

        The added 1 is for empty columns, such as that of a fourth red card.
        """
        diagonal = self._design.diagonal.rows + penalty.diagonal() + 1
        block = np.linalg.inv(penalty.strength**2 * (penalty.ages.T @ penalty.ages) + np.diag(diagonal[AGES]))

        def precondition(residual: Floats) -> Floats:
            descent: Floats = residual / diagonal
            descent[AGES] = block @ residual[AGES]
            return descent

        return precondition
