"""How widely the rows scatter at each x."""

import math
from dataclasses import dataclass
from typing import Literal

import numpy as np
from scipy import special

from slrreport.stats.line import Floats
from slrreport.stats.patterns.mixture import Mixture
from slrreport.stats.rows import Rows

Family = Literal["along", "power", "ends"]

# The log of the widest scatter over the narrowest, in steps that grow.
LOG_FOLDS = np.sinh(np.linspace(-3, 3, 49))


@dataclass(frozen=True)
class Profile:
    """A measure of x, from 0 to 1 over the data, in which the log of the scatter is a line."""

    family: Family
    low: float
    high: float
    offset: float = 0.0  # Keeps a blank at zero from having no scatter at all.

    @classmethod
    def all_for(cls, x: Floats) -> list[Profile]:
        low, high = float(x.min()), float(x.max())
        profiles = [cls("along", low, high), cls("ends", low, high)]
        if 0 <= low < high / 2:
            profiles.append(cls("power", low, high, 0.0 if low else float(x[x > 0].min())))
        return profiles

    @property
    def log_range(self) -> float:
        return math.log(self.high + self.offset) - math.log(self.low + self.offset)

    def at(self, x: Floats) -> Floats:
        if self.family == "power":
            logs = np.log(np.maximum(x, self.low) + self.offset) - math.log(self.low + self.offset)
            return logs / self.log_range
        along = np.clip((x - self.low) / (self.high - self.low), -0.25, 1.25)
        return along if self.family == "along" else np.abs(2 * along - 1)


def fits_under(rows: Rows, columns: Floats, log_sds: Floats, log_prior: Floats) -> Mixture:
    """The residuals on `columns`, once for each row of `log_sds`."""
    table = np.column_stack([rows.weighted(columns), rows.unit_residual])
    n, size = table.shape
    weights = np.exp(-2 * log_sds)
    products = (table[:, :, None] * table[:, None, :]).reshape(n, -1)
    grams = (weights @ products).reshape(-1, size, size)
    floor = rows.rounding_variance * weights.mean(axis=1)
    return Mixture(grams, log_prior - log_sds.sum(axis=1), n - size + 1, floor)


def plausible(x: Floats, at: Floats) -> tuple[Floats, Floats]:
    """The common ways to scatter, as log SDs at `at`, and their log prior. The first is even.

    A test that averages over these does not take a fan for a curve or for an odd row.
    """
    along, ends, *power = Profile.all_for(x)
    shapes = [fold * along.at(at) for fold in (0, -2, -1, 1, 2)] + [ends.at(at)]
    shapes += [each.at(at) * min(k * each.log_range, 12) for each in power for k in (0.5, 1)]
    return np.array(shapes), np.log([20, 1, 1, 1, 1, 1, 3, 6][: len(shapes)])


@dataclass(frozen=True)
class Scatter:
    """The profile that suits the residuals best, and the test of even scatter against it."""

    profile: Profile
    log_fold: float
    sigma: float  # Where the profile is 0, for a row of weight one.
    ceiling: float  # The largest miss, which the profile can overshoot at a lone far row.
    statistic: float
    tries: int
    n: int
    df: int
    centre: float  # The mean and the sum of squares of the rows' places on the profile.
    squares: float

    def p(self, redundancy: float = 1.0) -> float:
        return min(self.tries * float(special.chdtrc(1, self.statistic / redundancy)), 1.0)

    def sd(self, x: Floats) -> Floats:
        """Beyond the data the scatter does not shrink, and grows at most in proportion to x."""
        profile = self.profile
        within = profile.at(np.clip(x, profile.low, profile.high))
        growth = min(self.log_fold, profile.log_range if profile.family == "power" else math.inf)
        inside = np.minimum(self.sigma * np.exp(self.log_fold * within), self.ceiling)
        return inside * np.exp(np.clip(growth * (profile.at(x) - within), 0, 30))

    def df_at(self, place: Floats) -> Floats:
        """Of the variance at a place on the profile: one over that place's leverage."""
        leverage = 1 / self.n + (np.clip(place, 0, 1) - self.centre) ** 2 / self.squares
        return np.maximum(self.df / self.n / leverage, min(self.df, 2))


def fit_scatter(rows: Rows, columns: Floats) -> Scatter:
    """Harvey's model of the variance by REML, with the residuals taken about `columns`."""
    x = rows.sample.x
    profiles = [profile for profile in Profile.all_for(x) if np.ptp(profile.at(x)) > 0.1]
    places = np.array([profile.at(x) for profile in profiles])
    log_sds = (places[:, None, :] * LOG_FOLDS[:, None]).reshape(-1, len(x))
    # A curve that was not seen also widens the ends, so that profile must explain more.
    prior = np.repeat([-1.0 * (p.family == "ends") for p in profiles], len(LOG_FOLDS))
    fits = fits_under(rows, columns, log_sds, prior)
    best = int(fits.score.argmax())
    which, step = divmod(best, len(LOG_FOLDS))

    # Heavy tails make variances differ by chance more than the normal model expects.
    fitted = fits.combination(columns.T)[0][best] * rows.root_weights
    squares = ((rows.unit_residual - fitted) * np.exp(-log_sds[best])) ** 2
    dispersion = max(float(squares.var() / max(squares.mean() ** 2, 1e-300)) / 2, 1.0)
    return Scatter(
        profile=profiles[which],
        log_fold=float(LOG_FOLDS[step]),
        sigma=math.sqrt(fits.variance[best]) * rows.line.residual_norm,
        ceiling=float(np.nanmax(np.abs(rows.deleted_residual))) * rows.line.residual_norm,
        statistic=2 * float(fits.score[best] - fits.score[len(LOG_FOLDS) // 2]) / dispersion,
        tries=2,  # "along" and "power" are nearly one test.
        n=len(x),
        df=fits.df,
        centre=float(places[which].mean()),
        squares=float(places[which].var()) * len(x),
    )
