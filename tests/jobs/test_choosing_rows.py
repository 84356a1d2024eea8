"""`where` and `exclude`."""

import re
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from pytest import approx

import slrreport as slr
from slrreport.analysis import Analysis
from slrreport.charts import output_format
from slrreport.charts.marks import Points
from slrreport.document.report import SECTIONS

SALES = Path(__file__).with_name("sales.csv")


def sales(**options):
    return Analysis(str(SALES), fitting={"x": "Month", "y": "Sales (EUR)", **options}).run()[1]


@pytest.mark.parametrize(
    ("conditions", "count"),
    [
        (["Region=North"], 30),
        (["region = north", "Month>=2024-01"], 6),
        (["Region!=North", "Month<2022-03"], 4),
        (["Month=2023"], 36),
        (["Month>2023"], 18),
        (["Month<=2022 Q2"], 18),
        (["Region>South"], 30),
        (["Region!=East"], 90),
    ],
)
def test_conditions_on_text_and_dates(conditions, count):
    assert sales(where=conditions).n == count


def test_a_condition_on_numbers_gives_the_fit_of_those_rows(cars):
    model, expected = slr.fit(cars, "wt", "mpg", where="hp<=110"), cars[cars.hp <= 110]
    assert model.slope == approx(np.polyfit(expected.wt, expected.mpg, 1)[0])
    assert (model.n_missing, "14 of its 32 rows" in slr.sources(model).source) == (0, True)
    assert slr.fit(cars.assign(a=cars.hp - 100), "a", "mpg", log_x=True, where="a>0").n == 23


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"where": ["Region=Nort"]}, 'Did you mean "North"?'),
        ({"where": ["Region!=Nort"]}, 'Did you mean "North"?'),
        ({"where": ["Regoin=North"]}, 'Did you mean "Region"?'),
        ({"where": ["Region=North", "Region=West"]}, "at once"),
        ({"where": ["Region"]}, "Cannot read the condition"),
        ({"where": ["Month=>2023"]}, "Cannot read the condition"),
        ({"where": ["Sales (EUR)>__import__('os').getpid()"]}, "cannot be used"),
        ({"exclude": ["2029-01"]}, 'No row "2029-01"'),
        ({"exclude": ["Nort"], "label": "Region"}, 'Did you mean "North"?'),
    ],
)
def test_what_matches_nothing_stops(options, message):
    with pytest.raises(slr.SlrError, match=re.escape(message)):
        sales(**options)


def test_removed_rows_leave_no_trace():
    model = sales(where=["Region=North", "Month<2024"], group="Region", label="Region")
    report = slr.Report(model)
    with output_format.rendering("revealjs"):
        text = "\n".join(getattr(report, name)().source for name in SECTIONS)
    assert "North" in text
    assert not re.search("South|West|Jun 2024", text)


def test_excluded_rows_are_hollow_listed_and_counted_both_ways():
    whole = sales(where=["Region=North"])
    model = sales(where=["Region=North"], exclude=["2023-05", "row 12"])
    (hollow,) = (m for m in slr.fit_plot(model).picture.marks if isinstance(m, Points) and m.hollow)
    assert (model.n, hollow.y.tolist()) == (28, whole.sample.y[[10, 16]].tolist())
    assert model.with_excluded.guarded_slope == whole.guarded_slope
    words = slr.describe(model)
    assert "With the 2 excluded rows, Sales rise by 23.9 EUR per month" in words.headline
    assert "Nov 2022 (row 12) and May 2023 (row 18)" in " ".join(words.notes)


def test_a_month_excludes_its_days_and_a_label_its_rows(cars):
    days = pd.DataFrame({"day": pd.date_range("2023-04-20", periods=60), "a": np.sin(range(60))})
    assert slr.fit(days, "day", "a", exclude="2023-05").n == 29
    assert slr.fit(days.assign(b=np.cos(range(60))), "b", "a", exclude="2023-05-02").n == 59
    assert slr.fit(cars, "wt", "mpg", exclude=["fiat 128", "row 1"]).n == 30
