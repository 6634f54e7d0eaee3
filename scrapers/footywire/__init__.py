"""Footywire: SuperCoach scores, and team selections for when the AFL's own API fails."""

from collections.abc import Sequence

from scrapers.footywire.match_list import parse_match_list
from scrapers.footywire.selections import parse_selections
from scrapers.footywire.statistics import parse_statistics
from scrapers.http import Web
from scrapers.names import Names
from scrapers.records import Announcement, Listing, Report, Wanted

PAUSE_SECONDS = 1.0
FIRST_SUPERCOACH_SEASON = 2010


class Footywire:
    name = "footywire"

    def __init__(self, web: Web, clubs: Names) -> None:
        self._client = web.client("footywire", "https://www.footywire.com", PAUSE_SECONDS)
        self._clubs = clubs

    def season(self, year: int) -> list[Listing]:
        """The matches that have been played: the site shows no id for the others."""
        return parse_match_list(self._client.get("/afl/footy/ft_match_list", {"year": year}), year)

    def lineups(self, matches: Sequence[Wanted]) -> list[Announcement]:
        if not matches:
            return []
        reply = self._client.get("/afl/footy/afl_team_selections")
        return parse_selections(reply, [match.fixture for match in matches], self._clubs)

    def report(self, match: Wanted) -> Report | None:
        if match.key is None or match.fixture.season < FIRST_SUPERCOACH_SEASON:
            return None
        reply = self._client.get("/afl/footy/ft_match_statistics", {"mid": match.key})
        return parse_statistics(reply, match.fixture, self._clubs)
