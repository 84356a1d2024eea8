"""Typing errors are named, and the honest rows of a curve are not."""

import numpy as np
import pytest

import slrreport as slr

X = np.arange(1.0, 21)


def noisy(y, share=0.01):
    return y * np.random.default_rng(0).normal(1, share, len(y))


def odd(x, y):
    return slr.fit(x, y).checks.influence.positions


@pytest.mark.parametrize(
    ("y", "factor"), [(2 + X**2, 10), (np.exp(X / 5), 10), (120 - (X - 10) ** 2, 0.1)]
)
def test_an_error_that_is_small_beside_the_bend_is_named(y, factor):
    cards = [slr.fit(X, noisy(y) * np.where(at == X, factor, 1)).checks for at in X]
    assert all(card.linearity.status == "concern" for card in cards)
    assert sum(row in card.influence.positions for row, card in enumerate(cards)) >= 19


@pytest.mark.parametrize(
    "y", [5 + 10 * np.log(X), 100 * X / (4 + X), 5 + 9 * np.maximum(X - 15, 0), np.minimum(X, 16)]
)
def test_the_ends_of_a_clean_curve_are_no_errors(y):
    checks = slr.fit(X, noisy(y, 0.005)).checks
    assert (checks.linearity.status, checks.influence.positions) == ("concern", ())


@pytest.mark.parametrize(
    ("n", "axis", "rows"), [(6, 1, (1, 4)), (8, 1, (5, 6)), (8, 0, (2, 5)), (20, 0, (3, 9, 15))]
)
def test_several_errors_among_few_rows_are_all_named(n, axis, rows):
    x = np.linspace(5, 20, n)
    table = np.array([x, 20 + 5 * x + np.sin(7 * np.arange(n)) * (-1) ** np.arange(n)])
    table[axis, list(rows)] *= 10
    assert odd(*table) == rows


@pytest.mark.slow
def test_a_far_x_on_the_line_is_rarely_a_concern_among_few_rows():
    rng = np.random.default_rng(0)
    xs = rng.lognormal(size=(300, 6))
    assert np.mean([bool(slr.fit(x, x + rng.normal(size=6)).checks.concerns) for x in xs]) < 0.1


def test_a_stretch_of_years_in_another_unit_is_named():
    years = np.arange(1950, 1974)
    y = noisy(years - 1945.0, 0.03)
    y[14:21] *= 10
    assert odd(years, y) == tuple(range(14, 21))


@pytest.mark.parametrize("n", [8, 10])
@pytest.mark.slow
def test_the_long_tail_of_a_skewed_x_is_rarely_a_concern(n):
    rng = np.random.default_rng(0)
    xs = rng.lognormal(0, 1.5, size=(300, n))
    assert np.mean([bool(slr.fit(x, x + rng.normal(size=n)).checks.concerns) for x in xs]) < 0.1


@pytest.mark.parametrize(
    ("x", "off", "status"),
    [
        ([0.1, 0.2, 0.3, 0.5, 0.8, 1.2, 1.6, 9], 0, "unsure"),
        ([0.1, 0.2, 0.3, 0.5, 0.8, 1.2, 1.6, 9], 15, "concern"),
        ([5.1, 5.2, 5.3, 5.5, 5.8, 6.2, 6.6, 14], 0, "concern"),
    ],
)
def test_a_row_that_carries_the_slope_is_always_named(x, off, status):
    check = slr.fit(x, np.add(x, [1, -1, 0.5, -0.5, 1, -1, 0.5, off])).checks.influence
    assert (check.status, check.reason, check.rows) == (status, "leverage", ("row 7",))


def test_a_far_cluster_that_turns_the_slope_round_is_named():
    """The two rows between them let a parabola reach the cluster."""
    rng = np.random.default_rng(2)
    x = np.r_[-9.3, -9.3, -9.3, -9.4, -5.8, -4, rng.uniform(-2, 2, 41)]
    y = np.r_[8, 9, 10, 12, -3, -9, 3 * x[6:] + rng.normal(0, 3, 41)]
    model = slr.fit(x, y)
    assert model.slope < 0 < model.assessment.rival.slope
    assert model.checks.influence.positions == (0, 1, 2, 3)


def test_the_far_end_of_a_plain_parabola_is_no_cluster():
    x = np.r_[np.linspace(0, 4, 20), 12, 12, 12]
    assert odd(x, noisy(100 - (x - 4.5) ** 2)) == ()
