"""The analyst's next periods, and their total."""

import json
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from pytest import approx
from support import ORACLE, autoregressive

import slrreport as slr
from slrreport.charts.builders.findings import prediction_plot
from slrreport.charts.marks import Band
from slrreport.stats.asked import Asked
from slrreport.text.terminal import terminal_summary


@pytest.mark.parametrize(
    ("times", "expected"),
    [
        (pd.date_range("2023-01", periods=11, freq="MS"), ["2023-12-01", "2024-01-01"]),
        (pd.date_range("2023-01", periods=12, freq="ME"), ["2024-01-31", "2024-02-29"]),
        (pd.date_range("2022-01", periods=8, freq="QS"), ["2024-01-01", "2024-04-01"]),
        (pd.date_range("2024-01-01", periods=9, freq="28D"), ["2024-09-09", "2024-10-07"]),
        (pd.bdate_range("2024-01-01", periods=15), ["2024-01-22", "2024-01-23"]),
        ([2010, 2012, 2014, 2018, 2020], [2022, 2024]),
    ],
)
def test_the_next_periods_keep_the_rhythm(times, expected):
    found = Asked(slr.fit(times, np.sin(range(len(times)))), ahead=2).times_ahead
    assert found == [pd.Timestamp(each) if isinstance(each, str) else each for each in expected]


def test_ahead_needs_a_rhythm_and_a_count(mileage):
    with pytest.raises(slr.SlrError, match="Use --predict"):
        slr.predicted(mileage, ahead=2)
    with pytest.raises(slr.SlrError, match="whole number from 1"):
        slr.predicted(mileage, ahead=0)


def test_the_total_of_independent_rows_equals_r(mileage):
    expected = json.loads((ORACLE / "assessment.json").read_text())["mtcars_total"]
    assert mileage.guarded_total([2, 3, 4]).tolist() == approx(expected)


@pytest.mark.parametrize(("rho", "log_y"), [(0, False), (0.8, False), (0.8, True)])
@pytest.mark.slow
def test_the_total_of_a_series_is_covered(rho, log_y):
    rng, years, hits = np.random.default_rng(0), np.arange(1980.0, 2022), []
    for _ in range(200):
        y = years - 1980 + autoregressive(rng, 42, rho)
        y = np.exp(y / 20) if log_y else y
        found = slr.fit(years[:36], y[:36], log_y=log_y).guarded_total(years[36:])
        hits.append(found.lower < y[36:].sum() < found.upper)
    assert 0.91 <= np.mean(hits) <= 0.995


def test_each_group_gets_its_fan_and_its_total():
    model = slr.fit(slr.read_data(Path(__file__).with_name("sales.csv")), 1, 3, group="Region")
    asked = Asked(model, ahead=3)
    sums = {each.group: each.table.fitted.sum() for each in asked.predictions}
    assert {name: t.total for name, t in asked.totals.items()} == approx(
        sums | {None: sum(sums.values())}
    )
    assert [row[1] for row in slr.predicted(model, ahead=3).rows[:4]] == [
        "Jul 2024",
        "Aug 2024",
        "Sep 2024",
        "Total",
    ]
    fans = [
        m
        for m in prediction_plot(model, asked.predictions, (12, 5)).picture.marks
        if isinstance(m, Band)
    ]
    ends = [each.table.prediction_upper.iloc[-1] for each in asked.predictions]
    assert sorted(fan.upper[-1] for fan in fans) == approx(sorted(ends))


def test_a_seasonal_series_says_that_the_line_leaves_the_season_out():
    months, noise = (
        pd.date_range("2021", periods=36, freq="MS"),
        np.random.default_rng(0).normal(size=36),
    )
    for swing, is_said in ((8, True), (0, False)):
        model = slr.fit(months, np.arange(36) + swing * np.sin(months.month * np.pi / 6) + noise)
        assert ("so single periods will lie" in terminal_summary(model, 999, ahead=3)) == is_said
