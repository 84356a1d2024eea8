"""The Fit: every statistic of one line, each computed once and on first use."""

import math
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any, Literal

import numpy as np
import pandas as pd

from slrreport.errors import SlrError, quoted
from slrreport.stats.assessment import Assessment, assess
from slrreport.stats.checks import Checks, over_groups
from slrreport.stats.checks.check import Check
from slrreport.stats.comparison import Comparison, compare
from slrreport.stats.equal_slopes import EqualSlopes, equal_slopes
from slrreport.stats.estimates import Estimate, checked_level
from slrreport.stats.groups import Grouping
from slrreport.stats.inspection import Inspection
from slrreport.stats.intervals.usual import Intervals
from slrreport.stats.inverse import calibrations, readings_of, worth
from slrreport.stats.judgement import Judgement
from slrreport.stats.line import Floats, Line, fit_line
from slrreport.stats.predictions import margins, predictions, total
from slrreport.stats.rows import NO_ROWS, Rows
from slrreport.stats.sample import Sample
from slrreport.stats.source import Positions
from slrreport.stats.structure import Structure
from slrreport.stats.variables import Variable, on_fit_scale
from slrreport.stats.weights import weight_rule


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
    structure: Structure
    weights_name: str = ""
    grouping: Grouping | None = None
    missing: Positions = field(default_factory=NO_ROWS.copy)
    n_zero_weight: int = 0
    unknowns: Sample | None = None  # The rows that have no x, and a y or a label.
    unknown_groups: tuple[str, ...] = ()
    excluded_unknowns: tuple[str, ...] = ()
    excluded: Sample | None = None  # The rows that the user left out by name.
    with_excluded: Fit | None = None
    # Only the fit that the user asked for looks at other columns and tries remedies.
    role: Literal["asked", "part"] = "asked"
    siblings: int = 1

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
        return Intervals(self.line, self.level).slope_estimate

    @property
    def intercept_estimate(self) -> Estimate:
        return self.height_at(0.0)

    def height_at(self, x: float) -> Estimate:
        return Intervals(self.line, self.level).height_estimate(x)

    @cached_property
    def rows(self) -> Rows:
        return Rows(self.sample, self.line)

    @cached_property
    def judgement(self) -> Judgement:
        """Of this fit's own line, whatever its groups show."""
        seen = Inspection(self.rows, self.structure, self.siblings, self.x.log)
        return Judgement.of(seen, self.level)

    @cached_property
    def checks(self) -> Checks:
        """The report card of the lines that are shown: with groups, of their own lines."""
        if len(self.groups) > 1:
            return over_groups({name: group.checks for name, group in self.groups.items()})
        checks = self.judgement.checks
        if self.misses_origin and self.siblings == 1 and checks.linearity.status != "concern":
            free = self.with_intercept
            left = free.line.residual_norm / self.line.residual_norm
            evidence = {"share": 1 - left**2, "p": free.guarded_intercept.p}
            return replace(checks, linearity=Check("concern", "origin", evidence, name="linearity"))
        return checks

    @property
    def misses_origin(self) -> bool:
        """The line was forced through a point that the data do not head for."""
        is_forced = not self.line.has_intercept and self.n > 2 and self.line.residual_norm > 0
        return is_forced and self.with_intercept.guarded_intercept.excludes_zero

    @cached_property
    def assessment(self) -> Assessment:
        """All conclusions: the finding, the verdicts, the intervals' kind and the remedy."""
        return assess(self)

    @cached_property
    def guarded_slope(self) -> Estimate:
        """As `slope_estimate`, with the interval that holds for these data."""
        return self.judgement.intervals.slope_estimate

    @property
    def guarded_intercept(self) -> Estimate:
        return self.judgement.intervals.height_estimate(0.0)

    @cached_property
    def with_intercept(self) -> Fit:
        if self.line.has_intercept:
            return self
        line = fit_line(self.sample.x, self.sample.y, self.sample.weights, intercept=True)
        return replace(self, line=line, role="part")

    @cached_property
    def pooled(self) -> Fit:
        """One line for all groups."""
        return replace(self, grouping=None, role="part") if self.grouping else self

    @cached_property
    def groups(self) -> dict[str, Fit]:
        """A fit per group. A group with too few rows, or with one x alone, has none."""
        if self.grouping is None:
            return {}
        codes, names = self.grouping.codes, self.grouping.names
        sizes = np.bincount(codes, minlength=len(names))
        members = np.split(np.argsort(codes, kind="stable"), sizes.cumsum()[:-1])
        part = replace(self, grouping=None, role="part", siblings=len(names), missing=NO_ROWS)
        part = replace(part, n_zero_weight=0, unknown_groups=(), excluded=None, with_excluded=None)
        fits = {}
        for name, positions in zip(names, members, strict=True):
            if rows := self.rows.only(positions):
                own = np.flatnonzero(np.array(self.unknown_groups, dtype=object) == name)
                unknowns = self.unknowns and self.unknowns.take(own)
                fits[name] = replace(part, sample=rows.sample, line=rows.line, unknowns=unknowns)
        return fits

    @property
    def named_lines(self) -> dict[str, Fit]:
        """The fits that a reader is shown: the groups', or else this one, whose name is empty."""
        return self.groups if len(self.groups) > 1 else {"": self}

    @property
    def lines(self) -> list[Fit]:
        return list(self.named_lines.values())

    @property
    def equal_slopes(self) -> EqualSlopes | None:
        """The usual F test of equal slopes, and the common slope."""
        lines = [group.line for group in self.groups.values()]
        return equal_slopes(lines, self.level) if len(lines) > 1 else None

    @cached_property
    def comparison(self) -> Comparison | None:
        if len(self.groups) < 2:
            return None
        return compare({name: group.judgement for name, group in self.groups.items()}, self.level)

    @property
    def guarded_equal_slopes(self) -> EqualSlopes | None:
        """As `equal_slopes`, by the test and with the interval that hold for these data."""
        return self.comparison.slopes if self.comparison else None

    def trial(self, kept: Positions | None = None) -> Fit | None:
        """Fitted anew, to these rows alone if any are given. None where they give no line."""
        sample, grouping = self.sample, self.grouping
        if kept is not None:
            sample = sample.take(kept)
            grouping = grouping and replace(grouping, codes=grouping.codes[kept])
        if not (rows := Rows.of(sample, self.line.has_intercept)):
            return None
        return replace(self, sample=sample, line=rows.line, grouping=grouping, role="part")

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
        return pd.DataFrame(columns, index=self.sample.of_source(self.sample.source.frame.index))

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
        return self._predict(Intervals(self.line, self.level), x, level, weight)

    def guarded_predict(
        self, x: Any, level: float | None = None, weight: float | None = None
    ) -> pd.DataFrame:
        """As `predict`, with the intervals that hold for these data."""
        return self._predict(self.judgement.intervals, x, level, weight)

    def guarded_total(self, x: Any) -> pd.Series:
        """The `total` of one new row at each x, and its interval from `lower` to `upper`."""
        at = on_fit_scale(x, self.x)
        return total(self.judgement.intervals, self.y, at, weight_rule(self.sample)(at))

    def calibrate(
        self, y: Any = True, level: float | None = None, weight: float | None = None
    ) -> pd.DataFrame:
        """x for each newly observed y, whose weight is by default that of the rows near its x.

        True stands for the rows of the data that have a y and no x, averaged by their label.
        """
        return self._calibrate(y, level, weight, guarded=False)

    def guarded_calibrate(
        self, y: Any = True, level: float | None = None, weight: float | None = None
    ) -> pd.DataFrame:
        """As `calibrate`, with the intervals that hold for these data."""
        return self._calibrate(y, level, weight, guarded=True)

    def _at_level(self, intervals: Intervals, level: float | None) -> Intervals:
        return intervals if level is None else replace(intervals, level=checked_level(level))

    def _predict(
        self, intervals: Intervals, x: Any, level: float | None, weight: float | None
    ) -> pd.DataFrame:
        at = on_fit_scale(x, self.x)
        weights = weight_rule(self.sample, weight)(at)
        return predictions(self._at_level(intervals, level), self.x, self.y, at, weights)

    def _calibrate(
        self, y: Any, level: float | None, weight: float | None, guarded: bool
    ) -> pd.DataFrame:
        if self.slope == 0:
            raise SlrError(
                f'The line is flat, so "{self.y.name}" says nothing about "{self.x.name}".'
            )
        intervals = self.judgement.intervals if guarded else Intervals(self.line, self.level)
        readings, rule = readings_of(y, self.y, self.unknowns), weight_rule(self.sample, weight)
        is_closed = intervals.way == "usual" and not (guarded and self.weights_name)
        intervals = self._at_level(intervals, level)
        readings["worth"] = worth(intervals, readings, rule) if guarded else readings["size"]
        return calibrations(intervals, self.x, self.y, readings, rule, is_closed)

    def n_outside(self, band: Literal["confidence", "prediction"]) -> int:
        """How many rows lie outside one of the usual bands."""
        halves = margins(self.line, self.sample.x, self.level, self.rows.root_weights**2)
        if band not in halves:
            raise SlrError(f'band is "{band}". Choose one of {quoted(halves)}.')
        return int(np.count_nonzero(np.abs(self.rows.residual) > halves[band]))

    def __repr__(self) -> str:
        return (
            f"<Fit of {self.y.name} on {self.x.name}: slope {self.slope:.6g}, "
            f"intercept {self.intercept:.6g}, {self.n} rows used, {self.n_missing} missing>"
        )
