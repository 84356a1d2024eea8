"""Turn one column of cells into numbers, dates, booleans or text."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from slrreport.data import dates, missing, numbers
from slrreport.data.layout import mostly
from slrreport.data.table import Column, Request, Table
from slrreport.errors import SlrError, quoted

SAMPLE_CELLS = 200
BOOLEANS = {"true": True, "false": False, "yes": True, "no": False}
COMMA_NOTE = "the comma was read as the decimal mark"


@dataclass
class Converted:
    values: Any
    notes: list[str] = field(default_factory=list)
    unit: str = ""
    mark: str = "."


def as_text(column: Column) -> Converted:
    cells = pc.utf8_trim_whitespace(column.cells.cast(pa.large_string()))
    return Converted(pd.arrays.ArrowStringArray(_without(cells, pc.equal(cells, ""))))


def _missing_note(marks: Sequence[str]) -> list[str]:
    return [f"{quoted((mark[:20] for mark in marks), 5)} counted as missing"] if marks else []


def convert(table: Table, index: int, request: Request) -> Converted:
    """A column's values. Stray text is an error only in a column that was asked for."""
    column = table.columns[index]
    where = f'column "{table.names[index]}" of {request.source}'
    kind = column.cells.type
    if pa.types.is_boolean(kind):
        return Converted(pd.BooleanDtype().__from_arrow__(column.cells))
    if pa.types.is_timestamp(kind):
        shifted = kind.tz not in (None, "UTC")
        return Converted(column.cells.to_numpy().copy(), [dates.IN_UTC] * shifted)
    if pa.types.is_floating(kind):
        result = Converted(numbers.to_floats(column.cells), mark=column.mark)
        if (
            column.mark == ","
            and pc.any(pc.not_equal(pc.trunc(column.cells), column.cells)).as_py()
        ):
            result.notes.append(COMMA_NOTE)
        if table.separator and pc.any(pc.is_nan(column.cells)).as_py():
            result.notes += _missing_note(["NaN"])
    else:
        result = _from_text(table, index, request, where)
    if result.values.dtype == np.float64:
        _apply_codes(result, request, where)
        if (days := dates.compact_dates(result.values)) is not None:
            return Converted(days, [*result.notes, "eight digits were read as year, month, day"])
        if re.search(r"(?i)\b(?:date|day|datum)\b", table.names[index]) and (
            25000 < np.fmin.reduce(result.values) <= np.fmax.reduce(result.values) < 60000
        ):
            result.notes.append("the values may be a spreadsheet's day numbers, and stay numbers")
    return result


def rough_numbers(table: Table, index: int, request: Request, labels: np.ndarray) -> np.ndarray:
    """A column's numbers with NaN for anything else, to test whether a row sums it up."""
    column = table.columns[index]
    if pa.types.is_floating(column.cells.type):
        return numbers.to_floats(column.cells)
    cells = _without(pc.utf8_trim_whitespace(column.cells), pa.array(labels))
    sample = _sample(cells)
    shown = numbers.marks_shown(sample).most_common(1)
    mark = request.decimal or (shown[0][0] if shown else table.decimal_clue or ".")
    values = numbers.parse_numbers(cells, mark, numbers.unit_shown(sample))
    if column.stored is None:
        return values
    return np.where(np.isnan(column.stored), values, column.stored)


def _from_text(table: Table, index: int, request: Request, where: str) -> Converted:
    column = table.columns[index]
    trimmed = pc.utf8_trim_whitespace(column.cells)
    words = {"", *missing.MARKS, *(mark.lower() for mark in request.na)}
    absent = pc.is_in(pc.ascii_lower(trimmed), pa.array([*words, *request.na]))
    marks = [mark for mark in pc.unique(trimmed.filter(absent)).to_pylist() if mark]
    cells = _without(trimmed, absent)
    sample = _sample(cells)

    if mostly(numbers.is_number, sample):
        expected, result = "a number", _numbers(cells, table, index, request, where)
    elif mostly(dates.is_date, sample):
        expected, result = "a date", Converted(*dates.parse_dates(cells, request.date_order, where))
    elif mostly(lambda cell: cell.lower() in BOOLEANS, sample):
        found = pc.index_in(pc.ascii_lower(cells), pa.array(list(BOOLEANS)))
        if found.null_count > cells.null_count:
            return as_text(column)
        flags = pd.BooleanDtype().__from_arrow__(pc.take(pa.array(BOOLEANS.values()), found))
        worded = sample[0].lower() in ("yes", "no")
        return Converted(flags, ["yes was read as 1 and no as 0"] * worded + _missing_note(marks))
    else:
        return as_text(column)

    unread = pd.isna(result.values)
    if unread.sum() > cells.null_count:
        if request.columns is None:
            return as_text(column)
        strays = np.flatnonzero(unread & cells.is_valid().to_numpy())
        cell = cells[int(strays[0])].as_py()[:60]
        others = f" (nor are {len(strays) - 1:,} more cells)" if len(strays) > 1 else ""
        like = " like the others" if numbers.is_number(cell) or dates.is_date(cell) else ""
        raise SlrError(
            f'Row {table.rows[strays[0]]} in {where} holds "{cell}", which is not {expected}'
            f'{like}{others}. Correct it, or add --na "{cell}" to treat it as missing '
            "(na= in Python)."
        )
    result.notes += _missing_note(marks)
    return result


