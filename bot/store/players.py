"""Players, their ids at each source, and the clubs that they have been seen at."""

import json
from collections.abc import Iterable
from datetime import date

from bot.store import Store
from ratings.records import Player


def load(store: Store, sport: str) -> dict[int, Player]:
    """Every player of a sport, each with the last club that he was seen at."""
    club = "SELECT club FROM memberships WHERE player = id ORDER BY season DESC LIMIT 1"
    rows = store.run(f"SELECT id, name, born, position, ({club}) FROM players WHERE sport = ?", [sport])
    return {id_: Player(id_, name, born and date.fromisoformat(born), *rest) for id_, name, born, *rest in rows}


def names(store: Store, players: Iterable[int]) -> dict[int, str]:
    sql = "SELECT id, name FROM players WHERE id IN (SELECT value FROM json_each(?)) ORDER BY name"
    return dict(store.run(sql, [json.dumps(list(players))]))


def keys(store: Store, sport: str, source: str) -> dict[int, str]:
    """Each player's id at a source."""
    return dict(store.run("SELECT player, key FROM player_keys WHERE source = ? AND sport = ?", [source, sport]))
