"""The student's paragraph."""

import re

import numpy as np
from pytest import approx
from scipy import stats

import slrreport as slr
from slrreport.text import paper


def test_the_results_sentence_is_in_apa_style(mileage):
    assert paper.results(mileage).source.startswith(
        "Fuel economy was negatively associated with weight, *b* = −5.34, 95% CI "
        "\\[−6.49, −4.20\\], "
        "β = −.87, *t*(30) = −9.56, *p* < .001, *R*² = .75. The checks showed that the "
        "relation was not linear"
    )
    assert paper.descriptives(mileage).rows[1] == (
        "fuel economy (mpg)",
        "32",
        "20.09",
        "6.03",
        "−.87",
    )
    assert "normality of the residuals (skewness and kurtosis)" in paper.methods(mileage)


def test_it_follows_the_assessment(cars):
    trees = slr.fit(slr.dataset("orange"), "age", "circumference")
    assert "\\[0.076, 0.138\\], β = .91, *t*(4) = 9.63" in paper.results(trees).source
    assert "CR2" in paper.methods(trees)
    by_engine = paper.results(slr.fit(cars, "wt", "mpg", group="cyl")).source
    assert "*b* = −3.21" in by_engine
    assert "5.34" not in by_engine
    assert (
        "Without row 3, *b* = 0.3454"
        in paper.results(slr.fit(slr.dataset("anscombe"), "x3", "y3")).source
    )
    assert "not significantly associated" in paper.results(slr.fit(cars, "drat", "qsec")).source


def test_a_comparison_that_rests_on_a_row_is_given_both_ways():
    x, group = np.tile(np.arange(30.0) % 11, 2), np.repeat([0, 1], 30)
    y = x + np.random.default_rng(5).normal(size=60)
    model = slr.fit(np.r_[x, 40], np.r_[y, 4], group=np.r_[group, 0])
    assert "the slopes do not clearly differ" in paper.results(model).source


def test_the_method_names_no_test_that_was_not_run():
    rng = np.random.default_rng(0)
    x = rng.uniform(size=80)
    assert "Shapiro" not in paper.methods(slr.fit(x, x + rng.normal(size=80)))
    assert "Shapiro" in paper.methods(slr.fit(x, x + rng.exponential(size=80)))


def test_a_group_whose_own_interval_is_not_the_usual_one_is_named():
    rng, group, count = np.random.default_rng(0), np.tile(["North", "South", "East"], 20), 0
    for _ in range(30):
        model = slr.fit(rng.normal(size=60), rng.normal(size=60), group=group)
        texts = paper.methods(model), slr.method(model)
        for name, own in model.groups.items() if model.assessment.way == "usual" else ():
            is_other = own.guarded_slope.ci != own.slope_estimate.ci
            assert [name in text for text in texts] == [is_other] * 2
            count += is_other
    assert count


def test_a_chi_squared_test_of_the_slopes_is_reported_as_one():
    rng, group = np.random.default_rng(0), np.arange(100) % 5
    x = rng.uniform(0, 4, 100)
    model = slr.fit(x, x + rng.normal(size=100) * 3.0**group, group=group)
    chi_squared, p = re.search(
        r"χ²\(4\) = ([\d.]+), \*p\* = (\.\d+)", paper.results(model).source
    ).groups()
    assert stats.chi2.sf(float(chi_squared), 4) == approx(float(p), abs=0.002)
    assert "Alexander–Govern" in paper.methods(model)
