"""Match reports into the store: who played, and what each of them did."""

import json
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from pkgutil import resolve_name

from bot.intake.listings import enriched, revise
from bot.intake.people import People
from bot.sports import Sport
from bot.store import Store, history, matches
from ratings.records import Fixture, Result
from scrapers.records import Line, Report

Row = tuple[float | None, ...]
"""Whether he played for the home side, and then the sport's columns."""


@dataclass
class Reports:
    """Stores one source's reports, within one transaction."""

    store: Store
    sport: Sport
    people: People

    def take(self, match: int, report: Report, *, flipped: bool, supplement: bool = False) -> None:
        """A report says who played. A supplement only adds figures for players who are on the sheet already."""
        entry, old = matches.get(self.store, match), self._sheet(match)
        lines = list(self._identified(entry.fixture, report.lines, flipped, old if supplement else None))
        new = dict(old) if supplement or not lines else {}
        new.update({player: self._row(line, home, old.get(player)) for player, home, line in lines})
        if new != old:
            self._save_sheet(match, new)
        if self._save_kpis(match, lines) or new != old:
            matches.touch(self.store, self.sport.name, entry.fixture.result_day)
        if report.result:
            self._add_details(entry, matches.flip(report.result) if flipped else report.result)

    def record_flaws(self, ids: Sequence[int]) -> None:
        """Note why any of these matches will be left out of the player ratings."""
        if self.sport.flaw_at:
            flaw = resolve_name(self.sport.flaw_at)
            entries = matches.select(self.store, "id IN (SELECT value FROM json_each(?))", [json.dumps(ids)])
            flaws = [(flaw(match), match.fixture.id) for match in history.read(self.store, self.sport, entries)]
            self.store.run_many("UPDATE matches SET flaw = ? WHERE id = ?", flaws)

    def _identified(
        self, fixture: Fixture, lines: Sequence[Line], flipped: bool, sheet: dict[int, Row] | None
    ) -> Iterator[tuple[int, bool, Line]]:
        for home, club in ((True, fixture.home), (False, fixture.away)):
            side = [line for line in lines if (line.home != flipped) == home]
            persons = [line.person for line in side]
            players: Sequence[int | None]
            if sheet is None:
                players = self.people.identify(persons, club, fixture.season)
            else:
                played = {player for player, row in sheet.items() if row[0] == home}
                players = self.people.among(persons, played, club, fixture.season)
            yield from ((player, home, line) for player, line in zip(players, side, strict=True) if player)

    def _row(self, line: Line, home: bool, old: Row | None) -> Row:
        """A line's figures, and the stored ones wherever it has none."""
        if old is None:
            return (home, *map(line.stats.get, self.sport.columns))
        return (home, *map(line.stats.get, self.sport.columns, old[1:]))

    def _sheet(self, match: int) -> dict[int, Row]:
        sql = f"SELECT player, home, {', '.join(self.sport.columns)} FROM {self.sport.name}_appearances WHERE match = ?"
        return {row[0]: row[1:] for row in self.store.run(sql, [match])}

    def _save_sheet(self, match: int, sheet: dict[int, Row]) -> None:
        table, columns = f"{self.sport.name}_appearances", ("match", "player", "home", *self.sport.columns)
        self.store.run(f"DELETE FROM {table} WHERE match = ?", [match])
        sql = f"INSERT INTO {table} ({', '.join(columns)}) VALUES ({', '.join('?' * len(columns))})"
        self.store.run_many(sql, [(match, player, *sheet[player]) for player in sorted(sheet)])

    def _save_kpis(self, match: int, lines: Sequence[tuple[int, bool, Line]]) -> bool:
        """Store each source's KPIs, and say whether that changed anything."""
        by_source: dict[str, dict[int, dict[str, float]]] = defaultdict(dict)
        for player, _, line in lines:
            for source, stats in line.kpis.items():
                by_source[source][player] = dict(stats)
        sql = """INSERT INTO kpis VALUES (?, ?, ?)
                 ON CONFLICT DO UPDATE SET players = excluded.players WHERE players != excluded.players"""
        texts = {source: json.dumps(kpis, sort_keys=True, separators=(",", ":")) for source, kpis in by_source.items()}
        return sum(self.store.run(sql, [match, source, text]).rowcount for source, text in texts.items()) > 0

    def _add_details(self, entry: matches.Entry, reported: Result) -> None:
        """The fixture list settles the score. A report that agrees with it adds the goals and team statistics."""
        if entry.result and (entry.result.home, entry.result.away) == (reported.home, reported.away):
            revise(self.store, self.sport, entry, replace(entry, result=enriched(entry.result, reported)))
