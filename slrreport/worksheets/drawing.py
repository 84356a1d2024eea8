"""Each student's rows, drawn from the fitted line and its scatter."""

import hashlib
import math
from collections.abc import Iterator
from dataclasses import dataclass, replace

import numpy as np
from numpy.random import RandomState  # Unlike a Generator, it gives the same in every NumPy.
from numpy.typing import NDArray

from slrreport.errors import SlrError
from slrreport.stats.line import Floats, Line
from slrreport.stats.model import Fit
from slrreport.stats.sample import Sample
from slrreport.worksheets.exercise import Exercise
from slrreport.worksheets.scales import Numbers, Ticks, Timeline

ROWS = 8
CROWD = 5  # A pair of values that so many rows share is nobody's own.
CANDIDATES, TRIES = 200, 400


@dataclass(frozen=True)
class Population:
    """`taken` holds the real rows, sorted, as x + iy. `note` tells of a rule that had to bend."""

    line: Line
    x: Numbers | Timeline
    y: Numbers
    limits: tuple[float, float]
    taken: NDArray[np.complex128]
    note: str = ""

    @classmethod
    def of(cls, model: Fit, real: Sample) -> Population:
        xs, ys = model.sample.x, model.sample.y
        x = (
            Numbers.of(model.x, xs, np.ptp(xs) / 10)
            if model.x.kind == "number"
            else Timeline.of(model.x, xs, ROWS)
        )
        y = Numbers.of(model.y, ys, model.sigma)
        if y.last < 2:
            raise SlrError(f'"{model.y.name}" has only two values. Choose a y that has more.')
        pairs, counts = np.unique(_pairs(x, real.x, real.y), return_counts=True)
        strict = cls(model.line, x, y, _limits(ys, y), pairs)
        if strict._leaves_room():
            return strict
        cause = "The data hold most of the likely pairs of values, so"
        if not y.decimals:
            note = f"{cause} a sheet may show a pair that {CROWD} or more rows share"
            shared = replace(strict, taken=pairs[counts < CROWD], note=note)
            if shared._leaves_room():
                return shared
        return replace(strict, y=y.finer(), note=f'{cause} "{model.y.name}" gets one more decimal')

    def _leaves_room(self) -> bool:
        """Avoiding most of the likely pairs would push the sheets' rows away from the line."""
        _, _, is_free = self._candidates(RandomState(0), 5000)
        return int(is_free.sum()) > 0.5 * len(is_free)

    def _candidates(
        self, random: RandomState, count: int
    ) -> tuple[Ticks, Ticks, NDArray[np.bool_]]:
        """Rows within the limits, and which of them are no real row."""
        x = random.randint(0, self.x.last + 1, count, dtype=np.int64)
        xs = self.x.on_fit_scale(x)
        y = self.y.nearest(random.normal(self.line.at(xs), self.line.sigma))
        ys = self.y.on_fit_scale(y)
        pairs = _pairs(self.x, xs, ys)
        is_free = self.taken.searchsorted(pairs) == self.taken.searchsorted(pairs, "right")
        within = (self.limits[0] <= ys) & (ys <= self.limits[1])
        return x[within], y[within], is_free[within]

    def exercises(self, names: list[str], seed: int) -> list[Exercise]:
        """Each depends on the seed and the name alone, unless it would repeat an earlier one."""
        found: dict[tuple[object, ...], Exercise] = {}
        for name in names:
            digest = hashlib.sha256(f"{seed} {name}".encode()).digest()
            drawn = self._drawn(RandomState(list(digest)))
            if not (new := next((each for each in drawn if each.rows not in found), None)):
                raise SlrError(
                    "These data scatter too little about their line to give each student "
                    "different rows. Choose other columns, or fewer students."
                )
            found[new.rows] = new
        return list(found.values())

    def _drawn(self, random: RandomState) -> Iterator[Exercise]:
        for attempt in range(TRIES):
            x, y, is_free = self._candidates(random, CANDIDATES)
            x, y = x[is_free], y[is_free]
            firsts = np.sort(np.unique(x, return_index=True)[1])  # An x repeats only if it must.
            picked = np.concatenate([firsts, np.setdiff1d(np.arange(len(x)), firsts)])[:ROWS]
            if len(picked) < ROWS or not np.ptp(x[picked]):
                continue
            # Wished for, while it can be had: a wide span, and means with few decimals.
            is_handy = x[picked].sum() % (ROWS // 2) == y[picked].sum() % (ROWS // 2) == 0
            if attempt < TRIES // 2 and not (is_handy and np.ptp(x[picked]) > 0.6 * np.ptp(x)):
                continue
            ticks = sorted(zip(x[picked].tolist(), y[picked].tolist(), strict=True))
            rows = tuple((self.x.number(i), self.y.number(j)) for i, j in ticks)
            low, high = ticks[0][0], ticks[-1][0]
            inside = x[(low <= x) & (x <= high)]
            new_x = int(inside[np.isin(inside, x[picked]).argmin()])  # A new one, if there is any.
            exercise = Exercise(rows, int(random.randint(ROWS)), self.x.number(new_x))
            if exercise.is_workable and self.limits[0] <= exercise.prediction <= self.limits[1]:
                yield exercise


def _pairs(scale: Numbers | Timeline, x: Floats, y: Floats) -> NDArray[np.complex128]:
    # A moment's last digits depend on how it was computed.
    return (np.round(x * 86_400_000) if isinstance(scale, Timeline) else x) + 1j * y


def _limits(values: Floats, scale: Numbers) -> tuple[float, float]:
    """What the data never cross: zero, the top of a share or a mark, the ends of a short scale."""
    low, high = float(values.min()), float(values.max())
    if scale.last <= 10 and len(values) > 2 * scale.last:
        return low, high
    floor = math.ulp(0) if low > 0 else 0.0 if low == 0 else -math.inf
    if high <= 0:
        return floor, -math.ulp(0) if high < 0 else 0.0
    return floor, next((top for top in (1.0, 100.0) if high <= top), math.inf)
