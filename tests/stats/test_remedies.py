"""No advice loses rows without saying so."""

import numpy as np
import pandas as pd
import pytest

import slrreport as slr
from slrreport.stats.asked import Asked
from slrreport.stats.calibration import Calibration
from slrreport.text.calibration import adoption


def fan(start):
    rng = np.random.default_rng(0)
    x = rng.permutation(np.repeat(np.arange(start, 10.0), 18))
    return slr.fit(x, 5 + 10 * x + np.sqrt(x + 0.2) * rng.normal(size=len(x)))


def test_weights_are_no_remedy_where_x_is_zero():
    assert fan(1).assessment.remedy.change.weights
    seen = fan(0).assessment
    assert seen.needs_remedy
    assert not (seen.remedy and seen.remedy.change.weights)


def test_a_calibration_says_that_weights_leave_out_its_blanks():
    x = np.repeat([0.0, 1, 3, 10, 30, 100, 300], 2)
    y = x * np.random.default_rng(1).normal(1, 0.05, len(x))
    assert adoption(Calibration(slr.fit(x, y))).endswith("(which leaves out 2 blanks)")
    assert "blank" not in adoption(Calibration(slr.fit(x[2:], y[2:])))


def test_a_grouping_says_how_many_rows_have_no_group():
    rng, kind = np.random.default_rng(0), np.repeat([0, 1, 2], 40)
    x = 4 * kind + rng.normal(size=120)
    frame = pd.DataFrame({"x": x, "y": 10 * kind - x + rng.normal(0, 0.5, 120)})
    frame["kind"] = np.array(["a", "b", "c"])[kind]
    assert "leaves" not in slr.describe(slr.fit(frame, "x", "y")).remedy
    frame.loc[[3, 50], "kind"] = None
    assert "That leaves 2 rows without" in slr.describe(slr.fit(frame, "x", "y")).remedy


def test_no_row_is_left_out_where_the_card_names_none():
    x = np.linspace(1, 10, 30)
    y = np.exp(x / 2 + np.random.default_rng(0).normal(0, 0.05, 30))
    y[1] /= 3  # Slight beside the bend, and far off on a log scale.
    assert slr.fit(x, y, log_y=True).checks.influence.positions == (1,)
    seen = slr.fit(x, y).assessment
    assert (seen.checks.influence.status, seen.needs_remedy) == ("ok", True)
    assert not (seen.remedy and seen.remedy.change.exclude)


def test_rows_that_are_odd_only_on_the_remedy_s_scale_are_said_to_be():
    x = np.linspace(1, 10, 30)
    y = np.exp(x / 2 + np.random.default_rng(0).normal(0, 0.05, 30))
    y[[1, 25]] *= 1 / 3, 10
    model = slr.fit(x, y)
    assert model.checks.influence.rows == ("row 25",)
    assert "without row 1 and row 25, which then stand apart," in slr.describe(model).remedy


def test_logs_are_advised_even_if_they_leave_the_residuals_skewed():
    rng = np.random.default_rng(0)
    x = np.exp(rng.uniform(0, 11, 200))
    model = slr.fit(x, x**0.75 * np.exp(0.3 * rng.gamma(2, size=200)))
    remedy = model.assessment.remedy
    assert (remedy.change.log_x, remedy.change.log_y, remedy.is_partial) == (True, True, True)
    assert "Its residuals are not normal" in slr.describe(model).remedy


def test_skewed_residuals_are_no_remedy_for_skewed_residuals():
    rng = np.random.default_rng(0)
    x = rng.uniform(10, 12, 300)
    seen = slr.fit(x, 100 + x + rng.gamma(2, size=300)).assessment
    assert (seen.needs_remedy, seen.remedy) == (True, None)


def test_groups_that_only_lose_the_worst_row_are_no_remedy():
    """The Challenger O-rings, as R's DAAG package has them. The worst has its own group."""
    cold = [
        53,
        57,
        58,
        63,
        66,
        67,
        67,
        67,
        68,
        69,
        70,
        70,
        70,
        70,
        72,
        73,
        75,
        75,
        76,
        76,
        78,
        79,
        81,
    ]
    eroded = [3, 1, 1, 1, 0, 0, 0, 0, 0, 0, 1, 0, 1] + [0] * 10
    damaged = [5, 1, 1, 1, 0, 0, 0, 0, 0, 0, 1, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 0]
    model = slr.fit({"x": cold, "y": damaged, "eroded": eroded}, "x", "y")
    words = slr.describe(model)
    assert (model.assessment.needs_remedy, model.assessment.remedy) == (True, None)
    assert words.title == "A few far rows leave the slope of y on x unsettled"
    assert words.evidence["influence"].endswith("Check it, and compare the fit without it.")
    assert "furthest" not in " ".join(words.concerns)


def too_heavily_weighted():
    x = np.repeat([1.0, 3, 10, 30, 100], 6)
    return slr.fit(x, x + np.sqrt(x) * np.random.default_rng(1).normal(0, 0.1, 30), weights="1/x^2")


def test_weights_that_overshoot_are_said_to_and_the_other_rule_is_tried():
    model = too_heavily_weighted()
    assert slr.describe(model).concerns[0].endswith("they trust the rows at low x too much.")
    assert model.assessment.remedy.change.weights == "1/x"


def test_weights_that_overshoot_do_not_lower_the_limit_of_quantitation():
    model = too_heavily_weighted()
    assert Calibration(model).sigma > 1.3 * model.sigma
    assert Calibration(model).sigma == pytest.approx(model.sample.y[:6].std(ddof=1), rel=0.3)


def test_an_answer_that_odd_rows_spoil_is_corrected_by_the_fit_without_them():
    rng, x = np.random.default_rng(0), np.linspace(1, 10, 80)
    y = np.exp(x / 20 + rng.normal(0, 1, 80))
    y[-2:] = 40, 45
    model = slr.fit(x, y)
    assert model.assessment.remedy.change.log_y
    rest = slr.fit(x, y, exclude=model.checks.influence.rows)
    doubt = Asked(model, [11]).predictions[0].doubts[0]
    assert doubt.value == pytest.approx(rest.predict(11).fitted[0])
