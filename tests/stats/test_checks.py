"""The report card on known data and on simulated data."""

import json
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from support import autoregressive

import slrreport as slr
from slrreport.text.card import card

JUDGING = Path(__file__).with_name("judging")
CASES = json.loads((JUDGING / "cases.json").read_text(encoding="utf-8"))


def concerns(model):
    return {check.name for check in model.checks.concerns}


@pytest.mark.parametrize(
    ("data", "x", "y", "expected"),
    [
        ("anscombe", "x1", "y1", set()),
        ("anscombe", "x2", "y2", {"linearity"}),
        ("anscombe", "x3", "y3", {"influence"}),
        ("anscombe", "x4", "y4", {"influence"}),
        ("mtcars", "wt", "mpg", {"linearity"}),
        ("orange", "age", "circumference", {"equal_spread", "independence"}),
    ],
)
def test_known_data(data, x, y, expected):
    assert concerns(slr.fit(slr.dataset(data), x, y)) == expected


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["file"])
def test_what_a_statistician_sees(case):
    x, y = case["options"][1::2]
    model = slr.fit(slr.read_data(JUDGING / case["file"], [x, y]), x, y)
    assert concerns(model) >= set(case.get("concerns", []))
    assert not concerns(model) & set(case.get("quiet", []))
    assert set(model.checks.influence.rows) >= set(case.get("rows", []))


def test_the_rows_concerned_are_named(cars):
    assert slr.fit(slr.dataset("anscombe"), "x3", "y3").checks.influence.rows == ("row 3",)
    assert slr.fit(cars, "disp", "hp").checks["normality"].rows == ("Maserati Bora",)


@pytest.mark.parametrize("bend", [2, 0.5])
def test_a_curve_and_a_typing_error_are_both_seen_wherever_it_is(bend):
    x, found = np.arange(5.0, 105, 5), 0
    y = x**bend * np.random.default_rng(0).normal(1, 0.01, 20) + 20**bend
    for row in range(20):
        model = slr.fit(x, np.where(np.arange(20) == row, 10 * y, y))
        found += "linearity" in concerns(model) and model.checks.influence.rows == (f"row {row}",)
    assert found >= 19


@pytest.mark.parametrize("rows", [(3, 4), (27, 28, 29), (0, 14, 29)])
def test_errors_that_hide_each_other_are_all_named(rows):
    rng = np.random.default_rng(1)
    x = np.sort(rng.uniform(10, 50, 30))
    y = 2 * x + rng.normal(size=30)
    y[list(rows)] *= 10
    assert slr.fit(x, y).checks.influence.positions == rows


def test_the_end_of_a_steep_curve_is_no_error():
    x = np.arange(1.0, 21)
    model = slr.fit(x, np.exp(x / 2.5) * np.random.default_rng(0).normal(1, 0.03, 20))
    assert concerns(model) == {"linearity"}


@pytest.mark.parametrize(
    ("n", "groups", "trials"), [(6, 1, 200), (30, 1, 200), (30_000, 1, 15), (200, 20, 40)]
)
@pytest.mark.slow
def test_clean_data_rarely_show_a_concern(n, groups, trials):
    rng = np.random.default_rng(n)
    group = np.arange(n) % groups if groups > 1 else None
    xs = (rng.normal(size=n) for _ in range(trials))
    alarms = [bool(concerns(slr.fit(x, x + rng.normal(size=n), group=group))) for x in xs]
    assert np.mean(alarms) <= 0.1


@pytest.mark.parametrize("x", [[1, 2, 5, 10, 20, 50, 100, 1000], 2.0 ** np.arange(10)])
@pytest.mark.slow
def test_a_clean_dilution_series_has_no_decisive_row(x):
    rng = np.random.default_rng(0)
    fits = (slr.fit(x, x * rng.normal(1, 0.05, len(x))) for _ in range(100))
    assert np.mean([bool(concerns(model) & {"influence", "linearity"}) for model in fits]) <= 0.08


