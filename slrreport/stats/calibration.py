"""What shows that a calibration line is fit for use, after ICH Q2(R2), and its unknowns' flags."""

import math
from dataclasses import dataclass
from functools import cached_property
from typing import Literal, NamedTuple

import numpy as np
import pandas as pd
from scipy import special

from slrreport.stats.line import Floats, fit_line
from slrreport.stats.model import Fit
from slrreport.stats.patterns.curves import Shape
from slrreport.stats.weights import weight_rule

WEIGHTINGS = {"none": 0, "1/x": 1, "1/x^2": 2}
# Another weighting is worth adopting only if it cuts the standards' error by this share.
WORTHWHILE = 0.1


class FTest(NamedTuple):
    f: float
    df: int
    df_residual: int
    p: float


@dataclass(frozen=True, eq=False)
class Calibration:
    """Of one line. With weights, sums of squares and tests are on the weighted scale."""

    model: Fit

    @cached_property
    def standards(self) -> pd.DataFrame:
        """Each with the x that the line gives for its reading, and that as a percentage."""
        model, sample = self.model, self.model.sample
        x, found = (model.x.to_numbers(v) for v in (sample.x, model.line.x_for(sample.y)))
        recovery = 100 * found / np.where(x == 0, np.nan, x)
        columns = {"x": x, "y": model.y.to_numbers(sample.y), "found": found, "recovery": recovery}
        return pd.DataFrame(columns).sort_values("x", kind="stable", ignore_index=True)

    @cached_property
    def levels(self) -> pd.DataFrame:
        found = self.standards.groupby("x").found.agg(["size", "mean", "std"]).reset_index()
        nominal = found.x.where(found.x != 0)
        rsd = (100 * found["std"] / found["mean"].abs()).where(found.x != 0)
        columns = {"x": found.x, "n": found["size"], "found": found["mean"]}
        return pd.DataFrame(columns | {"recovery": 100 * found["mean"] / nominal, "rsd": rsd})

    def _against(self, left: float, terms: int) -> FTest | None:
        """A fuller model, from its residual sum of squares as a share of the line's."""
        df = self.model.line.df - terms
        if terms < 1 or df < 1 or not left > 1e-20:
            return None
        f = max(1 - left, 0) / terms / (left / df)
        return FTest(f, terms, df, float(special.fdtrc(terms, df, f)))

    @cached_property
    def lack_of_fit(self) -> FTest | None:
        """The means of the levels against the pure error of their replicates."""
        rows = self.model.rows
        levels, codes = np.unique(rows.sample.x, return_inverse=True)
        root = np.broadcast_to(rows.root_weights, len(codes))
        means = np.bincount(codes, root * rows.unit_residual) / np.bincount(codes, root * root)
        pure = rows.unit_residual - root * means[codes]
        return self._against(float(pure @ pure), len(levels) - rows.line.terms)

    @cached_property
    def curvature(self) -> FTest | None:
        """Mandel's test: the line against a parabola."""
        rows = self.model.rows
        if not rows.line.residual_norm or len(self.levels) < 3:
            return None
        columns = Shape(rows.line, ("square",)).columns(rows.sample.x)
        if not rows.line.has_intercept:
            columns[:, 1] = columns[:, 0] ** 2
        basis = np.linalg.qr(rows.weighted(columns))[0]
        left = rows.unit_residual - basis @ (basis.T @ rows.unit_residual)
        return self._against(float(left @ left), 1)

    @property
    def verdict(self) -> str:
        """A fault ("rows", or the reason of the check of linearity), or "linear" or "unsure"."""
        checks = self.model.checks
        if checks.influence.status == "concern":
            return "rows"
        if checks.linearity.status == "concern":
            return checks.linearity.reason
        return "linear" if checks.linearity.status == "ok" else "unsure"

    @property
    def is_replicated(self) -> bool:
        return len(self.levels) < len(self.standards)

    @property
    def sigma_kind(self) -> Literal["residual", "lowest"]:
        """With weights the residual SD has no unit of its own, and is taken at the lowest level."""
        return "lowest" if self.model.weights_name else "residual"

    @cached_property
    def sigma(self) -> float:
        model = self.model
        if model.x.log or model.y.log or not model.sigma:
            return math.nan
        lowest = np.array(model.line.x_range[:1])
        weight = weight_rule(model.sample)(lowest)
        own = model.sigma / math.sqrt(weight[0])
        if model.weights_name and model.checks.equal_spread.status == "concern":
            # The weights misjudge the scatter, and must not make the limits look lower.
            return max(own, model.judgement.intervals.own_scatter(lowest, weight).std_error.item())
        return own

    @property
    def lod(self) -> float:
        return 3.3 * self.sigma / abs(self.model.slope)

    @property
    def loq(self) -> float:
        return 10 * self.sigma / abs(self.model.slope)

    @cached_property
    def errors(self) -> dict[str, float]:
        """For each weighting, the mean size of the standards' relative errors, in percent."""
        model = self.model
        x = model.sample.x[model.sample.x != 0]
        if model.x.log or model.y.log or len(x) < 3 or not 1e-15 < x.min() < x.max() < 1e15:
            return {}
        names = dict.fromkeys([*WEIGHTINGS, self.weighting])
        return {name: float(np.abs(self.recoveries(name)[1] - 100).mean()) for name in names}

    @property
    def weighting(self) -> str:
        name = self.model.weights_name
        return {"": "none", "1/x²": "1/x^2", "1/x2": "1/x^2"}.get(name, name)

    @property
    def best_weighting(self) -> str | None:
        return min(self.errors, key=self.errors.__getitem__, default=None)

    @property
    def better_weighting(self) -> str | None:
        """The best one, if it is worth a change."""
        best = self.best_weighting
        is_better = best and self.errors[best] < (1 - WORTHWHILE) * self.errors[self.weighting]
        return best if is_better else None

    @cached_property
    def x_intercept(self) -> pd.Series | None:
        """Where the line meets zero, with the interval of the line alone: for standard addition."""
        model = self.model
        if model.x.log or model.y.log or not model.line.has_intercept:
            return None
        return model.guarded_calibrate(0.0, weight=math.inf).iloc[0]

    @property
    def reportable(self) -> tuple[float, float]:
        """From the LOQ or the lowest standard, whichever is higher, to the highest standard."""
        low, high = self.levels.x.iloc[[0, -1]]
        return float(np.fmax(low, self.loq)), float(high)

    def flags(self, x: float, is_beyond: bool) -> list[str]:
        low = ["below_lod"] if x < self.lod else ["below_loq"] if x < self.loq else []
        side = "above_standards" if x > self.standards.x.iloc[-1] else "below_standards"
        return [*low, *([side] if is_beyond else [])]

    def recoveries(self, weighting: str) -> tuple[Floats, Floats]:
        """Each standard above zero, and its recovery under a weighting."""
        sample = self.model.sample
        x, y = sample.x[sample.x != 0], sample.y[sample.x != 0]
        line = self.model.line
        if weighting != self.weighting:
            power = WEIGHTINGS[weighting]
            used_x, used_y = (x, y) if power else (sample.x, sample.y)
            line = fit_line(used_x, used_y, x**-power if power else None, line.has_intercept)
        return x, 100 * line.x_for(y) / x if line.slope else np.full(len(x), np.inf)
