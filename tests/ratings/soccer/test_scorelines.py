import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.stats import poisson

from ratings.soccer.ordered_logit import OrderedLogit
from ratings.soccer.scorelines import margin, scorelines, sigma


def outcomes(grid):
    return np.array([np.tril(grid, -1).sum(), np.trace(grid), np.triu(grid, 1).sum()])


@given(st.floats(-12, 12), st.floats(0.2, 1.2), st.floats(0.6, 2.5))
def test_score_lines_add_up_to_the_three_chances(lead, cut, openness):
    chances = OrderedLogit(np.ones(1), cut).probabilities(np.array([lead]))
    grid = scorelines(chances, openness)
    assert grid.min() >= 0
    assert outcomes(grid) == pytest.approx(chances, abs=1e-12)
    assert scorelines(chances[::-1], openness) == pytest.approx(grid.T, abs=1e-12)


def test_poisson_scores_are_given_back():
    truth = np.outer(poisson.pmf(range(11), 1.8), poisson.pmf(range(11), 0.8))
    grid = scorelines(outcomes(truth), openness=1.2)
    assert grid == pytest.approx(truth, abs=1e-4)
    assert (margin(grid), sigma(grid)) == pytest.approx((1.0, 2.6**0.5), abs=1e-3)
