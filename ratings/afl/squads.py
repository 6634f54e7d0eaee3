"""Who plays for whom, and who is likely to be picked next."""

from collections import Counter, defaultdict, deque
from collections.abc import Callable, Mapping, Sequence
from functools import partial
from itertools import groupby
from math import fsum
from typing import NamedTuple

from ratings.records import Lineup, Match, PlayerRating, Stage

ON_THE_FIELD = 18
SIDE = 23
RECENT_SIDES = 22
"""About a season."""
RECENCY = 0.5
"""How much a selection counts beside the one after it."""
REGULARITY = 0.02
"""What each selection counts for however old it is. It alone is left after a summer, when injuries have healed."""
CONTENDER = 1.0
"""A place in an extended squad counts as much as one in the last side."""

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


def share_out(places: float, claims: Mapping[int, float]) -> dict[int, float]:
    """Share places in proportion to claims, giving nobody more than one."""
    shares, claimed = {}, fsum(claims.values())
    for claim, group in groupby(sorted(claims, key=claims.__getitem__, reverse=True), key=claims.__getitem__):
        equals, share = list(group), min(places * claim / claimed, 1.0)
        shares.update(dict.fromkeys(equals, share))
        places, claimed = places - share * len(equals), claimed - claim * len(equals)
    return shares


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

    def chances(self, club: str, season: int, lineup: Lineup) -> dict[int, float]:
        """Each player's chance of playing. Open places go to contenders, or else to recent players, by their claims."""
        sure = dict.fromkeys(lineup.players, 1.0)
        if sure and lineup.stage >= Stage.NAMED:
            return sure
        claims = self._claims(club, season)
        if lineup.contenders:
            claims = {player: claims.get(player, 0.0) + CONTENDER for player in lineup.contenders}
        rivals = {player: claim for player, claim in claims.items() if player not in sure}
        return sure | share_out(max(self._size - len(sure), 0), rivals)

    def likeliest(self, club: str, season: int, lineup: Lineup, values: Values) -> dict[int, float]:
        """The likeliest side, with each player's value. Of two who are as likely, the better plays."""
        chances = self.chances(club, season, lineup)
        worth = dict(zip(chances, values(list(chances)), strict=True))
        ranked = sorted(chances, key=lambda player: (-chances[player], -worth[player]))
        return {player: worth[player] for player in ranked[: round(sum(chances.values()))]}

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

    def _claims(self, club: str, season: int) -> dict[int, float]:
        """The claim to a place of each recent player who has not since played for another club."""
        claims: dict[int, float] = {}
        for age, selection in enumerate(self._recent.get(club, ())):
            weight = REGULARITY + (RECENCY**age if selection.season == season else 0.0)
            for player in selection.players:
                claims[player] = claims.get(player, 0.0) + weight
        return {player: claim for player, claim in claims.items() if self._clubs[player] == club}
