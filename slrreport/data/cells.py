"""What single cells hold, for the decisions that are made on a sample of rows."""

import re
from collections.abc import Callable, Collection, Sequence
from functools import lru_cache

from slrreport.data.missing import MARKS
from slrreport.data.numbers import FLAG, is_number, marks_shown
from slrreport.data.table import Row
from slrreport.periods import is_time

HEAD_ROWS = 400
YEAR = re.compile(r"(1[89]|20)\d\d")


@lru_cache(maxsize=8192)
def kind_of(cell: str) -> str:
    """ "number", "time", or nothing."""
    cell = re.sub(FLAG, "", cell)
    return "number" if is_number(cell) else "time" if is_time(cell) else ""


def is_word(cell: str) -> bool:
    return bool(cell) and cell.lower() not in MARKS and not kind_of(cell)


def mostly(test: Callable[[str], object], cells: Collection[str]) -> bool:
    return 2 * sum(bool(test(cell)) for cell in cells) >= len(cells)


def cells_of(rows: Sequence[Row], index: int) -> list[str]:
    """A column's cells, without the empty and the missing ones."""
    cells = (row[index] for row in rows if index < len(row))
    return [cell for cell in cells if cell and cell.lower() not in MARKS]


def count_filled(row: Row) -> int:
    return len(row) - row.count("")


def used_width(row: Row) -> int:
    return next((i for i in range(len(row), 0, -1) if row[i - 1]), 0)


def sample_rows(rows: Sequence[Row], count: int) -> Sequence[Row]:
    return rows[:: max(1, len(rows) // count)]


def decimal_clue(rows: Sequence[Row], columns: Collection[int]) -> str | None:
    """The decimal mark of the numeric columns, if they show one and agree."""
    samples = [cells_of(sample_rows(rows, 50), i) for i in list(columns)[:50]]
    marks = {mark for cells in samples if not may_be_months(cells) for mark in marks_shown(cells)}
    return marks.pop() if len(marks) == 1 else None


def may_be_months(cells: Collection[str]) -> bool:
    """Such as 09.2023 or 2023.09, whose point says nothing about the file's decimal mark."""
    month, year = "(0?[1-9]|1[0-2])", YEAR.pattern
    return all(re.fullmatch(rf"{month}\.{year}|{year}\.(?=..){month}", cell) for cell in cells)
