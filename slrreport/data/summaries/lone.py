"""Find a mean, count, minimum or maximum below the records that has no total beside it.

Written like a record, such a row gives too little evidence to be left out for its numbers alone.
"""

import re
from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from slrreport.data.summaries.arithmetic import Cell, joint_surprise
from slrreport.data.summaries.rows import GAP, MARKED, ODD, Doubt, Rows

# Each statistic, and the labels that name it.
STATISTICS: dict[Callable, str] = {
    len: r"n|count",
    np.min: r"min|minimum",
    np.max: r"max|maximum",
    np.mean: r"mean|average|avg",
}
# Nats of evidence: to ask the user, to believe a row's label, and to believe its odd look.
ASK, WITH_NAME, WITH_LOOK = 4.5, 3.0, 6.5


@dataclass(frozen=True)
class Match:
    """A row that holds one statistic in all its cells."""

    statistic: Callable
    nats: float
    is_sure: bool


def lone_statistics(rows: Rows, label_of: Callable[[int], str]) -> np.ndarray:
    """The positions of the last rows, if each holds another statistic of all those above."""
    for end in range(max(3, len(rows) - len(STATISTICS)), len(rows)):
        records, matches = rows.take(slice(end)), list[Match]()
        for row in range(end, len(rows)):
            match = _match(rows, row, records, label_of(rows.positions[row]))
            if not match or match.statistic in [other.statistic for other in matches]:
                break
            matches.append(match)
        else:
            if all(match.is_sure for match in matches):
                return rows.positions[end:]
            if matches[0].nats >= ASK:
                raise Doubt(rows.positions[end])
    return rows.positions[:0]


def _match(rows: Rows, row: int, records: Rows, label: str) -> Match | None:
    cells = [
        (column.values[row], above)
        for column, above in zip(rows.columns, records.columns, strict=True)
        if np.isfinite(column.values[row]) and len(above.known)
    ]
    matches = []
    for statistic, names in STATISTICS.items():
        if not cells or not all(_holds(cell, statistic) for cell in cells):
            continue
        telling = [cell for cell in cells if _is_telling(cell, statistic)]
        nats, looks = _surprise(telling, statistic), rows.looks(row, records)
        if re.fullmatch(rf"(?:{names})\W*", label, re.I):
            is_sure = len(telling) > 1 and nats >= WITH_NAME
            return Match(statistic, nats + ASK, is_sure)
        is_sure = len(telling) > 1 and nats >= WITH_LOOK and looks >= GAP
        if len(telling) > 1 or looks > ODD:
            matches.append(Match(statistic, max(nats + looks, ASK * (looks >= MARKED)), is_sure))
    return max(matches, key=lambda match: match.nats, default=None)


def _holds(cell: Cell, statistic: Callable) -> bool:
    value, column = cell
    rounding = 0.51 * 10.0**-column.decimals if statistic is np.mean else 0
    return abs(value - statistic(column.known)) <= rounding


def _is_telling(cell: Cell, statistic: Callable) -> bool:
    """A blank's zero, a constant and the next number of a counter are what records hold."""
    value, column = cell
    counts_on = statistic is len and value == column.known[-1] + 1
    return bool(value and np.ptp(column.known) and not counts_on)


def _surprise(cells: list[Cell], statistic: Callable) -> float:
    """That one more record would have these values."""
    if not cells:
        return 0.0
    same = np.array([column.values == value for value, column in cells])
    size, copies = same.shape[1], same.all(axis=0).sum()
    if copies > 1:
        return 0.0
    if statistic in (np.min, np.max):
        # It repeats a value in each column. Unless it is a replicate, of different records too.
        repeats = [len(column.known) - len(np.unique(column.known)) + 1 for _, column in cells]
        nats = np.log(size / np.array(repeats)).sum()
        return nats if copies else nats + np.log(size / same.sum(axis=1).max())
    out_of_order = size > 4 and any(
        (np.diff(column.known) > 0).all() and value < column.known[-1] for value, column in cells
    )
    return joint_surprise(cells) + ODD * out_of_order
