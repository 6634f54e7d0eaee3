"""A side with some players left out and others brought in."""

from collections.abc import Set
from dataclasses import dataclass

from ratings.model import Model
from ratings.records import Fixture, Lineup, Stage


@dataclass(frozen=True, slots=True)
class Side:
    """One club's side for a fixture, as a model takes it to be."""

    model: Model
    fixture: Fixture
    club: str
    players: frozenset[int]

    @property
    def lineup(self) -> Lineup:
        return Lineup(Stage.NAMED, self.players) if self.players else Lineup()

    def values(self) -> dict[int, float]:
        return dict(self.model.selection(self.fixture, self.club, self.lineup))

    def changed(self, out: Set[int], into: Set[int], reserves: Set[int]) -> "Side":
        """A side of the same size. The model picks who fills a spare place, or who makes way when there is none."""
        kept = self.players - out
        if len(into) > len(out):
            players = self._filled(frozenset(into), kept)
        else:
            players = self._filled(kept | into, frozenset(reserves - self.players - into))
        return Side(self.model, self.fixture, self.club, players)

    def _filled(self, certain: frozenset[int], contenders: frozenset[int]) -> frozenset[int]:
        """Places that no contender takes go to newcomers, under ids below 0, which no model has seen."""
        places = len(self.players) - len(certain)
        picked = self.model.selection(self.fixture, self.club, Lineup(Stage.SQUAD, certain, contenders))
        chosen = [player for player in picked if player in contenders][: max(places, 0)]
        return certain.union(chosen, range(len(chosen) - places, 0))


def side(model: Model, fixture: Fixture, club: str, lineup: Lineup) -> Side:
    return Side(model, fixture, club, frozenset(model.selection(fixture, club, lineup)))
