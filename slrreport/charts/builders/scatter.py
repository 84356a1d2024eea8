"""Rows as points or, when there are too many to tell apart, as their density."""

import numpy as np

from slrreport.charts.builders.axes import Axis
from slrreport.charts.marks import Density, Mark, Points
from slrreport.charts.style.roles import ACCENT, MUTED
from slrreport.stats.line import Floats, chunks
from slrreport.stats.sample import Sample
from slrreport.text.names import shortened

MOST_POINTS = 3000
COLUMNS, ROWS = 96, 48
DENSITY_NOTE = "darker cells hold more rows"


def is_dense(sample: Sample) -> bool:
    return len(sample.x) > MOST_POINTS


def row_labels(sample: Sample) -> list[str]:
    return [shortened(name, 80) for name in sample.names(np.arange(len(sample.x)))]


def scatter(sample: Sample, x: Floats, y: Floats, color: str = ACCENT, name: str = "") -> Mark:
    if not is_dense(sample):
        return Points(x, y, color, row_labels(sample), name=name)
    across, up = Axis.around("", x), Axis.around("", y)
    counts = np.zeros(ROWS * COLUMNS)
    for part in chunks(len(x), 65_536):
        column = (across.fraction(x[part]) * COLUMNS).astype(np.intp).clip(0, COLUMNS - 1)
        row = (up.fraction(y[part]) * ROWS).astype(np.intp).clip(0, ROWS - 1)
        counts += np.bincount(row * COLUMNS + column, minlength=len(counts))
    edges = (
        np.linspace(across.low, across.high, COLUMNS + 1),
        np.linspace(up.low, up.high, ROWS + 1),
    )
    return Density(*edges, counts.reshape(ROWS, COLUMNS), ACCENT if color == ACCENT else MUTED)
