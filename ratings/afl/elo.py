"""A plain Elo rating in points of margin, from final scores alone."""

from dataclasses import dataclass

from ratings.afl.clubs import ClubModel
from ratings.afl.grounds import hosting, travel_edge
from ratings.afl.normal import normal_forecast
from ratings.model import tunable
from ratings.records import Fixture, Forecast, Lineup, Match


@dataclass(frozen=True)
class Constants:
    elo_rate: float = tunable(0.084, 0.02, 0.2)
    """The share of a surprise by which each club's rating moves."""
    elo_carry_over: float = tunable(0.63, 0.4, 1.0)
    elo_home: float = tunable(2.7, -2.0, 10.0)
    elo_travel: float = tunable(7.6, 0.0, 16.0)
    """Points for a trip of 1,000 km."""
    elo_new_club: float = tunable(-55.0, -70.0, 0.0)
    elo_sigma: float = tunable(36.0, 25.0, 45.0)


class Elo(ClubModel):
    def __init__(self, constants: Constants) -> None:
        super().__init__()
        self._constants = constants
        self._ratings: dict[str, float] = {}

    def learn(self, match: Match) -> None:
        fixture = match.fixture
        home, away = self.rating(fixture.home, fixture.season), self.rating(fixture.away, fixture.season)
        step = self._constants.elo_rate * (match.result.margin - (home - away + self.ground(fixture)))
        self._ratings[fixture.home], self._ratings[fixture.away] = home + step, away - step

    def start_season(self) -> None:
        self._ratings = {club: self.rating(club, self.season + 1) for club in self._ratings}

    def rating(self, club: str, season: int) -> float:
        if club not in self._ratings:
            return self._constants.elo_new_club if self.is_established(season) else 0.0
        return self._ratings[club] * (self._constants.elo_carry_over if season > self.season else 1.0)

    def gap(self, fixture: Fixture) -> float:
        return self.rating(fixture.home, fixture.season) - self.rating(fixture.away, fixture.season)

    def ground(self, fixture: Fixture) -> float:
        travel = travel_edge(fixture.home, fixture.away, fixture.venue)
        return self._constants.elo_home * hosting(fixture) + self._constants.elo_travel * travel

    def forecast(self, fixture: Fixture, home: Lineup, away: Lineup) -> Forecast:
        return normal_forecast(self.gap(fixture), self.ground(fixture), 0.0, self._constants.elo_sigma)
