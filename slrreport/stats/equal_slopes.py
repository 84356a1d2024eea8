"""The tests of a slope per group against a common one."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

import numpy as np
from scipy import special

from slrreport.stats.estimates import Estimate, ratio
from slrreport.stats.line import Floats, Line

# Among more, and small groups, Welch's test finds differences that are not there.
MOST_FOR_WELCH = 3


@dataclass(frozen=True)
class EqualSlopes:
    """A test of a slope per group against one `common` slope; each keeps its intercept.

    With an infinite `df_denominator`, `f` is a chi-squared over its degrees of freedom.
    """

    f: float
    p: float
    df_numerator: float
    df_denominator: float
    common: Estimate
    test: Literal["f", "welch", "alexander_govern", "hotelling", "paired"] = "f"

    @property
    def differ(self) -> bool:
        if math.isnan(self.p):  # Every group lies exactly on its line.
            return self.common.std_error > 0
        return self.p < min(1 - self.common.level, 0.1)


def equal_slopes(lines: Sequence[Line], level: float) -> EqualSlopes:
    x_norm = math.hypot(*(line.x_norm for line in lines))
    common = math.fsum((line.x_norm / x_norm) ** 2 * line.slope for line in lines)
    between = math.hypot(*(line.x_norm * (line.slope - common) for line in lines))
    if between <= 1e-12 * abs(common) * x_norm:
        between = 0.0
    within = math.hypot(*(line.residual_norm for line in lines))
    df_between, df_within = len(lines) - 1, sum(line.df for line in lines)
    f = ratio(between, within) ** 2 * df_within / df_between
    df = df_between + df_within
    std_error = math.hypot(between, within) / math.sqrt(df) / x_norm
    p = float(special.fdtrc(df_between, df_within, f))
    return EqualSlopes(f, p, df_between, df_within, Estimate(common, std_error, df, level))


def of_own_errors(slopes: Sequence[Estimate], df: float = math.inf) -> EqualSlopes:
    """For slopes that each bring their own standard error. `df` limits those between them."""
    values, errors, dfs = np.array([(s.estimate, s.std_error, s.df) for s in slopes]).T
    count, shares = len(slopes), (errors.min() / errors) ** 2
    shares /= shares.sum()
    mean, df = float(shares @ values), min(df, count - 1)
    doubt = float(((1 - shares) ** 2 / dfs).sum()) / (count**2 - 1)
    df_within = 1 / (3 * doubt)
    common = Estimate(mean, math.hypot(*(shares * errors)), df_within, slopes[0].level)
    if count > MOST_FOR_WELCH:
        centres = np.array([mean])
        if np.median(dfs) <= 2:  # Then an error that is tiny by chance captures the mean.
            centres = np.r_[mean, np.quantile(values, np.linspace(0, 1, 41))]
        scores = _normal_scores((values - centres[:, None]) / errors, dfs)
        f = float((scores**2).sum(axis=1).min()) / (count - 1)
        p = float(special.chdtrc(df, f * df))
        return EqualSlopes(f, p, df, math.inf, common, "alexander_govern")
    between = float((((values - mean) / errors) ** 2).sum()) / (count - 1)
    f = between / (1 + 2 * (count - 2) * doubt)
    return EqualSlopes(f, float(special.fdtrc(df, df_within, f)), df, df_within, common, "welch")


def _normal_scores(ts: Floats, dfs: Floats) -> Floats:
    """The z with the tail of each t. A tail too small for a float takes the first term of z."""
    tails = special.stdtr(dfs, -np.abs(ts))
    first_term = np.sqrt(np.abs(dfs - 0.5) * np.log1p(ts**2 / dfs))
    return np.where(tails > 0, -special.ndtri(tails), first_term)
