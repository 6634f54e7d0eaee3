import numpy as np
import pytest
import statsmodels.api as sm
from scipy import interpolate, linalg, stats
from statsmodels.stats.diagnostic import het_breuschpagan

from ratings.soccer.studies import regressions
from ratings.soccer.studies.kpis import KpiTable
from ratings.soccer.studies.least_squares import independent, regress, spline_p_value
from ratings.soccer.studies.regressions import Sample


@pytest.fixture
def data():
    """y follows the first column, bends with the second, and ignores the third."""
    random = np.random.default_rng(4)
    x = random.normal(size=(200, 3))
    return x, 1 + x[:, 0] + 0.4 * x[:, 1] ** 2 + random.normal(size=200)


def test_least_squares_agrees_with_statsmodels(data):
    x, y = data
    ours, theirs = regress(x, y), sm.OLS(y, sm.add_constant(x)).fit()
    assert np.array([ours.coefficients, ours.errors, ours.p_values]) == pytest.approx(
        np.array([theirs.params, theirs.bse, theirs.pvalues])
    )
    assert ours.r_squared == pytest.approx(theirs.rsquared)
    studentised = abs(theirs.get_influence().resid_studentized_internal)
    assert ours.outlyingness == pytest.approx(studentised * np.sqrt(theirs.scale))


def test_the_diagnostics_are_the_parts_of_jarque_bera_and_koenkers_test(data):
    fit = regress(*data)
    skewness, kurtosis, spread = fit.diagnostics
    assert skewness == pytest.approx(stats.chi2.sf(200 * stats.skew(fit.residuals) ** 2 / 6, 1))
    assert stats.chi2.isf([skewness, kurtosis], 1).sum() == pytest.approx(stats.jarque_bera(fit.residuals).statistic)
    assert spread == pytest.approx(het_breuschpagan(fit.residuals, sm.add_constant(fit.predict(fit.x)))[1])


def test_squared_car_scores_share_out_r_squared(data):
    x, y = data
    x[:, 2] += x[:, 0]
    fit, r = regress(x, y), np.corrcoef(x, y, rowvar=False)
    scores = np.linalg.solve(linalg.sqrtm(r[:3, :3]), r[:3, 3])
    assert fit.importance == pytest.approx(scores**2 / fit.r_squared)


def test_the_screen_is_an_f_test_of_a_spline_and_so_sees_a_bend(data):
    x, y = data
    knots = np.repeat(np.percentile(x[:, 1], [0, 50, 100]), [4, 1, 4])
    spline = sm.OLS(y, interpolate.BSpline.design_matrix(x[:, 1], knots, 3).toarray()).fit()
    assert spline_p_value(x[:, 1], y) == pytest.approx(spline.f_pvalue)
    assert regressions.screen(x, y) == [0, 1]


def test_constant_and_redundant_columns_are_dropped(data):
    a, b, _ = data[0].T
    assert independent(np.column_stack([0 * a + 0.1, a, 2 * a + 1, b, a - b])) == [1, 3]
    assert len(regressions.screen(np.column_stack([a, a, 0 * a]), data[1])) == 1


def test_cross_validation_screens_without_the_held_out_players():
    random = np.random.default_rng(0)
    noise = Sample([f"kpi{n}" for n in range(150)], random.normal(size=(60, 150)), random.normal(size=60))
    scores = regressions.cross_validate(noise)
    assert len(scores) == 15
    assert np.mean(scores) < 0 < 0.1 < regressions.regression(noise).fit.r_squared


def test_outliers_are_removed_only_when_that_mends_the_residuals(data):
    x = data[0]
    y = x[:, 0] + np.random.default_rng(2).normal(size=200)
    y[[5, 9]] += 12
    assert set(y) - set(regressions.without_outliers(regress(x, y)).y) == {y[5], y[9]}
    y[:30] += 12
    assert len(regressions.without_outliers(regress(x, y)).y) == 200


def test_positions_are_studied_apart_with_the_kpis_that_they_have(data):
    x, y = data
    x[40:, 2], y[0] = np.nan, np.nan
    table = KpiTable(list(range(200)), ["GK"] * 40 + ["DF"] * 150 + ["FW"] * 10, np.ones(200), ["a", "b", "c"], x)
    found = {name: (sample.kpis, len(sample.x)) for name, sample in regressions.samples(table, y).items()}
    assert found == {"GK": (["a", "b", "c"], 39), "DF": (["a", "b"], 150)}
    by_kpi = {each.kpi: each for each in regressions.correlations(table, y) if each.position == "DF"}
    assert list(by_kpi) == ["a", "b"]
    assert (by_kpi["b"].r, by_kpi["b"].p) == pytest.approx(tuple(stats.pearsonr(x[40:190, 1], y[40:190])))


def test_a_position_where_no_kpi_passes_the_screen_has_only_an_intercept(data):
    x, y = data
    found = regressions.regression(Sample(["noise"], x[:, 2:], y))
    assert (found.kpis, found.fit.importance.tolist()) == ([], [])
    assert found.fit.coefficients == pytest.approx([found.fit.y.mean()])
