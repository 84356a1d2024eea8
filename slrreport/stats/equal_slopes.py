"""The tests of a slope per group against a common one."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

import numpy as np
from scipy import special

from slrreport.stats.estimates import Estimate, ratio
from slrreport.stats.line import Line


@dataclass(frozen=True)
class EqualSlopes:
    """A test of a slope per group against one `common` slope; each keeps its intercept."""

    f: float
    p: float
    df_numerator: float
    df_denominator: float
    common: Estimate
    test: Literal["f", "welch", "hotelling", "paired"] = "f"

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


def welch(slopes: Sequence[Estimate]) -> EqualSlopes:
    """Welch's form of the test, for slopes that each bring their own standard error."""
    values, errors, dfs = np.array([(s.estimate, s.std_error, s.df) for s in slopes]).T
    count, shares = len(slopes), (errors.min() / errors) ** 2
    shares /= shares.sum()
    common = float(shares @ values)
    doubt = float(((1 - shares) ** 2 / dfs).sum()) / (count**2 - 1)
    between = float((((values - common) / errors) ** 2).sum()) / (count - 1)
    f = between / (1 + 2 * (count - 2) * doubt)
    df = 1 / (3 * doubt)
    estimate = Estimate(common, math.hypot(*(shares * errors)), df, slopes[0].level)
    return EqualSlopes(f, float(special.fdtrc(count - 1, df, f)), count - 1, df, estimate, "welch")
