"""Takes a stored season through the live path, on a copy of the store that has been wound back to before it."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from datetime import datetime
from typing import Any

from bot.calendar import DAY, TIPPING_HORIZON
from bot.config import Competition, Config
from bot.constants import Choice
from bot.errors import UserError
from bot.sandbox.trial import Trial, trial
from bot.sandbox.world import World
from bot.sports import Sport
from bot.store import Store, history, matches, players
from bot.store.matches import IMPORT
from ratings.records import LONGEST_MATCH, Fixture, Forecast, Match
from ratings.walk import walk_forward
from scrapers.afl_api import AflApi
from scrapers.espn import Espn
from scrapers.leagues import LEAGUES

LIVE_TABLES = (
    "scores", "deliveries", "forecasts", "lineups", "alerts", "polls", "health", "refused_logins", "team_ratings",
    "player_ratings",
)  # fmt: skip
TOLERANCE = 1e-6
"""Forecasts this close are equal, but for the order in which numbers were added up."""

PRIMARY_SOURCES = {"afl": AflApi.name, "soccer": Espn.name}
HELD_BACK = "held back"
"""`scored_by` of another league's result that the replay's clock has yet to reach."""


@dataclass(frozen=True)
class Verdict:
    matches: int
    untipped: Sequence[Fixture]
    late_changes: int
    alerted_once: int
    largest_gap: float
    """Between a final forecast and the backtest's, in margin or in any probability."""


@dataclass(frozen=True)
class Season:
    world: World
    choice: Choice
    history: Sequence[Match]
    """All of the sport's, for the backtest."""

    @property
    def fixtures(self) -> list[Fixture]:
        return [match.fixture for match in self.world.matches.values()]


@dataclass(frozen=True)
class Replay:
    trial: Trial
    seasons: Sequence[Season]

    @property
    def end(self) -> datetime:
        return max(season.fixtures[-1].start for season in self.seasons) + 2 * DAY

    def advance(self, time: datetime) -> None:
        """Move the world on, without giving the bot its turn."""
        self.trial.clock.time = time
        for season in self.seasons:
            _release_results(self.trial.runtime.store, season.choice.sport, time)

    def play(self, time: datetime) -> None:
        self.advance(time)
        self.trial.play(time)

    def verdict(self, season: Season) -> Verdict:
        """Of the matches that have begun so far."""
        now, world, choice = self.trial.clock.now(), season.world, season.choice
        begun = {fixture for fixture in season.fixtures if fixture.start <= now}
        changes = [change for change in world.late_changes if change.time <= now]
        backtest = walk_forward(choice.build(), season.history, begun.__contains__, choice.sport.named_sides)
        return Verdict(
            len(begun),
            self.trial.untipped(world.competition, begun),
            len(changes),
            sum(self.trial.times_alerted(world, change) == 1 for change in changes),
            max((self._gap(match.fixture, forecast) for match, forecast in backtest), default=0.0),
        )

    def _gap(self, fixture: Fixture, expected: Forecast) -> float:
        published = self.trial.frozen(fixture)
        return gap(published.forecast, expected) if published else float("inf")


def gap(one: Forecast, other: Forecast) -> float:
    """The largest difference, in the margin or in any probability."""
    return max(
        float(abs(getattr(one, name) - getattr(other, name))) for name in ("p_home", "p_draw", "p_away", "margin")
    )


def load_season(store: Store, choice: Choice, competition: str, year: int, **plot: Any) -> Season:
    """`plot` is the seed, and the shares of late changes and disruptions, as `World` takes them."""
    sport = choice.sport
    played = history.load(store, sport, choice.spec.kpi_sources)
    ours = [match for match in played if (match.fixture.competition, match.fixture.season) == (competition, year)]
    if not ours:
        raise UserError(f"the store has no results of {competition} {year}; import or sync them first")
    if competition not in ("afl", *LEAGUES):
        raise UserError(f"the sandbox has stand-ins only for afl, {', '.join(LEAGUES)}")
    people, keys = players.load(store, sport.name), players.keys(store, sport.name, AflApi.name)
    return Season(World(competition, sport.name, ours, people, keys, **plot), choice, played)


@contextmanager
def replay(store: Store, config: Config, seasons: Sequence[Season], seed: int = 0) -> Iterator[Replay]:
    start = min(season.fixtures[0].start for season in seasons) - TIPPING_HORIZON - DAY
    models = {season.world.competition: Competition(model=season.choice.name, history_seasons=1) for season in seasons}
    settings = {"competitions": models, "aliases": config.aliases, "timezone": config.timezone}
    with store.scratch_copy() as scratch:
        for season in seasons:
            _wind_back(scratch, season.choice.sport, season.world.competition, season.fixtures[0].season, start)
            _link_doubles(scratch, season.world)
        with trial(scratch, [season.world for season in seasons], start, settings, seed) as running:
            yield Replay(running, seasons)


def _wind_back(store: Store, sport: Sport, competition: str, season: int, start: datetime) -> None:
    """Forget the season, all that came after it, all that the bot did, and the ids that the stand-ins make up."""
    later = "SELECT id FROM matches WHERE competition = :competition AND season >= :season"
    clubs = "SELECT home FROM matches WHERE competition = :competition"
    values = {"competition": competition, "season": season, "start": start, "sport": sport.name, "held": HELD_BACK}
    with store.transaction():
        for table in LIVE_TABLES:
            store.run(f"DELETE FROM {table}")
        store.run(f"DELETE FROM memberships WHERE season >= :season AND club IN ({clubs})", values)
        for table in ("match_keys", "kpis", "reports", "rival_tips", f"{sport.name}_appearances"):
            store.run(f"DELETE FROM {table} WHERE match IN ({later})", values)
        store.run(f"DELETE FROM matches WHERE id IN ({later})", values)
        store.run("DELETE FROM club_keys WHERE source != ?", [IMPORT])
        store.run("DELETE FROM player_keys WHERE source NOT IN (?, ?)", [IMPORT, AflApi.name])
        store.run("INSERT OR IGNORE INTO reports SELECT id, ?, 1, NULL FROM matches", [IMPORT])
        hold = "UPDATE matches SET status = 'live', scored_by = :held"
        store.run(f"{hold} WHERE sport = :sport AND status = 'complete' AND start > :start", values)


def _link_doubles(store: Store, world: World) -> None:
    """Players who share a name and a birth date can be told apart only by their ids, so the store is given those."""
    sql = """SELECT id FROM players WHERE sport = :sport AND (name, born) IN
             (SELECT name, born FROM players WHERE sport = :sport GROUP BY name, born HAVING count(*) > 1)"""
    source = PRIMARY_SOURCES[world.sport]
    rows = [(source, world.sport, world.key(player), player) for player in store.column(sql, {"sport": world.sport})]
    store.run_many("INSERT OR IGNORE INTO player_keys VALUES (?, ?, ?, ?)", rows)


def _release_results(store: Store, sport: Sport, now: datetime) -> None:
    """Players move between leagues, so the others' results must arrive on time, as they do in a backtest."""
    where = "sport = ? AND result_day BETWEEN ? AND ? AND scored_by = ? AND start <= ?"
    days = (now - 2 * DAY).date().isoformat(), now.date().isoformat()
    for entry in matches.select(store, where, [sport.name, *days, HELD_BACK, now - LONGEST_MATCH]):
        store.run("UPDATE matches SET status = 'complete', scored_by = ? WHERE id = ?", [IMPORT, entry.fixture.id])
        matches.touch(store, sport.name, entry.fixture.result_day)
