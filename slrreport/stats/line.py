"""The least-squares line, to nearly full precision at any offset, scale and size."""

import math
from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float64]

EPSILON = float(np.finfo(float).eps)
# Small enough to stay in the processor's cache, and for BLAS to sum in one fixed order.
CHUNK = 10_000


@dataclass(frozen=True)
class Centre:
    """A mean in two parts, because one float cannot hold the mean of 1e9 + small."""

    rough: float = 0.0
    rest: float = 0.0

    @property
    def value(self) -> float:
        return self.rough + self.rest

    def offsets(self, values: Floats) -> Floats:
        offsets = values - self.rough
        offsets -= self.rest
        return offsets


@dataclass(frozen=True)
class Line:
    """A fitted line. Norms are roots of sums of squares, which could themselves overflow.

    Through the origin both centres are zero, and the norms are uncentred.
    """

    n: int
    has_intercept: bool
    total_weight: float
    x_range: tuple[float, float]
    x_centre: Centre
    y_centre: Centre
    x_norm: float
    y_norm: float
    residual_norm: float
    slope: float

    @property
    def terms(self) -> int:
        return 1 + self.has_intercept

    @property
    def df(self) -> int:
        return self.n - self.terms

    @property
    def sigma(self) -> float:
        return self.residual_norm / math.sqrt(self.df or math.nan)

    @property
    def intercept(self) -> float:
        return self.at(np.zeros(1)).item()

    @property
    def correlation(self) -> float:
        """Weighted and centred as the line is. NaN where y never varies."""
        explained = self.slope * self.x_norm
        return explained / (math.hypot(explained, self.residual_norm) or math.nan)

    @property
    def centre_variance(self) -> float:
        """The variance of the line's height at its centre, in units of sigma squared."""
        return self.has_intercept / self.total_weight

    @property
    def rounding(self) -> float:
        """What the rounding of the data can do to a height."""
        return 4 * EPSILON * (abs(self.y_centre.value) + abs(self.slope * self.x_centre.value))

    def at(self, x: Floats) -> Floats:
        heights = self.y_centre.value + self.slope * self.x_centre.offsets(x)
        return _without_noise(heights, self.rounding)

    def is_beyond(self, x: Floats) -> np.ndarray:
        return (x < self.x_range[0]) | (x > self.x_range[1])

    def x_for(self, y: Floats) -> Floats:
        x = self.x_centre.value + self.y_centre.offsets(y) / self.slope
        return _without_noise(x, self.rounding / abs(self.slope))

    def std_error_at(self, x: Floats) -> Floats:
        distance = self.x_centre.offsets(x) / self.x_norm
        return self.sigma * np.hypot(math.sqrt(self.centre_variance), distance)

    def residuals(self, x: Floats, y: Floats) -> Floats:
        if self.residual_norm == 0:
            return np.zeros(len(x))
        residuals = self.y_centre.offsets(y) - self.slope * self.x_centre.offsets(x)
        return _without_noise(residuals, 1e-13 * self.residual_norm / math.sqrt(self.total_weight))


def _without_noise(values: Floats, noise: float) -> Floats:
    values[(values <= noise) & (values >= -noise)] = 0.0
    return values


def chunks(n: int, size: int = CHUNK) -> Iterator[slice]:
    return (slice(start, start + size) for start in range(0, n, size))


def dot(a: Floats, b: Floats) -> float:
    """A dot product that comes out the same on any number of threads."""
    return math.fsum(a[part] @ b[part] for part in chunks(len(a)))


def fit_line(x: Floats, y: Floats, weights: Floats | None, intercept: bool) -> Line:
    """Fit finite values whose x is not constant, in three passes: centres, slope, residuals."""
    n = len(x)
    total = float(n if weights is None else weights.sum())
    (x_low, x_high, x_rough), (y_low, y_high, y_rough) = (
        _extent(values, weights, total) for values in (x, y)
    )
    if not intercept:
        x_rough = y_rough = 0.0
    x_unit = _power_of_two(max(x_high - x_rough, x_rough - x_low))
    y_unit = _power_of_two(max(y_high - y_rough, y_rough - y_low))

    def scaled() -> Iterator[tuple[Floats, Floats, Floats | None]]:
        for part in chunks(n):
            u, v = x[part] - x_rough, y[part] - y_rough
            if x_unit != 1 or y_unit != 1:
                u /= x_unit
                v /= y_unit
            yield u, v, None if weights is None else weights[part]

    sums, ones = [], np.ones(min(n, CHUNK))
    for u, v, w in scaled():
        wu, wv = (u, v) if w is None else (w * u, w * v)
        one = ones[: len(u)]
        sums.append((wu @ one, wv @ one, wu @ u, wu @ v, wv @ v))
    su, sv, suu, suv, svv = map(math.fsum, zip(*sums, strict=True))
    u_mean, v_mean = (su / total, sv / total) if intercept else (0.0, 0.0)
    suu, suv, svv = suu - su * u_mean, suv - su * v_mean, svv - sv * v_mean
    slope = 0.0 if abs(suv) <= 4 * EPSILON * math.sqrt(suu) * math.sqrt(svv) else suv / suu

    squares = []
    for u, v, w in scaled():
        u *= slope
        v -= u
        squares.append((v if w is None else w * v) @ v)
    shift = v_mean - slope * u_mean  # What the first estimates of the means left in every residual.
    residual_norm = math.sqrt(max(math.fsum(squares) - total * shift**2, 0)) * y_unit

    slope *= y_unit / x_unit
    y_norm = math.sqrt(svv) * y_unit
    rounding = EPSILON * (16 * max(-y_low, y_high) + 2 * abs(slope) * max(-x_low, x_high))
    is_exact = residual_norm <= min(rounding * math.sqrt(total), 1e-6 * y_norm)
    return Line(
        n=n,
        has_intercept=intercept,
        total_weight=total,
        x_range=(x_low, x_high),
        x_centre=Centre(x_rough, u_mean * x_unit),
        y_centre=Centre(y_rough, v_mean * y_unit),
        x_norm=math.sqrt(suu) * x_unit,
        y_norm=y_norm,
        residual_norm=0.0 if is_exact else residual_norm,
        slope=slope,
    )


def _extent(values: Floats, weights: Floats | None, total: float) -> tuple[float, float, float]:
    """The least value, the greatest, and a first estimate of the mean."""
    lows, highs, sums = [], [], []
    for part in chunks(len(values), 8 * CHUNK):
        some = values[part]
        lows.append(some.min())
        highs.append(some.max())
        sums.append(np.einsum("i->", some) if weights is None else dot(some, weights[part]))
    low, high, mean = float(min(lows)), float(max(highs)), math.fsum(sums) / total
    # Clipping makes the mean of equal values exactly that value.
    return low, high, min(max(mean, low), high)


def _power_of_two(size: float) -> float:
    """A unit in which squares neither overflow nor vanish. Dividing by it loses no digit."""
    return 1.0 if 1e-30 < size < 1e30 else math.ldexp(1.0, math.frexp(size)[1])
