"""Stores of simulated seasons, and the command line run on them."""

import json
import shutil
from functools import cache
from math import isnan

import pytest
from click.testing import CliRunner

from bot.cli import main
from bot.intake.archives import import_archive
from bot.sandbox.simulate import afl_league, soccer_league
from bot.sports import AFL, SOCCER
from bot.store import Store
from scrapers.records import MARKET, Archive, Club, Line, Listing, Person, Report, RivalTip, Status

SEASONS = range(2016, 2019)
LEAGUES = {
    "afl": cache(lambda: afl_league(1, SEASONS, sheets_from=2017)),
    "eng": cache(lambda: soccer_league(1, SEASONS, clubs=6, kpis=False)),
}


def listing(match):
    game = match.fixture
    clubs = Club(game.home), Club(game.away)
    head = f"M{game.id}", game.competition, game.season, game.start
    return Listing(*head, *clubs, Status.COMPLETE, game.round, game.venue, game.knockout, result=match.result)


def report(sport, league, sheet):
    return Report(
        [
            Line(
                Person(str(player), league.players[player].name, born=league.players[player].born),
                home,
                {name: value for name, value in zip(sport.columns, stats, strict=True) if not isnan(value)},
            )
            for player, home, stats in zip(
                sheet.players.tolist(), sheet.home.tolist(), sheet.stats.tolist(), strict=True
            )
        ]
    )


def rival_tips(match):
    """A market that knows nothing, and from 2018 a cheat who knows the winner but gives no margin."""
    key = f"M{match.fixture.id}"
    yield RivalTip(key, MARKET, 0.5, margin=0)
    if match.fixture.season == 2018:
        yield RivalTip(key, "Cheat", 0.9 if match.result.margin > 0 else 0.1)


@cache
def imported(folder):
    store = Store(folder / "simulated.db")
    for sport, league in ((AFL, LEAGUES["afl"]()), (SOCCER, LEAGUES["eng"]())):
        reports = {f"M{m.fixture.id}": report(sport, league, m.sheet) for m in league.matches if m.sheet}
        tips = [tip for match in league.matches for tip in rival_tips(match)]
        import_archive(store, sport, Archive([listing(match) for match in league.matches], reports, tips), {})
    store.close()
    return store.path


class Teamsheet:
    def __init__(self, db):
        self.db = db

    def invoke(self, *words):
        return CliRunner().invoke(main, ["--db", str(self.db), *map(str, words)], catch_exceptions=False)

    def __call__(self, *words):
        done = self.invoke(*words)
        assert done.exit_code == 0, done.output
        return done.stdout

    def rows(self, *words):
        return json.loads(self(*words, "--format", "json"))

    def error(self, *words):
        done = self.invoke(*words)
        assert done.exit_code != 0
        return done.stderr


@pytest.fixture
def teamsheet(tmp_path, tmp_path_factory, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return Teamsheet(shutil.copy(imported(tmp_path_factory.getbasetemp()), tmp_path / "store.db"))
