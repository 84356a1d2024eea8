"""xls, the format of Excel before 2007."""

import datetime as dt
import io
from functools import partial
from typing import Any

import xlrd

from slrreport.data.sheets.sheet import Sheet, Tab, format_kind, formatted


def tabs(data: bytes, source: str) -> list[Tab]:
    book = xlrd.open_workbook(
        file_contents=data, formatting_info=True, ragged_rows=True, logfile=io.StringIO()
    )
    return [Tab(s.name, not s.visibility, partial(_load, book, s, source)) for s in book.sheets()]


def _load(book: xlrd.Book, sheet: xlrd.sheet.Sheet, source: str) -> Sheet:
    codes = [getattr(book.format_map.get(xf.format_key), "format_str", "") for xf in book.xf_list]
    kinds = [format_kind(code or "") for code in codes]
    cells = {
        (row, column): formatted(_value(cell, book.datemode), kinds[cell.xf_index])
        for row in range(sheet.nrows)
        for column, cell in enumerate(sheet.row(row))
        if cell.value != ""
    }
    merged = [((r, c), (r_end - 1, c_end - 1)) for r, r_end, c, c_end in sheet.merged_cells]
    hidden = [row for row, info in sheet.rowinfo_map.items() if info.hidden]
    return Sheet.of(cells, hidden, merged, source)


def _value(cell: xlrd.sheet.Cell, datemode: int) -> Any:
    if cell.ctype == xlrd.XL_CELL_DATE:
        if cell.value < 367:  # A time or a duration; as a date it would lie in 1900.
            return dt.timedelta(cell.value)
        return xlrd.xldate_as_datetime(cell.value, datemode)
    if cell.ctype == xlrd.XL_CELL_BOOLEAN:
        return bool(cell.value)
    return xlrd.error_text_from_code[cell.value] if cell.ctype == xlrd.XL_CELL_ERROR else cell.value
