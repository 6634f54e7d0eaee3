"""Team ratings in the style of AFLalytics' BRELO, whose own constants are not published.

Offence and defence give each side's expected scoring shots, and its rolling accuracy turns them into a score. The home
side wins with probability Phi(mu / sigma), where sigma comes from how variable the two clubs' scores have been.
"""

from dataclasses import dataclass
from math import sqrt

from ratings.afl import two_way
from ratings.afl.clubs import POINTS_PER_SHOT, scoring_shots
from ratings.afl.grounds import Familiarity, hosting, travel_edge
from ratings.afl.normal import normal_forecast
from ratings.model import tunable
from ratings.records import Fixture, Forecast, Lineup, Match

USUAL_SCORE_VARIANCE = 24.0**2


@dataclass(frozen=True)
class Constants(two_way.Constants):
    rate: float = tunable(0.1, 0.02, 0.2)
    carry_over: float = tunable(0.68, 0.3, 1.0)
    accuracy_rate: float = tunable(0.003, 0.0, 0.08)
    hosting: float = tunable(1.6, -2.0, 8.0)
    travel: float = tunable(6.2, 0.0, 12.0)
    familiarity: float = tunable(1.75, 0.0, 4.0)
    variability_rate: float = tunable(0.02, 0.0, 0.1)
    sigma_scale: float = tunable(1.0, 0.8, 1.4)


class Brelo(two_way.TwoWay):
    """Scoring shots are held in points at the usual accuracy, so that ratings read as margins."""

    def __init__(self, constants: Constants) -> None:
        super().__init__(constants.carry_over, constants.new_club)
        self._constants = constants
        self._familiarity = Familiarity()
        self._accuracy: dict[str, float] = {}
        self._variance: dict[str, float] = {}

    def learn(self, match: Match) -> None:
        fixture, result = match.fixture, match.result
        home_expected, away_expected = self.expected_scores(fixture, self._ground(fixture))
        home_shots, away_shots = (POINTS_PER_SHOT * shots for shots in scoring_shots(match))
        self.adjust(fixture, home_shots - home_expected, away_shots - away_expected, self._constants.rate)
        self._learn_kicking(fixture.home, result.home, home_shots, home_expected)
        self._learn_kicking(fixture.away, result.away, away_shots, away_expected)
        self._familiarity.observe(fixture)

    def forecast(self, fixture: Fixture, home: Lineup, away: Lineup) -> Forecast:
        teams = self._margin(fixture, 0.0)
        variance = sum(self._variance.get(club, USUAL_SCORE_VARIANCE) for club in (fixture.home, fixture.away))
        ground = self._margin(fixture, self._ground(fixture)) - teams
        return normal_forecast(teams, ground, 0.0, self._constants.sigma_scale * sqrt(variance))

    def _margin(self, fixture: Fixture, ground: float) -> float:
        home, away = self.expected_scores(fixture, ground)
        return home * self._accuracy.get(fixture.home, 1.0) - away * self._accuracy.get(fixture.away, 1.0)

    def _ground(self, fixture: Fixture) -> float:
        constants, travel = self._constants, travel_edge(fixture.home, fixture.away, fixture.venue)
        familiarity = self._familiarity.edge(fixture)
        return constants.hosting * hosting(fixture) + constants.travel * travel + constants.familiarity * familiarity

    def _learn_kicking(self, club: str, score: float, shots: float, expected_shots: float) -> None:
        accuracy, variance = self._accuracy.get(club, 1.0), self._variance.get(club, USUAL_SCORE_VARIANCE)
        error = score - accuracy * expected_shots
        self._variance[club] = variance + self._constants.variability_rate * (error**2 - variance)
        if shots:
            self._accuracy[club] = accuracy + self._constants.accuracy_rate * (score / shots - accuracy)
