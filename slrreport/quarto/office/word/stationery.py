"""A Word template without its text, and the look that it has."""

import io
from typing import Any

import docx
from lxml import etree

from slrreport.quarto.office.archive import Parts, packed, parts_of, read_archive
from slrreport.quarto.office.names import W
from slrreport.quarto.office.own import own_reference
from slrreport.quarto.office.repairs import without_dead_links
from slrreport.quarto.office.scheme import Scheme, is_grey

KEPT = ("styles", "settings", "fontTable", "numbering", "theme", "footnotes", "header", "footer")
THEME = "word/theme/theme1.xml"


def emptied(parts: Parts) -> Parts:
    document = docx.Document(io.BytesIO(packed(without_dead_links(parts))))
    body, last = document.element.body, document.sections[-1]
    # A section shows the headers of the one before it, unless it has its own.
    for section in document.sections[-2::-1]:
        for link in section._sectPr.xpath("w:headerReference | w:footerReference"):
            if last._sectPr.find(f'{link.tag}[@{W}type="{link.get(W + "type")}"]') is None:
                last._sectPr.insert(0, link)
    body[:] = [last._sectPr]
    document.add_paragraph()
    used = set(body.xpath(".//@r:id"))
    for link in list(document.part.rels.values()):
        role = link.reltype.rpartition("/")[2]
        if role not in KEPT or (role in ("header", "footer") and link.rId not in used):
            del document.part.rels[link.rId]
        elif role == "footnotes":
            notes = etree.fromstring(link.target_part.blob)
            notes[:] = [note for note in notes if note.get(W + "type")]  # The separators.
            link.target_part._blob = etree.tostring(notes)
            link.target_part.rels.clear()
    package = document.part.package
    for link in list(package.rels.values()):
        if link.is_external or link.target_part is not document.part:
            del package.rels[link.rId]
    return parts_of(document)


def brand_of(parts: Parts) -> dict[str, Any]:
    """Many templates set their colour and font in styles, and leave the theme as Office made it."""
    scheme = Scheme.read(parts.get(THEME) or read_archive(own_reference(".docx"))[THEME], {})
    styles = etree.fromstring(parts["word/styles.xml"])

    def setting(names: tuple[str, ...], path: str) -> list[Any]:
        by_name = {s.find(W + "name").get(W + "val").lower(): s for s in styles.iter(W + "style")}
        holders = [by_name[name] for name in names if name in by_name]
        holders += styles.iter(W + "rPrDefault")
        return [node for holder in holders for node in holder.iterfind(f"{W}rPr/{W}{path}")]

    def colors(*names: str) -> list[str]:
        values = (node.get(W + "val", "") for node in setting(names, "color"))
        return [f"#{value.lower()}" for value in values if len(value) == 6]

    def font(*names: str) -> str:
        for node in setting(names, "rFonts"):
            if themed := node.get(W + "asciiTheme"):
                return scheme.heading_font if themed.startswith("major") else scheme.font
            if node.get(W + "ascii"):
                return str(node.get(W + "ascii"))
        return scheme.font

    page = etree.fromstring(parts["word/document.xml"]).find(W + "background")
    paper = "auto" if page is None else page.get(W + "color", "auto")
    headings = colors("heading 1", "heading 2", "title")
    return Scheme(scheme.colors, font("normal"), font("heading 1", "normal")).brand(
        "#ffffff" if paper == "auto" else f"#{paper.lower()}",
        next(iter(colors("normal")), None),
        next((color for color in headings if not is_grey(color)), None),
    )
