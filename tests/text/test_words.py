"""Sentences, equations and tables."""

import json
import re

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from support import troubled

import slrreport as slr
from slrreport.text.as_json import as_json
from slrreport.text.numbers import SUPERSCRIPTS
from slrreport.text.terminal import terminal_summary

NOISE = np.random.default_rng(0).normal(size=40)
X = np.arange(40.0)


def test_the_slope_comes_with_its_interval_and_units(mileage):
    words = slr.describe(mileage)
    assert "5.34 mpg lower for each extra 1000 lb of weight (95% CI 4.20 to 6.49)" in words.slope
    assert "75% of the variation" in words.strength
    assert "curve" in words.headline
    assert (words.direction, words.intercept) == ("negative", "")


def test_the_intercept_is_told_where_zero_is_within_reach():
    assert "puts y at 5." in slr.describe(slr.fit(X, 5 + X)).intercept


def test_no_evidence_is_not_no_relationship():
    words = slr.describe(slr.fit(X, NOISE))
    assert words.direction == "unclear"
    assert "lower to" in words.headline
    assert "not settled" in words.headline
    assert "no relation" not in repr(words)


def test_an_interval_that_is_not_the_usual_one_says_why():
    model = slr.fit(slr.dataset("orange"), "age", "circumference")
    assert (
        "day of age (95% CI 0.076 to 0.138). Rows with the same Tree"
        in slr.describe(model).headline
    )
    assert slr.coefficients(model).rows[1][3] == "0.076 to 0.138"
    assert "Pustejovsky" in slr.method(model)


def test_a_decisive_row_gives_the_slope_without_it():
    anscombe = slr.dataset("anscombe")
    assert "Without row 3, y3 is 0.3454" in slr.describe(slr.fit(anscombe, "x3", "y3")).headline
    assert "there is no line" in slr.describe(slr.fit(anscombe, "x4", "y4")).headline


def test_dependent_errors_change_the_headline():
    assert "allow for dependence" in slr.describe(slr.fit(troubled(), "x", "y")).headline


@pytest.mark.parametrize(
    ("x", "y", "options", "expected"),
    [
        (X, 1.05**X, {"log_y": True}, "5% higher for each increase of 1 in x"),
        (
            X + 1,
            (X + 1) ** -2,
            {"log_x": True, "log_y": True},
            "75% lower for each doubling of x",
        ),
        (X / 1e4, 2**X, {"log_y": True}, "100% higher for each increase of 0.0001"),
        (pd.date_range("2000", periods=40, freq="100D"), 100 * X, {}, "rises by 365.25 per year"),
        (pd.date_range("2000", periods=40, freq="h"), 2 * X, {}, "rises by 2 per hour"),
        (X > 9, 3.0 * (X > 9), {}, "3 higher where x is true than where it is false"),
        (
            X,
            X / 2,
            {"y_unit": "%", "x_unit": "days"},
            "0.5 percentage points higher for each extra day",
        ),
    ],
)
def test_the_slope_is_told_in_a_fitting_way(x, y, options, expected):
    assert expected in slr.describe(slr.fit(x, y, **options)).slope


def test_a_reversal_within_groups_is_the_finding():
    group = X // 10
    words = slr.describe(slr.fit(X, 30 * group - X + NOISE / 5, group=group))
    assert "reverse" in words.title
    assert "reverses the direction" in words.headline


def test_proportion_and_the_uncentred_r_squared(cars):
    assert "not proportional to weight: the intercept is −131 cu in (p = 0.0009)" in (
        slr.describe(slr.fit(cars, "wt", "disp")).proportional
    )
    assert (
        "uncentred R² = 0.933"
        in slr.describe(slr.fit(cars, "wt", "disp", intercept=False)).strength
    )


@given(st.sampled_from([0, 2000, 1e9]), st.floats(-12, 12), st.floats(-6, 6))
def test_the_printed_equation_reproduces_the_line(offset, slope_power, noise_power):
    model = slr.fit(X + offset, 10**slope_power * (X + NOISE * 10**noise_power))
    lowered = {raised: plain for plain, raised in SUPERSCRIPTS.items()}
    text = slr.equation(model).plain.removeprefix("y = ").replace(" × 10", "e").translate(lowered)
    printed = eval(text.replace("−", "-").replace("·", "*").replace(",", ""), {"x": X + offset})
    assert np.abs(printed - model.fitted).max() <= max(np.ptp(model.fitted), model.sigma) / 900


def test_an_equation_has_no_float_noise():
    x = np.array([0.1, 0.2, 0.3, 0.7])
    assert slr.equation(slr.fit(x, 0.3 * x)).plain == "y = 0 + 0.3 · x"
    assert slr.equation(slr.fit(x, 3e-7 * x, intercept=False)).latex.endswith(
        r"3 \times 10^{-7} \cdot x"
    )


def everything(model):
    """All that a user can be shown, which must not raise or warn."""
    charts = [
        build(model) for build in (slr.fit_plot, slr.residual_plot, slr.qq_plot, slr.influence_plot)
    ]
    drawn = [chart.plotly().to_dict()["layout"] for chart in charts]
    widgets = [slr.drag_the_line(model).spec, slr.drag_a_point(model).spec]
    json.dumps([as_json(model), drawn, widgets], allow_nan=False)
    tables = map(slr.table, (model.tidy(), model.glance(), model.augment(), model.anova()))
    return "\n".join([terminal_summary(model, 100, predict=[1]), *map(repr, tables)])


