"""How unlikely it is that a row sums up others by chance.

Evidence is counted in nats: e to that power is roughly the odds against a coincidence.
"""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

MOST_DECIMALS = 9
Statistic = Callable[[np.ndarray], float]
COMPUTED: list[Statistic] = [
    np.mean,
    lambda v: v.std(ddof=1),
    lambda v: v.std(),
    lambda v: v.var(ddof=1),
    lambda v: v.var(),
    lambda v: v.std(ddof=1) / len(v) ** 0.5,
    lambda v: v.std(ddof=1) / v.mean(),
    lambda v: v.std(ddof=1) / v.mean() * 100,
    lambda v: np.exp(np.log(v).mean()),
]
# A record may well repeat one of these, so alone they prove nothing.
PICKED: list[Statistic] = [
    np.median,
    np.min,
    np.max,
    np.ptp,
    len,
    lambda v: np.quantile(v, 0.25),
    lambda v: np.quantile(v, 0.75),
]


def decimals_of(values: np.ndarray) -> np.ndarray:
    places = np.arange(MOST_DECIMALS)[:, None]
    scaled = values * 10.0**places
    return (np.abs(scaled - np.round(scaled)) > 1e-13 * np.abs(scaled)).sum(axis=0)


@dataclass(frozen=True)
class Numbers:
    """A column, with the last decimal place to which most of its cells are written."""

    values: np.ndarray
    decimals: int

    @classmethod
    def of(cls, values: np.ndarray) -> "Numbers":
        some = values[:: max(1, len(values) // 500)]
        places = decimals_of(some[np.isfinite(some)])
        return cls(values, int(np.quantile(places, 0.6, method="lower")) if len(places) else 0)

    def take(self, rows: np.ndarray | slice) -> "Numbers":
        return Numbers(self.values[rows], self.decimals)

    def slack(self, total: np.ndarray, count: np.ndarray | int) -> np.ndarray:
        """How far a total may be from the sum of its rounded parts."""
        rounding = 10.0**-self.decimals * 0.55 * np.sqrt(count + 1)
        return np.minimum(rounding, 0.005 * np.abs(total)) + 1e-9 * np.abs(total)


def evidence(columns: list[Numbers], row: int, block: np.ndarray | slice, kind: str) -> float:
    """That a row is the "sum" or "mean" of a block, or any "statistic". Below zero if it is not."""
    cells = []
    for column in columns:
        value, others = column.values[row], column.values[block]
        known = others[np.isfinite(others)]
        # A year or a batch number that the row merely repeats says nothing.
        if np.isfinite(value) and len(known) and not (known == value).all():
            cells.append((column, value, others, known))
    if not cells:
        return -1.0
    if kind == "sum":
        return _of_sums(cells)
    statistics = COMPUTED[:1] if kind == "mean" else COMPUTED + PICKED
    found = [_of_statistic(cells, statistic) for statistic in statistics]
    # Among so many statistics, one matches more easily than the mean alone.
    return max([found[0], *(min(nats, max(0.0, nats - 2)) for nats in found[1:])])


def _of_sums(cells: list) -> float:
    total, misses, matched = 0.0, 0, list[np.ndarray]()
    for column, value, others, known in cells:
        error = abs(value - known.sum())
        if value and error <= column.slack(value, len(known)):
            scale = 10.0**column.decimals
            step = np.gcd.reduce(np.round(known[:100] * scale).clip(-1e15, 1e15).astype(np.int64))
            # One part that dwarfs the rest leaves the sum little room.
            rest = abs(known).sum() - abs(known).max()
            scatters = (_scatter(others, given) * len(known) ** 0.5 for given in matched)
            room = min([abs(value), 3 * rest, *scatters])
            total += np.log(max(1.0, room / max(max(step, 1) / scale, 2 * error)))
            matched.append(others)
        elif not known.min() <= value <= known.max():  # A rate or a mean lies among its rows.
            misses += 1
    if len(matched) <= misses:
        return -1.0
    return max(0.0, total - 3 * misses - (len(cells) > 1 and len(matched) == 1))


def _of_statistic(cells: list, statistic: Statistic) -> float:
    total, matched = 0.0, list[np.ndarray]()
    for column, value, others, known in cells:
        places = int(decimals_of(np.array([value]))[0])
        slack = min(0.51 * 10.0**-places, 0.02 * abs(value)) + 1e-9 * abs(value)
        if len(known) > 1 and abs(value - statistic(known)) <= slack:
            room = min([2.5 * known.std(), *(_scatter(others, m) for m in matched)])
            total += np.log(max(1.0, room * 10.0**places)) + 3 * (places > column.decimals)
            matched.append(others)
    if 3 * len(matched) < 2 * len(cells):
        return -1.0
    return 0.0 if statistic in PICKED else max(0.0, total - 6 * (len(cells) - len(matched)))


def _scatter(values: np.ndarray, given: np.ndarray) -> float:
    """The room that a column has once another is known: y = 2x adds up wherever x does."""
    both = np.flatnonzero(np.isfinite(values[:1000]) & np.isfinite(given[:1000]))
    x, y = given[both], values[both]
    if len(both) > 2 and x.std():
        x, y = x - x.mean(), y - y.mean()
    return float(2.5 * np.sqrt(np.mean((y - x * (x @ y) / (x @ x)) ** 2))) if x.any() else np.inf


def summed_blocks(columns: list[Numbers], rows: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """For each row, where the block just above it begins that it sums, and in how many columns."""
    sums = [np.append(0, np.cumsum(np.nan_to_num(c.values, posinf=0, neginf=0))) for c in columns]
    starts, counts = rows.copy(), np.zeros(len(rows), int)
    for anchor, running in list(zip(columns, sums, strict=True))[:4]:
        order, values = np.argsort(running, kind="stable"), anchor.values[rows]
        lowest = running[rows] - values - anchor.slack(values, 8) - 1e-13 * abs(running[rows])
        start = order[np.searchsorted(running[order], lowest).clip(max=len(order) - 1)]
        count, sizes = np.zeros(len(rows), int), np.maximum(rows - start, 0)
        for column, other in zip(columns, sums, strict=True):
            values = column.values[rows]
            slack = column.slack(values, sizes) + 1e-13 * abs(other[rows])
            count += (abs(other[rows] - other[start] - values) <= slack) & (values != 0)
        better = (count > counts) & (sizes > 0)
        starts[better], counts[better] = start[better], count[better]
    return starts, counts
