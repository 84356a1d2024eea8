"""Numbers against R, and against exact arithmetic."""

import json
from fractions import Fraction

import numpy as np
import pandas as pd
import pytest
from support import CASES, ORACLE

import slrreport as slr

HARD = json.loads((ORACLE / "hard/exact.json").read_text())


def read(path):
    return pd.read_csv(ORACLE / path, engine="pyarrow")


def fitted(name, **more):
    given = CASES[name]["input"]
    options = {key: given[key] for key in ("x", "y", "weights", "log_x", "log_y", "group")}
    return slr.fit(read(given["file"]), intercept=given["fit_intercept"], **options, **more)


def close(actual, expected):
    expected = np.array(expected, dtype=float)  # R's null becomes NaN.
    np.testing.assert_allclose(
        actual, expected, rtol=1e-9, atol=1e-13 * np.nanmax([*np.ravel(expected), 0])
    )


def assert_like_r(model, expected):
    for name in "n n_missing sigma r_squared adj_r_squared f f_p log_likelihood aic bic".split():  # noqa: SIM905
        close(model.glance()[name], expected[name])
    close(model.r, expected["pearson_r"])
    close(model.q, expected["ss_residual"])
    close(model.anova().sum_sq, [expected[f"ss_{s}"] for s in ("regression", "residual", "total")])
    terms = model.tidy().set_index("term")
    assert list(terms.index) == [term for term in ("intercept", "slope") if expected[term]]
    for term, row in terms.iterrows():
        for name in ("estimate", "std_error", "t", "p", "hc3_std_error"):
            close(row[name], expected[term][name])
        close(row[["lower", "upper"]], expected[term]["ci_95"])
    rows = model.augment().rename(columns={"standardised": "rstandard", "studentised": "rstudent"})
    rows["row"] = rows.index + 1
    for name, values in expected["rows"].items():
        close(rows[name], values)


@pytest.mark.parametrize("name", CASES)
def test_fit_equals_r(name):
    assert_like_r(fitted(name), CASES[name]["expected"])


@pytest.mark.parametrize("level", [95, 99])
@pytest.mark.parametrize("name", CASES)
def test_intervals_equal_r(name, level):
    model, expected = fitted(name, level=level / 100), CASES[name]["expected"]
    close(model.slope_estimate.ci, expected["slope"][f"ci_{level}"])
    wanted = expected["predictions"]
    table = model.predict(model.x.to_numbers(np.array(wanted["x"])))
    on_fit_scale = np.log if model.y.log else np.asarray
    close(on_fit_scale(table.fitted), wanted["fit"])
    close(table.std_error, wanted["se_fit"])
    for column, values in wanted[f"level_{level}"].items():
        close(on_fit_scale(table[column]), values)
    assert list(table.extrapolation[1:]) == [False, True]


def test_groups_equal_r():
    case, model = CASES["mtcars_mpg_wt_by_cyl"], fitted("mtcars_mpg_wt_by_cyl")
    assert list(model.groups) == [group["group"] for group in case["groups"]]
    for group in case["groups"]:
        assert_like_r(model.groups[group["group"]], group["expected"])
    for name in ("f", "p", "df_numerator", "df_denominator"):
        close(getattr(model.equal_slopes, name), case["equal_slopes"][name])


def test_checks_rest_on_the_statistics_of_r():
    curve = fitted("mtcars_mpg_wt").checks.linearity.evidence
    t = CASES["mtcars_mpg_wt"]["expected"]["curvature"]["t"]
    close(curve["share"], t * t / (t * t + 29))
    shapiro = CASES["mtcars_hp_disp"]["expected"]["shapiro_wilk"]["p"]
    assert fitted("mtcars_hp_disp").checks.normality.evidence["p"] == pytest.approx(shapiro, 1e-5)


@pytest.mark.parametrize("name", ["mtcars", "orange", "anscombe"])
def test_bundled_data_are_those_of_r(name):
    pd.testing.assert_frame_equal(slr.dataset(name).reset_index(drop=True), read(f"{name}.csv"))


@pytest.mark.parametrize("name", HARD)
def test_thirteen_digits_where_r_fails(name):
    model, exact = slr.fit(read(f"hard/{name}.csv"), "x", "y"), HARD[name]["exact"]
    assert model.slope == pytest.approx(exact["slope"], rel=1e-13, abs=0)
    digits = 1e-4 if name.startswith("noise") else 1e-13
    error = model.slope_estimate.std_error
    assert error == pytest.approx(exact["slope_std_error"], rel=digits, abs=0)
    low, high = model.guarded_slope.ci
    assert high - low == pytest.approx(np.ptp(model.slope_estimate.ci), rel=0.5)


@pytest.mark.parametrize("intercept", [True, False])
def test_many_weighted_rows_against_fractions(intercept):
    rng, n = np.random.default_rng(0), 20_000  # More than one chunk.
    x, w = 1e9 + rng.integers(0, 1000, n), rng.integers(1, 9, n)
    y = rng.integers(0, 500, n) + (x - 1e9)
    xs, ys, ws = (np.array([int(v) for v in values], dtype=object) for values in (x, y, w))
    xx, xy, yy = (
        Fraction((ws * a * b).sum())
        - intercept * Fraction((ws * a).sum() * (ws * b).sum(), ws.sum())
        for a, b in ((xs, xs), (xs, ys), (ys, ys))
    )
    model = slr.fit(x, y, weights=w, intercept=intercept)
    assert model.slope == pytest.approx(float(xy / xx), rel=1e-14, abs=0)
    assert model.q == pytest.approx(float(yy - xy * xy / xx), rel=1e-13)
