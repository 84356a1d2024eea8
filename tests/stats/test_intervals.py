"""The guarded intervals: against R where it has them, and by how often they hold."""

import json

import numpy as np
import pandas as pd
import pytest
from pytest import approx
from scipy import stats
from statsmodels.stats.oneway import anova_generic
from support import ORACLE, autoregressive

import slrreport as slr
from slrreport.stats.equal_slopes import of_own_errors
from slrreport.stats.estimates import Estimate

R = json.loads((ORACLE / "assessment.json").read_text())


def case(name):
    return pd.read_csv(ORACLE.parent / f"stats/judging/{name}.csv")


def assert_like_r(found, expected):
    assert [found.std_error, found.df, *found.ci] == approx(
        [expected["std_error"], expected["df"], *expected["ci"]], rel=1e-8
    )


def test_repeated_measurements_equal_clubsandwich():
    trees = slr.fit(slr.dataset("orange"), "age", "circumference")
    assert_like_r(trees.guarded_slope, R["orange_slope"])
    at = trees.guarded_predict(1000).iloc[0]
    assert [at.confidence_lower, at.confidence_upper] == approx(R["orange_at_1000"]["ci"])
    assert_like_r(slr.fit(case("chicks"), "Time", "weight").guarded_slope, R["chicks_slope"])
    test = slr.fit(case("chicks"), "Time", "weight", group="Diet").guarded_equal_slopes
    assert {key: getattr(test, key) for key in R["chicks_by_diet"]} == approx(R["chicks_by_diet"])


def test_common_slope_and_gap_are_those_of_parallel_lines(cars):
    rng, x, group = np.random.default_rng(0), np.arange(40.0) ** 1.1, np.arange(40) % 2
    model = slr.fit(x, x + 5 * group + rng.normal(size=40), group=group)
    design = np.column_stack([np.ones(40), x, group])
    terms, (q,), *_ = np.linalg.lstsq(design, model.sample.y)
    errors = np.sqrt(np.diag(np.linalg.inv(design.T @ design)) * q / 37)
    found = model.assessment.slope, model.assessment.comparison.widest.size
    assert [(e.estimate, e.std_error, e.df) for e in found] == [
        approx((term, error, 37)) for term, error in zip(terms[1:], errors[1:], strict=True)
    ]
    teeth = pd.read_csv(ORACLE / "tooth.csv").query("dose < 2")
    gap = slr.fit(teeth, "dose", "len", group="supp", log_x=True).assessment.comparison.widest
    assert (gap.group, [-end for end in gap.size.ci[::-1]]) == ("OJ", approx(R["tooth_gap"]))
    by_gears = slr.fit(cars, "wt", "mpg", group="am")
    assert by_gears.guarded_equal_slopes.common.estimate == approx(R["mtcars_by_am"]["slope"])


def test_lack_of_fit_and_the_variance_model_equal_r():
    seen = slr.fit(case("lack-of-fit"), "conc", "area").checks.linearity.evidence
    assert (seen["f"], seen["df"], seen["df_pure"]) == approx((R["lack_of_fit"], 3, 10))
    scatter = slr.fit(case("constant-cv"), "HPLC_A", "HPLC_B").judgement.seen.scatter
    power = scatter.log_fold / scatter.profile.log_range
    assert power == approx(R["constant_cv_power"], rel=0.07)  # The step of its grid.


def test_welch_s_test_equals_that_of_statsmodels():
    slopes = [
        Estimate(b, se, n - 1, 0.95) for b, se, n in ((1, 0.2, 9), (2, 0.5, 5), (1.4, 0.1, 20))
    ]
    means, sizes = np.array([[s.estimate, s.df + 1] for s in slopes]).T
    expected = anova_generic(means, sizes * [s.std_error**2 for s in slopes], sizes)
    test = of_own_errors(slopes)
    assert (test.f, test.p) == approx((expected.statistic, expected.pvalue))


@pytest.mark.parametrize(("n", "apart"), [(8, 1), (5000, 3)])
def test_alexander_and_govern_s_test_equals_that_of_scipy(n, apart):
    rng = np.random.default_rng(0)
    samples = [rng.normal(apart * i, i, n + i) for i in range(1, 6)]
    test = of_own_errors([Estimate(s.mean(), stats.sem(s), len(s) - 1, 0.95) for s in samples])
    expected = stats.alexandergovern(*samples)
    assert (4 * test.f, test.p) == approx((expected.statistic, expected.pvalue), rel=1e-3)


