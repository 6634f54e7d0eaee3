"""How soccer forecasts are scored, and the score to tip in a pool."""

from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache
from itertools import product
from math import exp, factorial, fsum, log
from typing import NamedTuple

from ratings.records import Forecast, Result

Score = tuple[int, int]
Chances = Mapping[Score, float]

LEAST_CHANCE = 1e-6
"""Keeps the log loss finite."""
EXTRA_TIME_SHARE = 30 / 90
MOST_EXTRA_TIME_GOALS = 4
PENALTY_CONVERSION = 0.75
SHOOTOUT_ROUNDS = 5
MOST_SHOOTOUT_ROUNDS = 20


def score(forecast: Forecast, result: Result) -> dict[str, float]:
    """Score the chances p of a home win, a draw and an away win against the outcome o, which is 1 for one of them.

    quadratic = sum (p - o)^2, log_loss = -ln p(outcome), and rps is the mean squared gap between the first two
    cumulative sums of p and o. The tip is the likeliest outcome, the earliest of equals.
    """
    chances = (forecast.p_home, forecast.p_draw, forecast.p_away)
    seen = _outcome(result.margin)
    home, draw, away = (chance - (outcome == seen) for outcome, chance in enumerate(chances))
    return {
        "tips": float(chances.index(max(chances)) == seen),
        "quadratic": home**2 + draw**2 + away**2,
        "log_loss": -log(max(chances[seen], LEAST_CHANCE)),
        "rps": (home**2 + (home + draw) ** 2) / 2,
    }


def _outcome(margin: int) -> int:
    """0 for a home win, 1 for a draw, 2 for an away win."""
    return (margin <= 0) + (margin < 0)


class MatchRule(NamedTuple):
    """What one match pays: the points for each right outcome, and the bonuses on top of them."""

    home: float
    draw: float
    away: float
    difference_bonus: float
    exact_bonus: float
    exact_draw_bonus: float
    after_penalties: float = False
    """Whether shoot-out goals are added to the score, so that there is no draw."""


@dataclass(frozen=True, slots=True)
class PoolRules:
    """The points for a tip, by the best thing that it got right."""

    outcome: float = 2
    difference: float = 3
    exact: float = 4
    draw: float = 2
    """For a draw with the wrong score. Its goal difference is always right, so it has no such tier."""

    def __post_init__(self) -> None:
        if not (0 <= self.outcome <= self.difference <= self.exact and 0 <= self.draw <= self.exact):
            raise ValueError("pool points must keep 0 <= outcome <= difference <= exact, and 0 <= draw <= exact")

    def rescaled(self, outcome: float, exact: float) -> "PoolRules":
        """The rules of a match with other points for the outcome and the exact score. The rest keep their places."""

        def moved(points: float) -> float:
            share = (points - self.outcome) / ((self.exact - self.outcome) or 1)
            return min(max(outcome + share * (exact - outcome), 0), exact)

        return PoolRules(outcome, moved(self.difference), exact, moved(self.draw))

    @property
    def match_rule(self) -> MatchRule:
        bonuses = (self.difference - self.outcome, self.exact - self.outcome, self.exact - self.draw)
        return MatchRule(self.outcome, self.draw, self.outcome, *bonuses)


def pool_points(tip: Score, result: Result, rule: MatchRule) -> float:
    """What a tip earned. After penalties, 2:2 and then 5:4 counts as 7:6."""
    home, away = result.home, result.away
    if rule.after_penalties:
        home += int(result.stats.get("home_shootout", 0))
        away += int(result.stats.get("away_shootout", 0))
    return _points(tip, (home, away), rule)


def _points(tip: Score, final: Score, rule: MatchRule) -> float:
    tipped, margin = tip[0] - tip[1], final[0] - final[1]
    if _outcome(tipped) != _outcome(margin):
        return 0.0
    if margin == 0:
        return rule.draw + rule.exact_draw_bonus * (tip == final)
    bonus = rule.exact_bonus if tip == final else rule.difference_bonus * (tipped == margin)
    return (rule.home if margin > 0 else rule.away) + bonus


def best_score(forecast: Forecast, rule: MatchRule) -> Score:
    """The tip with the most expected points. Of equals it is the one with the fewest goals, then the home side's."""
    chances = {(home, away): p for home, row in enumerate(forecast.scorelines) for away, p in enumerate(row)}
    if not chances:
        raise ValueError("a score cannot be tipped from a forecast without scorelines")
    if rule.after_penalties:
        chances = played_out(chances)
    # Tips with one margin differ only in their chance of being exact, so the likeliest stands for them all.
    likeliest: dict[int, Score] = {}
    for tip in sorted(chances, key=lambda tip: (-chances[tip], sum(tip))):
        likeliest.setdefault(tip[0] - tip[1], tip)
    return max(likeliest.values(), key=lambda tip: (expected_points(tip, chances, rule), -sum(tip), tip))


def expected_points(tip: Score, chances: Chances, rule: MatchRule) -> float:
    return fsum(chance * _points(tip, final, rule) for final, chance in chances.items())


def played_out(chances: Chances) -> dict[Score, float]:
    """The chances of each score once draws have gone to extra time and, if still level, to penalties."""
    home, away = (EXTRA_TIME_SHARE * fsum(p * final[side] for final, p in chances.items()) for side in (0, 1))
    scores = product(range(MOST_EXTRA_TIME_GOALS + 1), repeat=2)
    extra_time = {(h, a): _poisson(h, home) * _poisson(a, away) for h, a in scores}
    return _play_on(_play_on(chances, extra_time), _shootout())


def _poisson(goals: int, mean: float) -> float:
    return exp(-mean) * mean**goals / factorial(goals)


def _play_on(chances: Chances, further: Chances) -> dict[Score, float]:
    """Add further goals to the drawn scores."""
    after = defaultdict(float, {final: p for final, p in chances.items() if final[0] != final[1]})
    draws = {home: p for (home, away), p in chances.items() if home == away}
    for (goals, p), ((home, away), q) in product(draws.items(), further.items()):
        after[goals + home, goals + away] += p * q
    return dict(after)


@cache
def _shootout() -> Chances:
    """The chances of each shoot-out score between equal sides, with a toss for the first kick."""
    ended: defaultdict[Score, float] = defaultdict(float)
    going: Chances = {(0, 0): 1.0}
    for kick in range(2 * MOST_SHOOTOUT_ROUNDS):
        rounds = max(SHOOTOUT_ROUNDS, kick // 2 + 1)
        first_left, second_left = rounds - kick // 2 - 1, rounds - (kick + 1) // 2
        after: defaultdict[Score, float] = defaultdict(float)
        for (first, second), p in going.items():
            after[(first, second + 1) if kick % 2 else (first + 1, second)] += p * PENALTY_CONVERSION
            after[first, second] += p * (1 - PENALTY_CONVERSION)
        going = {kicks: p for kicks, p in after.items() if -first_left <= kicks[0] - kicks[1] <= second_left}
        for first, second in sorted(after.keys() - going.keys()):
            ended[first, second] += after[first, second] / 2
            ended[second, first] += after[first, second] / 2
    return dict(ended)
