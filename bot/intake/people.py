"""Which player a source means: by its id once we have it, and by the evidence in `likeness` until then."""

import json
from collections import defaultdict
from collections.abc import Sequence
from datetime import date

from bot.intake.clubs import Notice
from bot.intake.likeness import (
    CAREER_GAP,
    IN_A_LEAGUE,
    ON_A_SHEET,
    SECOND_HAND,
    Candidate,
    Sighting,
    Spell,
    Test,
    pair_off,
)
from bot.secrets import printable
from bot.store import Store
from scrapers.names import fold, words
from scrapers.records import Person

UNCLAIMED = "sport = ? AND NOT EXISTS (SELECT 1 FROM player_keys WHERE player = id AND source = ?)"


class People:
    """Resolves one source's players, within one transaction."""

    def __init__(self, store: Store, sport: str, source: str, notice: Notice) -> None:
        self._store, self._sport, self._source, self._notice = store, sport, source, notice
        self._ids: dict[str, int] = {}
        self._unclaimed: dict[int, dict[str, list[int]]] = {}
        self._spells: set[tuple[int, int, str]] = set()

    def identify(self, persons: Sequence[Person], club: str, season: int, *, second_hand: bool = False) -> list[int]:
        """Our id for each of a club's players. Anyone who cannot be found is a new player."""
        if strangers := [Sighting(person, club, season) for person in persons if not self._recognise(person)]:
            found = self._pair_off(
                strangers, self._lookalikes(strangers, season), SECOND_HAND if second_hand else IN_A_LEAGUE
            )
            for person in (stranger.person for stranger in strangers):
                self._link(person, found.get(person.key) or self._ids.get(person.key) or self._create(person))
        for person in persons:
            self._note_spell(self._ids[person.key], season, club, person.number)
        return [self._ids[person.key] for person in persons]

    def among(self, persons: Sequence[Person], sheet: set[int], club: str, season: int) -> list[int | None]:
        """Our id for each of those who played, given who is on their side's sheet. Nobody new is made."""
        known = {person.key: self._by_key(self._source, person.key) for person in persons}
        if strangers := [Sighting(person, club, season) for person in persons if known[person.key] not in sheet]:
            found = self._pair_off(strangers, self._candidates(sheet.difference(known.values())), ON_A_SHEET)
            for person in (stranger.person for stranger in strangers):
                known[person.key] = found.get(person.key)
                if person.key in found:
                    self._add_key("REPLACE", self._source, person.key, found[person.key])
        return [known[person.key] for person in persons]

    def _recognise(self, person: Person) -> bool:
        if person.key not in self._ids:
            keys = {self._source: person.key, **person.other_keys}
            if player := next(filter(None, (self._by_key(source, key) for source, key in keys.items())), None):
                self._link(person, player)
        return person.key in self._ids

    def _by_key(self, source: str, key: str) -> int | None:
        sql = "SELECT player FROM player_keys WHERE source = ? AND sport = ? AND key = ?"
        player: int | None = self._store.value(sql, [source, self._sport, key])
        return player

    def _pair_off(self, seen: Sequence[Sighting], known: Sequence[Candidate], tests: Sequence[Test]) -> dict[str, int]:
        found, doubtful = pair_off(seen, known, tests)
        for sighting in doubtful:
            who = f"{sighting.person.name} of {sighting.club}"
            self._notice(f"{self._source}'s {who} cannot be told from a namesake, so he is linked to nobody.")
        return found

    def _lookalikes(self, strangers: Sequence[Sighting], season: int) -> list[Candidate]:
        """The players without an id at this source who share a birth date with one of these, or lately a name."""
        if season not in self._unclaimed:
            self._unclaimed[season] = self._unclaimed_by_name(season)
        parts = {part for stranger in strangers for part in _parts(stranger.names)}
        ids = {player for part in parts for player in self._unclaimed[season].get(part, ())}
        births = json.dumps([_born(stranger.person) for stranger in strangers])
        sql = f"SELECT id FROM players WHERE born IN (SELECT value FROM json_each(?)) AND {UNCLAIMED}"
        ids.update(self._store.column(sql, [births, self._sport, self._source]))
        return self._candidates(ids.difference(self._ids.values()))

    def _unclaimed_by_name(self, season: int) -> dict[str, list[int]]:
        recent = "SELECT player FROM memberships WHERE season BETWEEN ? AND ?"
        sql = f"SELECT id, name, other_names FROM players WHERE id IN ({recent}) AND {UNCLAIMED}"
        rows = self._store.run(sql, [season - CAREER_GAP, season + CAREER_GAP, self._sport, self._source])
        index = defaultdict(list)
        for player, name, others in rows:
            for part in _parts((name, *json.loads(others))):
                index[part].append(player)
        return index

    def _candidates(self, ids: set[int]) -> list[Candidate]:
        spells = "SELECT json_group_array(json_array(season, club, number)) FROM memberships WHERE player = id"
        sql = (
            f"SELECT id, name, other_names, born, ({spells}) FROM players WHERE id IN (SELECT value FROM json_each(?))"
        )
        rows = self._store.run(sql, [json.dumps(list(ids))])
        return [
            Candidate(
                player,
                (name, *json.loads(others)),
                born and date.fromisoformat(born),
                tuple(Spell(*spell) for spell in json.loads(seen)),
            )
            for player, name, others, born, seen in rows
        ]

    def _create(self, person: Person) -> int:
        row = [self._sport, printable(person.name), json.dumps(person.other_names), _born(person), person.position]
        return int(self._store.value("INSERT INTO players VALUES (NULL, ?, ?, ?, ?, ?) RETURNING id", row))

    def _link(self, person: Person, player: int) -> None:
        self._ids[person.key] = player
        for source, key in {self._source: person.key, **person.other_keys}.items():
            self._add_key("IGNORE", source, key, player)
        self._store.run("UPDATE players SET position = ? WHERE id = ? AND position IS NULL", [person.position, player])
        sql = "UPDATE players SET born = ? WHERE id = ? AND born IS NULL"
        if person.born and self._store.run(sql, [_born(person), player]).rowcount:
            self._reopen_career(player)

    def _add_key(self, on_conflict: str, source: str, key: str, player: int) -> None:
        sql = f"INSERT OR {on_conflict} INTO player_keys VALUES (?, ?, ?, ?)"
        self._store.run(sql, [source, self._sport, key, player])

    def _reopen_career(self, player: int) -> None:
        """Ages are part of what models learn from, so a birth date that comes late changes history."""
        sql = f"""UPDATE days SET token = random() >> 24 WHERE sport = :sport AND day = (
                      SELECT min(result_day) FROM matches m JOIN {self._sport}_appearances ON match = m.id
                      WHERE sport = :sport AND player = :player
                      AND season = (SELECT min(season) FROM memberships WHERE player = :player))"""
        self._store.run(sql, {"sport": self._sport, "player": player})

    def _note_spell(self, player: int, season: int, club: str, number: int | None) -> None:
        if (player, season, club) not in self._spells:
            self._spells.add((player, season, club))
            sql = """INSERT INTO memberships VALUES (?, ?, ?, ?)
                     ON CONFLICT DO UPDATE SET number = coalesce(excluded.number, number)"""
            self._store.run(sql, [player, season, club, number])


def _born(person: Person) -> str | None:
    return person.born.isoformat() if person.born else None


def _parts(names: Sequence[str]) -> set[str]:
    return {part for name in names for part in (fold(name), *words(name))}