@pytest.mark.parametrize("df", [1, 2, 4])
def test_many_small_groups_of_unequal_scatter_are_seldom_said_to_differ(df):
    rng, errors = np.random.default_rng(0), np.geomspace(1, 7, 60)
    seen = errors * np.sqrt(rng.chisquare(df, (300, 60)) / df)
    slopes = rng.normal(size=(300, 60)) * errors
    tests = (
        of_own_errors([Estimate(b, se, df, 0.95) for b, se in zip(*sample, strict=True)])
        for sample in zip(slopes, seen, strict=True)
    )
    assert sum(test.differ for test in tests) < 30


def holds(estimate, value=1):
    return estimate.ci[0] < value < estimate.ci[1]


@pytest.mark.parametrize(
    ("rho", "slope", "ahead"), [(0.5, 0.93, 0.9), (0.8, 0.93, 0.92), (1, 0.85, 0.9)]
)
@pytest.mark.slow
def test_a_short_series_is_covered(rho, slope, ahead):
    rng, years, hits = np.random.default_rng(2), np.arange(1990.0, 2023), []
    for _ in range(400):
        y = years + autoregressive(rng, 33, rho)
        model = slr.fit(years[:30], y[:30])
        at = model.guarded_predict(years[-1]).iloc[0]
        is_within = at.prediction_lower < y[-1] < at.prediction_upper
        hits.append([holds(model.slope_estimate), holds(model.guarded_slope), is_within])
    usual, *guarded = np.mean(hits, axis=0)
    assert usual < 0.8
    assert guarded[0] >= slope
    assert guarded[1] >= ahead


@pytest.mark.parametrize("per_time", [1, 4])
@pytest.mark.slow
def test_a_long_noisy_series_is_covered(per_time):
    rng, x = np.random.default_rng(2), np.arange(150).repeat(per_time)
    ys = (
        x + autoregressive(rng, 150, 0.8).repeat(per_time) + rng.normal(0, 1, len(x))
        for _ in range(150)
    )
    assert np.mean([holds(slr.fit(x, y).guarded_slope) for y in ys]) > 0.9


@pytest.mark.slow
def test_two_unrelated_drifts_show_no_slope():
    rng, days = np.random.default_rng(0), pd.date_range("2020", periods=60)
    frames = (
        {"day": days, "a": rng.normal(size=60).cumsum(), "b": rng.normal(size=60).cumsum()}
        for _ in range(100)
    )
    fits = [slr.fit(frame, "a", "b") for frame in frames]
    assert np.mean([holds(model.slope_estimate, 0) for model in fits]) < 0.5
    assert np.mean([holds(model.guarded_slope, 0) for model in fits]) >= 0.9


@pytest.mark.slow
def test_scatter_in_proportion_is_covered_at_both_ends():
    rng, ends, shares = np.random.default_rng(0), np.array([1.5, 9.5]), []
    for _ in range(150):
        x = rng.uniform(1, 10, 30)
        at = slr.fit(x, x * rng.normal(1, 0.1, 30)).guarded_predict(ends)
        new = ends * rng.normal(1, 0.1, (100, 2))
        shares.append(
            ((at.prediction_lower.values < new) & (new < at.prediction_upper.values)).mean(0)
        )
    assert np.mean(shares, axis=0) == approx(0.96, abs=0.03)


@pytest.mark.parametrize(("x", "most"), [(np.arange(30.0), 1.05), (np.arange(1990.0, 2020), 1.2)])
@pytest.mark.slow
def test_clean_data_pay_little(x, most):
    rng = np.random.default_rng(0)
    fits = [slr.fit(x, x + rng.normal(size=30)) for _ in range(300)]
    assert np.mean([np.ptp(m.guarded_slope.ci) / np.ptp(m.slope_estimate.ci) for m in fits]) <= most


