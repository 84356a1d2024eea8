"""Each conclusion of the assessment, on data where a slip would draw the other one."""

import numpy as np
import pandas as pd
import statsmodels.formula.api as smf
from pytest import approx
from scipy import stats
from support import autoregressive

import slrreport as slr
from slrreport.text import paper
from slrreport.text.summary import keys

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


def with_a_slip(slopes, x, y):
    """Two groups, and one more row in the first."""
    group = np.r_[GROUP % 2, 0]
    return np.r_[X, x], np.r_[np.take(slopes, group[:-1]) * X + NOISE, y], group


def test_slopes_that_one_row_sets_apart_are_not_said_to_differ():
    x, y, group = with_a_slip([1, 1], 40, 4)
    model = slr.fit(x, y, group=group)
    words, rest = slr.describe(model), slr.fit(x, y, group=group, exclude="row 60")
    assert model.assessment.finding == "comparison_rests_on_rows"
    assert model.assessment.rival_groups.assessment.slope == rest.assessment.slope
    assert words.title == "The groups’ slopes would agree, but one depends on row 60"
    assert "Without row 60, the slopes do not clearly differ" in words.headline
    assert "without row 60" in keys(model)[0].lines[0]


def test_a_difference_that_one_row_hides_is_told():
    x, y, group = with_a_slip([1, 2], 5, 300)
    model = slr.fit(x, y, group=group)
    assert model.assessment.finding == "comparison_rests_on_rows"
    assert "Without row 60, the slopes do differ" in slr.describe(model).headline


def test_slopes_that_differ_with_and_without_a_row_differ():
    x, y, group = with_a_slip([1, 2], 40, 4)
    model = slr.fit(x, y, group=group)
    assert model.checks.influence.rows == ("row 60",)
    assert model.assessment.finding == "slopes_differ"


def test_a_faint_difference_without_picked_rows_overturns_nothing():
    fits = [with_a_slip([1, slope], 5, 300) for slope in np.arange(1, 1.6, 0.02)]
    ps = [slr.fit(x[:-1], y[:-1], group=g[:-1]).guarded_equal_slopes.p for x, y, g in fits]
    x, y, group = next(data for data, p in zip(fits, ps, strict=True) if 0.01 < p < 0.05)
    assert slr.fit(x, y, group=group).assessment.finding == "groups_alike"


def test_an_outcome_of_two_values_is_a_concern_however_it_is_coded():
    is_high = X / 8 + NOISE > 1.2
    for y in (is_high, 1.0 * is_high, 2 + 3 * is_high):
        model = slr.fit(X, y)
        assert (model.checks.normality.status, model.assessment.remedy) == ("concern", None)
        assert "logistic regression" in " ".join(slr.describe(model).concerns)


def test_a_gap_has_its_own_standard_error_and_an_adjusted_p():
    table = pd.DataFrame({"x": X, "y": X + GROUP / 2 + NOISE, "g": GROUP})
    model, same = slr.fit(table, "x", "y", group="g"), smf.ols("y ~ x + C(g)", table).fit()
    gap, term = model.comparison.gaps[1].size, "C(g)[T.2]"
    assert [gap.std_error, gap.t] == approx([same.bse[term], same.tvalues[term]])
    assert gap.p == approx(3 * same.pvalues[term])
    assert gap.ci == approx(tuple(same.conf_int(0.05 / 3).loc[term]))
    assert "Bonferroni" in paper.results(model).source


def test_the_card_agrees_with_a_finding_that_the_data_miss_the_origin():
    fits = [slr.fit(X, X + NOISE + lift, intercept=False) for lift in np.linspace(-1, 1, 21)]
    missed = [model.assessment.finding == "misses_origin" for model in fits]
    assert missed == [model.checks.linearity.status == "concern" for model in fits]
    assert 0 < sum(missed) < len(fits)


def test_a_rating_that_one_group_uses_two_values_of_is_not_binary():
    rating = np.where(GROUP == 0, 4 + (NOISE > 0), (3 + NOISE).round())
    assert slr.fit(X, rating, group=GROUP).groups["0"].checks.normality.reason != "binary"
