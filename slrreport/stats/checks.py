"""The report card. A concern must be real (a small p) and large enough to matter."""

import math
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Literal

import numpy as np
from scipy import special

from slrreport.errors import SlrError, quoted
from slrreport.stats.bends import bends
from slrreport.stats.estimates import REAL, two_sided_p
from slrreport.stats.line import Floats, dot
from slrreport.stats.rows import Rows, largest
from slrreport.stats.serial import FEWEST_TIMES, Series, Timeline
from slrreport.stats.source import Positions
from slrreport.stats.variables import recorded_decimals

Status = Literal["ok", "concern", "unknown"]

FEWEST_ROWS = 8
CURVE_SHARE = 0.05
SPREAD_RATIO = 1.4
SKEWNESS, EXCESS_KURTOSIS, FLAT_KURTOSIS = 1.0, 2.0, -1.4
SHIFT_IN_STD_ERRORS, SHIFT_IN_SIGMAS, LEVERAGE = 1.5, 0.1, 0.9


@dataclass(frozen=True)
class Check:
    """`evidence` holds the measured values; `reason` says why a status is unknown."""

    name: str
    status: Status
    evidence: dict[str, float] = field(default_factory=dict)
    rows: tuple[str, ...] = ()
    reason: str = ""
    positions: tuple[int, ...] = field(default=(), repr=False)


@dataclass(frozen=True)
class Checks:
    """The five checks, by attribute, by name or in a loop."""

    linearity: Check
    equal_spread: Check
    normality: Check
    influence: Check
    independence: Check

    def __iter__(self) -> Iterator[Check]:
        return iter(vars(self).values())

    def __len__(self) -> int:
        return len(vars(self))

    def __getitem__(self, key: str | int) -> Check:
        if isinstance(key, int):
            return list(self)[key]
        if key not in vars(self):
            raise SlrError(f'No check "{key}". Choose one of {quoted(vars(self))}.')
        return vars(self)[key]

    @property
    def concerns(self) -> list[Check]:
        return [check for check in self if check.status == "concern"]


def run_checks(rows: Rows, x_is_time: bool) -> Checks:
    names = Checks.__annotations__
    if rows.line.residual_norm == 0 or rows.line.n < FEWEST_ROWS:
        reason = "exact" if rows.line.residual_norm == 0 else "few_rows"
        checks = {name: Check(name, "unknown", reason=reason) for name in names}
        # A slope that rests on one row is a concern however few the rows or exact the fit.
        influence = _influence(rows) if rows.line.df > 1 or rows.leverage.max() == 1 else None
        if influence and influence.status == "concern":
            checks["influence"] = influence
        return Checks(**checks)
    linearity, series = _linearity(rows, Timeline(rows) if x_is_time else None)
    independence = _independence(series, rows.line.df)
    return Checks(linearity, _equal_spread(rows), _normality(rows), _influence(rows), independence)


def _verdict(
    name: str, concern: bool, evidence: dict[str, float], rows: Rows, at: Positions | None = None
) -> Check:
    at = at if concern and at is not None else np.array([], dtype=np.intp)
    status: Status = "concern" if concern else "ok"
    return Check(name, status, evidence, tuple(rows.sample.names(at)), positions=tuple(at.tolist()))


def _linearity(rows: Rows, timeline: Timeline | None) -> tuple[Check, Series | None]:
    """Does a square or a cube of x explain a real share of what the line leaves?

    Also gives the residuals in time order, without such a curve: it is not dependence.
    """
    found = list(bends(rows, timeline))
    real = [bend for bend in found if bend.p < REAL and bend.share >= CURVE_SHARE]
    series = real[-1].rest if real else timeline.series(rows.unit_residual) if timeline else None
    if not found:
        return Check("linearity", "unknown", reason="two_values"), series
    worst = max(real or found, key=lambda bend: bend.share)
    evidence = {"p": worst.p, "share": worst.share, "degree": worst.degree}
    return _verdict("linearity", bool(real), evidence, rows), series


def _equal_spread(rows: Rows) -> Check:
    """Koenker's test along x and along the distance from its middle, with the ratio of spreads."""
    n = rows.line.n
    squares = rows.unit_residual**2
    squares -= 1 / n
    variation = dot(squares, squares)
    x = (rows.sample.x - rows.sample.x.mean()) / np.ptp(rows.sample.x)
    distance = np.abs(x)
    distance -= distance.mean()
    results = []
    for at_ends, direction in enumerate((x, distance)):
        far = direction > 0
        count, length = int(np.count_nonzero(far)), dot(direction, direction)
        if min(count, n - count) < 3 or length < 1e-20 * n:
            continue
        statistic = n * dot(squares, direction) ** 2 / (length * max(variation, 1e-20 / n))
        share = min(max(dot(squares, far.astype(float)) + count / n, 1e-12), 1 - 1e-12)
        ratio = math.sqrt(share / count * (n - count) / (1 - share))
        p = min(2 * float(special.chdtrc(1, statistic)), 1.0)
        results.append({"p": p, "ratio": ratio, "statistic": statistic, "at_ends": at_ends})
    if not results:
        return Check("equal_spread", "unknown", reason="one_sided")
    failing = [r for r in results if r["p"] < REAL and spread_fold(r) >= SPREAD_RATIO]
    return _verdict("equal_spread", bool(failing), (failing or results)[0], rows)


