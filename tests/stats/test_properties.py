"""What theory says must hold for any data."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from pytest import approx

import slrreport as slr


@st.composite
def samples(draw):
    rng, n = np.random.default_rng(draw(st.integers(0, 10_000))), draw(st.integers(4, 60))
    x = rng.normal(size=n)
    return x, draw(st.integers(-3, 3)) * x + rng.standard_t(4, n)


factors = st.floats(1e-6, 1e6) | st.floats(-1e6, -1e-6)


@given(samples(), factors, factors, st.floats(-100, 100), st.floats(-100, 100))
def test_shifting_and_scaling(sample, a, b, x_shift, y_shift):
    x, y = sample
    before, after = slr.fit(x, y), slr.fit(a * (x + x_shift), b * (y + y_shift))
    assert after.slope == approx(before.slope * b / a, rel=1e-7)
    assert after.intercept == approx(
        b * (before.intercept + y_shift - before.slope * x_shift), abs=1e-7 * abs(b)
    )
    assert after.sigma == approx(abs(b) * before.sigma)
    assert (after.r_squared, after.f_p) == approx((before.r_squared, before.f_p))
    assert after.rows.leverage == approx(before.rows.leverage)
    assert [c.status for c in after.checks] == [c.status for c in before.checks]


@given(samples(), st.randoms())
def test_order_of_rows_changes_nothing(sample, random):
    x, y = sample
    order = random.sample(range(len(x)), len(x))
    before, after = slr.fit(x, y, time=x), slr.fit(x[order], y[order], time=x[order])
    assert after.glance().to_numpy() == approx(before.glance().to_numpy())
    assert after.residuals == approx(before.residuals[order])
    assert after.guarded_slope.ci == approx(before.guarded_slope.ci)


@given(samples())
def test_whole_weights_act_as_repeated_rows(sample):
    x, y = sample
    weights = np.arange(len(x)) % 3 + 1
    weighted, repeated = (
        slr.fit(x, y, weights=weights),
        slr.fit(x.repeat(weights), y.repeat(weights)),
    )
    for name in ("slope", "intercept", "q", "r_squared"):
        assert getattr(weighted, name) == approx(getattr(repeated, name))


@given(samples(), st.booleans())
def test_calibration_inverts_the_prediction_interval(sample, intercept):
    model = slr.fit(*sample, intercept=intercept)
    found = model.calibrate(1.5, weight=2).iloc[0]
    assert model.predict(found.x).fitted[0] == approx(1.5)
    assert found.bounded == model.slope_estimate.excludes_zero
    if found.bounded:
        ends = model.predict([found.lower, found.upper], weight=2)
        assert np.abs(ends[["prediction_lower", "prediction_upper"]] - 1.5).min(axis=1).max() < 1e-6
    else:
        assert (found.lower, found.upper) == (-np.inf, np.inf)
        assert "unbounded" in repr(slr.calibrated(model, [1.5]))


@pytest.mark.parametrize("level", [0.8, 0.95])
@pytest.mark.slow
def test_intervals_cover_at_their_level(level):
    rng, x, trials = np.random.default_rng(1), np.arange(8.0), 1000
    hits = []
    for _ in range(trials):
        model = slr.fit(x, 1 + 2 * x + rng.normal(size=8), level=level)
        new, (low, high) = 21 + rng.normal(), model.slope_estimate.ci
        at, back = model.predict(10).iloc[0], model.calibrate(new).iloc[0]
        hits.append(
            [
                low < 2 < high,
                at.confidence_lower < 21 < at.confidence_upper,
                at.prediction_lower < new < at.prediction_upper,
                back.lower < 10 < back.upper,
            ]
        )
    assert np.mean(hits, axis=0) == approx(level, abs=3.5 * np.sqrt(level * (1 - level) / trials))


@pytest.mark.parametrize("unit", [1, 1000])
@pytest.mark.slow
def test_weighted_calibration_covers_at_both_ends_in_any_unit(unit):
    rng, x = np.random.default_rng(0), unit * np.repeat([1.0, 2, 5, 10, 20, 50, 100], 2)
    true, hits = unit * np.array([1.5, 90]), []
    for _ in range(400):
        model = slr.fit(x, x * rng.normal(1, 0.03, len(x)), weights="1/x^2")
        found = model.calibrate(true * rng.normal(1, 0.03, 2))
        hits.append((found.lower < true) & (true < found.upper))
    assert np.mean(hits, axis=0) == approx(0.95, abs=0.035)


def test_unknowns_in_the_data_are_averaged_by_label():
    x, y = [1, 2, 3, 4, None, None, None], [1.1, 1.9, 3.2, 3.9, 2.0, 3.0, 2.2]
    model = slr.fit(x, y, label=[*"ssssaba"])
    found, alone = model.calibrate(), model.calibrate(2.1, weight=2)
    assert (list(found.index), list(found.readings)) == (["a", "b"], [2, 1])
    assert (found.lower["a"], found.upper["a"]) == approx((alone.lower[0], alone.upper[0]))
