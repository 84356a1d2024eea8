"""Write the theme's reference.pptx and reference.docx, from which Pandoc takes its styles."""

from pathlib import Path

import docx
import pptx
from docx.enum.style import WD_STYLE_TYPE
from docx.oxml import parse_xml as word_xml
from docx.oxml.ns import nsdecls as word_namespace
from docx.oxml.ns import qn as word_name
from docx.shared import Cm, Pt, RGBColor
from lxml import etree
from pptx.oxml import parse_xml
from pptx.oxml.ns import nsdecls, qn
from pptx.util import Inches

THEME = Path(__file__).parents[1] / "_extensions/slrreport"
INK, DEEP, ACCENT, MUTED = "1C2733", "0A3D5F", "0072B2", "5B6875"
PANDOC_STYLES = [
    *("First Paragraph", "Compact", "Author", "Date", "Abstract", "Abstract Title", "Bibliography"),
    *("Figure", "Captioned Figure", "Image Caption", "Table Caption", "Block Text"),
    *("footnote text", "Footnote Block Text", "Definition Term", "Definition"),
]

# Left, top, width and height of each layout's placeholders, in inches, with their text sizes.
TITLE = (0.6, 0.3, 12.13, 0.95, 28)
LAYOUTS = {
    "Title Slide": [(1.0, 1.6, 11.3, 2.2, 40), (1.0, 3.9, 11.3, 2.4, 22)],
    "Title and Content": [TITLE, (0.6, 1.55, 12.13, 5.5, 22)],
    "Section Header": [(1.0, 2.6, 11.3, 1.4, 36), (1.0, 4.1, 11.3, 1.2, 20)],
    "Two Content": [TITLE, (0.6, 1.7, 3.7, 5.3, 20), (4.4, 1.45, 8.33, 5.6, 20)],
    "Content with Caption": [TITLE, (0.6, 2.85, 12.13, 4.25, 20), (0.6, 1.45, 12.13, 1.15, 20)],
}


def bar(left: float, top: float, width: float, height: float) -> etree._Element:
    return parse_xml(
        f'<p:sp {nsdecls("p", "a")}><p:nvSpPr><p:cNvPr id="99" name="Rule"/><p:cNvSpPr/>'
        f'<p:nvPr userDrawn="1"/></p:nvSpPr><p:spPr><a:xfrm>'
        f'<a:off x="{Inches(left)}" y="{Inches(top)}"/>'
        f'<a:ext cx="{Inches(width)}" cy="{Inches(height)}"/></a:xfrm>'
        f'<a:prstGeom prst="rect"><a:avLst/></a:prstGeom>'
        f'<a:solidFill><a:srgbClr val="{ACCENT}"/></a:solidFill></p:spPr></p:sp>'
    )


def place(shape, box: tuple, is_title: bool) -> None:
    shape.left, shape.top, shape.width, shape.height = map(Inches, box[:4])
    body = shape._element.txBody
    body.find(qn("a:bodyPr")).set("anchor", "b" if is_title else "t")
    body.replace(
        body.find(qn("a:lstStyle")),
        parse_xml(
            f'<a:lstStyle {nsdecls("a")}><a:lvl1pPr algn="l">'
            f'<a:spcBef><a:spcPts val="{0 if is_title else 1000}"/></a:spcBef>'
            f'<a:defRPr sz="{100 * box[4]}" b="{is_title:d}" cap="none"><a:solidFill>'
            f'<a:srgbClr val="{DEEP if is_title else INK}"/></a:solidFill></a:defRPr>'
            f"</a:lvl1pPr></a:lstStyle>"
        ),
    )


def write_pptx() -> None:
    deck = pptx.Presentation()
    deck.slide_width, deck.slide_height = Inches(13.333), Inches(7.5)
    for holder in (deck.slide_master, *deck.slide_layouts):
        for shape in holder.placeholders:
            if shape._element.spPr.xfrm is not None:  # From 4:3 to 16:9.
                shape.left, shape.width = shape.left * 4 // 3, shape.width * 4 // 3
    for holder, boxes in [
        (deck.slide_master, LAYOUTS["Title and Content"]),
        *((deck.slide_layouts.get_by_name(name), boxes) for name, boxes in LAYOUTS.items()),
    ]:
        for index, (shape, box) in enumerate(zip(holder.placeholders, boxes, strict=False)):
            place(shape, box, is_title=index == 0)
        if holder is not deck.slide_master:
            rule = bar(0.7, 1.27, 11.93, 0.03) if boxes[0] == TITLE else bar(0.7, 2.6, 0.12, 2.3)
            holder.shapes._spTree.append(rule)
    colors = next(
        r.target_part for r in deck.slide_master.part.rels.values() if "theme" in r.reltype
    )
    colors._blob = colors.blob.replace(b"4F81BD", DEEP.encode())  # The colour of tables.
    for name, link in list(deck.part.rels.items()):
        if link.reltype.endswith("printerSettings"):
            deck.part.rels.pop(name)
    deck.notes_master  # noqa: B018 (asking for it creates it)
    deck.core_properties.last_modified_by = deck.core_properties.comments = ""
    deck.save(THEME / "reference.pptx")


