"""Each conclusion of the assessment, on data where a slip would draw the other one."""

import numpy as np
from pytest import approx
from scipy import stats
from support import autoregressive

import slrreport as slr

X = np.random.default_rng(0).uniform(0, 10, 60)
NOISE = np.random.default_rng(4).normal(size=60)
GROUP = np.arange(60) % 3


def test_the_direction_is_the_slope_s_sign():
    slopes = 1, -1, -np.polyfit(X, NOISE, 1)[0] / 2
    found = [slr.fit(X, slope * X + NOISE).assessment.direction for slope in slopes]
    assert found == ["positive", "negative", "unclear"]


def test_slopes_that_differ_have_no_common_one():
    found = slr.fit(X, (1 + GROUP) * X + NOISE, group=GROUP).assessment
    assert (found.finding, found.slope) == ("slopes_differ", None)


def test_a_gap_is_the_finding_only_where_it_is_clear():
    found = [slr.fit(X, X + gap * GROUP + NOISE, group=GROUP).assessment.finding for gap in (3, 0)]
    assert found == ["gap", "groups_alike"]


def test_the_gaps_hold_for_all_three_pairs_at_once():
    y, design = X + 3 * GROUP + NOISE, np.column_stack([X**0, X, GROUP == 1, GROUP == 2])
    terms, (squares,), *_ = np.linalg.lstsq(design, y)
    error = np.sqrt(squares / 56 * np.linalg.inv(design.T @ design)[3, 3])
    margin = stats.t.isf(0.025 / 3, 56) * error
    found = slr.fit(X, y, group=GROUP).assessment.comparison.widest
    assert found.size.ci == approx((terms[3] - margin, terms[3] + margin))


def test_r_squared_is_that_of_the_groups_own_lines(cars):
    model = slr.fit(cars, "wt", "mpg", group="cyl")
    left = sum(np.polyfit(own.wt, own.mpg, 1, full=True)[1][0] for _, own in cars.groupby("cyl"))
    assert model.assessment.r_squared == approx(1 - left / (31 * cars.mpg.var()))


def test_a_drift_that_only_the_usual_interval_takes_for_a_trend_is_unsettled():
    rng = np.random.default_rng(0)
    fits = [slr.fit(np.arange(1980, 2020), autoregressive(rng, 40, 0.9)) for _ in range(20)]
    misled = [
        model.assessment.finding
        for model in fits
        if model.slope_estimate.excludes_zero and not model.guarded_slope.excludes_zero
    ]
    assert "unsettled" in misled
    assert "trend" not in misled
