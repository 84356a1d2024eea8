"""The sections show the numbers that the assessment holds, and all that was asked for."""

import re

import numpy as np
import pytest

import slrreport as slr
from slrreport.charts import output_format
from slrreport.document import answers, findings
from slrreport.document.blocks import bundles_of
from slrreport.text.card import card
from slrreport.text.markup import escape
from slrreport.text.tables import Table


def test_the_chart_of_slopes_gets_the_guarded_intervals(monkeypatch):
    x = np.random.default_rng(0).uniform(1, 10, 120)
    model = slr.fit(x, x + x**2 * np.sin(np.arange(120)) / 9, group=np.arange(120) % 2)
    drawn = []
    monkeypatch.setattr(findings, "slopes_plot", lambda _, slopes, size: drawn.extend(slopes))
    with output_format.rendering("revealjs"):
        slr.Report(model).groups()
    shown = {slope.ci for _, slope, _ in drawn}
    assert shown >= {line.guarded_slope.ci for line in model.lines}
    assert not shown & {line.slope_estimate.ci for line in model.lines}


def test_a_table_that_is_cut_counts_the_rows_that_it_lost():
    *shown, last = answers.cut(Table(["n", "Note"], [("1", "")] * 25, "lr"), 10).rows
    assert last[0].startswith(f"… {25 - len(shown)} more rows")


def test_a_slide_s_prediction_has_the_interval_for_one_new_row(mileage):
    with output_format.rendering("revealjs"):
        slide = slr.Report(mileage, predict=[3]).predictions().source
    row = mileage.guarded_predict(3).iloc[0]
    (ends,) = re.findall(r"\| ([\d.]+)\sto\s([\d.]+)", slide.replace("\\", ""))
    expected = [row.prediction_lower, row.prediction_upper]
    assert [float(end) for end in ends] == pytest.approx(expected, abs=0.06)


def test_the_periods_ahead_reach_the_document():
    model = slr.fit(np.arange(2000, 2020), np.arange(20) + np.sin(np.arange(20) ** 2))
    with output_format.rendering("html"):
        section = slr.Report(model, ahead=2).predictions().source
    assert re.findall(r"^\| *(\w+)", section, re.MULTILINE)[1:] == ["2020", "2021", "Total"]


@pytest.mark.parametrize("seed", range(2))
def test_the_takeaway_slide_leaves_out_no_concern(seed):
    rng = np.random.default_rng(seed)
    x = rng.uniform(1, 10, 150)
    table = {"Floor area (m²)": x, "Monthly cost (EUR)": x**2 + x * rng.lognormal(size=150)}
    model = slr.fit(table, *table)
    with output_format.rendering("revealjs"):
        bundles = bundles_of(slr.Report(model).takeaways())
    slide = "".join(each.get("text/markdown", "") for each in bundles).split("{.notes}")[0]
    concerns = [entry for entry in card(model).values() if entry.status == "concern"]
    assert not all(escape(entry.advice) in slide for entry in concerns), "all of them fit"
    assert all(escape(entry.advice) in slide or entry.clause in slide for entry in concerns)
