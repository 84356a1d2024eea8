"""The rows that enter a fit."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import reduce
from typing import Any

import numpy as np
import pandas as pd

from slrreport.stats.line import Floats
from slrreport.stats.source import Positions, Source, as_text

LEAST_SHARED = 0.8


@dataclass(frozen=True, eq=False)
class Sample:
    """x and y on the scale of the fit. `positions` leads back to the source; None means all."""

    source: Source
    x: Floats
    y: Floats
    weights: Floats | None = None
    labels: pd.Series | None = None
    positions: Positions | None = None

    @classmethod
    def joined(cls, parts: Sequence[Sample]) -> Sample:
        """Parts of one sample, one after the other."""
        columns = zip(*((part.x, part.y, part.places) for part in parts), strict=True)
        x, y, positions = map(np.concatenate, columns)
        weights = [part.weights for part in parts if part.weights is not None]
        joined = np.concatenate(weights) if weights else None
        return replace(parts[0], x=x, y=y, weights=joined, positions=positions)

    def take(self, rows: Positions) -> Sample:
        weights = None if self.weights is None else self.weights[rows]
        positions = self._in_source(rows)
        return Sample(self.source, self.x[rows], self.y[rows], weights, self.labels, positions)

    def _in_source(self, rows: Positions) -> Positions:
        return rows if self.positions is None else self.positions[rows]

    @property
    def places(self) -> Positions:
        """Of these rows in the source."""
        return np.arange(len(self.x)) if self.positions is None else self.positions

    def with_y(self, y: Floats) -> Sample:
        return replace(self, y=y)

    def of_source(self, column: Any) -> Any:
        """The part of an array, Series or Index of the source that belongs to these rows."""
        return column if self.positions is None else column.take(self.positions)

    def names(self, rows: Positions) -> list[str]:
        """What to call rows: by their label, else by the source's index."""
        at = self._in_source(rows)
        names = self.source.row_names(at)
        if self.labels is None:
            return names
        pairs = zip(self.labels.take(at), names, strict=True)
        return [name if pd.isna(label) else as_text(label) for label, name in pairs]

    def distinct_names(self, rows: Positions) -> list[str]:
        """As `names`, with the row's number after a label that other rows have too."""
        names = self.names(rows)
        if self.labels is None or not len(rows):
            return names
        at = self._in_source(rows)
        own = self.labels.take(at)
        counts = self.labels[self.labels.isin(own.dropna())].value_counts()
        return [
            f"{name} ({row})" if counts.get(label, 0) > 1 else name
            for name, row, label in zip(names, self.source.row_names(at), own, strict=True)
        ]


def at_shared_x(samples: Sequence[Sample]) -> list[Sample] | None:
    """Each at the x that all have once. None with weights, or if that is not most of their x."""
    xs = [sample.x for sample in samples]
    if samples[0].weights is not None or any(len(np.unique(x)) < len(x) for x in xs):
        return None
    shared = reduce(np.intersect1d, xs)
    if len(shared) < max(LEAST_SHARED * len(reduce(np.union1d, xs)), 3):
        return None
    return [s.take(np.intersect1d(s.x, shared, return_indices=True)[1]) for s in samples]
