"""Fetches the reports of completed matches from one source, newest first. The same job is the backfill."""

from dataclasses import dataclass
from datetime import datetime
from functools import partial

from bot.calendar import DAY, HOUR, MINUTE
from bot.intake.listings import Trust
from bot.intake.reports import Reports
from bot.runtime import Runtime
from bot.sports import sport_of
from bot.store import health, matches, polls
from ratings.records import Fixture
from scrapers.records import ReportSource, SourceError, Wanted

FRESH = 7 * DAY
"""An older match that has no report will never have one."""

SECOND_LOOK = 20 * HOUR
"""Statistics are revised in the hours after a match."""

FIRST_WAIT, LONGEST_WAIT = 10 * MINUTE, 7 * DAY
INDEX_INTERVAL = 30 * MINUTE
TRIES_THAT_COUNT = 2
"""A match that goes on failing says nothing more about the health of its source."""


@dataclass
class ReportFetcher:
    runtime: Runtime
    competition: str
    source: ReportSource
    supplement: bool

    @property
    def _task(self) -> str:
        return f"{self.competition} reports"

    def fetch_next(self) -> bool:
        resting = polls.is_resting(self.runtime.store, f"{self.source.name} {self._task}", self.runtime.now())
        return not resting and any(map(self.fetch, self.outstanding(limit=1)))

    def fetch(self, match: int) -> bool:
        """Ask for a match's report, and say whether the source answered."""
        store, now, name = self.runtime.store, self.runtime.now(), f"{self.source.name} {self._task}"
        fixture = matches.get(store, match).fixture
        sql = "SELECT tries FROM reports WHERE match = ? AND source = ?"
        tries = store.value(sql, [fixture.id, self.source.name]) or 0
        try:
            self._fetch(fixture, tries)
        except SourceError as error:
            self._record(fixture, tries + 1, _retry_time(now, tries))
            if tries < TRIES_THAT_COUNT:
                self.runtime.failed(self.source.name, self._task, error)
            polls.record(store, name, now, None, ok=False)
            return False
        return True

    def outstanding(self, limit: int = -1) -> list[int]:
        """The matches whose reports are due. Imported ones have theirs, and a supplement waits for the sheet."""
        sql = f"""SELECT id FROM matches m LEFT JOIN reports r ON r.match = m.id AND r.source = :source
                  WHERE competition = :competition AND start > :first AND season >= :first AND status = 'complete'
                  AND (r.due <= :now OR r.match IS NULL
                       AND NOT EXISTS (SELECT 1 FROM reports WHERE match = m.id AND source = :import)
                       AND (NOT :supplement OR EXISTS (SELECT 1 FROM {self._sport}_appearances WHERE match = m.id)))
                  ORDER BY start DESC LIMIT :limit"""
        values = {
            "source": self.source.name, "competition": self.competition, "now": self.runtime.now(), "limit": limit,
            "first": str(self.runtime.first_season(self.competition)), "import": matches.IMPORT,
            "supplement": self.supplement,
        }  # fmt: skip
        return self.runtime.store.column(sql, values)

    @property
    def _sport(self) -> str:
        return sport_of(self.competition).name

    def _fetch(self, fixture: Fixture, tries: int) -> None:
        store, now = self.runtime.store, self.runtime.now()
        key, flipped = self._key(fixture)
        report = self.source.report(Wanted(fixture, key)) if key else None
        with store.transaction():
            if report:
                reports = Reports(
                    store, sport_of(self.competition), self.runtime.people(self.competition, self.source.name)
                )
                reports.take(fixture.id, report, flipped=flipped, supplement=self.supplement)
                reports.record_flaws([fixture.id])
                second_look = fixture.start + SECOND_LOOK
                self._record(fixture, 0, second_look if now < second_look else None)
            else:
                self._record(fixture, tries + 1, _retry_time(now, tries) if now - fixture.start < FRESH else None)
            health.succeeded(store, self.source.name, self._task, now)
            polls.record(store, f"{self.source.name} {self._task}", now, None)

    def _key(self, fixture: Fixture) -> tuple[str | None, bool]:
        """The source's id for a match, from its list of the season if we do not have it yet."""
        store, now, source = self.runtime.store, self.runtime.now(), self.source.name
        find = partial(matches.key_of, store, source, fixture.id)
        task = f"{source} {self.competition} index #{fixture.season}"
        if find()[0] is None and polls.is_due(store, task, now, INDEX_INTERVAL):
            self.runtime.take_listings(self.competition, source, Trust.INDEX, self.source.season(fixture.season))
            polls.record(store, task, now, None)
        return find()

    def _record(self, fixture: Fixture, tries: int, due: datetime | None) -> None:
        row = [fixture.id, self.source.name, tries, due]
        self.runtime.store.run("INSERT OR REPLACE INTO reports VALUES (?, ?, ?, ?)", row)


def _retry_time(now: datetime, tries: int) -> datetime:
    return now + min(FIRST_WAIT * (1 << min(tries, 20)), LONGEST_WAIT)
