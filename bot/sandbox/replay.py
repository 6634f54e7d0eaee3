"""Takes a stored season through the live path, on a copy of the store that has been wound back to before it."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from datetime import datetime

from bot.calendar import DAY, TIPPING_HORIZON
from bot.config import Competition, Config
from bot.constants import Choice
from bot.errors import UserError
from bot.sandbox.trial import Trial, trial
from bot.sandbox.world import World
from bot.sports import Sport
from bot.store import Store, forecasts, history, matches, players
from bot.store.matches import IMPORT
from ratings.records import LONGEST_MATCH, Fixture, Forecast, Match
from ratings.walk import walk_forward
from scrapers.afl_api import AflApi
from scrapers.leagues import LEAGUES

LIVE_TABLES = (
    "scores", "deliveries", "forecasts", "lineups", "alerts", "polls", "health", "refused_logins", "team_ratings",
    "player_ratings",
)  # fmt: skip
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
class Replay:
    trial: Trial
    world: World
    choice: Choice
    history: Sequence[Match]

    @property
    def end(self) -> datetime:
        return max(match.fixture.start for match in self.world.matches.values()) + 2 * DAY

    def play(self, stops: Sequence[datetime], advance: Callable[[], None] = lambda: None) -> None:
        for time in stops:
            _release_results(self.trial.runtime.store, self.choice.sport, time)
            self.trial.play(time)
            advance()

    def verdict(self) -> Verdict:
        """Of the matches that have begun so far."""
        now, world = self.trial.clock.now(), self.world
        begun = {match.fixture for match in world.matches.values() if match.fixture.start <= now}
        changes = [change for change in world.late_changes if change.time <= now]
        backtest = walk_forward(self.choice.build(), self.history, begun.__contains__, self.choice.sport.named_sides)
        return Verdict(
            len(begun),
            self.trial.untipped(world.competition, begun),
            len(changes),
            sum(self.trial.times_alerted(world, change) == 1 for change in changes),
            max((self._gap(match.fixture, forecast) for match, forecast in backtest), default=0.0),
        )

    def _gap(self, fixture: Fixture, expected: Forecast) -> float:
        stored = self.trial.stored(fixture)
        published = stored and forecasts.latest(self.trial.runtime.store, stored)
        if not published:
            return float("inf")
        fields = "p_home", "p_draw", "p_away", "margin"
        return max(float(abs(getattr(published.forecast, name) - getattr(expected, name))) for name in fields)


@contextmanager
def replay(
    store: Store, config: Config, choice: Choice, competition: str, season: int, late_changes: float, seed: int
) -> Iterator[Replay]:
    sport = choice.sport
    played = history.load(store, sport, choice.spec.kpi_sources)
    ours = [match for match in played if (match.fixture.competition, match.fixture.season) == (competition, season)]
    if not ours:
        raise UserError(f"the store has no results of {competition} {season}; import or sync them first")
    if competition not in ("afl", *LEAGUES):
        raise UserError(f"the sandbox has stand-ins only for afl, {', '.join(LEAGUES)}")
    people, keys = players.load(store, sport.name), players.keys(store, sport.name, AflApi.name)
    world = World(competition, sport.name, ours, people, keys, seed=seed, late_changes=late_changes)
    start = ours[0].fixture.start - TIPPING_HORIZON - DAY
    settings = {
        "competitions": {competition: Competition(model=choice.name, history_seasons=1)},
        "aliases": config.aliases,
        "timezone": config.timezone,
    }
    with store.scratch_copy() as scratch:
        _wind_back(scratch, sport, competition, season, start)
        with trial(scratch, [world], start, settings, seed) as running:
            yield Replay(running, world, choice, played)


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


def _release_results(store: Store, sport: Sport, now: datetime) -> None:
    """Players move between leagues, so the others' results must arrive on time, as they do in a backtest."""
    where = "sport = ? AND result_day BETWEEN ? AND ? AND scored_by = ? AND start <= ?"
    days = (now - 2 * DAY).date().isoformat(), now.date().isoformat()
    for entry in matches.select(store, where, [sport.name, *days, HELD_BACK, now - LONGEST_MATCH]):
        store.run("UPDATE matches SET status = 'complete', scored_by = ? WHERE id = ?", [IMPORT, entry.fixture.id])
        matches.touch(store, sport.name, entry.fixture.result_day)
