"""The clubs that the store knows, and their ids at each source."""

from collections.abc import Mapping

from bot.store import Store
from scrapers.names import Names, known_names


def names(store: Store, sport: str, aliases: Mapping[str, Mapping[str, str]]) -> Names:
    """Every spelling that leads to a club: those built in, those of stored clubs, and the config's `aliases`."""
    stored = store.column("SELECT DISTINCT club FROM club_keys WHERE sport = ?", [sport])
    return known_names(sport).extended({club: club for club in stored}).extended(aliases.get(sport, {}))


def by_key(store: Store, sport: str, source: str) -> dict[str, str]:
    return dict(store.run("SELECT key, club FROM club_keys WHERE sport = ? AND source = ?", [sport, source]))


def link(store: Store, sport: str, source: str, key: str, club: str) -> None:
    store.run("INSERT OR REPLACE INTO club_keys VALUES (?, ?, ?, ?)", [sport, source, key, club])


def rename(store: Store, sport: str, old: str, new: str) -> None:
    """Make two clubs one, in everything that is stored."""
    names = {"sport": sport, "old": old, "new": new}
    days = "SELECT result_day FROM matches WHERE sport = :sport AND :old IN (home, away)"
    players = "SELECT id FROM players WHERE sport = :sport"
    store.run(f"UPDATE days SET token = random() >> 24 WHERE sport = :sport AND day IN ({days})", names)
    store.run("UPDATE matches SET home = :new WHERE sport = :sport AND home = :old", names)
    store.run("UPDATE matches SET away = :new WHERE sport = :sport AND away = :old", names)
    store.run("UPDATE club_keys SET club = :new WHERE sport = :sport AND club = :old", names)
    store.run(f"UPDATE OR REPLACE memberships SET club = :new WHERE club = :old AND player IN ({players})", names)
