"""What the simulated sports share: artificial names, a calendar, and squads that age, get hurt and turn over."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from datetime import UTC, date, datetime, time, timedelta
from zoneinfo import ZoneInfo

import numpy as np
from numpy.typing import NDArray

from ratings.records import Match, Player, Sheet

Floats = NDArray[np.float64]
Ints = NDArray[np.int64]

COLOURS = (
    "Apricot", "Aqua", "Auburn", "Azure", "Beige", "Bronze", "Cerise", "Charcoal", "Cobalt", "Copper", "Crimson",
    "Cyan", "Emerald", "Fuchsia", "Golden", "Indigo", "Khaki", "Lemon", "Lilac", "Lime", "Magenta", "Maroon", "Mauve",
    "Mustard", "Navy", "Ochre", "Orange", "Pewter", "Plum", "Purple", "Russet", "Saffron", "Sepia", "Silver", "Slate",
    "Teal", "Turquoise", "Umber", "Vermilion", "Yellow",
)  # fmt: skip
ANIMALS = (
    "Aardvark", "Albatross", "Armadillo", "Bandicoot", "Barramundi", "Bilby", "Budgerigar", "Capybara", "Cassowary",
    "Cockatoo", "Cuttlefish", "Dingo", "Dugong", "Echidna", "Emu", "Flamingo", "Galah", "Gecko", "Goanna", "Hedgehog",
    "Iguana", "Jellyfish", "Koala", "Kookaburra", "Lemur", "Lobster", "Lorikeet", "Meerkat", "Mongoose", "Narwhal",
    "Numbat", "Octopus", "Ostrich", "Pangolin", "Pelican", "Penguin", "Platypus", "Possum", "Quokka", "Quoll",
    "Stingray", "Tapir", "Toucan", "Wallaby", "Walrus", "Wombat", "Yabby",
)  # fmt: skip

YEAR = 365.25
YOUNGEST, PEAK_AGE, OLDEST = 18, 27, 34
INJURY_CHANCE, MEAN_WEEKS_OUT = 0.04, 3
DELISTED_SHARE = 0.08


@dataclass(frozen=True, slots=True)
class League:
    matches: Sequence[Match]
    """In order of start."""
    players: Mapping[int, Player]
    values: Mapping[int, float]
    """The margin that each player added to a side over a whole match, in his last season."""


def artificial_name(number: int) -> str:
    """A different name for every number: `Apricot Aardvark`, then with middle words once the pairs run out."""
    rest, pair = divmod(number, len(COLOURS) * len(ANIMALS))
    middle = []
    while rest:
        rest, word = divmod(rest, len(COLOURS))
        middle.append(COLOURS[word])
    # The lists' lengths share no factor, so the two remainders tell every pair apart.
    return " ".join([COLOURS[pair % len(COLOURS)], *middle, ANIMALS[pair % len(ANIMALS)]])


def round_robin(clubs: Sequence[int]) -> list[Ints]:
    """Rounds of (home, away) rows in which everyone meets at home and away, by the circle method."""
    fixed, *ring = clubs
    rounds = []
    for turn in range(len(ring)):
        order = [fixed, *ring[turn:], *ring[:turn]]
        pairs = np.array([(order[i], order[-1 - i]) for i in range(len(order) // 2)])
        rounds.append(pairs[:, ::-1] if turn % 2 else pairs)
    return rounds + [pairs[:, ::-1] for pairs in rounds]


def saturday_from(day: date) -> date:
    return day + timedelta(days=(5 - day.weekday()) % 7)


def slot_start(saturday: date, slot: tuple[int, int, int], zone: ZoneInfo) -> datetime:
    """The UTC time of a slot, which is (days after the Saturday, hour, minute) on the zone's clocks."""
    days, hour, minute = slot
    return datetime.combine(saturday + timedelta(days=days), time(hour, minute), zone).astimezone(UTC)