@pytest.mark.parametrize(
    ("x", "y", "told"),
    [
        (X, [0.1] * 40, "never varies"),
        (X, 0.1 + 0.3 * X, "The fit is exact"),
        ([8] * 10 + [19], NOISE[:11], "leverage is one"),
    ],
)
def test_degenerate_fits_say_what_cannot_be_computed(x, y, told):
    text = " ".join(everything(slr.fit(x, y)).split())
    assert told in text
    assert not re.search(r"nan|inf\b|10⁻¹\S", text, re.IGNORECASE)


small = st.sampled_from([0.0, 0.1, 1.0, 1.0, 2.0, 3.0, -5.0, 1e-9, 1e12])


@given(
    st.lists(st.tuples(small, small, small.map(abs), st.booleans()), min_size=3, max_size=14),
    st.data(),
)
def test_any_table_gives_a_clean_result_or_a_clear_error(rows, data):
    frame = pd.DataFrame(rows, columns=[*"xywg"])
    choices = {"weights": "w", "group": "g", "intercept": False, "log_y": True, "time": "x"}
    options = {key: choices[key] for key in data.draw(st.sets(st.sampled_from(sorted(choices))))}
    try:
        model = slr.fit(frame, "x", "y", **options)
    except slr.SlrError:
        return
    assert not re.search(r"\bnan\b|\binf\b", everything(model), re.IGNORECASE)


def test_a_table_keeps_recorded_values_and_rounds_computed_ones():
    frame = pd.DataFrame(
        {"a": [2.875, 10.0], "b": [1 / 3, np.nan], "c": [True, False]}, index=[*"uv"]
    )
    assert slr.table(frame).rows == [("u", "2.875", "0.3333", "yes"), ("v", "10.000", "n/a", "no")]
    assert slr.table(frame, most_rows=1).rows[-1][0] == "… 1 more row"


HALVES = X // 20


@pytest.mark.parametrize(
    ("x", "y", "options", "expected"),
    [
        (X[:5] + 100, 50 - X[:5] + NOISE[:5] / 9, {"intercept": False}, "origin does not fit"),
        (
            X % 20,
            HALVES + X % 20 / 10,
            {"group": HALVES},
            "y is 0.1 higher for each increase of 1 in x, and 1 higher where group is 1",
        ),
        (
            X % 20,
            (1 + HALVES) * (X % 20),
            {"group": HALVES},
            "rises faster with x where group is 1 than where it is 0",
        ),
        (X, HALVES, {"group": HALVES}, "y is 1 higher where group is 1"),
        (
            X,
            np.where(HALVES, 150 - 2 * X, X / 2) + NOISE,
            {"group": HALVES},
            "rises with x where group is 0, and falls where group is 1",
        ),
    ],
)
def test_a_title_claims_no_more_than_the_data_show(x, y, options, expected):
    assert expected in slr.describe(slr.fit(x, y, **options)).title


def test_the_slope_s_own_sentence_keeps_its_warnings(cars):
    assert "Without row 3" in slr.describe(slr.fit(slr.dataset("anscombe"), "x3", "y3")).slope
    assert "Within a group" in slr.describe(slr.fit(cars, "wt", "mpg", group="cyl")).slope
    assert "Very few rows" in slr.describe(slr.fit(X > 37, NOISE)).headline


def test_answers_keep_their_digits_and_have_no_noise():
    noisy = slr.fit([1, 2, 3, 4, 5], [2.1, 3.9, 6.2, 7.8, 10.1])
    assert slr.calibrated(noisy, 0.05).rows[0][1] == "0"
    assert slr.calibrated(slr.fit([1, 2, 3], [2, 4, 6]), 2469).rows[0][1] == "1,234.5"
    assert slr.predicted(slr.fit([1000.1, 1000.2, 1000.7], [0.1, 0.2, 0.7]), 1000).rows[0][1] == "0"
    daily = slr.fit(pd.date_range("2020", periods=40), X + NOISE / 100)
    assert slr.calibrated(daily, 9.95).rows[0][1].startswith("2020-01-10 22:")
    assert slr.predicted(slr.fit(X > 9, 3.0 * (X > 9)), "true").rows[0][1] == "3"


def test_with_groups_the_card_judges_each_group_s_own_line():
    model = slr.fit(X % 20, 50 * HALVES + X % 20 + NOISE + HALVES * (X - 30) ** 2, group=HALVES)
    rows = {name: rest for name, *rest in slr.report_card(model).rows}
    assert rows["Straight line"][0] == "Concern"
    assert rows["Straight line"][1].startswith("For group 1: A curve")
    assert slr.equation(model).plain.count("y =") == 2
    notes = [row[-1].split(",")[0] for row in slr.predicted(model, 10).rows]
    assert notes == ["in range", "too high"]
    drawn = slr.residual_plot(model).picture.marks[0].y
    assert drawn[:20] == pytest.approx(model.groups["0"].residuals)
