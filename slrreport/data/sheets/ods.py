"""ods, the format of LibreOffice. No library gives its hidden rows and merged cells at speed."""

import datetime as dt
import re
import zipfile
from collections.abc import Iterator
from functools import partial
from itertools import chain, product
from typing import Any
from xml.etree.ElementTree import Element, iterparse

import pandas as pd

from slrreport.data.sheets.sheet import Place, Sheet, Tab, format_kind, formatted
from slrreport.data.table import MAX_COLUMNS, check_limit

OFFICE, STYLE, NUMBER, TABLE, TEXT = (
    f"{{urn:oasis:names:tc:opendocument:xmlns:{name}:1.0}}"
    for name in ("office", "style", "datastyle", "table", "text")
)
MAX_FILLED_CELLS = 20_000_000


def tabs(archive: zipfile.ZipFile, source: str) -> list[Tab]:
    found, styles, part = [], _Styles(), _Part()
    members = [name for name in ("styles.xml", "content.xml") if name in archive.namelist()]
    for _, element in chain.from_iterable(iterparse(archive.open(name)) for name in members):
        if element.tag in (f"{STYLE}style", f"{NUMBER}date-style"):
            styles.add(element)
        elif element.tag == f"{TABLE}table-column":
            repeats = min(_count(element, "columns-repeated"), MAX_COLUMNS)
            part.column_styles += [element.get(f"{TABLE}default-cell-style-name")] * repeats
        elif element.tag == f"{TABLE}table-row":
            part.add_row(element, styles, source)
            element.clear()
        elif element.tag == f"{TABLE}table":
            load = partial(Sheet.of, part.cells, part.hidden, part.merged, source)
            is_visible = element.get(f"{TABLE}style-name") not in styles.unseen
            found.append(Tab(element.get(f"{TABLE}name", ""), is_visible, load))
            part = _Part()
    return found


class _Styles:
    """Which styles hide a sheet, and which show a date as its month or year."""

    def __init__(self) -> None:
        self.unseen: set[str | None] = set()
        self.kinds: dict[str | None, str] = {}

    def add(self, style: Element) -> None:
        name = style.get(f"{STYLE}name")
        if any(part.get(f"{TABLE}display") == "false" for part in style):
            self.unseen.add(name)
        if style.tag == f"{NUMBER}date-style":  # The initials of its parts spell a format code.
            self.kinds[name] = format_kind("".join(part.tag.split("}")[1][0] for part in style))
        elif kind := self.kinds.get(style.get(f"{STYLE}data-style-name")):
            self.kinds[name] = kind


class _Part:
    """What has been read of one sheet."""

    def __init__(self) -> None:
        self.cells: dict[Place, Any] = {}
        self.hidden: list[int] = []
        self.merged: list[tuple[Place, Place]] = []
        self.column_styles: list[str | None] = []
        self.height = 0

    def add_row(self, row: Element, styles: _Styles, source: str) -> None:
        rows = range(self.height, self.height + _count(row, "rows-repeated"))
        for columns, cell, value in _filled_cells(row):
            size, top, left = len(self.cells) + len(rows) * len(columns), rows[0], columns[0]
            check_limit(source, size, MAX_FILLED_CELLS, "filled cells in a sheet")
            usual = self.column_styles[left] if left < len(self.column_styles) else None
            kind = styles.kinds.get(cell.get(f"{TABLE}style-name", usual), "")
            self.cells.update(dict.fromkeys(product(rows, columns), formatted(value, kind)))
            down, across = _count(cell, "rows-spanned"), _count(cell, "columns-spanned")
            if down * across > 1:
                self.merged.append(((top, left), (top + down - 1, left + across - 1)))
        if row.get(f"{TABLE}visibility", "visible") != "visible":
            self.hidden += rows[:100_000]
        self.height = rows.stop


def _count(element: Element, what: str) -> int:
    return int(element.get(f"{TABLE}number-{what}", 1))


def _filled_cells(row: Element) -> Iterator[tuple[range, Element, Any]]:
    column = 0
    for cell in row:
        columns = range(column, column + _count(cell, "columns-repeated"))
        if (value := _value(cell)) != "":
            yield columns, cell, value
        column = columns.stop


def _value(cell: Element) -> Any:
    kind = cell.get(f"{OFFICE}value-type")
    text = "\n".join(map(_text, cell.iterfind(f"{TEXT}p")))
    if kind in ("float", "currency", "percentage") and not text.startswith(("#", "Err:")):
        number = float(cell.attrib[f"{OFFICE}value"])
        return formatted(number, "percent") if kind == "percentage" else number
    if kind == "date":
        return pd.Timestamp(cell.attrib[f"{OFFICE}date-value"]).to_pydatetime(warn=False)
    if kind == "time":
        hours, minutes, seconds = re.findall(r"[\d.]+", cell.attrib[f"{OFFICE}time-value"])[-3:]
        return dt.timedelta(hours=float(hours), minutes=float(minutes), seconds=float(seconds))
    return cell.get(f"{OFFICE}boolean-value") == "true" if kind == "boolean" else text


def _text(element: Element) -> str:
    inner = (" " if part.tag == f"{TEXT}s" else _text(part) for part in element)
    tails = (part.tail or "" for part in element)
    return (element.text or "") + "".join(a + b for a, b in zip(inner, tails, strict=True))