def _numbers(
    cells: pa.ChunkedArray, table: Table, index: int, request: Request, where: str
) -> Converted:
    stored = table.columns[index].stored
    if stored is not None:
        stored = np.where(cells.is_valid().to_numpy(), stored, np.nan)
        cells = _without(cells, pa.array(~np.isnan(stored)))
    sample = _sample(cells)
    unit = numbers.unit_shown(sample)
    mark, notes = _decimal_mark(cells, sample, table, request, where)
    values = numbers.parse_numbers(cells, mark, unit)
    if not unit and np.isnan(values).sum() > cells.null_count:  # A sign that the sample missed.
        unit = numbers.unit_shown(_sample(cells.filter(pa.array(np.isnan(values)))))
        if unit and unit not in "%‰":
            values = numbers.parse_numbers(cells, mark, unit)
    grouper = numbers.OTHER_MARK[mark]
    # It changes a value a thousandfold, so it is also sought outside the sample.
    if grouper in "".join(sample) or pc.any(pc.match_substring(cells, grouper)).as_py():
        notes.append(f'"{grouper}" was read as a thousands mark')
    spellings = {
        "spaces or apostrophes were read as thousands marks": f"[0-9][{numbers.GROUPERS}][0-9]",
        "brackets were read as a minus sign": r"\(",
        "other forms of the minus sign were read as minus": f"[{numbers.MINUS[1:]}]|-$",
    }
    notes += [note for note, sign in spellings.items() if re.search(sign, "\n".join(sample), re.M)]
    if unit:
        notes.append(f'"{unit}" was read as the unit' + (", so 15% is 15" if unit == "%" else ""))
    if sample and table.separator is None:
        notes.append("numbers stored as text were read as numbers")
    if stored is not None and not (unit in ("%", "‰") and np.nan_to_num(stored).any()):
        values = np.where(np.isnan(stored), values, stored)
    return Converted(values, notes, unit, mark)


def _decimal_mark(
    cells: pa.ChunkedArray, sample: list[str], table: Table, request: Request, where: str
) -> tuple[str, list[str]]:
    """From the option, else the column's own cells, else the other columns."""
    shown = numbers.marks_shown(sample)
    doubtful = []
    if not shown:
        marked = cells.filter(pc.match_substring_regex(cells, "[.,]"))
        either_way = pc.match_substring_regex(marked, r"^\D*[1-9]\d?\d?[.,]\d{3}\D*$")
        shown = numbers.marks_shown(_sample(marked.filter(pc.invert(either_way))))
        doubtful = _sample(marked.filter(either_way))
        if not shown and not doubtful:
            return request.decimal or ".", []
    mark = request.decimal or (shown.most_common(1)[0][0] if shown else table.decimal_clue)
    if not mark and not any("," in cell for cell in doubtful):
        # A program that prints three decimals prints them in every cell.
        printed = table.separator not in (";", None) and all("." in cell for cell in sample)
        mark = "." if printed or table.separator == "," else None
    if mark == ",":
        return mark, [COMMA_NOTE] * ("," in shown or "," in "".join(sample + doubtful))
    if mark:
        inferred = not request.decimal and table.separator != "," and "." in "".join(doubtful)
        return mark, ["the point was read as the decimal mark"] * inferred
    raise SlrError(
        f'"{doubtful[0]}" in {where} may have a decimal mark or a thousands mark, and the rest '
        'of the file does not show which. Add --decimal "," or --decimal "." (decimal= in Python).'
    )


def _apply_codes(result: Converted, request: Request, where: str) -> None:
    for code in filter(numbers.is_number, request.na):
        # A code such as 1,000 is read as the column's own cells are.
        mark = next(iter(numbers.marks_shown([code])), result.mark)
        hits = result.values == numbers.parse_numbers(pa.chunked_array([[code]]), mark, "")[0]
        if hits.any():
            result.values[hits] = np.nan
            if not any(f'"{code}"' in note for note in result.notes):
                result.notes += _missing_note([code])
    if "none" not in map(str.lower, request.na):
        result.notes += missing.check_codes(result.values, where)


def _without(cells: pa.ChunkedArray, unwanted: Any) -> pa.ChunkedArray:
    return pc.if_else(unwanted, None, cells) if pc.any(unwanted).as_py() else cells


def _sample(cells: pa.ChunkedArray) -> list[str]:
    """Filled cells from the whole length of a column."""
    rows = np.flatnonzero(cells.is_valid().to_numpy()) if cells.null_count else range(len(cells))
    picks = np.linspace(0, len(rows) - 1, min(len(rows), SAMPLE_CELLS)).astype(int)
    return [cells[int(rows[i])].as_py() for i in picks]  # take would join all the chunks.
