"""A Kalman filter over club strengths and the worth of the ground and the line-ups."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from datetime import date

import numpy as np

from ratings.afl.grounds import Familiarity, travel_edge
from ratings.afl.normal import normal_forecast
from ratings.model import tunable
from ratings.records import AFL_COLUMNS, Fixture, Forecast, Lineup, Match, PlayerRating, Stage, TeamRating

SIDE = 22
EFFECTS = 4
SUPERCOACH = AFL_COLUMNS.index("supercoach")


@dataclass(frozen=True)
class Constants:
    drift: float = tunable(3.0, 0.5, 10.0)
    carry_over: float = tunable(0.7, 0.3, 1.0)
    summer_drift: float = tunable(60.0, 10.0, 200.0)
    noise: float = tunable(1000.0, 400.0, 1600.0)
    player_gain: float = tunable(0.1, 0.02, 0.3)
    debutant: float = tunable(-25.0, -40.0, 0.0)
    sigma: float = tunable(33.0, 25.0, 45.0)


class StateSpace:
    def __init__(self, constants: Constants) -> None:
        self.c = constants
        self.mean = np.array([2.0, 5.0, 1.5, 0.1])
        self.cov = np.diag([4.0, 4.0, 1.0, 0.002])
        self.clubs: dict[str, int] = {}
        self.season = 0
        self.seasons: dict[str, int] = {}
        self.familiarity = Familiarity()
        self.form: dict[int, float] = {}
        self.careers: dict[int, tuple[str, int, int]] = {}
        self.sides: dict[str, list[int]] = {}

    def observe(self, matches: Sequence[Match]) -> None:
        for match in matches:
            self._learn(match)

    def _learn(self, match: Match) -> None:
        fixture, sheet = match.fixture, match.sheet
        for club in (fixture.home, fixture.away):
            self._advance(club, fixture.season)
        if sheet is not None:
            self.sides[fixture.home] = sheet.players[sheet.home].tolist()
            self.sides[fixture.away] = sheet.players[~sheet.home].tolist()
        row = np.zeros(len(self.mean))
        row[:EFFECTS] = self._effects(fixture, Lineup(), Lineup())
        row[self.clubs[fixture.home]], row[self.clubs[fixture.away]] = 1, -1
        spread = self.cov @ row
        gain = spread / (row @ spread + self.c.noise)
        self.mean += gain * (match.result.margin - row @ self.mean)
        self.cov -= np.outer(gain, spread)
        self.familiarity.observe(fixture)
        if sheet is not None:
            scores = np.nan_to_num(sheet.stats[:, SUPERCOACH] - 75).tolist()
            for player, home, score in zip(sheet.players.tolist(), sheet.home, scores, strict=True):
                form = self.form.get(player, self.c.debutant)
                self.form[player] = form + self.c.player_gain * (score - form)
                games = self.careers.get(player, ("", 0, 0))[2]
                self.careers[player] = (fixture.home if home else fixture.away, fixture.season, games + 1)

    def _advance(self, club: str, season: int) -> None:
        if club not in self.clubs:
            self.clubs[club] = len(self.mean)
            self.mean, self.cov = np.pad(self.mean, (0, 1)), np.pad(self.cov, (0, 1))
        at = self.clubs[club]
        if self.seasons.get(club) != season:
            self.mean[at] *= self.c.carry_over
            self.cov[at] *= self.c.carry_over
            self.cov[:, at] *= self.c.carry_over
            self.cov[at, at] += self.c.summer_drift
        self.cov[at, at] += self.c.drift
        self.seasons[club] = self.season = season

    def _side(self, club: str, lineup: Lineup) -> dict[int, float]:
        last = self.sides.get(club, [])
        pool = last if lineup.stage == Stage.EXPECTED else lineup.contenders
        likely = sorted(pool, key=lambda player: (player not in last, -self.form.get(player, self.c.debutant)))
        side = [*lineup.players, *likely[: max(SIDE + 1 - len(lineup.players), 0)]]
        return {player: self.form.get(player, self.c.debutant) for player in side}

    def _strength(self, club: str, lineup: Lineup) -> float:
        side = self._side(club, lineup)
        return SIDE * sum(side.values()) / len(side) if side else 0.0

    def _effects(self, fixture: Fixture, home: Lineup, away: Lineup) -> list[float]:
        travel = travel_edge(fixture.home, fixture.away, fixture.venue)
        lineups = self._strength(fixture.home, home) - self._strength(fixture.away, away)
        return [1.0, travel, self.familiarity.edge(fixture), lineups]

    def _rating(self, club: str, season: int) -> float:
        if club not in self.clubs:
            return 0.0
        return float(self.mean[self.clubs[club]]) * (1 if self.seasons[club] == season else self.c.carry_over)

    def forecast(self, fixture: Fixture, home: Lineup, away: Lineup) -> Forecast:
        *ground, lineups = self.mean[:EFFECTS] * self._effects(fixture, home, away)
        teams = self._rating(fixture.home, fixture.season) - self._rating(fixture.away, fixture.season)
        return normal_forecast(teams, sum(ground), lineups, self.c.sigma)

    def selection(self, fixture: Fixture, club: str, lineup: Lineup) -> Mapping[int, float]:
        return {player: form * float(self.mean[EFFECTS - 1]) for player, form in self._side(club, lineup).items()}

    def teams(self, on: date) -> list[TeamRating]:
        worth = float(self.mean[EFFECTS - 1])
        return [
            TeamRating(club, "afl", self._rating(club, on.year) + worth * self._strength(club, Lineup()))
            for club, season in self.seasons.items()
            if season >= self.season - 1
        ]

    def players(self, on: date) -> list[PlayerRating]:
        return [
            PlayerRating(player, club, self.form[player] * float(self.mean[EFFECTS - 1]), games=games)
            for player, (club, season, games) in self.careers.items()
            if season >= self.season - 1
        ]
