"""Walking a model forward through past seasons of the store, for `backtest` and `tune`."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from math import isnan

from bot import lookup
from bot.constants import Choice
from bot.errors import UserError
from bot.sports import Sport
from bot.store import Store, history
from ratings.compare import Scores
from ratings.records import Fixture, Forecast, Match, Result
from ratings.walk import UNANNOUNCED, walk_forward


@dataclass(frozen=True)
class Window:
    """The seasons of a competition that are scored."""

    competition: str
    first: int
    last: int

    def holds(self, fixture: Fixture) -> bool:
        return fixture.competition == self.competition and self.first <= fixture.season <= self.last

    def __str__(self) -> str:
        return f"{self.competition} {self.first}" + (f"-{self.last}" if self.last > self.first else "")


def window(store: Store, competition: str, first: int | None, last: int | None, tuned_through: int) -> Window:
    """The seasons asked for that have results. By default, they are those after the last one tuned on."""
    played = lookup.played_seasons(store, competition)
    if first is not None and last is not None and first > last:
        raise UserError(f"--from {first} is after --to {last}")
    seasons = [season for season in played if (first is None or first <= season) and (last is None or season <= last)]
    if not seasons:
        raise UserError(f"the store has no {competition} results in those seasons; it has {played[0]} to {played[-1]}")
    if first is None:
        seasons = [season for season in seasons if season > tuned_through] or seasons[-1:]
    return Window(competition, seasons[0], seasons[-1])


def load(store: Store, choices: Sequence[Choice], seasons: Window) -> list[Match]:
    """What these models may learn from by the window's end, in all the sport's competitions."""
    end = lookup.day_after_season(store, seasons.competition, seasons.last)
    sources = sorted({source for choice in choices for source in choice.spec.kpi_sources})
    return history.load(store, choices[0].sport, sources, before=end)


def forecasts(
    choice: Choice, matches: Sequence[Match], seasons: Window, early: bool = False
) -> Iterator[tuple[Match, Forecast]]:
    """The final tips, made with the sides as named, or the early ones, made before any side is known."""
    lineups = (lambda _: UNANNOUNCED) if early else choice.sport.named_sides
    return walk_forward(choice.build(), matches, seasons.holds, lineups)


def scores(sport: Sport, tips: Mapping[int, Forecast], results: Mapping[int, Result]) -> Scores:
    """The accuracy of the tips that have a result. A rival who gives no margin has no score for it."""
    scored = {match: sport.accuracy(tip, results[match]) for match, tip in tips.items() if match in results}
    return {match: {name: value for name, value in row.items() if not isnan(value)} for match, row in scored.items()}
