"""ods, the format of LibreOffice. No library gives its hidden rows and merged cells at speed."""

import datetime as dt
import re
import zipfile
from collections.abc import Iterator
from functools import partial
from itertools import product
from typing import Any
from xml.etree.ElementTree import Element, iterparse

import pandas as pd

from slrreport.data.sheets.sheet import Place, Sheet, Tab, formatted
from slrreport.data.table import check_limit

OFFICE, STYLE, TABLE, TEXT = (
    f"{{urn:oasis:names:tc:opendocument:xmlns:{name}:1.0}}"
    for name in ("office", "style", "table", "text")
)
MAX_FILLED_CELLS = 20_000_000


def tabs(archive: zipfile.ZipFile, source: str) -> list[Tab]:
    found, unseen = [], set()
    cells: dict[Place, Any] = {}
    hidden: list[int] = []
    merged: list[tuple[Place, Place]] = []
    row = 0
    for _, element in iterparse(archive.open("content.xml")):
        if element.tag == f"{STYLE}style":
            if any(part.get(f"{TABLE}display") == "false" for part in element):
                unseen.add(element.get(f"{STYLE}name"))
        elif element.tag == f"{TABLE}table-row":
            rows = range(row, row + _count(element, "rows-repeated"))
            for columns, cell, value in _filled_cells(element):
                size = len(cells) + len(rows) * len(columns)
                check_limit(source, size, MAX_FILLED_CELLS, "filled cells in a sheet")
                cells.update(dict.fromkeys(product(rows, columns), value))
                down, across = _count(cell, "rows-spanned"), _count(cell, "columns-spanned")
                if down * across > 1:
                    merged.append(((row, columns[0]), (row + down - 1, columns[0] + across - 1)))
            if element.get(f"{TABLE}visibility", "visible") != "visible":
                hidden += rows[:100_000]
            row = rows.stop
            element.clear()
        elif element.tag == f"{TABLE}table":
            load = partial(Sheet.of, cells, hidden, merged, source)
            is_visible = element.get(f"{TABLE}style-name") not in unseen
            found.append(Tab(element.get(f"{TABLE}name", ""), is_visible, load))
            cells, hidden, merged, row = {}, [], [], 0
    return found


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
