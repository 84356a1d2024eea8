"""What `fit` takes, and what it refuses."""

import datetime as dt
import math

import numpy as np
import pandas as pd
import polars as pl
import pytest
from pytest import approx

import slrreport as slr

X, Y = [1.0, 2, 3, 4, 5], [2.0, 4, 5, 4, 7]
DAYS = [dt.date(1970, 1, 1) + dt.timedelta(day) for day in X]


@pytest.mark.parametrize(
    "arguments",
    [
        (X, Y),
        (None, np.array(X), pd.Series(Y)),
        ({"a": X, "b": Y}, "a", "b"),
        (pl.DataFrame({"a": X, "b": Y}), "a", "b"),
        (pl.Series(X), pl.Series(Y)),
        (pd.DataFrame({"A ": X, 7: Y}), "a", 7),
        (pd.DataFrame({"a": X, "b": Y}, dtype="Int64"), 1, 2),
        (pd.DataFrame({"a": X, "b": Y}).astype(str), "a", "b"),
        (pd.DataFrame({"a": X, "b": Y}).astype("category"), "a", "b"),
        (pd.Series(X), pd.Series(Y).sort_values()),
        (pd.DataFrame({"a": X}, index=[*"vwxyz"]), "a", pd.Series(Y)),
        (DAYS, Y),
        ([str(day) for day in DAYS], Y),
        (pl.DataFrame({"a": DAYS, "b": Y}), "a", "b"),
        (pd.to_datetime(DAYS).tz_localize("UTC"), Y),
        (pd.period_range("1970-01-02", periods=5), Y),
        (np.ma.masked_equal([*X, -9], -9), [*Y, 100]),
    ],
)
def test_every_form_gives_the_same_line(arguments):
    model = slr.fit(*arguments)
    assert (model.n, model.intercept, model.slope) == approx((5, 1.4, 1.0))


def test_booleans_are_zero_and_one():
    model = slr.fit([False, False, True, True, None], [1, 3, 7, 9, 0])
    assert (model.intercept, model.slope, model.n_missing) == (2, 6, 1)


@pytest.mark.parametrize(
    ("change", "options", "message"),
    [
        ({"x": [0.1] * 5}, {}, '"x" has the same value in every row.*Choose'),
        ({"y": [1, 2, None, None, None]}, {}, r"Too few rows.*have 2 to use \(3 more.*at least 3"),
        ({"y": [1, 2, math.inf, 4, 5]}, {}, '"y", row 2, is infinite.*Correct'),
        ({"x": [1, 0, -1, 4, 5]}, {"log_x": True}, '"x", row 1, is zero or negative.*1 more'),
        ({"w": [1, 1, 1, -2, 1]}, {"weights": "w"}, '"w", row 3, is a negative weight'),
        ({"y": [1, "12 kg", 3, 4, 5]}, {}, '"y", row 1, holds "12 kg".*Correct'),
        ({"wt": X}, {"weights": "wgt"}, 'No column "wgt" in the data. Did you mean "wt"?'),
        ({}, {"level": 95}, "For 95%, write 0.95"),
        ({}, {"level": math.nan}, "between 0 and 1"),
        ({}, {"weights": [1, 2]}, "weights has 2 values for 5 rows"),
        ({"y": DAYS}, {}, "can only be x"),
        ({"x": DAYS}, {"log_x": True}, "no logarithm"),
        ({"x": DAYS}, {"intercept": False}, "no natural zero"),
    ],
)
def test_bad_input_names_column_row_and_remedy(change, options, message):
    with pytest.raises(slr.SlrError, match=message):
        slr.fit(pd.DataFrame({"x": X, "y": Y} | change), "x", "y", **options)


def test_other_refusals(mileage):
    for call, message in [
        (lambda: slr.fit("cars.csv", "a", "b"), "read_data"),
        (lambda: slr.fit(pd.Series(X, range(1, 6)), pd.Series(Y, range(2, 7))), "other rows"),
        (lambda: slr.fit(np.multiply(X, 1e200), np.multiply(Y, 1e-200)), "differ too much"),
        (lambda: slr.fit(X, Y, weights=[1e160] * 5), "beyond 1e-30"),
        (lambda: slr.fit({"x": 1, "y": 2}, "x", "y"), "one value per row"),
        (lambda: mileage.predict(2, weight=[1, 2]), "one number"),
        (lambda: mileage.n_outside("both"), "Choose one of"),
        (lambda: slr.fit(range(101), range(101), group=range(101)), "limit is 100 groups"),
        (lambda: mileage.predict(["2,5"]), "Write it like 2.5"),
        (lambda: slr.fit(DAYS, Y).predict(2030), "Write it like 2024-12-31"),
        (lambda: slr.fit(X, [1] * 5).calibrate(1), "flat"),
    ]:
        with pytest.raises(slr.SlrError, match=message):
            call()


def test_left_out_rows_are_counted_wherever_the_fit_is_reported():
    model = slr.fit([*X, None, 7, 8], [*Y, 1, math.nan, 99], weights=[1] * 7 + [0])
    assert (model.slope, model.n, model.n_missing, model.n_zero_weight) == (1, 5, 2, 1)
    assert "2 rows (row 5 and row 6)" in slr.describe(model).notes[0]
    assert "3 left out" in slr.describe(model).strength
    assert "3 left out" in slr.fit_plot(model).picture.caption


def test_later_edits_do_not_reach_a_fit():
    frame, array = pd.DataFrame({"x": X, "y": Y}), np.array(Y)
    models = slr.fit(frame, "x", "y"), slr.fit(X, array)
    frame.loc[0, "y"] = array[0] = 100
    assert [model.residuals[0] for model in models] == approx([-0.4, -0.4])


def test_a_small_group_is_named_and_left_without_a_line():
    model = slr.fit([*X, *X, 1], [*Y, *Y[::-1], 1], group=[*"bbbbbaaaaac"])
    assert {name: group.slope for name, group in model.groups.items()} == approx({"b": 1, "a": -1})
    assert "line of their own: group c." in slr.describe(model).notes[0]


def test_a_change_of_clocks_is_not_a_step_in_time():
    hours = pd.date_range("2020-03-28 20:00", periods=20, freq="h", tz="Europe/Berlin")
    model = slr.fit(hours, range(20))
    assert (model.slope, model.x.unit) == (approx(24), "UTC")
    assert model.predict("2020-03-28T21:00+01:00").fitted[0] == approx(1)


def test_groups_that_print_alike_are_one():
    assert slr.fit(range(6), [1, 3, 2, 5, 4, 7], group=[1, "1"] * 3).groups["1"].n == 6


def test_counting_rows_outside_a_band_ignores_the_scale_of_the_weights(cars):
    fits = (slr.fit(cars, "wt", "mpg", weights=[w] * 32, level=0.8) for w in (0.01, 1, 100))
    assert len({model.n_outside("prediction") for model in fits}) == 1


def test_a_weight_rule_leaves_out_the_blanks():
    ruled = slr.fit([0, *X], [9, *Y], weights="1/x^2")
    assert (ruled.slope, ruled.n_zero_weight) == (slr.fit(X, Y, weights=np.power(X, -2)).slope, 1)
