"""How unlikely it is that a row sums up others by chance.

Evidence is counted in nats: e to that power is roughly the odds against a coincidence.
"""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

MOST_DECIMALS = 9
# What a match is worth less because tables seldom show that statistic: the sum, the mean, the rest.
RARITY = np.array([0.0, 3.0, *[5.0] * 15])
NO_MATCH = -np.inf


def decimals_of(values: np.ndarray) -> np.ndarray:
    places = np.arange(MOST_DECIMALS)[:, None]
    scaled = values * 10.0**places
    return (np.abs(scaled - np.round(scaled)) > 1e-13 * np.abs(scaled)).sum(axis=0)


def rounding_of(values: np.ndarray) -> np.ndarray:
    """How far each value may be from a statistic that it shows."""
    return np.minimum(0.51 * 10.0 ** -decimals_of(values), 0.02 * abs(values)) + 1e-9 * abs(values)


@dataclass(frozen=True)
class Numbers:
    """A column, with the last decimal place to which most of its cells are written."""

    values: np.ndarray
    decimals: int

    @classmethod
    def of(cls, values: np.ndarray) -> Numbers:
        some = values[:: max(1, len(values) // 500)]
        places = decimals_of(some[np.isfinite(some)])
        return cls(values, int(np.quantile(places, 0.6, method="lower")) if len(places) else 0)

    def take(self, rows: np.ndarray | slice) -> Numbers:
        return Numbers(self.values[rows], self.decimals)

    @cached_property
    def known(self) -> np.ndarray:
        finite = np.isfinite(self.values)
        return self.values if finite.all() else self.values[finite]

    @cached_property
    def statistics(self) -> np.ndarray:
        """All but the sum, in the order of RARITY."""
        v, n = self.known, len(self.known)
        mean, variances = v.mean(), v.var() * np.array([1, n / max(n - 1, 1)])
        sd, quartiles = np.sqrt(variances), np.quantile(v, [0, 0.25, 0.5, 0.75, 1])
        relative = [sd[1] / n**0.5, sd[1] / mean, 100 * sd[1] / mean]
        geometric = np.exp(np.log(v).mean())
        return np.array([mean, geometric, *variances, *sd, *relative, *quartiles, np.ptp(v), n])

    def slack(self, total: np.ndarray | float, count: np.ndarray | int) -> np.ndarray | float:
        """How far a total may be from the sum of its rounded parts."""
        rounding = 10.0**-self.decimals * 0.55 * np.sqrt(count + 1)
        return np.minimum(rounding, 0.005 * np.abs(total)) + 1e-9 * np.abs(total)


Cell = tuple[float, Numbers]  # A value, and the block of its column that it may summarise.


def evidence(record: list[float], block: list[Numbers]) -> np.ndarray:
    """For each statistic, that a record holds it for a block. A sum rules out the others."""
    nats = np.full(len(RARITY), NO_MATCH)
    # A year or a batch number that the record merely repeats says nothing.
    cells = [
        (value, column)
        for value, column in zip(record, block, strict=True)
        if np.isfinite(value) and (column.known != value).any()
    ]
    if not any(value for value, _ in cells):
        return nats
    nats[0] = _of_sums(cells)
    if nats[0] == NO_MATCH and all(len(column.known) > 1 for _, column in cells):
        nats[1:] = _of_statistics(cells)
    return nats


def _of_sums(cells: list[Cell]) -> float:
    nats, misses, matched = 0.0, 0, list[Cell]()
    for value, column in cells:
        known = column.known
        error = abs(value - known.sum())
        if value and error <= column.slack(value, len(known)):
            # One part that dwarfs the rest leaves the sum little room.
            sizes = abs(known[:1000])
            rest = (sizes.sum() - sizes.max()) * len(known) / len(sizes)
            room = min(_room((value, column), matched), 3 * rest)
            is_rounded = error > 1e-9 * abs(value)  # Which few totals are.
            nats += max(0.0, _surprise((value, column), error, room) - is_rounded)
            if not matched:  # Few records tower above all the others.
                nats += 2 * np.log(max(1.0, abs(value) / max(known.max(), -known.min()) / 2.5))
            matched.append((value, column))
        elif not known.min() <= value <= known.max():  # A rate or a mean lies among its rows.
            misses += 1
    return max(0.0, nats - 3 * misses) if len(matched) > misses else NO_MATCH


def _of_statistics(cells: list[Cell]) -> np.ndarray:
    values = np.array([value for value, _ in cells])
    errors = abs(values[:, None] - [column.statistics for _, column in cells])
    hits, nats = errors <= rounding_of(values)[:, None], np.full(errors.shape[1], NO_MATCH)
    for statistic in np.flatnonzero(3 * hits.sum(axis=0) >= 2 * len(cells)):
        fresh, tied, matched = 0.0, 0.0, list[Cell]()
        for i in np.flatnonzero(hits[:, statistic]):
            surprise = _surprise(cells[i], errors[i, statistic], _room(cells[i], matched))
            if values[i] in cells[i][1].known:
                tied += surprise
            else:
                fresh += surprise
            matched.append(cells[i])
        # Records repeat each other's values, the smallest and the largest too.
        nats[statistic] = max(0.0, fresh + min(tied, 3.0) - 6 * (len(cells) - len(matched)))
    nats[-1] = min(nats[-1], 4.0)  # A count is one small number, in however many columns.
    return nats


def joint_surprise(cells: list[Cell]) -> float:
    """That a record has just these values by chance."""
    return sum(_surprise(cell, 0, _room(cell, cells[:i])) for i, cell in enumerate(cells))


def _surprise(cell: Cell, error: float, room: float) -> float:
    """That a record, which could lie anywhere in this room, comes so near by chance."""
    value, column = cell
    some = np.append(column.known[:100], value)
    places = decimals_of(some)
    scale = 10.0 ** max(places.max(), column.decimals)
    digits = np.round(some * scale).clip(-1e15, 1e15).astype(np.int64)
    step = max(1, np.gcd.reduce(digits)) / scale
    # Records on a grid, such as 1/22, 2/22 and 3/22, add up to the last printed digit.
    gaps = np.diff(np.unique(some[:-1]))
    if len(gaps) > 1 and np.allclose(some / gaps.min(), np.round(some / gaps.min()), 0, 0.001):
        step = max(step, gaps.min())
    is_finer = places[-1] > places[:-1].max()
    return float(np.log(max(1.0, room / max(step, 2 * error))) + 3 * is_finer)


def _room(cell: Cell, matched: list[Cell]) -> float:
    """How freely a record's value varies. Less once others match: y = 2x adds up where x does."""
    value, column = cell
    some = column.known[:1000]
    rooms = [2.5 * some.std() + abs(value - some.mean())]
    for given, other in matched:
        x, y = other.values[:1000], column.values[:1000]
        x, y = x[np.isfinite(x + y)], y[np.isfinite(x + y)]
        if len(x) > 1 and np.ptp(x):
            slope = (x - x.mean()) @ y / (x.var() * len(x))
            off = y - slope * x
            rooms.append(2.5 * off.std() + abs(value - slope * given - off.mean()))
    return min(rooms)


def summed_blocks(columns: list[Numbers], rows: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """For each row, where the block just above it begins that it sums, and in how many columns.

    A column of both signs counts for less than one: almost any value is the sum of some block.
    """
    shares = [0.75 if 0.1 < np.mean(column.values < 0) < 0.9 else 1 for column in columns]
    sums = [np.append(0, np.cumsum(np.nan_to_num(c.values, posinf=0, neginf=0))) for c in columns]
    starts, counts = rows.copy(), np.zeros(len(rows))
    for anchor, running in list(zip(columns, sums, strict=True))[:4]:
        order, values = np.argsort(running, kind="stable"), anchor.values[rows]
        lowest = running[rows] - values - anchor.slack(values, 8) - 1e-13 * abs(running[rows])
        start = order[np.searchsorted(running[order], lowest).clip(max=len(order) - 1)]
        count, sizes = np.zeros(len(rows)), np.maximum(rows - start, 0)
        for column, other, share in zip(columns, sums, shares, strict=True):
            values = column.values[rows]
            slack = column.slack(values, sizes) + 1e-13 * abs(other[rows])
            count += share * ((abs(other[rows] - other[start] - values) <= slack) & (values != 0))
        better = (count > counts) & (sizes > 0)
        starts[better], counts[better] = start[better], count[better]
    return starts, counts
