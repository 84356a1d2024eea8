"""Documents on several groups: their forecasts, their checks' pictures and their charts' room."""

import html

import numpy as np
import pandas as pd
import pytest
import statsmodels.formula.api as smf

import slrreport as slr
from slrreport.charts import output_format
from slrreport.charts.builders.axes import Axis
from slrreport.charts.builders.check_plots import check_plot
from slrreport.charts.builders.findings import finding_plot, slopes_plot
from slrreport.charts.marks import Curve, Points
from slrreport.document.blocks import bundles_of
from slrreport.document.report import SECTIONS
from slrreport.stats.asked import Asked
from slrreport.text import fit_tables, paper, points, predictions, summary
from slrreport.text.card import card

STORES = [f"Store in Upper {name}ton" for name in "Ab Be Cil Dor El Fen Gal Hal Is Jar".split()]  # noqa: SIM905


def stores(y="Sales", count=10):
    """Two years of each. Only the second store follows a curve."""
    month, store = np.tile(np.arange(24), count), np.repeat(np.arange(count), 24)
    values = 500 + (3 + store) * month + (store == 1) * (month - 12.0) ** 2
    values += np.random.default_rng(3).normal(size=len(month)) * 4
    days = pd.date_range("2021", periods=24, freq="MS")[month]
    frame = pd.DataFrame({"Month": days, y: values, "Store": np.array(STORES)[store]})
    return slr.fit(frame, "Month", y, group="Store")


def text(show, kind="revealjs"):
    with output_format.rendering(kind):
        return html.unescape("".join(each["text/markdown"] for each in bundles_of(show())))


@pytest.mark.parametrize(
    ("y", "is_totalled"),
    [
        ("Sales (EUR)", True),
        ("Generated power", True),
        ("Total price", True),
        ("Median price ($)", False),
        ("churn_rate", False),
        ("AvgBasket", False),
        ("Margin (%)", False),
        ("Water (°C)", False),
    ],
)
def test_only_what_adds_up_is_totalled(y, is_totalled):
    asked = slr.Report(stores(y, 2), ahead=3).asked
    assert (" total " in predictions.title(asked)) == is_totalled
    assert any(row[1] == "Total" for row in predictions.prediction_table(asked).rows) == is_totalled


def test_one_doubtful_forecast_does_not_push_the_other_groups_off_the_slide():
    slide = text(slr.Report(stores(), ahead=3).details)
    rows = {store: next(row for row in slide.splitlines() if store in row) for store in STORES}
    assert [store for store, row in rows.items() if "▲" in row] == [STORES[1]]
    assert "Not to be relied on" in slide


def test_a_group_s_curve_is_drawn_over_its_own_rows():
    model = stores()
    picture = check_plot(model, model.checks.linearity, (4, 3)).picture
    own = model.groups[STORES[1]]
    (points,) = (mark for mark in picture.marks if isinstance(mark, Points))
    assert points.y == pytest.approx(own.sample.y - own.line.at(own.sample.x))
    assert picture.y.title.startswith("residual, Store in Upper Be")


def test_the_groups_are_listed_from_the_steepest_under_their_column_s_name():
    table = text(slr.Report(stores(count=3)).groups)
    assert "| Store | Rows |" in table
    assert table.index(f"| {STORES[2]}") < table.index(f"| {STORES[0]}")


def test_a_long_axis_title_stays_on_a_chart_with_end_labels():
    model = stores("Takings of all tills and the web shop after refunds and vouchers (EUR)", 2)
    slopes = [(name, fit.guarded_slope, "#0072b2") for name, fit in model.groups.items()]
    figure = slopes_plot(model, slopes, (12.3, 2.1)).plotnine().draw()
    figure.draw_without_rendering()
    (title,) = (each for each in figure.findobj() if "Takings" in getattr(each, "_text", ""))
    assert title.get_window_extent().x0 >= 0


def test_an_axis_writes_all_its_thousands_alike():
    assert Axis("", 0, 16_000).ticks(4)[1] == ["0", "5,000", "10,000", "15,000"]
    assert Axis("", 1990, 2020).ticks(4)[1][0] == "1990"


def test_each_calibration_names_the_option_for_its_best_weights():
    x = np.tile(np.repeat([1.0, 5, 25, 125, 625], 3), 2)
    y = x * (1 + np.random.default_rng(1).normal(size=30) / 20)
    model = slr.fit(x, y, group=np.repeat(["lead", "zinc"], 15))
    page = text(slr.Report(model, calibrate=[50]).standards, "html")
    assert page.count("To adopt it, add --weights") == 2


def test_the_methods_paragraph_gives_only_the_reasons_that_applied():
    x = np.tile(np.arange(20.0), 2)
    y = np.r_[np.nan, (x + np.random.default_rng(0).normal(size=40))[1:]]
    method = paper.methods(slr.fit(x, y, group=np.repeat(["a", "b"], 20)))
    assert "We excluded 1 case with a missing value." in method
    assert "and then with a common slope." in method