@pytest.mark.slow
def test_weighted_x_from_y_misses_equally_on_both_sides():
    rng, x, sides = np.random.default_rng(0), np.repeat([1.0, 2, 5, 10, 20, 50, 100], 3), []
    for _ in range(60):
        model = slr.fit(x, x * rng.normal(1, 0.3, len(x)), weights="1/x^2")
        found = model.guarded_calibrate(20 * rng.normal(1, 0.3, 100).clip(0.01))
        sides.append([(found.lower > 20).mean(), (found.upper < 20).mean()])
    assert np.mean(sides, axis=0) == approx(0.025, abs=0.015)


@pytest.mark.parametrize("name", ["orange", "constant-cv", "lake"])
def test_x_from_y_inverts_the_guarded_prediction(name):
    frame = case(name).select_dtypes("number")
    frame = frame.assign(value=frame.value + frame.survey_year / 2) if name == "lake" else frame
    model = slr.fit(frame, *frame.columns[-2:])
    reading = np.median(model.sample.y)
    found = model.guarded_calibrate(reading).iloc[0]
    ends = model.guarded_predict([found.lower, found.upper])
    assert [ends.prediction_upper[0], ends.prediction_lower[1]] == approx([reading] * 2)
    assert list(found.index) == list(model.calibrate(reading).columns)
    assert list(ends.columns) == list(model.predict(1).columns)


@pytest.mark.slow
def test_groups_that_drift_together_do_not_overstate_their_slope():
    rng, years, found = np.random.default_rng(0), np.tile(np.arange(1980, 2020), 4), []
    for _ in range(60):
        y = years + np.tile(autoregressive(rng, 40, 0.7), 4) + rng.normal(0, 0.3, 160)
        test = slr.fit(years, y, group=np.repeat([*"abcd"], 40)).guarded_equal_slopes
        found.append(holds(test.common))
    assert np.mean(found) >= 0.9


@pytest.mark.slow
def test_equal_slopes_allows_for_dependence():
    rng, years, verdicts = np.random.default_rng(0), np.tile(np.arange(1920, 2020), 2), []
    for _ in range(60):
        y = years + np.concatenate([autoregressive(rng, 100, 0.85) for _ in "ab"])
        model = slr.fit(years, y, group=np.repeat([*"ab"], 100))
        verdicts.append((model.equal_slopes.differ, model.assessment.finding == "slopes_differ"))
    usual, told = np.mean(verdicts, axis=0)
    assert usual > 0.4
    assert told < 0.1


@pytest.mark.parametrize("kind", ["season", "walk", "fan"])
def test_a_new_row_s_interval_is_wider_than_the_mean_s(kind):
    rng, months = np.random.default_rng(0), 2000 + np.arange(24) / 12
    for _ in range(20):
        x = rng.uniform(1, 10, 10) if kind == "fan" else months
        if kind == "fan":
            y = x * rng.normal(1, 0.1, 10)
        elif kind == "walk":
            y = rng.normal(size=24).cumsum()
        else:
            y = 6 * np.sin(2 * np.pi * x) + autoregressive(rng, 24, 0.8)
        table = slr.fit(x, y).guarded_predict(x.min() + np.ptp(x) * np.array([-2, 0.5, 1.05, 3]))
        assert (table.prediction_upper > table.confidence_upper).all()


def with_a_shared_drift(rng, extra_slope=0.0):
    """Three series of 30 years that lie 3 apart, and swing together by far more than that."""
    years, shared = np.arange(1990, 2020), 5 * autoregressive(rng, 30, 0.8)
    own = [3 * g + extra_slope * (g == 0) * (years - 2005) + rng.normal(size=30) for g in range(3)]
    return slr.fit(np.tile(years, 3), np.ravel(own + shared), group=np.repeat(list("abc"), 30))


def test_a_drift_that_groups_share_hides_no_difference_between_them():
    rng = np.random.default_rng(0)
    assert sum(with_a_shared_drift(rng, 0.3).comparison.slopes.differ for _ in range(10)) == 10
    found = [with_a_shared_drift(rng).comparison for _ in range(30)]
    gaps = [each.gaps[0].size for each in found if not each.slopes.differ]
    assert len(gaps) >= 27
    assert sum(gap.ci[0] < 3 < gap.ci[1] for gap in gaps) >= len(gaps) - 2
    assert np.median([gap.width for gap in gaps]) < 2


