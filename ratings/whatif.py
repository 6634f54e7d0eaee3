"""A side with some players left out and others brought in."""

from __future__ import annotations

from collections import Counter
from collections.abc import Mapping, Set
from dataclasses import dataclass, replace

from ratings.model import Model
from ratings.records import Fixture, Lineup, Stage

Positions = Mapping[int, str | None]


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

    def changed(self, out: Set[int], into: Set[int], reserves: Set[int], positions: Positions) -> Side:
        """A side of the same size, in which like replaces like. The model picks whoever the user has not named."""
        spare, extra = self._unpaired(out, into, positions)
        side = replace(self, players=self.players.difference(out - set(spare)).union(into - set(extra)))
        for player in spare:
            side = side._filled(side.players - {player}, _alike(player, reserves - side.players - out, positions))
        for player in extra:
            rivals = _alike(player, side.players - into, positions)
            side = side._filled(side.players - rivals | {player}, rivals)
        return side

    def _unpaired(self, out: Set[int], into: Set[int], positions: Positions) -> tuple[list[int], list[int]]:
        """The outs with no in, and the ins with no out. The scarcest position, a keeper's, is the last to be mixed."""
        depth = Counter(map(positions.get, self.players))
        leaving, arriving = (sorted(group, key=lambda id_: (-depth[positions.get(id_)], id_)) for group in (out, into))
        for player in list(arriving):
            if alike := [other for other in leaving if positions.get(other) == positions.get(player)]:
                leaving.remove(alike[0])
                arriving.remove(player)
        return leaving[len(arriving) :], arriving[len(leaving) :]

    def _filled(self, certain: frozenset[int], contenders: frozenset[int]) -> Side:
        """Places that no contender takes go to newcomers, under ids below 0, which no model has seen."""
        places, lowest = len(self.players) - len(certain), min(0, *self.players)
        picked = self.model.selection(self.fixture, self.club, Lineup(Stage.SQUAD, certain, contenders))
        chosen = [player for player in picked if player in contenders][: max(places, 0)]
        return replace(self, players=certain.union(chosen, range(lowest + len(chosen) - places, lowest)))


def _alike(player: int, others: Set[int], positions: Positions) -> frozenset[int]:
    """Those who play in his position, or all of them if none does."""
    return frozenset({other for other in others if positions.get(other) == positions.get(player)} or others)


def side(model: Model, fixture: Fixture, club: str, lineup: Lineup) -> Side:
    return Side(model, fixture, club, frozenset(model.selection(fixture, club, lineup)))
