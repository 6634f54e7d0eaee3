"""Matter of Stats (2018) on SuperCoach scores themselves: what they reward, and how they vary by club."""

from collections import defaultdict
from collections.abc import Sequence

import numpy as np

from ratings.afl.box_score import BOX_COLUMNS, SUPERCOACH
from ratings.afl.recent import supercoach_scores
from ratings.afl.studies.fitting import Row, Seasons, least_squares, require, with_constant
from ratings.records import AFL_COLUMNS, Match, Sheet

EXTENDED = ("tog_pct", "metres_gained", "turnovers", "intercepts", "score_involvements")
"""With effective disposals, these are the statistics beyond the box score that the text's source has from 2015."""
QUARTILES = (25, 50, 75)


def formula(history: Sequence[Match], seasons: Seasons) -> list[Row]:
    """The regression of a SuperCoach score on the same game's statistics, and its R squared."""
    sheets = [sheet for _, sheet in _scored_sheets(history, seasons)]
    stats = np.concatenate([sheet.stats[~np.isnan(supercoach_scores(sheet))] for sheet in sheets])
    column = dict(zip(AFL_COLUMNS, stats.T, strict=True))
    terms = {name: column[name] for name in (*BOX_COLUMNS, *EXTENDED)}
    terms["effective_disposals"] = (column["kicks"] + column["handballs"]) * column["disposal_efficiency"] / 100
    terms = {name: values for name, values in terms.items() if not np.isnan(values).all()}
    require(len(sheets) if terms else 0, "matches with SuperCoach scores and statistics")
    design = with_constant(*terms.values())
    complete = ~np.isnan(design).any(axis=1)
    design, scores = design[complete], stats[complete, SUPERCOACH]
    require(len(scores), "player games with every statistic")
    weights = least_squares(design, scores)
    r_squared = 1 - (scores - design @ weights).var() / scores.var()
    values = {**dict(zip(("constant", *terms), weights.tolist(), strict=True)), "r_squared": float(r_squared)}
    return [{"term": term, "value": value} for term, value in {**values, "player_games": len(scores)}.items()]


def by_club(history: Sequence[Match], seasons: Seasons) -> list[Row]:
    """The spread of each club's SuperCoach scores, best first, and then of everyone's."""
    scores: dict[str, list[float]] = defaultdict(list)
    for match, sheet in _scored_sheets(history, seasons):
        for club, side in ((match.fixture.home, sheet.home), (match.fixture.away, ~sheet.home)):
            own = supercoach_scores(sheet)[side]
            scores[club].extend(own[~np.isnan(own)].tolist())
    clubs = sorted((club for club in scores if scores[club]), key=lambda club: -np.mean(scores[club]))
    everyone = [score for club in clubs for score in scores[club]]
    return [*(_spread(club, scores[club]) for club in clubs), _spread("all", everyone)]


def _scored_sheets(history: Sequence[Match], seasons: Seasons) -> list[tuple[Match, Sheet]]:
    sheets = [(match, match.sheet) for match in history if match.sheet is not None and seasons.hold(match.fixture)]
    scored = [(match, sheet) for match, sheet in sheets if not np.isnan(supercoach_scores(sheet)).all()]
    require(len(scored), "matches with SuperCoach scores")
    return scored


def _spread(club: str, scores: Sequence[float]) -> Row:
    lower, median, upper = np.percentile(scores, QUARTILES).tolist()
    return {
        "club": club,
        "games": len(scores),
        "mean": float(np.mean(scores)),
        "q1": lower,
        "median": median,
        "q3": upper,
    }
