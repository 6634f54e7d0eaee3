"""The chance of each score, in agreement with the chances of a home win, a draw and an away win."""

import numpy as np
from scipy.special import factorial

from ratings.soccer.arrays import Floats

GOALS = np.arange(11)
"""The scores that a side is given any chance of."""
MARGINS = GOALS[:, None] - GOALS
OUTCOMES = 1 - np.sign(MARGINS)
"""For each score: 0 for a home win, 1 for a draw, 2 for an away win."""
FACTORIALS = factorial(GOALS)
LOG_RATIOS = np.linspace(-2.5, 2.5, 51)
"""Half the log of the ratio of the two sides' means, from the most one-sided match to its reverse."""


def poisson(means: Floats) -> Floats:
    """The chances of `GOALS`, along a new last axis."""
    chances: Floats = means[..., None] ** GOALS / FACTORIALS
    total: Floats = chances.sum(axis=-1, keepdims=True)
    return chances / total


def scorelines(chances: Floats, openness: float) -> Floats:
    """Two Poisson scores, as [home][away], rescaled within each outcome to add up to its chance.

    `openness` is the geometric mean of the two sides' expected goals. The ratio of the means is the one that gives
    P(home) - P(away), which leaves the rescaling little to do but correct the draw.
    """
    trials = poisson(openness * np.exp(LOG_RATIOS))
    edges = ((trials @ np.sign(MARGINS)) * trials[::-1]).sum(axis=1)
    log_ratio = np.interp(chances[0] - chances[2], edges, LOG_RATIOS)
    grid = np.outer(*poisson(openness * np.exp([log_ratio, -log_ratio])))
    rescaled: Floats = grid * (chances / np.bincount(OUTCOMES.ravel(), grid.ravel()))[OUTCOMES]
    return rescaled


def margin(grid: Floats) -> float:
    """Expected home goals minus away goals."""
    return float((grid * MARGINS).sum())


def sigma(grid: Floats) -> float:
    """The standard deviation of the margin."""
    return float(np.sqrt((grid * (MARGINS - margin(grid)) ** 2).sum()))
