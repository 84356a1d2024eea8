"""The Fit: every statistic of one line, each computed once and on first use."""

import math
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any, Literal

import numpy as np
import pandas as pd

from slrreport.errors import SlrError, quoted
from slrreport.stats.checks import Checks, run_checks
from slrreport.stats.estimates import Estimate, checked_level
from slrreport.stats.groups import EqualSlopes, Grouping, equal_slopes, welch
from slrreport.stats.line import Floats, Line, fit_line
from slrreport.stats.predictions import (
    averaged_by_label,
    calibrations,
    margins,
    predictions,
)
from slrreport.stats.rows import Rows
from slrreport.stats.sample import Sample
from slrreport.stats.serial import is_time
from slrreport.stats.source import Positions
from slrreport.stats.variables import Variable, on_fit_scale
from slrreport.stats.weights import typical_weight


@dataclass(frozen=True, eq=False)
class Fit:
    """A least-squares line with its data and its confidence level. Make one with `fit`.

    Values are on the scale of the fit: natural logs where asked for, and days since 1970-01-01
    for dates. A value that the data do not define is NaN.
    """

    x: Variable
    y: Variable
    level: float
    sample: Sample
    line: Line
    weights_name: str = ""
    grouping: Grouping | None = None
    missing: Positions = field(default_factory=lambda: np.array([], dtype=np.intp))
    n_zero_weight: int = 0
    unknowns: Sample | None = None  # The rows that have a y and no x.

    @property
    def n(self) -> int:
        return self.line.n

    @property
    def n_missing(self) -> int:
        return len(self.missing)

    @property
    def slope(self) -> float:
        return self.line.slope

    @property
    def intercept(self) -> float:
        return self.line.intercept

    @property
    def sigma(self) -> float:
        return self.line.sigma

    @property
    def q(self) -> float:
        """The sum of squared residuals, which the line minimises."""
        return self.line.residual_norm * self.line.residual_norm

    @property
    def x_mean(self) -> float:
        return float(np.average(self.sample.x, weights=self.sample.weights))

    @property
    def y_mean(self) -> float:
        return float(np.average(self.sample.y, weights=self.sample.weights))

    @property
    def sxx(self) -> float:
        """The denominator of the slope; `sxy` is its numerator."""
        return self.line.x_norm * self.line.x_norm

    @property
    def syy(self) -> float:
        return self.line.y_norm * self.line.y_norm

    @property
    def sxy(self) -> float:
        return self.slope * self.sxx

    @property
    def fitted(self) -> Floats:
        return self.line.at(self.sample.x)

    @property
    def residuals(self) -> Floats:
        return self.rows.residual.copy()

    @property
    def r_squared(self) -> float:
        """Uncentred for a line through the origin."""
        return self.line.correlation**2

    @property
    def adj_r_squared(self) -> float:
        return 1 - (1 - self.r_squared) * (self.n - self.line.has_intercept) / self.line.df

    @cached_property
    def r(self) -> float:
        """Pearson's correlation: centred and unweighted, whatever the fit."""
        line = self.with_intercept.line
        if self.sample.weights is not None:
            line = fit_line(self.sample.x, self.sample.y, None, intercept=True)
        return line.correlation

    @property
    def f(self) -> float:
        return self.slope_estimate.t**2

    @property
    def f_p(self) -> float:
        return self.slope_estimate.p

    @cached_property
    def log_likelihood(self) -> float:
        n, weights = self.n, self.sample.weights
        log_q = 2 * math.log(self.line.residual_norm or math.nan)
        log_weights = 0.0 if weights is None else float(np.log(weights).sum())
        return (log_weights - n * (math.log(2 * math.pi / n) + 1 + log_q)) / 2

    @property
    def aic(self) -> float:
        """Counts sigma as a parameter, as R does."""
        return 2 * (self.line.terms + 1) - 2 * self.log_likelihood

    @property
    def bic(self) -> float:
        return math.log(self.n) * (self.line.terms + 1) - 2 * self.log_likelihood

    @property
    def slope_estimate(self) -> Estimate:
        return Estimate(self.slope, self.sigma / self.line.x_norm, self.line.df, self.level)

    @property
    def intercept_estimate(self) -> Estimate:
        return self.height_at(0.0)

    def height_at(self, x: float) -> Estimate:
        at = np.array([x])
        height, std_error = self.line.at(at).item(), self.line.std_error_at(at).item()
        return Estimate(height, std_error, self.line.df, self.level)

    @cached_property
    def rows(self) -> Rows:
        return Rows(self.sample, self.line)

    @cached_property
    def checks(self) -> Checks:
        return run_checks(self.rows, is_time(self.x))

    @cached_property
    def guarded_slope(self) -> Estimate:
        """The slope with the interval that the checks call for: serial, HC3 or the usual one."""
        usual = self.slope_estimate
        if self.checks.independence.status == "concern":
            seen = self.checks.independence.evidence
            return replace(
                usual, std_error=usual.std_error * seen["std_error_factor"], df=seen["df"]
            )
        if self.checks.equal_spread.status == "concern" and self.rows.leverage.max() < 1:
            return replace(usual, std_error=self.rows.hc3_std_errors[1])
        return usual

    @cached_property
    def with_intercept(self) -> "Fit":
        if self.line.has_intercept:
            return self
        sample = self.sample
        return replace(self, line=fit_line(sample.x, sample.y, sample.weights, intercept=True))

    @cached_property
    def without_decisive_row(self) -> "Fit | None":
        """The fit without the row that the influence check names first, where one remains."""
        decisive = self.checks.influence.positions[:1]
        return self._refit(np.delete(np.arange(self.n), decisive)) if decisive else None

    @cached_property
    def groups(self) -> dict[str, "Fit"]:
        """A fit per group. A group with too few rows, or with one x alone, has none."""
        if self.grouping is None:
            return {}
        codes = self.grouping.codes
        members = np.split(np.argsort(codes, kind="stable"), np.bincount(codes).cumsum()[:-1])
        fits = zip(self.grouping.names, map(self._refit, members), strict=True)
        return {name: model for name, model in fits if model}

    @property
    def lines(self) -> list["Fit"]:
        """The fits that a reader is shown: the groups', or else this one."""
        return list(self.groups.values()) or [self]

    @property
    def equal_slopes(self) -> EqualSlopes | None:
        lines = [group.line for group in self.groups.values()]
        return equal_slopes(lines, self.level) if len(lines) > 1 else None

    @cached_property
    def guarded_equal_slopes(self) -> EqualSlopes | None:
        """As `equal_slopes`, but from each group's own interval where a check has changed one."""
        slopes = [group.guarded_slope for group in self.groups.values()]
        is_usual = slopes == [group.slope_estimate for group in self.groups.values()]
        if is_usual or len(slopes) < 2 or not all(slope.std_error for slope in slopes):
            return self.equal_slopes
        return welch(slopes)

    def _refit(self, rows: Positions) -> "Fit | None":
        part = self.sample.take(rows)
        if len(rows) <= self.line.terms or part.x.min() == part.x.max():
            return None
        line = fit_line(part.x, part.y, part.weights, self.line.has_intercept)
        return Fit(self.x, self.y, self.level, part, line, self.weights_name)

    def tidy(self) -> pd.DataFrame:
        """A row per term."""
        terms = {"intercept": self.intercept_estimate, "slope": self.slope_estimate}
        rows = [
            (name, term.estimate, term.std_error, term.t, term.p, *term.ci, hc3)
            for (name, term), hc3 in zip(terms.items(), self.rows.hc3_std_errors, strict=True)
        ]
        names = ["term", "estimate", "std_error", "t", "p", "lower", "upper", "hc3_std_error"]
        return pd.DataFrame(rows[-self.line.terms :], columns=names)

    def glance(self) -> pd.DataFrame:
        """One row for the whole model."""
        names = "n n_missing level r r_squared adj_r_squared sigma q f f_p log_likelihood aic bic"
        return pd.DataFrame([{name: getattr(self, name) for name in names.split()}])

    def augment(self) -> pd.DataFrame:
        """A row per observation, under the index that it had in the data."""
        columns = {
            "label": self.sample.names(np.arange(self.n)),
            "x": self.sample.x,
            "y": self.sample.y,
            "fitted": self.fitted,
            "residual": self.rows.residual,
            "leverage": self.rows.leverage,
            "standardised": self.rows.standardised,
            "studentised": self.rows.studentised(),
            "cooks_distance": self.rows.cooks_distance(),
        }
        return pd.DataFrame(columns, index=self.sample.used(self.sample.source.frame.index))

    def anova(self) -> pd.DataFrame:
        df = np.array([1, self.line.df, self.line.df + 1])
        norms = [self.slope * self.line.x_norm, self.line.residual_norm, self.line.y_norm]
        squares = np.array([norm * norm for norm in norms])
        table = {"source": ["regression", "residual", "total"], "df": df, "sum_sq": squares}
        tests = {"f": [self.f, math.nan, math.nan], "p": [self.f_p, math.nan, math.nan]}
        return pd.DataFrame(table | {"mean_sq": squares / df} | tests)

    def predict(
        self, x: Any, level: float | None = None, weight: float | None = 1.0
    ) -> pd.DataFrame:
        """y at each x, with intervals for the mean and for a new observation of that weight.

        The weight is 1, as in R. None takes that of the rows near each x.
        """
        at = on_fit_scale(x, self.x)
        weights = self._new_weights(weight, at)
        return predictions(self.line, self.x, self.y, at, self._level(level), weights)

    def calibrate(
        self, y: Any = True, level: float | None = None, weight: float | None = None
    ) -> pd.DataFrame:
        """x for each newly observed y, whose weight is by default that of the rows near its x.

        True stands for the rows of the data that have a y and no x, averaged by their label.
        """
        if self.slope == 0:
            raise SlrError(
                f'The line is flat, so "{self.y.name}" says nothing about "{self.x.name}".'
            )
        if y is True:
            readings = averaged_by_label(self.unknowns)
        else:
            readings = pd.DataFrame({"mean": on_fit_scale(y, self.y), "size": 1})
        observed, counts = readings["mean"].to_numpy(), readings["size"].to_numpy()
        weights = counts * self._new_weights(weight, self.line.x_for(observed))
        found = calibrations(self.line, self.x, self.y, observed, self._level(level), weights)
        return found.assign(readings=counts).set_axis(readings.index)

    def _level(self, level: float | None) -> float:
        return self.level if level is None else checked_level(level)

    def _new_weights(self, weight: float | None, at: Floats) -> Floats:
        if weight is None:
            return typical_weight(self.sample, at)
        if np.ndim(weight) or not weight > 0:
            raise SlrError(f"A new observation's weight is one number above zero, not {weight}.")
        return np.full(len(at), weight)

    def n_outside(self, band: Literal["confidence", "prediction"]) -> int:
        """How many rows lie outside a band."""
        halves = margins(self.line, self.sample.x, self.level, self.rows.root_weights**2)
        if band not in halves:
            raise SlrError(f'band is "{band}". Choose one of {quoted(halves)}.')
        return int(np.count_nonzero(np.abs(self.rows.residual) > halves[band]))

    def __repr__(self) -> str:
        return (
            f"<Fit of {self.y.name} on {self.x.name}: slope {self.slope:.6g}, "
            f"intercept {self.intercept:.6g}, {self.n} rows used, {self.n_missing} missing>"
        )
