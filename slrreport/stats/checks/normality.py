"""Are the residuals normal? Skewness and kurtosis say how far off, and Shapiro-Wilk how surely."""

import numpy as np
from scipy import special
lazy from scipy.stats import shapiro  # Slow to import, and most fits never get here.

from slrreport.stats.checks.check import FEWEST_TO_PASS, Check, verdict, without_residuals
from slrreport.stats.inspection import Inspection
from slrreport.stats.line import Floats, dot, fit_line
from slrreport.stats.rows import largest

SKEWNESS, EXCESS_KURTOSIS, FLAT_KURTOSIS = 1.0, 2.0, -1.4


def check(seen: Inspection) -> Check:
    if not seen.has_residuals:
        return without_residuals(seen)
    if _has_two_values(seen.structure.rows.sample.y):  # Of all groups together.
        return Check("concern", "binary")
    if seen.is_all_curve:
        return Check("unknown", "curved")
    kept, n = seen.kept, seen.kept.line.n
    residual, skewness, kurtosis = judged(seen)
    evidence = {"skewness": skewness, "excess_kurtosis": kurtosis}
    reason = "skewed" if abs(skewness) >= SKEWNESS else "heavy" if kurtosis > 0 else "flat"
    if abs(skewness) < SKEWNESS and FLAT_KURTOSIS < kurtosis < EXCESS_KURTOSIS:
        return Check("ok" if n >= FEWEST_TO_PASS else "unsure", reason, evidence)
    p = _p(residual, skewness, kurtosis)
    status = verdict(p < seen.alpha, True, True, p)
    worst = largest(np.abs(residual))
    far = worst[np.abs(residual[worst]) > -special.ndtri(0.025 / n)]
    # Beside a fan, the worst for its place need not be the furthest from the line.
    is_named = status == "concern" and np.abs(seen.residual * kept.root_weights).argmax() in far
    names = kept.sample.distinct_names(far) if is_named else []
    return Check(status, reason, evidence | {"p": seen.adjusted(p)}, tuple(names))


def _has_two_values(y: Floats) -> bool:
    """Among a few rows, that may be rounding."""
    return len(y) >= FEWEST_TO_PASS and len(np.unique(y[:100])) <= 2 and len(np.unique(y)) == 2


def judged(seen: Inspection) -> tuple[Floats, float, float]:
    """The residuals in standard units, their skewness and their excess kurtosis."""
    kept = seen.kept
    forms = [seen.residual * kept.root_weights]
    if seen.scatter and seen.scatter_p < seen.alpha:  # A fan would pass for heavy tails.
        x = kept.sample.x
        sd = seen.scatter.sd(x) / seen.scatter.sigma / kept.root_weights
        line = fit_line(x, seen.residual, sd**-2, kept.line.has_intercept)
        forms.append(line.residuals(x, seen.residual) / sd)
    return min(map(_moments, forms), key=lambda found: 2 * abs(found[1]) + abs(found[2]))


def _moments(residual: Floats) -> tuple[Floats, float, float]:
    scores = residual - residual.mean()
    scores /= max(float(scores.std()), 1e-50)
    squares = scores * scores
    return scores, dot(squares, scores) / len(scores), dot(squares, squares) / len(scores) - 3


def _p(residual: Floats, skewness: float, kurtosis: float) -> float:
    n = len(residual)
    if n > 5000:  # Past the reach of Shapiro-Wilk, where Jarque-Bera has become accurate.
        return float(special.chdtrc(2, n / 6 * (skewness**2 + kurtosis**2 / 4)))
    return float(shapiro(residual).pvalue) if np.ptp(residual) > 1e-12 else 1.0
