"""The report card on known data and on simulated data."""

import numpy as np
import pandas as pd
import pytest
from statsmodels.stats.oneway import anova_generic
from support import autoregressive, troubled

import slrreport as slr
from slrreport.stats.estimates import Estimate
from slrreport.stats.groups import welch


def concerns(model):
    return {check.name for check in model.checks.concerns}


@pytest.mark.parametrize(
    ("data", "x", "y", "expected"),
    [
        ("anscombe", "x1", "y1", set()),
        ("anscombe", "x2", "y2", {"linearity"}),
        ("anscombe", "x3", "y3", {"influence", "normality"}),
        ("anscombe", "x4", "y4", {"influence"}),
        ("mtcars", "wt", "mpg", {"linearity"}),
        ("orange", "age", "circumference", {"equal_spread"}),
    ],
)
def test_known_data(data, x, y, expected):
    assert concerns(slr.fit(slr.dataset(data), x, y)) == expected


def test_the_rows_concerned_are_named(cars):
    assert slr.fit(slr.dataset("anscombe"), "x3", "y3").checks.influence.rows == ("row 3",)
    assert slr.fit(cars, "disp", "hp").checks["normality"].rows == ("Maserati Bora",)


def test_all_five_can_fail_at_once():
    assert len(concerns(slr.fit(troubled(), "x", "y"))) == 5


@pytest.mark.parametrize(("n", "trials"), [(30, 400), (300, 200), (30_000, 30)])
@pytest.mark.parametrize("label", ["dose", "year"])
def test_clean_data_rarely_show_a_concern(n, trials, label):
    rng = np.random.default_rng(n)
    xs = (rng.normal(size=n) for _ in range(trials))
    alarms = [bool(concerns(slr.fit(x, x + rng.normal(size=n), x_label=label))) for x in xs]
    assert np.mean(alarms) <= 0.1


def test_a_million_rows_do_not_fail_on_trifles():
    rng = np.random.default_rng(0)
    x = rng.uniform(-1, 1, 1_000_000)
    model = slr.fit(x, x + 0.1 * x**2 + (1 + 0.05 * x) * rng.standard_t(20, len(x)))
    assert model.checks.linearity.evidence["p"] < 1e-9
    assert model.checks.equal_spread.evidence["p"] < 1e-9
    assert concerns(model) == set()


def test_one_wild_row_among_many_is_found():
    rng = np.random.default_rng(0)
    x = rng.uniform(size=100_000)
    y = x + rng.normal(size=len(x))
    y[x.argmax()] = 1e6
    assert slr.fit(x, y).checks.influence.rows == (f"row {x.argmax()}",)


def test_order_counts_only_where_x_is_time():
    y = np.arange(200) / 10 + autoregressive(np.random.default_rng(0), 200, 0.9)
    frame = pd.DataFrame({"date": pd.date_range("2020", periods=200), "y": y})
    frame["Year"] = frame["dose"] = np.arange(200)
    statuses = [slr.fit(frame, x, "y").checks.independence.status for x in ("date", "Year", "dose")]
    assert statuses == ["concern", "concern", "unknown"]


@pytest.mark.parametrize("per_time", [1, 4])
def test_the_guarded_interval_covers_under_dependence(per_time):
    rng, x = np.random.default_rng(2), np.arange(150).repeat(per_time)
    hits = []
    for _ in range(600):
        y = x + autoregressive(rng, 150, 0.8).repeat(per_time) + rng.normal(0, 0.3, len(x))
        model = slr.fit(x, y, x_label="day")
        hits.append([e.ci[0] < 1 < e.ci[1] for e in (model.slope_estimate, model.guarded_slope)])
    usual, guarded = np.mean(hits, axis=0)
    assert usual < 0.6
    assert guarded > 0.92


@pytest.mark.parametrize(("rho", "expected"), [(0, set()), (0.6, {"independence"})])
def test_a_curve_over_time_is_not_taken_for_dependence(rho, expected):
    years = np.arange(140)
    y = (years / 140) ** 3 + 0.06 * autoregressive(np.random.default_rng(0), 140, rho)
    model = slr.fit(years + 1880, y, x_label="Year")
    assert concerns(model) - {"equal_spread"} == {"linearity", *expected}
    assert slr.describe(model).direction == "positive"


def test_a_far_row_is_a_concern_only_if_the_slope_needs_it():
    x, noise = np.array([0, 1, 2, 5, 10, 20, 50, 100, 1000]), np.sin(np.arange(9))
    assert "influence" not in concerns(slr.fit(x, x + noise))
    assert slr.fit(x, x / 100 + noise).checks.influence.rows == ("row 8",)


def test_ties_of_rounded_values_do_not_make_a_row_decisive():
    assert concerns(slr.fit([1, 2, 3, 4, 5], [1, 2, 3, 4, 6])) == set()
    assert concerns(slr.fit([1, 2, 3, 4, 5], [1, 2, 3, 4, 60])) == {"influence"}


def test_a_line_forced_through_the_origin_is_checked_for_that(cars):
    model = slr.fit(cars, "wt", "disp", intercept=False)
    assert "An intercept would explain 31%" in slr.describe(model).evidence["linearity"]


def test_equal_slopes_allows_for_dependence():
    rng, days = np.random.default_rng(0), np.tile(np.arange(100), 2)
    verdicts = []
    for _ in range(100):
        y = days + np.concatenate([autoregressive(rng, 100, 0.85) for _ in "ab"])
        model = slr.fit(days, y, group=np.repeat([*"ab"], 100), x_label="day")
        verdicts.append((model.equal_slopes.differ, "differs" in slr.describe(model).title))
    usual, told = np.mean(verdicts, axis=0)
    assert usual > 0.4
    assert told < 0.1


def test_welch_s_test_equals_that_of_statsmodels():
    slopes = [
        Estimate(b, se, n - 1, 0.95) for b, se, n in ((1, 0.2, 9), (2, 0.5, 5), (1.4, 0.1, 20))
    ]
    means, sizes = np.array([[s.estimate, s.df + 1] for s in slopes]).T
    expected = anova_generic(means, sizes * [s.std_error**2 for s in slopes], sizes)
    assert (welch(slopes).f, welch(slopes).p) == pytest.approx(
        (expected.statistic, expected.pvalue)
    )