def test_a_total_of_doubtful_forecasts_is_doubtful_too():
    asked = slr.Report(stores(count=3), ahead=3).asked
    assert predictions.title(asked).endswith("over all groups, but not every line fits")
    totals = [row for row in predictions.prediction_table(asked).rows if row[1] == "Total"]
    assert [row[0] for row in totals if "not to be relied on" in row[-1]] == [
        STORES[1],
        "All groups",
    ]


def test_slopes_that_differ_by_one_typing_error_are_not_announced_as_a_finding():
    rng = np.random.default_rng(0)
    height = rng.normal(170, 6, 120)
    weight = 0.8 * height - 70 + rng.normal(0, 5, 120)
    height[70], weight[70] = weight[70], height[70]
    frame = pd.DataFrame({"height": height, "weight": weight, "sex": np.repeat(["M", "F"], 60)})
    model = slr.fit(frame, "height", "weight", group="sex")
    assert slr.describe(model).title.endswith("but one depends on row 70")
    assert points.of_takeaway(model).startswith("Check row 70 before")


def test_a_weighted_residual_sd_says_so():
    x = np.arange(1.0, 21)
    model = slr.fit(x, x + np.sin(x), weights="1/x")
    assert "weighted residual SD" in fit_tables.statistics(model)
    assert "Weighted residual SD" in fit_tables.measures(model).header


@pytest.mark.parametrize(("y", "written"), [("Sales", "1,750"), ("Year built", "1750")])
def test_only_a_year_goes_without_its_separator(y, written):
    frame = pd.DataFrame({"x": [1, 2, 3, 4], y: [1700, 1750, 1800, 1850]})
    assert predictions.predicted(slr.fit(frame, "x", y), [2]).rows[0][1] == written


def test_subjects_are_counted_over_all_groups():
    rng, subject = np.random.default_rng(1), np.repeat(np.arange(24), 6)
    x = np.tile(np.arange(6.0), 24)
    y = x + 3 * rng.normal(size=24)[subject] + rng.normal(size=144)
    frame = pd.DataFrame({"x": x, "y": y, "id": subject, "diet": np.where(subject < 10, "a", "b")})
    entry = card(slr.fit(frame, "x", "y", group="diet", subject="id"))["independence"]
    assert entry.brief == "24 subjects" and "nearer to 24 than to 144" in entry.advice


def test_an_axis_has_at_least_two_ticks():
    for low, span in np.random.default_rng(0).uniform(0.01, 10, (300, 2)):
        assert len(Axis("", low, low + span).ticks(4)[0]) >= 2


def test_a_verdict_says_what_it_set_aside_and_draws_the_rest():
    x = np.arange(40.0)
    y = (x - 10) ** 2 / 30 + np.random.default_rng(2).normal(size=40) * 3 + 60 * (x == 25)
    model = slr.fit(pd.DataFrame({"year": 1980 + x, "y": y}), "year", "y")
    entries, check = card(model), model.checks.independence
    assert entries["linearity"].words.startswith("Apart from the odd row, a curve")
    assert entries["independence"].words.startswith("Apart from the odd row and the curve, ")
    (drawn,) = (m for m in check_plot(model, check, (6, 3)).picture.marks if isinstance(m, Points))
    shown = np.corrcoef(drawn.y[1:], drawn.y[:-1])[0, 1]
    assert len(drawn.y) == 39 and shown == pytest.approx(check.evidence["correlation"], abs=0.15)
    assert "apart from the odd row and the curve" in text(slr.Report(model).checks)


@pytest.mark.parametrize(("sign", "verb"), [(1, "rises"), (-1, "falls")])
def test_of_two_groups_the_steeper_leads_heading_and_figures(sign, verb):
    x, is_steep = np.tile(np.arange(20.0) ** 1.1, 2), np.repeat([False, True], 20)
    y = sign * (1 + is_steep) * x + np.random.default_rng(4).normal(size=40)
    frame = pd.DataFrame({"x": x, "y": y, "kind": np.where(is_steep, "Steep", "Mild")})
    model = slr.fit(frame, "x", "y", group="kind")
    assert slr.describe(model).title == f"y {verb} faster with x for Steep than for Mild"
    first, second = summary.keys(model)[:2]
    assert "Steep" in first.lines[0] and "Mild" in second.lines[0]
    assert first.tone == second.tone == ""


def heating(saving):
    cold = np.r_[np.linspace(0, 10, 25), np.linspace(1, 12, 25)]
    is_after = np.repeat([False, True], 25)
    gas = 7 - 0.4 * cold + is_after * (0.15 * cold - saving)
    gas += np.random.default_rng(5).normal(size=50) * 0.2
    walls = np.where(is_after, "Insulated", "Bare")
    return pd.DataFrame({"temperature": cold, "gas": gas, "walls": walls})