def write_docx() -> None:
    document = docx.Document()
    page, styles = document.sections[0], document.styles
    page.page_width, page.page_height = Cm(21), Cm(29.7)
    page.left_margin = page.right_margin = page.top_margin = page.bottom_margin = Cm(2)
    for name in PANDOC_STYLES:
        styles.add_style(name, WD_STYLE_TYPE.PARAGRAPH).base_style = styles["Body Text"]
    looks = {
        "Normal": (11, INK, 0, 6),
        "Body Text": (11, INK, 6, 6),
        "Compact": (10, INK, 2, 2),
        "Block Text": (11, MUTED, 6, 6),
        "footnote text": (9, INK, 0, 2),
        "Footnote Block Text": (9, MUTED, 0, 2),
        "Image Caption": (10, MUTED, 2, 8),
        "Table Caption": (10, MUTED, 8, 2),
        "Title": (24, DEEP, 0, 6),
        "Subtitle": (13, MUTED, 0, 6),
        "Heading 1": (16, DEEP, 18, 4),
        "Heading 2": (14, DEEP, 16, 4),
    }
    for name, (size, color, before, after) in looks.items():
        font, spacing = styles[name].font, styles[name].paragraph_format
        font.name, font.size, font.color.rgb = "Calibri", Pt(size), RGBColor.from_string(color)
        font.italic, spacing.space_before, spacing.space_after = False, Pt(before), Pt(after)
    styles["First Paragraph"].paragraph_format.keep_with_next = True  # A lead-in and its figure.
    for name in ("Captioned Figure", "Table Caption", "Definition Term"):
        styles[name].paragraph_format.keep_with_next = True
    for name in ("Block Text", "Footnote Block Text", "Definition"):
        styles[name].paragraph_format.left_indent = Cm(1)
    styles["Definition Term"].font.bold = True
    link = styles.add_style("Hyperlink", WD_STYLE_TYPE.CHARACTER, builtin=True).font
    link.color.rgb, link.underline = RGBColor.from_string(ACCENT), True
    mark = styles.add_style("footnote reference", WD_STYLE_TYPE.CHARACTER, builtin=True)
    mark.font.superscript = True
    mark.style_id, styles["footnote text"].style_id = "FootnoteReference", "FootnoteText"
    # Below 15, Word opens the file in Compatibility Mode.
    (mode,) = document.settings.element.xpath('//w:compatSetting[@w:name="compatibilityMode"]')
    mode.set(word_name("w:val"), "15")
    verbatim = styles.add_style("Verbatim Char", WD_STYLE_TYPE.CHARACTER).font
    verbatim.name, verbatim.size = "Consolas", Pt(9)
    styles.element.append(
        word_xml(
            f'<w:style {word_namespace("w")} w:type="table" w:styleId="Table">'
            '<w:name w:val="Table"/><w:basedOn w:val="TableNormal"/><w:tblPr><w:tblBorders>'
            '<w:bottom w:val="single" w:sz="4" w:color="D5DDE4"/>'
            '<w:insideH w:val="single" w:sz="4" w:color="D5DDE4"/></w:tblBorders></w:tblPr>'
            "<w:trPr><w:cantSplit/></w:trPr>"
            '<w:tblStylePr w:type="firstRow"><w:rPr><w:b/></w:rPr><w:tcPr><w:tcBorders>'
            f'<w:bottom w:val="single" w:sz="10" w:color="{INK}"/>'
            "</w:tcBorders></w:tcPr></w:tblStylePr></w:style>"
        )
    )
    document.core_properties.author = document.core_properties.comments = ""
    document.save(THEME / "reference.docx")


if __name__ == "__main__":
    write_pptx()
    write_docx()
