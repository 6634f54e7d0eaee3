import numpy as np
import pytest
from statsmodels.miscmodels.ordinal_model import OrderedModel

from ratings.soccer.ordered_logit import OrderedLogit, Prior, RollingLogit, fit


@pytest.fixture(scope="module")
def sample():
    rng = np.random.default_rng(0)
    covariates = np.column_stack([np.ones(1500), rng.normal(size=(1500, 2))])
    latent = covariates @ [0.4, 0.9, -0.3] + rng.logistic(size=1500)
    return covariates, np.sign(latent) * (abs(latent) > 0.6) * rng.integers(1, 4, 1500)


def test_it_agrees_with_statsmodels(sample):
    covariates, margins = sample
    ours = fit(covariates, margins)
    theirs = OrderedModel(np.sign(margins), covariates[:, 1:], distr="logit").fit(method="newton", disp=False)
    assert ours.coefficients[1:] == pytest.approx(theirs.params[:2], abs=1e-6)
    assert ours.log_likelihood(covariates, margins) == pytest.approx(theirs.llf, abs=1e-6)
    assert ours.probabilities(covariates) == pytest.approx(theirs.predict()[:, ::-1], abs=1e-6)
    errors = np.sqrt(np.linalg.inv(ours.information(covariates, margins)).diagonal())
    assert errors[1:3] == pytest.approx(theirs.bse[:2], rel=1e-4)


def test_daily_estimates_match_a_fresh_fit_to_the_window(sample):
    covariates, margins = sample
    rolling = RollingLogit([Prior(0, 10)] * 3, window=1000)
    for day in np.array_split(np.arange(1500), 300):
        rolling.observe(covariates[day], margins[day])
    fresh = fit(covariates[-1000:], margins[-1000:])
    assert rolling.estimate.probabilities(covariates) == pytest.approx(fresh.probabilities(covariates), abs=2e-3)


@pytest.mark.parametrize("margin", [3, 0, -1])
def test_a_few_like_results_barely_move_it_from_its_prior(margin):
    rolling = RollingLogit([Prior(0.4, 0.2)], window=100)
    rolling.observe(np.ones((3, 1)), np.full(3, margin))
    assert rolling.estimate.probabilities(np.ones(1)) == pytest.approx([0.45, 0.28, 0.27], abs=0.07)


def test_a_covariate_that_is_always_zero_gets_no_weight(sample):
    covariates, margins = sample
    padded = fit(np.column_stack([covariates, np.zeros(1500)]), margins)
    assert padded.coefficients == pytest.approx([*fit(covariates, margins).coefficients, 0])


def test_even_sides_by_hand():
    assert OrderedLogit(np.ones(1), np.log(2)).probabilities(np.zeros(1)) == pytest.approx([1 / 3] * 3)
