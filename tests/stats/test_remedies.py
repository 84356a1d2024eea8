"""No advice loses rows without saying so."""

import numpy as np
import pandas as pd

import slrreport as slr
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
