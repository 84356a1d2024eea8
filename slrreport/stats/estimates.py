"""An estimate with its uncertainty, and the distributions behind it."""

import math
from dataclasses import dataclass
from numbers import Real
from typing import Any

from scipy import special

from slrreport.errors import SlrError


@dataclass(frozen=True)
class Estimate:
    """A value with a t interval. What is undefined is NaN.

    The interval and p hold for so many `tries` at once (Bonferroni).
    """

    estimate: float
    std_error: float
    df: float
    level: float
    tries: int = 1

    @property
    def t(self) -> float:
        return ratio(self.estimate, self.std_error)

    @property
    def p(self) -> float:
        return min(2 * self.tries * float(special.stdtr(self.df, -abs(self.t))), 1.0)

    @property
    def ci(self) -> tuple[float, float]:
        level = 1 - (1 - self.level) / self.tries if self.tries > 1 else self.level
        margin = float(t_quantile(level, self.df)) * self.std_error
        return self.estimate - margin, self.estimate + margin

    @property
    def width(self) -> float:
        return self.ci[1] - self.ci[0]

    @property
    def excludes_zero(self) -> bool:
        low, high = self.ci
        return low > 0 or high < 0


def ratio(numerator: float, denominator: float) -> float:
    return numerator / denominator if denominator else math.nan


def t_quantile(level: float, df: Any) -> Any:
    """For one number of degrees of freedom, or an array of them."""
    return -special.stdtrit(df, (1 - level) / 2)


def checked_level(level: float) -> float:
    if isinstance(level, Real) and 0 < level < 1:
        return float(level)
    is_percent = isinstance(level, Real) and 1 < level < 100
    example = f"For {level:g}%, write {level / 100:g}." if is_percent else "For 95%, write 0.95."
    raise SlrError(f"The level must lie between 0 and 1, and is {level!r}. {example}")
