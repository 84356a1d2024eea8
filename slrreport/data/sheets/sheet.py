"""A sheet's cells as they show, whatever the format of its workbook."""

import datetime as dt
import re
from collections.abc import Callable, Collection
from dataclasses import dataclass, field
from typing import Any

import numpy as np

from slrreport.data.table import check_limit

MAX_SHEET_CELLS = 100_000_000
Place = tuple[int, int]  # Row and column, from 0.


@dataclass
class Sheet:
    rows: list[list[Any]]  # From A1, with "" for an empty cell.
    hidden: Collection[int] = ()
    merged: Collection[tuple[Place, Place]] = ()  # First and last cell.
    notes: list[str] = field(default_factory=list)

    @classmethod
    def of(cls, cells: dict[Place, Any], hidden: list[int], merged: list, source: str) -> "Sheet":
        (bottom, right), notes = near_corner(cells, source)
        rows = [[cells.get((r, c), "") for c in range(right + 1)] for r in range(bottom + 1)]
        return cls(rows, hidden, merged, notes)

    def spread_merged(self) -> None:
        """A merged cell holds for each cell that it covers. A title stays one cell."""
        for (top, left), (bottom, right) in self.merged:
            if top < len(self.rows) and left < len(first := self.rows[top]):
                is_title = isinstance(first[left], str) and first.count("") == len(first) - 1
                stop = left + 1 if is_title else min(right + 1, len(first))
                for row in self.rows[top : top + 1 if is_title and right > left else bottom + 1]:
                    row[left:stop] = [first[left]] * (stop - left)


@dataclass(frozen=True)
class Tab:
    name: str
    is_visible: bool
    load: Callable[[], Sheet]


def format_kind(code: str) -> str:
    """What a number format changes about a cell's meaning: "percent", "month" or nothing."""
    code = re.sub(r'"[^"]*"|[\\_*].|\[[^\]]*\]', "", code).lower()
    if "%" in code:
        return "percent"
    return "month" if "y" in code and "m" in code and not re.search("[dhs]", code) else ""


def formatted(cell: Any, kind: str) -> Any:
    if kind == "percent" and type(cell) in (int, float):
        # A fourth decimal keeps 2.125% from looking like thousands.
        return re.sub(r"\.\d{3}$", r"\g<0>0", f"{100 * cell:.15g}") + "%"
    if kind == "month" and isinstance(cell, dt.date):
        return f"{cell.year}-{cell.month:02}"
    return cell


def shown(cell: object) -> str:
    if isinstance(cell, str):
        return cell.strip()
    if isinstance(cell, bool):
        return str(cell).upper()
    if isinstance(cell, dt.datetime):
        return str(cell).removesuffix(" 00:00:00")
    if isinstance(cell, dt.timedelta):
        minutes, seconds = divmod(round(cell.total_seconds(), 3), 60)
        return f"{minutes // 60:.0f}:{minutes % 60:02.0f}:{seconds:06.3f}".removesuffix(".000")
    return f"{cell:.15g}" if isinstance(cell, float) else str(cell)


def near_corner(places: Collection[Place], source: str) -> tuple[Place, list[str]]:
    """The last row and column to read. A stray cell far away would make the sheet huge."""
    spots = np.array(list(places) or [(0, 0)])
    near = spots
    if np.prod(spots.max(axis=0) + 1) > max(20 * len(spots), 1_000_000):
        reach = 2 * np.quantile(spots, 0.75, axis=0, method="lower") + (1000, 100)
        near = spots[(spots <= reach).all(axis=1)]
    row, column = near.max(axis=0).tolist()
    limit = min(MAX_SHEET_CELLS, max(100 * len(near), 5_000_000))
    check_limit(source, (row + 1) * (column + 1), limit, "cells from A1 to its last filled one")
    notes = ["Cells far from the table were left out."] if len(near) < len(spots) else []
    return (row, column), notes