@pytest.mark.parametrize("shared", [0, 3])
def test_one_noisy_series_hides_no_difference_between_two_quiet_ones(shared):
    rng, years, found = np.random.default_rng(0), np.arange(1990, 2020), 0
    for _ in range(10):
        y = rng.normal(size=(3, 30)) * [[1], [1], [15]] + shared * autoregressive(rng, 30, 0.8)
        y[0] += 0.4 * (years - 2005)
        model = slr.fit(np.tile(years, 3), y.ravel(), group=np.repeat(list("abc"), 30))
        found += model.comparison.slopes.differ
    assert found == 10


@pytest.mark.parametrize(("link", "test"), [(0, "welch"), (2, "paired"), (-2, "paired")])
def test_three_series_are_paired_only_if_they_swing_together(link, test):
    rng, years, tests = np.random.default_rng(0), np.arange(1990, 2020), []
    for _ in range(10):
        y = rng.normal(size=(3, 30))
        y[1] += link * y[0]
        model = slr.fit(np.tile(years, 3), y.ravel(), group=np.repeat(list("abc"), 30))
        tests.append(model.guarded_equal_slopes.test)
    assert tests.count(test) >= 8


def test_distances_that_swing_together_count_for_fewer():
    rng, years = np.random.default_rng(0), np.arange(1990, 2020)
    y = np.repeat(10 * rng.normal(size=(2, 30)), 2, axis=0) + rng.normal(size=(4, 30))
    model = slr.fit(np.tile(years, 4), y.ravel(), group=np.repeat(list("abcd"), 30))
    assert model.guarded_equal_slopes.df_numerator == approx(1, abs=0.1)


@pytest.mark.parametrize("quiet", [1e-3, 1e-9, 0])
def test_a_series_with_next_to_no_scatter_can_be_compared(quiet):
    rng, years = np.random.default_rng(0), np.arange(1990, 2020)
    y = (rng.normal(size=(3, 30)) + 2 * rng.normal(size=30)) * [[quiet], [1], [1]]
    y += np.outer([1, 1.5, 2], years - 2005)
    model = slr.fit(np.tile(years, 3), y.ravel(), group=np.repeat(list("abc"), 30))
    assert model.guarded_equal_slopes.p < 0.01


def test_the_paired_test_of_two_series_is_the_test_of_their_difference():
    rng, years = np.random.default_rng(1), np.arange(1990, 2020)
    a, b = (autoregressive(rng, 30, 0.5) + slope * years for slope in (0.1, 0.15))
    both = slr.fit(np.tile(years, 2), np.r_[a, b], group=np.repeat(["a", "b"], 30))
    assert both.guarded_equal_slopes.p == approx(slr.fit(years, a - b).guarded_slope.p)


def test_levels_that_miss_the_line_are_not_taken_for_unequal_scatter():
    x = np.repeat([0.05, 0.2, 0.4, 0.8], 2)
    model = slr.fit(x, [0.017, 0.018, 0.124, 0.127, 0.212, 0.221, 0.386, 0.383])
    assert model.checks.linearity.reason == "lack_of_fit"
    pd.testing.assert_frame_equal(model.guarded_calibrate(0.3), model.calibrate(0.3))


def test_a_total_is_no_surer_than_the_line_under_its_periods():
    years = np.arange(1800, 2000)
    walk = autoregressive(np.random.default_rng(0), 200, 0.95).cumsum()
    model, ahead = slr.fit(years, walk), [2000, 2001, 2002]
    each, total = model.guarded_predict(ahead), model.guarded_total(ahead)
    assert total.upper - total.lower > 0.99 * (each.confidence_upper - each.confidence_lower).sum()


def test_the_modelled_scatter_stays_below_the_largest_miss():
    rng, shares = np.random.default_rng(0), []
    for _ in range(20):
        x = rng.exponential(0.25, 30)
        model = slr.fit(x, np.exp(2 * x) * rng.normal(size=30))
        rows, seen = model.augment(), model.judgement.seen
        if not len(seen.odd):
            shares.append(
                seen.scatter.sd(x).max() / (rows.residual / (1 - rows.leverage)).abs().max()
            )
    assert max(shares) == approx(1)
