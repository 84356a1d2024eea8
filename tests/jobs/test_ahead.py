"""The analyst's next periods, and their total."""

import json
import re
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
from slrreport.text.predictions import title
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


def monthly(growth=0.0, groups="a"):
    """Six years with a peak each winter, and what the next one holds but for noise."""
    rng, t = np.random.default_rng(0), np.arange(84)
    true = 1000 + 5 * t + (300 + growth * t) * np.cos((t - 1) * np.pi / 6)
    months = pd.date_range("2018", periods=72, freq="MS")
    parts = [
        pd.DataFrame({"month": months, "sales": true[:72] + rng.normal(0, 15, 72), "in": name})
        for name in groups
    ]
    return pd.concat(parts, ignore_index=True), true[72:]


def with_season(words):
    return float(re.search(r"([\d,.]+) with (it|the season)", words)[1].replace(",", ""))


@pytest.mark.parametrize(("groups", "log_y"), [("a", False), ("ab", False), ("a", True)])
def test_no_heading_expects_a_total_that_the_season_makes_wrong(groups, log_y):
    frame, true = monthly(groups=groups)
    model = slr.fit(frame, "month", "sales", group="in" if groups[1:] else None, log_y=log_y)
    heading, rows = title(Asked(model, ahead=3)), slr.predicted(model, ahead=3).rows
    assert "expect" not in heading
    for words in (heading, rows[-1][-1]):
        assert "too low" in words
        assert with_season(words) == approx(len(groups) * true[:3].sum(), rel=0.03)
    assert "expect" in title(Asked(model, ahead=12))
    assert slr.predicted(model, ahead=12).rows[-1][-1] == "sum of 12 periods"


@pytest.mark.parametrize("growth", [0, 6])
def test_each_period_says_what_the_season_makes_of_it(growth):
    frame, true = monthly(growth)
    model = slr.fit(frame, "month", "sales")
    notes = [row[-1] for row in slr.predicted(model, ahead=12).rows]
    for month, side in ((1, "low"), (7, "high")):
        assert f"too {side}, because of the season" in notes[month]
        assert with_season(notes[month]) == approx(true[month], abs=30)
    assert with_season(title(Asked(model, ["2024-08-01"]))) == with_season(notes[7])
    table = Asked(model, ahead=12).predictions[0].table
    assert ((table.prediction_lower < true) & (true < table.prediction_upper)).all()


def test_the_value_without_an_odd_row_has_the_season_too():
    frame, true = monthly()
    frame.loc[40, "sales"] += 600
    note = slr.predicted(slr.fit(frame, "month", "sales"), ahead=2).rows[1][-1]
    found = re.search(r"of row 40, and of the season: ([\d,]+) .*with the season", note)
    assert float(found[1].replace(",", "")) == approx(true[1], abs=30)


def regions(rng, count=36):
    """Three regions that share most of their noise, and the total of their next three months."""
    months = pd.date_range("2021", periods=count + 3, freq="MS")
    shared = 100 + np.arange(count + 3) + 3 * autoregressive(rng, count + 3, 0.4)
    frame = pd.concat(
        [
            pd.DataFrame(
                {"month": months, "sales": shared + rng.normal(size=count + 3), "in": name}
            )
            for name in "abc"
        ],
        ignore_index=True,
    )
    is_past = frame.month < months[count]
    return frame[is_past].reset_index(drop=True), frame.sales[~is_past].sum()


def totals(frame, **options):
    return Asked(slr.fit(frame, "month", "sales", group="in", **options), ahead=3).totals


@pytest.mark.parametrize("lost", [[7], [35], [3, 50, 107], range(20)])
@pytest.mark.parametrize("log_y", [False, True])
def test_missing_cells_keep_the_total_over_all_groups(lost, log_y):
    frame, _ = regions(np.random.default_rng(0))
    full = totals(frame)[None]
    frame.loc[list(lost), "sales"] = np.nan
    found = totals(frame, log_y=log_y)
    whole = found.pop(None)
    assert whole.total == approx(sum(each.total for each in found.values()))
    assert whole.lower < whole.total < whole.upper
    assert 0.7 < (whole.upper - whole.lower) / (full.upper - full.lower) < 2


def test_a_group_that_has_closed_gives_no_total_over_all():
    frame, _ = regions(np.random.default_rng(0))
    assert None in totals(frame, exclude=["row 8"])
    assert None not in totals(frame.drop(range(20, 36)))


@pytest.mark.parametrize("lost", [[7, 71], range(20)])
@pytest.mark.slow
def test_the_total_over_groups_with_missing_cells_is_covered(lost):
    rng, hits = np.random.default_rng(0), []
    for _ in range(200):
        frame, truth = regions(rng)
        found = totals(frame.drop(list(lost)))[None]
        hits.append(found.lower < truth < found.upper)
    assert 0.91 <= np.mean(hits) <= 0.995