def test_what_looks_striking_is_never_called_ok():
    rng, seen = np.random.default_rng(0), set()
    for _ in range(200):
        n = rng.integers(5, 14)
        checks = slr.fit(rng.lognormal(size=n), rng.standard_t(2, n)).checks
        for check in checks:
            seen.add(check.status)
            if check.status == "ok":
                assert check.evidence.get("ratio", 1) < 2.2
                assert check.evidence.get("shift", 0) < 1.5
                assert check.evidence.get("share", 0) < 0.3
    assert seen == {"ok", "unsure", "concern", "unknown"}


def test_a_million_rows_do_not_fail_on_trifles():
    rng = np.random.default_rng(0)
    x = rng.uniform(-1, 1, 1_000_000)
    assert (
        concerns(slr.fit(x, x + 0.2 * x**2 + (1 + 0.1 * x) * rng.standard_t(20, len(x)))) == set()
    )


def test_one_wild_row_among_many_is_found():
    rng = np.random.default_rng(0)
    x = rng.uniform(size=100_000)
    y = x + rng.normal(size=len(x))
    y[x.argmax()] = 1e6
    assert slr.fit(x, y).checks.influence.rows == (f"row {x.argmax()}",)


@pytest.mark.parametrize(("rho", "expected"), [(0, set()), (0.6, {"independence"})])
def test_a_curve_over_time_is_not_taken_for_dependence(rho, expected):
    years = np.arange(140)
    y = (years / 140) ** 3 + 0.06 * autoregressive(np.random.default_rng(0), 140, rho)
    model = slr.fit(years + 1880, y)
    assert concerns(model) == {"linearity", *expected}
    assert slr.describe(model).direction == "positive"


def test_a_season_is_named_and_its_peaks_are_no_errors():
    months = pd.date_range("2021-01", periods=36, freq="MS")
    y = np.arange(36) + 30 * (months.month == 12) + np.random.default_rng(0).normal(size=36)
    model = slr.fit(months, y)
    assert concerns(model) == {"independence"}
    assert "seasonal: a yearly cycle" in slr.describe(model).evidence["independence"]
    december = model.guarded_predict(["2024-06-01", "2024-12-01"]).iloc[1]
    assert december.prediction_lower < 47 + 30 < december.prediction_upper


def test_negative_correlation_is_named():
    y = autoregressive(np.random.default_rng(0), 60, -0.7)
    assert (
        "negative correlation"
        in slr.describe(slr.fit(np.arange(1950, 2010), y)).evidence["independence"]
    )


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


def test_each_group_s_odd_rows_are_named_and_told_apart():
    x = np.tile(np.arange(12.0) ** 1.1, 2)
    y = x + np.random.default_rng(0).normal(0, 0.2, 24)
    y[[2, 21]] += 30
    model = slr.fit(x, y, group=np.repeat([*"ab"], 12), label=["std"] * 24)
    assert model.checks.influence.rows == ("std (row 2)", "std (row 21)")
    assert "b (std (row 21))" in slr.describe(model).evidence["influence"]


def test_a_row_that_moves_the_slope_far_is_named_and_not_called_ordinary():
    rng = np.random.default_rng(0)
    x = np.r_[np.exp(rng.uniform(0, 5, 60)), 900, 1000]
    model = slr.fit(x, x * np.r_[rng.normal(1, 0.3, 60), 1.3, 0.7])
    assert (model.checks.influence.status, model.checks.influence.rows) == ("unsure", ("row 61",))
    words = str(card(model)["influence"].words)
    assert "Row 61 alone" in words
    assert "ordinary" not in words


def test_the_scatter_of_a_few_far_rows_matters_where_they_carry_the_slope():
    rng = np.random.default_rng(0)
    x = np.r_[rng.uniform(2, 6, 180), rng.uniform(10, 28, 20)]
    model = slr.fit(x, 8 * x + np.exp(x / 14) * rng.normal(size=200))
    assert np.ptp(model.guarded_slope.ci) > 2 * np.ptp(model.slope_estimate.ci)
    assert model.checks.equal_spread.status == "concern"
