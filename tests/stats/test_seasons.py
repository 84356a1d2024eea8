"""A season that repeats is no drift: the trend shows through it, and the intervals still hold."""

import numpy as np
import pandas as pd
import pytest
from support import autoregressive

import slrreport as slr

SLOPE = 0.01  # A day.


def seasonal(rng, count, rho):
    months = pd.date_range("2012", periods=count, freq="MS")
    season = 6 * np.sin(months.month.to_numpy() * np.pi / 6 + rng.uniform(0, 7))
    days = (months - months[0]).days.to_numpy()
    return months, SLOPE * days + season + autoregressive(rng, count, rho)


@pytest.mark.slow
def test_a_trend_shows_through_a_season():
    rng = np.random.default_rng(0)
    slopes = [slr.fit(*seasonal(rng, 31, 0.5)).guarded_slope for _ in range(100)]
    assert sum(slope.ci[0] > 0 for slope in slopes) >= 55
    assert sum(slope.ci[0] < SLOPE < slope.ci[1] for slope in slopes) >= 92


@pytest.mark.parametrize(("count", "rho"), [(24, 0), (31, 0.8), (48, 0.5)])
@pytest.mark.slow
def test_the_slope_and_the_next_month_of_a_seasonal_series_are_covered(count, rho):
    rng, hits = np.random.default_rng(1), []
    for _ in range(300):
        months, y = seasonal(rng, count + 1, rho)
        model = slr.fit(months[:-1], y[:-1])
        (low, high), ahead = model.guarded_slope.ci, model.guarded_predict(months[-1:]).iloc[0]
        hits.append([low < SLOPE < high, ahead.prediction_lower < y[-1] < ahead.prediction_upper])
    assert np.mean(hits, axis=0).min() >= 0.92


@pytest.mark.slow
def test_a_quarter_s_total_from_two_years_is_covered():
    rng, hits = np.random.default_rng(1), []
    for _ in range(400):
        months, y = seasonal(rng, 27, 0.5)
        total = slr.fit(months[:24], y[:24]).guarded_total(months[24:])
        hits.append(total.lower < y[24:].sum() < total.upper)
    assert np.mean(hits) >= 0.935


def test_one_wrong_value_does_not_make_its_month_odd_in_every_year():
    months = pd.date_range("2018", periods=72, freq="MS")
    y = 20 * np.sin(np.arange(72) * np.pi / 6) + np.random.default_rng(0).normal(size=72)
    y[40] += 40
    assert slr.fit(months, y).checks.influence.positions == (40,)


def test_an_interval_narrower_than_the_usual_one_says_why():
    rng = np.random.default_rng(0)
    model = slr.fit(*seasonal(rng, 48, 0))
    assert np.ptp(model.guarded_slope.ci) < np.ptp(model.slope_estimate.ci) / 2
    assert "counts the season as noise" in slr.describe(model).intervals
    drifting = slr.fit(pd.date_range("2012", periods=48, freq="MS"), autoregressive(rng, 48, 0.8))
    assert "narrower" not in slr.describe(drifting).intervals
