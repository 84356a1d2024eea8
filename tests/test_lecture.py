"""The lecture on any fit: its numbers, its choice of slides and its refusals."""

import html
import re

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from pytest import approx

import slrreport as slr
from slrreport.charts import output_format
from slrreport.charts.marks import Boxes, Labels, Segments
from slrreport.document.blocks import bundles_of
from slrreport.document.lecture import SLIDES
from slrreport.document.lecture.exercises import exercises
from slrreport.document.lecture.topic import nouns, worked


def flats(n=60, slope=11.5, bend=0.0):
    rng = np.random.default_rng(3)
    area = rng.uniform(25, 140, n).round()
    rent = 2500 + slope * area + bend * (area - 80) ** 2 + rng.normal(0, 130, n)
    return pd.DataFrame({"area": area, "rent": rent.round()})


def fit(frame, **options):
    return slr.fit(frame, "area", "rent", x_unit="m²", y_unit="EUR", **options)


def over_time():
    days = pd.date_range("2015-01-01", periods=40, freq="91D")
    return slr.fit(flats(40).assign(day=days, rent=lambda f: f.area + 9 * f.index), "day", "rent")


def said(model, *names, row="flat"):
    """The slides' text, without their charts and colours."""
    lecture = slr.Lecture(model, row)
    with output_format.rendering("revealjs"):
        bundles = [b for name in names or SLIDES for b in bundles_of(getattr(lecture, name)())]
    source = "\n".join(bundle.get("text/markdown", "") for bundle in bundles)
    source = re.sub(r"```.*?```", "", source, flags=re.DOTALL)
    return html.unescape(re.sub(r"\\textcolor\{\w+\}", "", source))


def numbers(text):
    found = re.findall(r"−?\d[\d,]*\.?\d*", text)
    return [float(each.replace("−", "-").replace(",", "")) for each in found]


@pytest.mark.parametrize(
    ("model", "expected"),
    [
        (lambda: fit(flats()), ["They rise.", "clearly rises", "Four data sets share one line"]),
        (lambda: fit(flats(slope=-9)), ["They fall.", "clearly falls", "less for the one"]),
        (lambda: fit(flats(8, slope=0)), ["Neither is clear.", "direction is still open"]),
        (lambda: fit(flats(100_000)), ["150 of the 100,000 flats are drawn"]),
        (over_time, ["years since 2015-01-01", "A trend says what happened"]),
    ],
)
def test_it_reads_rightly_for_the_data(model, expected):
    text = said(model())
    assert [words for words in expected if words not in text] == []
    assert not re.search(r"\b(cars?|gallon|weight|mpg|nan|n/a)\b", text)


def test_a_fault_gets_its_slide_in_place_of_the_quartet():
    curved = said(fit(flats(bend=0.4)), "faults")
    assert "points follow a curve" in curved and "Anscombe" not in curved
    typo = flats()
    typo.loc[typo.area.idxmax(), "rent"] = 41
    odd = said(fit(typo), "faults")
    assert "One flat stands apart" in odd and "Anscombe" not in odd
    rest = typo[typo.rent > 41]
    assert f"+{np.polyfit(rest.area, rest.rent, 1)[0]:.1f} EUR without" in odd


@pytest.mark.parametrize("n", [8, 60])
def test_the_worked_table_adds_up_to_the_slope(n):
    frame = flats(n)
    lines = [line for line in said(fit(frame), "sums").splitlines() if line.startswith("|")]
    *rows, total = (numbers(line.split("|", 2)[2]) for line in lines[2:])
    assert np.sum(rows, axis=0) == approx(total, rel=1e-3, abs=1)
    assert total[4] / total[5] == approx(np.polyfit(frame.area, frame.rent, 1)[0], rel=1e-3)


def test_dates_are_worked_in_the_unit_that_the_slide_names():
    model = over_time()
    slope, intercept = np.polyfit(np.arange(40) * 91 / 365.25, model.sample.y, 1)
    line = re.search(r"\\hat\{y\} = (.*?) x", said(model, "coefficients"))[1]
    assert numbers(line) == approx([intercept, slope], rel=1e-3)


