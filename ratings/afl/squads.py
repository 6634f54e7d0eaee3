"""Who plays for whom, and who is likely to be picked next."""

from collections import Counter, defaultdict, deque
from collections.abc import Callable, Mapping, Sequence
from functools import partial
from typing import NamedTuple

from ratings.records import Lineup, Match, PlayerRating, Stage

ON_THE_FIELD = 18
SIDE = 23
RECENT_SIDES = 22
"""About a season."""
RECENCY = 0.6
"""How much a selection counts beside the one after it."""
REGULARITY = 0.02
"""What each selection counts for however old it is. It alone is left after a summer, when injuries have healed."""

Values = Callable[[Sequence[int]], Sequence[float]]
"""What a model thinks each of some players is worth."""


class Selection(NamedTuple):
    season: int
    players: list[int]


def sides_of(match: Match) -> tuple[list[int], list[int]] | None:
    """The home and away players, unless the sheet is missing or too short to stand for both sides."""
    sheet = match.sheet
    if sheet is None:
        return None
    home, away = sheet.players[sheet.home].tolist(), sheet.players[~sheet.home].tolist()
    return (home, away) if min(len(home), len(away)) >= ON_THE_FIELD else None


class Squads:
    """Each club's recent sides."""

    def __init__(self) -> None:
        self._recent: defaultdict[str, deque[Selection]] = defaultdict(partial(deque, maxlen=RECENT_SIDES))
        self._clubs: dict[int, str] = {}
        self._size = SIDE
        self.games: Counter[int] = Counter()

    def observe(self, match: Match, home: list[int], away: list[int]) -> None:
        self._size = min(max(len(home), len(away)), SIDE)
        for club, players in ((match.fixture.home, home), (match.fixture.away, away)):
            self._recent[club].appendleft(Selection(match.fixture.season, players))
            self._clubs.update(dict.fromkeys(players, club))
            self.games.update(players)

    def pick(self, club: str, season: int, lineup: Lineup, values: Values) -> list[int]:
        """A named side as it stands. Any other is filled with those picked most lately, and then with the best."""
        if lineup.stage >= Stage.NAMED and lineup.players:
            return list(lineup.players)
        claims = self._claims(club, season)
        pool = list((lineup.contenders or claims.keys()) - lineup.players)
        ranked = sorted(
            zip((claims.get(player, 0.0) for player in pool), values(pool), pool, strict=True), reverse=True
        )
        places = max(self._size - len(lineup.players), 0)
        return [*lineup.players, *(player for _, _, player in ranked[:places])]

    def last_picked(self, clubs: Sequence[str]) -> list[int]:
        """Everyone in these clubs' latest sides."""
        return [player for club in clubs if club in self._recent for player in self._recent[club][0].players]

    def ratings(self, clubs: Sequence[str], values: Values) -> list[PlayerRating]:
        """Everyone whom these clubs picked in about the last season, best first."""
        players = [player for club in clubs for player in self._claims(club, 0)]
        ratings = (
            PlayerRating(player, self._clubs[player], value, games=self.games[player])
            for player, value in zip(players, values(players), strict=True)
        )
        return sorted(ratings, key=lambda rating: -rating.value)

    def _claims(self, club: str, season: int) -> Mapping[int, float]:
        """The claim to a place of each recent player who has not since played for another club."""
        claims: dict[int, float] = {}
        for age, selection in enumerate(self._recent.get(club, ())):
            weight = REGULARITY + (RECENCY**age if selection.season == season else 0.0)
            for player in selection.players:
                claims[player] = claims.get(player, 0.0) + weight
        return {player: claim for player, claim in claims.items() if self._clubs[player] == club}
