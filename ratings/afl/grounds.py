"""Where a match is played: how far each club travels, and how well it knows the ground."""

from collections import defaultdict, deque
from functools import cache, partial
from math import acos, cos, log1p, radians, sin
from statistics import mode
from typing import NamedTuple

from ratings.records import Fixture

EARTH_RADIUS_KM = 6371
RECENT_MATCHES = 66
"""About three seasons: the span over which a club's visits to a ground count."""


class City(NamedTuple):
    latitude: float
    longitude: float


MELBOURNE = City(-37.8, 145.0)
PLACES = {
    City(-34.9, 138.6): (
        "Adelaide", "Port Adelaide", "Adelaide Oval", "Barossa Park", "Football Park", "Norwood Oval",
        "Summit Sports Park",
    ),
    City(-32.0, 115.9): ("Fremantle", "West Coast", "Perth Stadium", "Subiaco", "W.A.C.A."),
    City(-33.9, 151.2): (
        "Sydney", "Greater Western Sydney", "Blacktown", "S.C.G.", "Stadium Australia", "Sydney Showground",
    ),
    City(-27.5, 153.0): ("Brisbane Lions", "Gabba"),
    City(-28.0, 153.4): ("Gold Coast", "Carrara"),
    City(-38.2, 144.4): ("Geelong", "Kardinia Park"),
    City(-42.9, 147.3): ("Tasmania", "Bellerive Oval"),
    City(-41.4, 147.1): ("York Park",),
    City(-37.6, 143.9): ("Eureka Stadium",),
    City(-35.3, 149.1): ("Manuka Oval",),
    City(-33.3, 115.6): ("Hands Oval",),
    City(-23.7, 133.9): ("Traeger Park",),
    City(-19.3, 146.8): ("Riverway Stadium",),
    City(-16.9, 145.8): ("Cazaly's Stadium",),
    City(-12.4, 130.9): ("Marrara Oval",),
    City(-41.3, 174.8): ("Wellington",),
    City(31.2, 121.5): ("Jiangwan Stadium",),
    MELBOURNE: ("Docklands", "M.C.G.", "Princes Park"),
}  # fmt: skip
"""Clubs and grounds, to the nearest city. Other clubs are in Melbourne; other grounds are where their host is."""

CITIES = {name: city for city, names in PLACES.items() for name in names}


def kilometres(a: City, b: City) -> float:
    """The great-circle distance."""
    north, other_north, apart = radians(a.latitude), radians(b.latitude), radians(a.longitude - b.longitude)
    cosine = sin(north) * sin(other_north) + cos(north) * cos(other_north) * cos(apart)
    return 0.0 if a == b else EARTH_RADIUS_KM * acos(cosine)


@cache
def travel_edge(home: str, away: str, venue: str | None) -> float:
    """The away club's trip less the home club's, each as the cube root of thousands of kilometres."""
    home_city, away_city = CITIES.get(home, MELBOURNE), CITIES.get(away, MELBOURNE)
    ground = CITIES.get(venue or "", home_city)
    return float((kilometres(away_city, ground) / 1000) ** (1 / 3) - (kilometres(home_city, ground) / 1000) ** (1 / 3))


class Familiarity:
    """The grounds of each club's recent matches."""

    def __init__(self) -> None:
        self._visits: defaultdict[str, deque[str]] = defaultdict(partial(deque, maxlen=RECENT_MATCHES))

    def observe(self, fixture: Fixture) -> None:
        ground = self.ground(fixture)
        self._visits[fixture.home].append(ground)
        self._visits[fixture.away].append(ground)

    def ground(self, fixture: Fixture) -> str:
        """A match without a venue is at its host's usual ground."""
        return fixture.venue or mode(self._visits.get(fixture.home) or [fixture.home])

    def edge(self, fixture: Fixture) -> float:
        """log(1 + the home club's recent visits to the ground) less the same for the away club."""
        ground = self.ground(fixture)
        home, away = self._visits.get(fixture.home, ()), self._visits.get(fixture.away, ())
        return log1p(home.count(ground)) - log1p(away.count(ground))


def hosting(fixture: Fixture) -> float:
    """1 when the home club is the host in more than name."""
    return 0.0 if fixture.neutral else 1.0
