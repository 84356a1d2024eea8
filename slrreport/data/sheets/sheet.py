"""A sheet's cells as they show, whatever the format of its workbook."""

import datetime as dt
import re
from collections.abc import Callable, Collection, Iterator
from dataclasses import dataclass, field
from typing import Any

import numpy as np

from slrreport.data.cells import count_filled
from slrreport.data.table import check_limit

MAX_SHEET_CELLS = 100_000_000
Place = tuple[int, int]  # Row and column, from 0.


@dataclass
class Sheet:
    stored: Callable[[], Iterator[list[Any]]]  # The rows from A1, with "" for an empty cell.
    height: int
    hidden: Collection[int] = ()
    merged: Collection[tuple[Place, Place]] = ()  # First and last cell.
    notes: list[str] = field(default_factory=list)

    @classmethod
    def of(cls, cells: dict[Place, Any], hidden: list[int], merged: list, source: str) -> Sheet:
        (bottom, right), notes = near_corner(cells, source)

        def stored() -> Iterator[list[Any]]:
            return ([cells.get((r, c), "") for c in range(right + 1)] for r in range(bottom + 1))

        return cls(stored, bottom + 1, hidden, merged, notes)

    def rows(self) -> Iterator[list[Any]]:
        """A merged cell holds for each cell that it covers. A title stays one cell."""
        waiting, covering = sorted(self.merged, reverse=True), list[tuple[int, int, list]]()
        for number, row in enumerate(self.stored()):
            covering = [merge for merge in covering if merge[0] >= number]
            for _, left, cells in covering:
                row[left : left + len(cells)] = cells
            while waiting and waiting[-1][0][0] == number:
                (_, left), (bottom, right) = waiting.pop()
                cells = row[left : left + 1] * len(row[left : right + 1])
                is_title = len(cells) > 1 and isinstance(row[left], str) and count_filled(row) == 1
                if not is_title:
                    row[left : left + len(cells)] = cells
                    covering.append((bottom, left, cells))
            yield row


@dataclass(frozen=True)
class Tab:
    name: str
    is_visible: bool
    load: Callable[[], Sheet]


def format_kind(code: str) -> str:
    """What a number format changes about a cell's meaning, if anything."""
    bare = re.sub(r'"[^"]*"|[\\_*].|\[[^\]]*\]', "", code).lower()
    if "%" in code:
        return "percent" if "%" in bare else "percent sign"
    if "y" not in bare or re.search("[dhs]", bare):
        return ""
    return "month" if "m" in bare else "year"


def formatted(cell: Any, kind: str) -> Any:
    if kind in ("percent", "percent sign") and type(cell) in (int, float):
        number = 100 * cell if kind == "percent" else cell
        # A fourth decimal keeps 2.125% from looking like thousands.
        return re.sub(r"\.\d{3}$", r"\g<0>0", f"{number:.15g}") + "%"
    if kind in ("month", "year") and isinstance(cell, dt.date):
        return f"{cell.year}-{cell.month:02}" if kind == "month" else cell.year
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
