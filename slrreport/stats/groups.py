"""Rows by group, and the test of equal slopes."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

import numpy as np
import pandas as pd
from numpy.typing import NDArray
from scipy import special

from slrreport.errors import SlrError
from slrreport.stats.estimates import Estimate, ratio
from slrreport.stats.line import Line
from slrreport.stats.source import as_text

MOST_GROUPS = 100


@dataclass(frozen=True, eq=False)
class Grouping:
    """`codes` gives each row's place in `names`."""

    name: str
    names: list[str]
    codes: NDArray[np.int8]

    @classmethod
    def of(cls, column: pd.Series) -> "Grouping":
        """Numbers and ordered categories are sorted; other groups keep their first appearance."""
        codes, values = pd.factorize(column, use_na_sentinel=False)
        if len(values) > MOST_GROUPS:
            raise SlrError(
                f'Column "{column.name}" has {len(values):,} different values, and the limit is '
                f"{MOST_GROUPS} groups. Choose a column of categories."
            )
        names = ["missing" if pd.isna(value) else as_text(value) for value in values]
        if len(set(names)) < len(names):  # Such as 1 and "1", which are one group to a reader.
            return cls.of(pd.Series(np.array(names)[codes], name=column.name))
        numbers = pd.to_numeric(pd.Series(names), errors="coerce")
        order = np.arange(len(names))
        if getattr(column.dtype, "ordered", False):
            order = values.argsort()
        elif numbers.notna().all():
            order = numbers.to_numpy().argsort(kind="stable")
        places = order.argsort().astype(np.int8)
        return cls(str(column.name), [names[i] for i in order], places[codes])


@dataclass(frozen=True)
class EqualSlopes:
    """A test of a slope per group against one `common` slope; each keeps its intercept."""

    f: float
    p: float
    df_numerator: int
    df_denominator: float
    common: Estimate
    test: Literal["f", "welch", "hotelling"] = "f"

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
    f = (
        float((((values - common) / errors) ** 2).sum())
        / (count - 1)
        / (1 + 2 * (count - 2) * doubt)
    )
    df = 1 / (3 * doubt)
    estimate = Estimate(common, math.hypot(*(shares * errors)), df, slopes[0].level)
    return EqualSlopes(f, float(special.fdtrc(count - 1, df, f)), count - 1, df, estimate, "welch")
