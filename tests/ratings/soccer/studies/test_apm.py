import numpy as np
import pytest
from sklearn.linear_model import LinearRegression, Ridge

from ratings.soccer.segments import split
from ratings.soccer.studies import StudyError, apm
from ratings.soccer.studies.expulsions import queued
from tests.ratings.soccer.studies.leagues import match_with, small_league


def queues(reds):
    return [np.flatnonzero(row).tolist() for row in queued(split(match_with(reds)))]


def test_a_row_is_a_rate_per_90_with_the_away_side_negative():
    design = apm.design([match_with({3: 60}, [(10, True), (70, False), (80, False)])])
    assert design.rates.tolist() == pytest.approx([1.5, -6])
    assert design.x.toarray()[:, [2, 3, 15]].tolist() == [[1, 1, -1], [1, 0, -1]]


def test_a_segment_in_added_time_counts_as_a_minute_unless_short_ones_are_left_out():
    matches = [match_with({3: 90.01}, [(90.03, False)])]
    assert apm.design(matches).rates.tolist() == [0, -90]
    assert apm.design(matches, shortest=1).rates.tolist() == [0]


def test_an_opponents_red_card_frees_the_first_in_the_queue():
    assert queues({5: 20, 2: 40, 15: 60}) == [[], [5], [2, 5], [2, 15]]


def test_a_red_card_frees_nobody_who_is_sent_off_later_or_at_the_same_time():
    assert queues({15: 20, 5: 40, 2: 60}) == [[], [15], [5], [2, 5]]
    assert queues({15: 20, 5: 20}) == [[], [5, 15]]


@pytest.mark.parametrize(
    ("player", "goals", "index"),
    [(3, [(70, False)], 1), (3, [(70, True)], 0), (3, [], 0), (15, [(70, True)], -1), (15, [(70, False)], 0)],
)
def test_a_queued_player_counts_only_while_his_side_loses(player, goals, index):
    assert apm.design([match_with({player: 60}, goals)], expulsions=True).x[1, player] == index


@pytest.mark.parametrize(("shrinkage", "oracle"), [(10, Ridge(alpha=100)), (0, LinearRegression())])
def test_the_fit_agrees_with_scikit_learn(shrinkage, oracle):
    design = apm.design(small_league().matches)
    ours, theirs = apm.NormalEquations(design).solve(shrinkage), oracle.fit(design.x.toarray(), design.rates)
    assert ours.ratings == pytest.approx(theirs.coef_, abs=1e-6)
    assert ours.home_advantage == pytest.approx(theirs.intercept_)


def test_the_nullity_is_that_of_the_design():
    design = apm.design(small_league().matches[:20])
    x = np.column_stack([design.ground, design.x.toarray()])
    assert apm.NormalEquations(design).nullity == x.shape[1] - np.linalg.matrix_rank(x) > 0


def test_with_a_fold_for_each_match_the_curve_is_that_of_leaving_one_match_out():
    matches = small_league().matches[:16]
    validation, whole = apm.validate(matches, folds=12, test_days=1), apm.design(matches)
    x, errors = whole.x.toarray(), []
    for held in range(12):
        others = (whole.match != held) & (whole.match < 12)
        predicted = Ridge(alpha=100).fit(x[others], whole.rates[others]).predict(x[whole.match == held])
        errors += list(predicted - whole.rates[whole.match == held])
    assert validation.curve[10] == pytest.approx(np.sqrt(np.mean(np.square(errors))))
    assert set(validation.test.match) == {12, 13, 14, 15}
    assert validation.curve[validation.shrinkage] == min(validation.curve.values())


def test_too_few_matches_or_too_many_players_are_refused(monkeypatch):
    with pytest.raises(StudyError, match="too few for 8 test days"):
        apm.validate(small_league().matches[:30])
    monkeypatch.setattr(apm, "MOST_PLAYERS", 21)
    with pytest.raises(StudyError, match="at most 21 players"):
        apm.design([match_with()])