def test_unequal_lines_that_stay_apart_are_said_to():
    frame = heating(2.5)
    model = slr.fit(frame, "temperature", "gas", group="walls")
    lead = model.comparison.lead
    assert (lead.group, list(lead.at_ends)) == ("Bare", [1, 10])
    ends = pd.DataFrame({"temperature": [1, 10]})
    bare, insulated = (
        smf.ols("gas ~ temperature", frame[frame.walls == name]).fit().get_prediction(ends)
        for name in ("Bare", "Insulated")
    )
    sizes = lead.at_ends.values()
    assert [s.estimate for s in sizes] == pytest.approx(bare.predicted - insulated.predicted)
    assert [s.std_error for s in sizes] == pytest.approx(np.hypot(bare.se, insulated.se))
    assert "gas is higher for Bare than for Insulated: by 2." in slr.describe(model).headline


def test_lines_that_cross_have_no_leader():
    model = slr.fit(heating(0.8), "temperature", "gas", group="walls")
    assert model.assessment.finding == "slopes_differ"
    assert slr.describe(model).gap == ""


def test_a_heading_over_groups_says_when_one_of_its_lines_does_not_fit():
    assert predictions.title(Asked(stores(count=3), ahead=1)).endswith("but not every line fits")


def test_a_slide_names_the_periods_that_it_has_no_room_for():
    assert "The report also has 2023-02-01, 2023-03-01 and 2 more" in text(
        slr.Report(stores(), ahead=6).details
    )


def test_a_hidden_reversal_is_drawn_by_groups_whose_names_stay_out():
    rng, site = np.random.default_rng(0), np.arange(60) % 3
    x = rng.uniform(0, 4, 60) + 6 * site
    table = {"x": x, "y": 15 * site - x + rng.normal(size=60), "site": np.array(STORES)[site]}
    model = slr.fit(table, "x", "y")
    within = smf.ols("y ~ x + site", pd.DataFrame(table)).fit().params["x"]
    assert summary.rival_slopes(model)["within a group, on average"].estimate == pytest.approx(
        within
    )
    lines = [m for m in finding_plot(model, (9, 5)).picture.marks if isinstance(m, Curve)]
    assert [line.y[-1] > line.y[0] for line in lines] == [False, False, False, True]
    report = slr.Report(model)
    assert "Store in" not in "".join(text(getattr(report, name)) for name in SECTIONS)


def test_a_bundle_of_many_groups_names_the_steepest_and_the_flattest():
    x, group = np.tile(np.arange(6.0), 24), np.arange(24).repeat(6)
    y = group * x + np.random.default_rng(0).normal(0, 0.1, len(x))
    picture = slr.fit_plot(slr.fit(x, y, group=group)).picture
    assert [label.text for label in picture.end_labels] == ["group 0", "group 23"]


def parallel_lines(count=6):
    rng, site = np.random.default_rng(2), np.arange(20 * count) % count
    x = rng.uniform(1, 10, len(site))
    y = 5 + 4 * site + 2 * x + rng.normal(size=len(site))
    return pd.DataFrame({"x": x, "y": y, "site": np.array(STORES)[site]})


@pytest.mark.parametrize("intercept", [True, False])
def test_each_of_many_lines_can_be_rebuilt_from_its_row(intercept):
    frame = parallel_lines()
    model = slr.fit(frame, "x", "y", group="site", intercept=intercept)
    table = fit_tables.group_lines(model)
    assert len(table.rows) == 6
    for name, *cells in table.rows:
        own = smf.ols(f"y ~ {int(intercept)} + x", frame[frame.site == name]).fit().params
        assert list(map(float, cells[: len(own)])) == pytest.approx(list(own), rel=1e-3)
    assert table.header[1] == ("a" if intercept else "b")


def test_the_terms_of_many_series_are_in_the_time_that_their_equation_names():
    model = stores()
    assert "months since 2021-01-01" in slr.equation(model).legend
    rows = {name: cells for name, *cells in fit_tables.group_lines(model).rows}
    a, b = map(float, rows[STORES[9]][:2])
    assert (a, b) == (pytest.approx(500, abs=4), pytest.approx(12, abs=0.3))


@pytest.mark.parametrize("kind", ["revealjs", "html"])
def test_many_parallel_lines_show_both_their_intercepts_and_their_gaps(kind):
    frame = parallel_lines()
    model = slr.fit(frame, "x", "y", group="site")
    shown = text(slr.Report(model).numbers, kind).replace("\\", "")
    assert all(f"| {line.intercept:#.4g} |" in shown for line in model.lines)
    gaps = smf.ols("y ~ site + x", frame).fit().params.filter(like="site")
    assert [f"| {gap:#.4g} |" in shown for gap in gaps] == [True] * 5
    assert shown.count("## ") == 1