def test_predictions_are_the_fit_s(mileage):
    row = mileage.predict(3).iloc[0]
    text = said(mileage, "prediction", row="car")
    assert f"{row.fitted:.1f} mpg where weight is 3,000 lb" in text
    assert f"wide one: {row.prediction_lower:.1f} mpg to {row.prediction_upper:.1f} mpg" in text
    assert f"narrow one: {row.confidence_lower:.1f} mpg to {row.confidence_upper:.1f} mpg" in text


def test_repeated_measurements_get_the_honest_interval_too():
    model = slr.fit(slr.dataset("orange"), "age", "circumference")
    shown = [numbers(each) for each in re.findall(r"\\text\{(.*?)\}", said(model, "interval"))]
    expected = [model.slope_estimate.ci, model.guarded_slope.ci]
    assert np.array(shown) == approx(np.array(expected), abs=1e-3)


@given(*[st.floats(1e-3, 1e6)] * 3)
def test_a_calculator_gives_the_printed_result(y, slope, x):
    *terms, result = worked(lambda y, b, x: y - b * x, y, slope, x)
    if "×" not in "".join([*terms, result]):
        (y,), (slope,), (x,) = map(numbers, terms)
        assert y - slope * x == approx(numbers(result)[0], rel=1e-3, abs=1e-9)


@pytest.mark.parametrize("model", [lambda: fit(flats()), over_time])
def test_the_exercises_run_and_their_solutions_are_right(model):
    names = {"slr": slr, "model": (model := model())}
    for exercise in exercises(slr.Lecture(model).topic):
        exec(f"{exercise.given}\n{exercise.solution}", names)
    assert names["b1"] == approx(model.slope * (365.25 if model.x.is_time else 1))
    assert names["r_squared"] == approx(model.r_squared)


@pytest.mark.parametrize("name", ["flat/flats", "city/cities", "batch/batches", "child/children"])
def test_a_row_has_a_plural(name):
    assert nouns(name.partition("/")[0]) == nouns(name) == tuple(name.split("/"))


@pytest.mark.parametrize(
    ("model", "message"),
    [
        (lambda: fit(flats(), log_y=True), "--log-y"),
        (lambda: fit(flats(), weights="1/x", intercept=False), "--weights or --no-intercept"),
        (lambda: fit(flats(), group=np.arange(60) % 2), "--group"),
        (lambda: fit(flats(4)), "at least 5 rows"),
        (lambda: fit(flats().assign(rent=lambda f: 2 * f.area)), "exactly on a line"),
        (lambda: fit(flats().assign(rent=lambda f: f.rent > 3400)), "yes or no"),
    ],
)
def test_what_it_cannot_teach_is_refused(model, message):
    with pytest.raises(slr.SlrError, match=message):
        slr.Lecture(model())


def marks(chart, kind):
    return [mark for mark in chart.picture.marks if isinstance(mark, kind)]


def test_squares_stand_on_the_residuals_and_are_square(mileage):
    chart = slr.squares_plot(mileage, size=(6.6, 5.8))
    (boxes,) = marks(chart, Boxes)
    assert boxes.y_end == approx(mileage.intercept + mileage.slope * boxes.x)
    figure = chart.plotnine().draw()
    figure.draw_without_rendering()
    to_page = figure.axes[0].transData.transform
    sides = np.abs(to_page(np.c_[boxes.x, boxes.y]) - to_page(np.c_[boxes.x_end, boxes.y_end]))
    assert sides[:, 0] == approx(sides[:, 1], rel=0.06)


def test_the_terms_are_drawn_to_scale(mileage):
    chart = slr.terms_plot(mileage, intercept="b", slope="a")
    height, step = marks(chart, Segments)
    assert (height.x.item(), height.y_end.item()) == approx((0, mileage.intercept))
    assert [step.x_end[0] - step.x[0], step.y_end[1] - step.y[1]] == approx([1, mileage.slope])
    assert [label.color for label in marks(chart, Labels)] == [height.color, step.color]


def test_chosen_rows_are_taught_and_the_choice_is_stated():
    frame = flats().assign(side=["north", "south"] * 30)
    text = said(fit(frame, where=["side=north"], exclude=["row 2"]), "data", "sources")
    assert "29 flats" in text and "north" in text and "Left out on request: row 2" in text
    assert "south" not in text
