"""xlsx. calamine reads the values; the sheet's XML says what is hidden and how cells show."""

import io
import re
import zipfile
from functools import partial
from xml.etree import ElementTree

from python_calamine import CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

from slrreport.data.sheets.sheet import Place, Sheet, Tab, format_kind, formatted, near_corner

BUILT_IN_FORMATS = {"9": "0%", "10": "0.00%", "17": "mmm-yy"}
CELL = rb"<(?:\w+:)?c "
FILLED_CELL = CELL + rb'[^>]*?\br="([A-Z]+)(\d+)"[^>]*(?<!/)>(?!</)'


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
        return _values(book, name, [note])
    path = _path_of(archive, name)
    xml, notes = archive.read(path), list[str]()
    if _may_be_sparse(xml):  # calamine holds a sheet as one full rectangle.
        corner, notes = near_corner([_place(*ref) for ref in re.findall(FILLED_CELL, xml)], source)
        if notes:
            xml = _cropped(xml, corner)
            book = _with_member(archive, path, xml)
    sheet = _values(book, name, notes)
    if b"hidden=" in xml:
        rows = re.findall(rb'<(?:\w+:)?row (?=[^>]*hidden="(?:1|true)")[^>]*?\br="(\d+)"', xml)
        sheet.hidden = [int(row) - 1 for row in rows]
    for kind, styles in _styles(archive).items():
        styled = FILLED_CELL.replace(b" ", rb' (?=[^>]*\bs="(?:%s)")' % "|".join(styles).encode())
        for row, column in (_place(*ref) for ref in re.findall(styled, xml)):
            if row < len(sheet.rows) and column < len(sheet.rows[row]):
                sheet.rows[row][column] = formatted(sheet.rows[row][column], kind)
    return sheet


def _values(book: CalamineWorkbook, name: str, notes: list[str]) -> Sheet:
    sheet = book.get_sheet_by_name(name)
    rows = sheet.to_python(skip_empty_area=False) if sheet.end else []
    return Sheet(rows, merged=sheet.merged_cell_ranges or (), notes=notes)


def _place(letters: bytes, number: bytes) -> Place:
    return int(number) - 1, sum((c - 64) * 26**i for i, c in enumerate(letters[::-1])) - 1


def _path_of(archive: zipfile.ZipFile, name: str) -> str:
    sheets = ElementTree.fromstring(archive.read("xl/workbook.xml")).iterfind(".//{*}sheet")
    sheet = next(sheet for sheet in sheets if sheet.get("name") == name)
    key = next(value for attribute, value in sheet.items() if attribute.endswith("}id"))
    links = ElementTree.fromstring(archive.read("xl/_rels/workbook.xml.rels"))
    target = next(link.attrib["Target"] for link in links if link.get("Id") == key)
    return target[1:] if target.startswith("/") else f"xl/{target}"


def _may_be_sparse(xml: bytes) -> bool:
    """Whether the cells' rectangle is large for the text. Its stated size is not to be trusted."""
    letters = max(set(re.findall(rb' r="([A-Z]+)', xml)), key=lambda s: (len(s), s), default=b"A")
    last = re.match(rb' r="[A-Z]*(\d+)', xml[xml.rfind(b' r="') :][:30])
    row, column = _place(letters, last[1] if last else b"1")
    return (row + 1) * (column + 1) > max(len(xml) // 2, 1_000_000)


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


def _styles(archive: zipfile.ZipFile) -> dict[str, list[str]]:
    """The numbers of the cell styles that show percentages, and of those that show months."""
    if "xl/styles.xml" not in archive.namelist():
        return {}
    root = ElementTree.fromstring(archive.read("xl/styles.xml"))
    custom = {f.get("numFmtId"): f.get("formatCode", "") for f in root.iterfind("{*}numFmts/*")}
    codes, styles = BUILT_IN_FORMATS | custom, dict[str, list[str]]()
    for number, style in enumerate(root.iterfind("{*}cellXfs/*")):
        if kind := format_kind(codes.get(style.get("numFmtId"), "")):
            styles.setdefault(kind, []).append(str(number))
    return styles
