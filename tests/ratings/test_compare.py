import pytest
from scipy.stats import ttest_rel

from ratings.compare import Gap, gap, mean


def scores(*errors):
    return {match: {} if error is None else {"mae": error} for match, error in enumerate(errors)}


def test_a_gap_worked_out_on_paper():
    found = gap(scores(10, 20, 30), scores(11, 23, 35), "mae")
    assert found == Gap(3, 20, 23, pytest.approx(2 / 3**0.5))
    assert (found.difference, mean(scores(10, 20, 30), "mae")) == (-3, 20)


def test_only_matches_that_both_scored_count():
    assert gap(scores(10, 99, 30), scores(12, None, 32, 7), "mae") == Gap(2, 20, 22, 0)
    assert gap(scores(10), scores(12), "mae").error is None
    assert gap(scores(10), scores(None), "mae") is None


def test_the_error_is_that_of_a_paired_t_test():
    ours, theirs = [3, 41, 17, 8, 26, 55], [5, 38, 24, 8, 31, 52]
    found = gap(scores(*ours), scores(*theirs), "mae")
    assert found.difference / found.error == pytest.approx(ttest_rel(ours, theirs).statistic)
