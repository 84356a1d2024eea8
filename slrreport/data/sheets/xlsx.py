"""xlsx. calamine reads the values; the sheet's XML says what is hidden and how cells show."""

import io
import re
import zipfile
from collections import defaultdict
from collections.abc import Iterator, Mapping
from functools import partial
from typing import IO, Any
from xml.etree import ElementTree

from python_calamine import CalamineSheet, CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

from slrreport.data.sheets.sheet import Place, Sheet, Tab, format_kind, formatted, near_corner

BUILT_IN_FORMATS = {"9": "0%", "10": "0.00%", "17": "mmm-yy"}
CELL = rb"<(?:\w+:)?c "
FILLED_CELL = CELL + rb'[^>]*?\br="([A-Z]+)(\d+)"[^>]*(?<!/)>(?!</)'
HIDDEN_ROW = rb'<(?:\w+:)?row (?=[^>]*hidden="(?:1|true)")[^>]*?\br="(\d+)"'


def tabs(data: bytes, archive: zipfile.ZipFile, source: str) -> list[Tab]:
    book = CalamineWorkbook.from_filelike(io.BytesIO(data))
    return [
        Tab(
            s.name,
            s.visible == SheetVisibleEnum.Visible,
            partial(_load, book, archive, s.name, source),
        )
        for s in book.sheets_metadata
        if s.typ == SheetTypeEnum.WorkSheet
    ]


def _load(book: CalamineWorkbook, archive: zipfile.ZipFile, name: str, source: str) -> Sheet:
    if "xl/workbook.xml" not in archive.namelist():
        note = "Hidden rows and percent formats cannot be seen in this format. Save it as xlsx."
        return _sheet(book.get_sheet_by_name(name), [], {}, [note])
    path, styles, notes = _path_of(archive, name), _styles(archive), list[str]()
    hidden, formats, corner = [], defaultdict(list), (0, 0)
    for xml in _in_pieces(archive.open(path)):
        row, column = _last_place(xml)
        corner = max(corner[0], row), max(corner[1], column)
        if b"hidden=" in xml:
            hidden += [int(row) - 1 for row in re.findall(HIDDEN_ROW, xml)]
        for kind, numbers in styles.items():
            styled = FILLED_CELL.replace(b" ", rb' (?=[^>]*\bs="(?:%s)")' % b"|".join(numbers))
            for row, column in (_place(*ref) for ref in re.findall(styled, xml)):
                formats[row].append((column, kind))
    # calamine holds a sheet as one full rectangle, and the stated size is not to be trusted.
    if (corner[0] + 1) * (corner[1] + 1) > max(archive.getinfo(path).file_size // 2, 1_000_000):
        xml = archive.read(path)
        corner, notes = near_corner([_place(*ref) for ref in re.findall(FILLED_CELL, xml)], source)
        book = _with_member(archive, path, _cropped(xml, corner)) if notes else book
    return _sheet(book.get_sheet_by_name(name), hidden, formats, notes)


def _sheet(
    sheet: CalamineSheet, hidden: list[int], formats: Mapping[int, list], notes: list[str]
) -> Sheet:
    def stored() -> Iterator[list[Any]]:
        if not sheet.end:
            return
        for number, cells in enumerate(sheet.iter_rows()):
            row: list[Any] = [""] * (sheet.end[1] + 1 - len(cells)) + cells
            for column, kind in formats.get(number, ()):
                row[column : column + 1] = [formatted(c, kind) for c in row[column : column + 1]]
            yield row

    height = sheet.end[0] + 1 if sheet.end else 0
    return Sheet(stored, height, hidden, sheet.merged_cell_ranges or (), notes)


def _in_pieces(file: IO[bytes]) -> Iterator[bytes]:
    """A sheet's XML, cut between rows."""
    rest = b""
    while block := file.read(2**21):
        piece, end, rest = (rest + block).rpartition(b"row>")
        yield piece + end
    yield rest


def _place(letters: bytes, number: bytes) -> Place:
    return int(number) - 1, sum((c - 64) * 26**i for i, c in enumerate(letters[::-1])) - 1


def _path_of(archive: zipfile.ZipFile, name: str) -> str:
    sheets = ElementTree.fromstring(archive.read("xl/workbook.xml")).iterfind(".//{*}sheet")
    sheet = next(sheet for sheet in sheets if sheet.get("name") == name)
    key = next(value for attribute, value in sheet.items() if attribute.endswith("}id"))
    links = ElementTree.fromstring(archive.read("xl/_rels/workbook.xml.rels"))
    target = next(link.attrib["Target"] for link in links if link.get("Id") == key)
    return target[1:] if target.startswith("/") else f"xl/{target}"


def _last_place(xml: bytes) -> Place:
    letters = max(set(re.findall(rb' r="([A-Z]+)', xml)), key=lambda s: (len(s), s), default=b"A")
    last = re.match(rb' r="[A-Z]*(\d+)', xml[xml.rfind(b' r="') :][:30])
    return _place(letters, last[1] if last else b"1")


def _cropped(xml: bytes, corner: Place) -> bytes:
    def keep(cell: re.Match[bytes]) -> bytes:
        row, column = _place(cell[1], cell[2])
        return cell[0] if row <= corner[0] and column <= corner[1] else b""

    return re.sub(FILLED_CELL + rb".*?</(?:\w+:)?c>", keep, xml, flags=re.S)


def _with_member(archive: zipfile.ZipFile, path: str, content: bytes) -> CalamineWorkbook:
    copy = io.BytesIO()
    with zipfile.ZipFile(copy, "w") as changed:
        for member in archive.namelist():
            changed.writestr(member, content if member == path else archive.read(member))
    return CalamineWorkbook.from_filelike(io.BytesIO(copy.getvalue()))


def _styles(archive: zipfile.ZipFile) -> dict[str, list[bytes]]:
    """The numbers of the cell styles whose format changes a cell's meaning, by its kind."""
    if "xl/styles.xml" not in archive.namelist():
        return {}
    root = ElementTree.fromstring(archive.read("xl/styles.xml"))
    custom = {f.get("numFmtId"): f.get("formatCode", "") for f in root.iterfind("{*}numFmts/*")}
    codes, styles = BUILT_IN_FORMATS | custom, dict[str, list[bytes]]()
    for number, style in enumerate(root.iterfind("{*}cellXfs/*")):
        if kind := format_kind(codes.get(style.get("numFmtId"), "")):
            styles.setdefault(kind, []).append(b"%d" % number)
    return styles
