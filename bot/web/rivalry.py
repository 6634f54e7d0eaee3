"""Our tips beside the market's and the other forecasters'. Two are only ever compared on matches that both tipped."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from itertools import accumulate
from math import isnan

from bot.rounds import Round
from bot.scorecard import RANKED_SHARE
from bot.sports import Metric, Sport, sport_of
from bot.store import Store, rivals
from bot.store.scores import Settled
from bot.web import charts
from bot.web.charts import Chart, Line
from ratings.compare import Gap, Scores, gap
from ratings.records import Forecast
from scrapers.records import MARKET

US = "Teamsheet"
MARKETS = (MARKET, "Punters")
"""In order of preference. `Punters` is the name under which Squiggle lists the bookmakers."""


@dataclass(frozen=True)
class Standing:
    name: str
    gaps: dict[Metric, Gap]
    """Us against this forecaster, on each measure that it can be scored by."""
    objective: Metric
    is_ranked: bool

    @property
    def gap(self) -> Gap:
        return self.gaps[self.objective]

    @property
    def lead(self) -> float:
        """How far we are ahead of it, a match."""
        return gain(self.objective, self.gap.difference)


@dataclass(frozen=True)
class Rivalry:
    objective: Metric
    ours: Standing
    others: list[Standing]
    market: Standing | None
    chart: Chart | None
    """Each ranked forecaster's running lead over the market, ours last."""

    @property
    def table(self) -> list[Standing]:
        """Best first. We go above anyone who is level with us."""
        return sorted([self.ours, *self.others], key=lambda standing: standing.lead)

    @property
    def places(self) -> dict[str, int]:
        ranked = [standing.name for standing in self.table if standing.is_ranked]
        return {name: place for place, name in enumerate(ranked, 1)}


def gain(metric: Metric, difference: float) -> float:
    """A difference in a metric, turned so that more is better."""
    return difference if metric.higher_is_better else -difference


def our_scores(log: Iterable[Settled]) -> Scores:
    return {settled.fixture.id: settled.metrics for settled in log}


def their_scores(sport: Sport, log: Iterable[Settled], tips: Mapping[int, Forecast]) -> Scores:
    """A tip without a margin is left out of the measures that need one."""
    scored = ((s.fixture.id, sport.accuracy(tips[s.fixture.id], s.result)) for s in log if s.fixture.id in tips)
    return {match: {name: value for name, value in each.items() if not isnan(value)} for match, each in scored}


def compare(store: Store, competition: str, season: int, by_round: Mapping[Round, Sequence[Settled]]) -> Rivalry:
    sport, log = sport_of(competition), [settled for part in by_round.values() for settled in part]
    ours, tips = our_scores(log), rivals.load(store, competition, season, season)
    theirs = {name: scored for name in sorted(tips.keys() - {US}) if (scored := their_scores(sport, log, tips[name]))}
    others = {name: _standing(sport, name, ours, scored) for name, scored in theirs.items()}
    us, market = _standing(sport, US, ours, ours), _market(others)
    charted = {name: theirs[name] for name, other in others.items() if other.is_ranked and other is not market}
    chart = _race(us.objective, by_round, charted | {US: ours}, theirs[market.name]) if market else None
    return Rivalry(us.objective, us, list(others.values()), market, chart)


def _standing(sport: Sport, name: str, ours: Scores, theirs: Scores) -> Standing:
    """The closing market is a yardstick and not a competitor, so it has no rank."""
    gaps = {metric: found for metric in sport.metrics if (found := gap(ours, theirs, metric.name))}
    [objective] = (metric for metric in sport.metrics if metric.name == sport.objective)
    return Standing(name, gaps, objective, name != MARKET and len(theirs) >= RANKED_SHARE * len(ours))


def _market(others: Mapping[str, Standing]) -> Standing | None:
    """Of the markets on record, the one that priced the most matches."""
    return max((others[name] for name in MARKETS if name in others), key=lambda each: each.gap.matches, default=None)


def _race(
    metric: Metric, by_round: Mapping[Round, Sequence[Settled]], runners: Mapping[str, Scores], market: Scores
) -> Chart:
    def lead(scores: Scores, part: Sequence[Settled]) -> float:
        shared = (s.fixture.id for s in part if s.fixture.id in scores and s.fixture.id in market)
        return gain(metric, sum(scores[match][metric.name] - market[match][metric.name] for match in shared))

    lines = [
        Line(name, list(enumerate(accumulate((lead(scores, part) for part in by_round.values()), initial=0.0))))
        for name, scores in runners.items()
    ]
    labels = [f"{each.week.day} {each.week:%b}" if each.week else f"R{each.number}" for each in by_round]
    return Chart(charts.counting(["", *labels]), charts.spanning(y for line in lines for _, y in line.points), lines)
