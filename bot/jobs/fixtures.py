"""Keeps a competition's fixtures and results, and fetches those of past seasons."""

from collections.abc import Callable
from dataclasses import dataclass, field
from datetime import datetime, timedelta
from functools import partial

from bot import calendar
from bot.calendar import DAY, HOUR, MINUTE
from bot.intake.listings import Trust
from bot.runtime import Runtime
from bot.sources import Sources
from bot.sports import sport_of
from bot.store import as_time, matches, polls, rivals
from scrapers.records import FixtureSource, Listing, RivalSource

SCORES_INTERVAL = 5 * MINUTE
SCORES_PATIENCE = 12 * HOUR
"""A result that is later than this is left to the ordinary look at the fixture."""

STANDBY_INTERVAL = 6 * HOUR
RECENT_SEASON_INTERVAL = 7 * DAY
"""Catches up after the bot has been off for longer than `current` looks back."""

RIVALS_INTERVAL = 12 * HOUR


@dataclass
class Fixtures:
    runtime: Runtime
    competition: str
    sources: Sources
    _taken: dict[str, dict[str, Listing]] = field(default_factory=dict)
    """Each source's last word on the current matches, so that only what has changed is compared with the store."""

    def keep_current(self) -> None:
        """Last year's results come before the fixture, so that a new store's very first tips rest on something."""
        now = self.runtime.now()
        interval = calendar.fixtures_interval(self._nearest_match(now))
        for source in self.sources.fixtures:
            standing_by = self._trust(source, "fixtures") is Trust.SECOND
            if not standing_by:
                self._list_season(source, now.year - 1)
            wait = max(interval, STANDBY_INTERVAL) if standing_by else interval
            self._poll(source, "fixtures", wait, partial(source.current, now))
        self._collect_scores(now)

    def fetch_history(self) -> bool:
        """List one season that is due, newest first, or else fetch one season of rivals' tips."""
        now, store = self.runtime.now(), self.runtime.store
        years = range(now.year, self.runtime.first_season(self.competition) - 1, -1)
        if any(self._list_season(source, year) for source in self.sources.fixtures for year in years):
            return True
        sql = "SELECT 1 FROM matches WHERE competition = ? AND season = ? AND status = 'complete' LIMIT 1"
        played = [year for year in years if store.value(sql, [self.competition, year])]
        return any(
            self._fetch_rivals(source, year, RIVALS_INTERVAL if year == played[0] else None)
            for source in self.sources.rivals
            for year in played
        )

    def _collect_scores(self, now: datetime) -> None:
        where = "competition = ? AND start BETWEEN ? AND ? AND status IN ('scheduled', 'live')"
        window = now - SCORES_PATIENCE, now - sport_of(self.competition).shortest_match
        over = [entry.fixture for entry in matches.select(self.runtime.store, where, [self.competition, *window])]
        for source in self.sources.fixtures:
            if over and self._trust(source, "results") is not Trust.SECOND:
                wanted = matches.wanted(self.runtime.store, source.name, over)
                self._poll(source, "results", SCORES_INTERVAL, partial(source.scores, wanted))

    def _list_season(self, source: FixtureSource, year: int) -> bool:
        interval = RECENT_SEASON_INTERVAL if year >= self.runtime.now().year - 1 else None
        return self._poll(source, f"seasons #{year}", interval, partial(source.season, year))

    def _fetch_rivals(self, source: RivalSource, year: int, interval: timedelta | None) -> bool:
        def fetch() -> None:
            rivals.save_listed(self.runtime.store, source.name, self.competition, source.rivals(year))

        if polls.is_failing(self.runtime.store, f"{source.name} {self.competition} seasons #{year}"):
            return False  # without the season's ids, its tips would have nowhere to go
        return self.runtime.poll(source.name, f"{self.competition} rivals #{year}", interval, fetch)

    def _poll(
        self, source: FixtureSource, task: str, interval: timedelta | None, fetch: Callable[[], list[Listing]]
    ) -> bool:
        def take() -> None:
            self._take(source.name, self._trust(source, task), fetch(), current=task == "fixtures")

        return self.runtime.poll(source.name, f"{self.competition} {task}", interval, take)

    def _take(self, source: str, trust: Trust, listings: list[Listing], current: bool) -> None:
        if trust is Trust.ACTING:
            self._taken.clear()  # whatever a stand-in changes, the first source must be able to put right
        taken = self._taken.get(source, {})
        news = [listing for listing in listings if listing != taken.get(listing.key)]
        self.runtime.take_listings(self.competition, source, trust, news)
        self._taken[source] = {new.key: new for new in listings} if current else _without(taken, news)

    def _trust(self, source: FixtureSource, task: str) -> Trust:
        first = self.sources.fixtures[0]
        if source is first:
            return Trust.FIRST
        down = polls.is_failing(self.runtime.store, f"{first.name} {self.competition} {task}")
        return Trust.ACTING if down else Trust.SECOND

    def _nearest_match(self, now: datetime) -> timedelta | None:
        """Placeholders count: their real times can come out at any hour."""
        sql = "SELECT {}(start) FROM matches WHERE competition = ? AND start {} ?"
        queries = sql.format("min", ">"), sql.format("max", "<=")
        starts = [as_time(self.runtime.store.value(query, [self.competition, now])) for query in queries]
        return min((abs(start - now) for start in starts if start), default=None)


def _without(taken: dict[str, Listing], news: list[Listing]) -> dict[str, Listing]:
    return {key: taken[key] for key in taken.keys() - {listing.key for listing in news}}
