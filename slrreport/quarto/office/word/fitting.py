"""Pictures and tables within their page or column, and on one page with their captions."""

from typing import Any

from docx.oxml import OxmlElement
from lxml.etree import _Element

from slrreport.quarto.office.names import WP, A, M, W
from slrreport.quarto.office.widths import BOLD, ems, narrowest, shared

TWIPS, UNITS = 20, 12700  # In a point.
GUTTER, CELL_MARGINS = 12, 11  # Points, as in the styles Columns and Table.
TABLE_TEXT, KEY_FIGURE = 10, 22  # Points, as in the styles Compact and Key Figure.
LONG_TITLE = 80  # Characters.
KEPT_WHOLE = 14  # A table with more rows may run over pages.


def fit(document: Any, stretch: float) -> None:
    """`stretch` is the width of the document's font against Arial's."""
    page = document.sections[-1]
    sides = (page.page_width, page.left_margin, page.right_margin)
    whole, left, right = (468, 0, 0) if None in sides else (side.pt for side in sides)
    styles = {style.name.lower(): style.style_id for style in document.styles}
    _fit(document.element.body, whole - left - right, stretch)
    for paragraph in document.element.body.iterfind(W + "p"):
        if paragraph.style == styles.get("image caption", "ImageCaption"):
            _keep_with_figure(paragraph)
        elif paragraph.style == styles.get("title", "Title") and len(paragraph.text) > LONG_TITLE:
            _set_size(paragraph, 18)


def _fit(holder: _Element, width: float, stretch: float) -> None:
    for block in holder:
        if block.tag == W + "p":
            _fit_pictures(block, width)
        elif block.tag == W + "tbl" and block.tblStyle_val == "Columns":
            _fit_columns(block, width, stretch)
        elif block.tag == W + "tbl" and block.xpath(".//w:tbl | .//w:drawing | .//w:gridSpan"):
            _fit_frame(block, width, stretch)
        elif block.tag == W + "tbl" and block.tblStyle_val == "Table":
            _fit_table(block, width, stretch)


def _fit_frame(table: _Element, width: float, stretch: float) -> None:
    """Quarto's table around a numbered figure or table, or around a callout."""
    for row in table.tr_lst:
        for cell in row.tc_lst:
            _fit(cell, width / len(row.tc_lst) - GUTTER, stretch)
    if table.xpath("w:tr/w:tc/w:p[w:pPr/w:pStyle/@w:val='ImageCaption']"):
        table.tblStyle_val = "Frame"
        for row in table.xpath("w:tr[.//w:drawing]"):
            _keep_whole(row)


def _fit_pictures(paragraph: _Element, width: float) -> None:
    for picture in paragraph.iter(WP + "inline"):
        picture.attrib.update({"distL": "0", "distR": "0"})
        size = picture.find(WP + "extent")
        scale = min(width * UNITS / max(int(size.get("cx")), 1), 1)
        for extent in (size, *picture.iterfind(f".//{A}xfrm/{A}ext")):
            extent.attrib.update({n: str(int(scale * int(extent.get(n)))) for n in ("cx", "cy")})


def _fit_columns(table: _Element, width: float, stretch: float) -> None:
    shares = [int(column.get(W + "w")) for column in table.tblGrid]
    widths = [width * share / sum(shares) for share in shares]
    _set_widths(table, widths)
    keys = []
    for cell, room in zip(table.tr_lst[0].tc_lst, widths, strict=True):
        _fit(cell, room - GUTTER, stretch)
        keys += [(p, room - GUTTER) for p in cell.p_lst if p.style == "KeyFigure"]
    size = min(
        (room / (BOLD * stretch * ems(p.text or "0")) for p, room in keys), default=KEY_FIGURE
    )
    for paragraph, _ in keys if size < KEY_FIGURE else ():
        _set_size(paragraph, max(size, 12))
    # Each aside gets a line of its own, so that the charts below stay level.
    leads = [p for cell in table.tr_lst[0].tc_lst for p in cell.p_lst if p.style == "Lead"]
    asides = [lead.xpath("w:r[w:rPr/w:rStyle/@w:val='Aside']") for lead in leads]
    for lead, runs in zip(leads, asides, strict=True):
        if any(asides) and not lead.xpath(".//w:br"):
            run = runs[0] if runs else lead.add_r()
            run.style = "Aside"
            run.rPr.addnext(OxmlElement("w:br"))
    if table.xpath(".//w:drawing") or keys:
        _keep_whole(table.tr_lst[0])


def _fit_table(table: _Element, width: float, stretch: float) -> None:
    rows = [[_text(cell) for cell in row.tc_lst] for row in table.tr_lst]
    if not rows or len(set(map(len, rows))) > 1:
        return

    def least(text: str) -> float:
        return narrowest(text, max(map(ems, text.split()), default=0), ems(text))

    columns = list(zip(*rows, strict=True))
    needed = BOLD * stretch * sum(max(map(least, column)) for column in columns)
    size = min(max(width - CELL_MARGINS * len(columns), 1) / (needed or 1), TABLE_TEXT)

    def need(text: str) -> tuple[float, float]:
        em = size * BOLD * stretch
        return em * least(text) + CELL_MARGINS, em * ems(text) + CELL_MARGINS

    _set_widths(table, shared(width, [list(map(need, column)) for column in columns]))
    if size < TABLE_TEXT:
        _set_size(table, max(size, 4))
    for row in table.tr_lst:
        _keep_whole(row)
    for row in table.tr_lst[: -1 if len(rows) <= KEPT_WHOLE else 2]:
        _keep_with_next(row)


def _text(cell: _Element) -> str:
    return "".join(node.text or "" for node in cell.iter(W + "t", M + "t"))


def _set_widths(table: _Element, widths: list[float]) -> None:
    twips = [str(round(TWIPS * width)) for width in widths]
    table.tblPr.autofit = False
    table.tblGrid[:] = [OxmlElement("w:gridCol", {W + "w": width}) for width in twips]
    for whole in table.tblPr.findall(W + "tblW"):
        whole.attrib.update({W + "type": "dxa", W + "w": str(sum(map(int, twips)))})
    for row in table.tr_lst:
        for cell, width in zip(row.tc_lst, widths, strict=True):
            cell.width = round(width * UNITS)


def _set_size(holder: _Element, points: float) -> None:
    for run in holder.iter(W + "r"):
        run.get_or_add_rPr().get_or_add_sz().set(W + "val", str(int(2 * points)))


def _keep_whole(row: _Element) -> None:
    if not row.xpath("w:trPr/w:cantSplit"):
        row.get_or_add_trPr().insert(0, OxmlElement("w:cantSplit"))


def _keep_with_next(holder: _Element) -> None:
    for paragraph in holder.iter(W + "p"):
        paragraph.get_or_add_pPr().keepNext_val = True


def _keep_with_figure(caption: _Element) -> None:
    """The figure is the paragraph before it, or the rows of columns before it."""
    for block in caption.itersiblings(W + "p", W + "tbl", preceding=True):
        is_pictured = block.find(f".//{WP}inline") is not None
        if not (is_pictured or (block.tag == W + "p" and block.style == "Spacer")):
            return
        _keep_with_next(block)
        if is_pictured and block.tag == W + "p":
            return
