"""The feed that Squiggle pulls, in its own ids and spellings."""

import json

from bot.store import Store, forecasts, matches
from ratings.records import Fixture, Forecast
from scrapers.squiggle import TEAM_IDS

SOURCE = "squiggle"


def feed(store: Store) -> str:
    """The newest tips of the latest season that we have tipped, on every game that Squiggle has an id for."""
    newest = """SELECT season FROM matches n WHERE competition = 'afl'
                AND EXISTS (SELECT 1 FROM forecasts WHERE match = n.id) ORDER BY start DESC LIMIT 1"""
    rows = []
    with store.transaction(write=False):
        for entry in matches.select(store, f"competition = 'afl' AND season = ({newest})"):
            key, flipped = matches.key_of(store, SOURCE, entry.fixture.id)
            if key and (published := forecasts.latest(store, entry.fixture)):
                rows.append(_row(int(key), entry.fixture, published.forecast, flipped))
    return json.dumps({"tips": rows}, indent=1) + "\n"


def _row(game: int, fixture: Fixture, forecast: Forecast, flipped: bool) -> dict[str, object]:
    """Fields that begin with `h` are from the home side, and the others from the tipped side."""
    home, away = (fixture.away, fixture.home) if flipped else (fixture.home, fixture.away)
    forecast = forecast.flipped() if flipped else forecast
    tip = home if forecast.home_chance >= 0.5 else away
    return {
        "gameid": game,
        "year": fixture.season,
        "round": fixture.round,
        "hteam": home,
        "ateam": away,
        "hteamid": TEAM_IDS.get(home),
        "ateamid": TEAM_IDS.get(away),
        "tip": tip,
        "tipteamid": TEAM_IDS.get(tip),
        "margin": round(abs(forecast.margin), 2),
        "hmargin": round(forecast.margin, 2),
        "confidence": round(100 * max(forecast.home_chance, 1 - forecast.home_chance), 2),
        "hconfidence": round(100 * forecast.home_chance, 2),
    }
