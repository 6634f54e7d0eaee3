"""Offence and defence ratings, on which both published team models are built."""

from dataclasses import dataclass

from ratings.afl.clubs import USUAL_SCORE, ClubModel
from ratings.model import tunable
from ratings.records import Fixture

LEAGUE_RATE = 0.01
"""How fast the league's average score is followed, a match."""


@dataclass(frozen=True)
class Constants:
    new_club: float = tunable(-65.0, -100.0, 0.0)
    """An expansion club's first rating, in points of margin."""


class TwoWay(ClubModel):
    """A side's expected score, in points, is the league's average + its offence - its opponent's defence."""

    def __init__(self, carry_over: float, new_club: float) -> None:
        super().__init__()
        self._league_average, self._carry_over, self._new_club = USUAL_SCORE, carry_over, new_club
        self._ratings: dict[str, tuple[float, float]] = {}

    def start_season(self) -> None:
        self._ratings = {club: self.offence_and_defence(club, self.season + 1) for club in self._ratings}

    def offence_and_defence(self, club: str, season: int) -> tuple[float, float]:
        if club not in self._ratings:
            half = self._new_club / 2 if self.is_established(season) else 0.0
            return half, half
        offence, defence = self._ratings[club]
        kept = self._carry_over if season > self.season else 1.0
        return kept * offence, kept * defence

    def rating(self, club: str, season: int) -> float:
        return sum(self.offence_and_defence(club, season))

    def expected_scores(self, fixture: Fixture, ground: float) -> tuple[float, float]:
        """The home and away scores, with the ground's advantage split between them."""
        home_offence, home_defence = self.offence_and_defence(fixture.home, fixture.season)
        away_offence, away_defence = self.offence_and_defence(fixture.away, fixture.season)
        average = self._league_average
        return average + home_offence - away_defence + ground / 2, average + away_offence - home_defence - ground / 2

    def adjust(self, fixture: Fixture, home_surprise: float, away_surprise: float, rate: float) -> None:
        """A score above expectation raises one side's offence and lowers the other's defence."""
        for club, own, other in (
            (fixture.home, home_surprise, away_surprise),
            (fixture.away, away_surprise, home_surprise),
        ):
            offence, defence = self.offence_and_defence(club, fixture.season)
            self._ratings[club] = offence + rate * own, defence - rate * other
        self._league_average += LEAGUE_RATE * (home_surprise + away_surprise) / 2