def sheet_of(players: Ints, home: NDArray[np.bool_], born: Floats, stats: Floats) -> Sheet:
    order = np.argsort(players)
    return Sheet(players[order], home[order], born[order], stats[order])


class Squads:
    """Every club's list, as arrays of clubs by places. A place keeps its position when its holder changes."""

    def __init__(
        self, rng: np.random.Generator, clubs: Sequence[str], positions: Sequence[str | None], spread: float, year: int
    ) -> None:
        """`spread` is the standard deviation of talent within a club, in points or goals of margin."""
        self.rng, self.clubs, self.positions, self.spread = rng, clubs, positions, spread
        shape = (len(clubs), len(positions))
        self.wealth = rng.normal(0, spread / 2, len(clubs))
        self.ids, self.weeks_out = np.zeros(shape, np.int64), np.zeros(shape, np.int64)
        self.born, self.talent, self.value = np.zeros(shape), np.zeros(shape), np.zeros(shape)
        self._players: dict[int, Player] = {}
        self._values: dict[int, float] = {}
        self._recruit(np.ones(shape, np.bool_), year, oldest=OLDEST)

    def open_season(self, year: int) -> None:
        """Fix the season's values: talent, less a parabola in the years from the peak age."""
        self.value = self.talent - self.spread * (((self._ages(year) - PEAK_AGE) / 9) ** 2 - 1 / 3)
        self.weeks_out[:] = 0
        for (club, place), player in np.ndenumerate(self.ids):
            number, born = int(player), date.fromordinal(int(self.born[club, place]))
            name = artificial_name(number - 1)
            self._players[number] = Player(number, name, born, self.positions[place], self.clubs[club])
            self._values[number] = float(self.value[club, place])

    def close_season(self, year: int, traded_share: float) -> None:
        leaving = (self._ages(year) > OLDEST) | (self.rng.random(self.ids.shape) < DELISTED_SHARE)
        for place in range(len(self.positions)):
            self._trade(place, np.flatnonzero(self.rng.random(len(self.clubs)) < traded_share))
        self._recruit(leaving, year + 1, oldest=PEAK_AGE)

    def preference(self) -> Floats:
        """Play out a week's injuries, and say how much each coach wants each player. The noise is rotation."""
        shape = self.ids.shape
        hurt = (self.weeks_out == 0) & (self.rng.random(shape) < INJURY_CHANCE)
        self.weeks_out = np.where(hurt, self.rng.geometric(1 / MEAN_WEEKS_OUT, shape), (self.weeks_out - 1).clip(0))
        return np.where(self.weeks_out > 0, -np.inf, self.value + self.rng.normal(0, self.spread / 2, shape))

    def league(self, matches: Iterable[Match]) -> League:
        ordered = sorted(matches, key=lambda match: (match.fixture.start, match.fixture.id))
        return League(ordered, self._players, self._values)

    def _ages(self, year: int) -> Floats:
        return (date(year, 7, 1).toordinal() - self.born) / YEAR

    def _recruit(self, places: NDArray[np.bool_], year: int, oldest: int) -> None:
        count = int(places.sum())
        self.ids[places] = self.ids.max() + 1 + np.arange(count)
        self.born[places] = date(year, 1, 1).toordinal() - np.round(self.rng.uniform(YOUNGEST, oldest, count) * YEAR)
        self.talent[places] = self.rng.normal(self.wealth[np.nonzero(places)[0]], self.spread)

    def _trade(self, place: int, clubs: Ints) -> None:
        """These clubs exchange the holders of one place, and the better players tend to join the richer clubs."""
        appeal = self.talent[clubs, place] + self.rng.normal(0, self.spread, len(clubs))
        sellers, buyers = clubs[np.argsort(appeal)], clubs[np.argsort(self.wealth[clubs])]
        for column in (self.ids, self.born, self.talent):
            column[buyers, place] = column[sellers, place]