def spread_fold(evidence: dict[str, float]) -> float:
    """The wider half's spread over the narrower one's."""
    return max(evidence["ratio"], 1 / evidence["ratio"])


def _normality(rows: Rows) -> Check:
    """Skewness and tail weight say how far from normal; Shapiro-Wilk whether that is chance."""
    n = rows.line.n
    residual = rows.unit_residual - rows.unit_residual.mean()
    squares = residual**2
    variance = max(float(squares.mean()), 1e-100)
    skewness = dot(squares, residual) / n / variance**1.5
    kurtosis = dot(squares, squares) / n / variance**2 - 3
    evidence = {"skewness": skewness, "excess_kurtosis": kurtosis}
    if abs(skewness) < SKEWNESS and FLAT_KURTOSIS < kurtosis < EXCESS_KURTOSIS:
        return Check("normality", "ok", evidence)
    evidence["p"] = p = _normality_p(residual, skewness, kurtosis)
    worst = largest(squares)
    outliers = worst[np.abs(rows.studentised(worst)) > -special.ndtri(0.025 / n)]
    return _verdict("normality", p < REAL, evidence, rows, outliers)


def _normality_p(residual: Floats, skewness: float, kurtosis: float) -> float:
    n = len(residual)
    if n > 5000:  # Past the reach of Shapiro-Wilk, where Jarque-Bera has become accurate.
        return float(special.chdtrc(2, n / 6 * (skewness**2 + kurtosis**2 / 4)))
    from scipy.stats import shapiro  # Slow to import, and most fits never get here.

    return float(shapiro(residual).pvalue) if np.ptp(residual) > 1e-12 else 1.0


def _influence(rows: Rows) -> Check:
    """Does the slope rest on one row, or move far when one odd row is left out?"""
    lever = np.array([rows.leverage.argmax()])
    leverage = float(rows.leverage[lever[0]])
    if leverage == 1 or (leverage > LEVERAGE and _carries_the_slope(rows, lever[0])):
        return _verdict("influence", True, {"leverage": leverage}, rows, lever)
    if rows.line.residual_norm == 0:
        return Check("influence", "unknown", reason="exact")
    at = largest(np.abs(rows.unit_x * rows.deleted_residual))
    slack = np.sqrt(1 - rows.leverage[at])
    # Rounded values may tie exactly, but their true scatter is at least that of the rounding.
    floor = max(_resolution(rows) / math.sqrt(12) / rows.line.residual_norm, 1e-9)
    t = np.fmin(np.abs(rows.studentised(at)), np.abs(rows.deleted_residual[at]) * slack / floor)
    shift = t * np.abs(rows.unit_x[at]) / slack
    p = np.array([two_sided_p(value, rows.line.df - 1) for value in t])
    enough = max(SHIFT_IN_STD_ERRORS, SHIFT_IN_SIGMAS * math.sqrt(rows.line.n))
    decisive = (shift > enough) & (p < REAL / 2)
    first = int(decisive.argmax())
    evidence = {"shift": shift[first], "p": p[first], "leverage": rows.leverage[at[first]]}
    evidence = {name: float(value) for name, value in evidence.items()}
    return _verdict("influence", bool(decisive.any()), evidence, rows, at[decisive])


def _carries_the_slope(rows: Rows, row: int) -> bool:
    """Is the slope clear of zero with this row, and not without it?"""
    line = rows.line
    if line.n < FEWEST_ROWS or line.residual_norm == 0:
        return False
    x, deleted, slack = rows.unit_x[row], rows.deleted_residual[row], 1 - rows.leverage[row]
    slope = line.slope * line.x_norm / line.residual_norm
    variance = max(1 - deleted**2 * slack, 1e-300) / (line.df - 1) * (1 + x**2 / slack)
    without = two_sided_p((slope - x * deleted) / math.sqrt(variance), line.df - 1)
    return two_sided_p(slope * math.sqrt(line.df), line.df) < 0.05 < without


def _resolution(rows: Rows) -> float:
    """The last decimal place to which y was recorded, or 0 where it shows none."""
    places = recorded_decimals(rows.sample.y[:1000])
    return 0.0 if places is None or rows.sample.weights is not None else 10.0**-places


def _independence(series: Series | None, df: int) -> Check:
    if series is None:
        return Check("independence", "unknown", reason="no_order")
    if len(series.residual) < FEWEST_TIMES:
        return Check("independence", "unknown", reason="few_times")
    evidence = {"correlation": series.correlation, "p": series.p}
    if not series.is_dependent:
        return Check("independence", "ok", evidence)
    pull, effective_df = series.slope_uncertainty()
    evidence |= {"std_error_factor": max(pull * math.sqrt(df), 1.0), "df": effective_df}
    return Check("independence", "concern", evidence)
