"""Write the extension's reference.pptx and reference.docx, from which Pandoc takes its styles."""

from pathlib import Path

import docx
import pptx
from docx.enum.style import WD_STYLE_TYPE
from docx.enum.text import WD_ALIGN_PARAGRAPH
from docx.opc.constants import RELATIONSHIP_TYPE as LINK
from docx.oxml import OxmlElement
from docx.oxml import parse_xml as word_xml
from docx.oxml.ns import nsdecls as word_namespace
from docx.shared import Cm, Pt, RGBColor
from pptx.oxml import parse_xml
from pptx.oxml.ns import nsdecls

from slrreport.brand import Look
from slrreport.charts.style.theme import Theme
from slrreport.quarto.office.archive import read_archive, write_archive
from slrreport.quarto.office.names import A, P, W
from slrreport.quarto.office.own import own_reference, painted
from slrreport.quarto.office.word.styles import PLAIN

# PowerPoint cannot carry the charts' font to every machine, and this one is on all of them.
SLIDE_FONT = "Arial"
# Left, top, width and height of a placeholder in points, its anchor, its size and its colour.
TITLE = (48, 28, 864, 68, "t", 28, "tx1")
BODY = (48, 106, 864, 388, "t", 20, "tx1")
MARGINS = [(48, 488, 120, 14, "ctr", 10, "tx2"), (48, 504, 820, 22, "ctr", 12, "tx2")]
MARGINS += [(876, 504, 36, 22, "ctr", 12, "tx2")]
HALVES = [(left, 106, 420, 388, "t", 20, "tx1") for left in (48, 492)]
LAYOUTS = {
    "Title Slide": [(48, 96, 864, 184, "b", 40, "tx1"), (48, 322, 864, 160, "t", 22, "tx2")],
    "Section Header": [(48, 150, 864, 130, "b", 36, "tx1"), (48, 322, 864, 80, "t", 20, "tx2")],
    "Two Content": [TITLE, *HALVES],
    "Content with Caption": [TITLE, *HALVES[::-1]],
}
KEPT_LAYOUTS = (*LAYOUTS, "Title and Content", "Comparison", "Title Only", "Blank")
# Of each paragraph style: its size, its colour, and the space before and after it.
PARAGRAPHS = {
    "Normal": (11, "ink", 0, 6),
    "Body Text": (11, "", 4, 6),
    "Compact": (10, "", 2, 2),
    "Block Text": (11, "muted", 6, 6),
    "footnote text": (9, "", 0, 2),
    "Footnote Block Text": (9, "muted", 0, 2),
    "Image Caption": (9.5, "muted", 2, 10),
    "Table Caption": (9.5, "muted", 10, 3),
    "Title": (26, "ink", 0, 4),
    "Subtitle": (14, "muted", 0, 6),
    "Author": (11, "", 0, 0),
    "Date": (11, "muted", 0, 0),
    "Heading 1": (18, "ink", 20, 4),
    "Heading 2": (15, "ink", 18, 4),
    "Heading 3": (12, "ink", 12, 2),
    "Lead": (11.5, "", 8, 1),
    "Key Figure": (22, "", 6, 0),
    "Key Text": (9.5, "muted", 0, 4),
    "Small Note": (9, "muted", 2, 8),
    "Page Foot": (9, "muted", 0, 0),
    "Spacer": (1, "", 0, 0),
}
HEADINGS = ("Title", *(f"Heading {level}" for level in range(1, 10)))
PANDOC_STYLES = [
    *("First Paragraph", "Abstract", "Abstract Title", "Bibliography", "Figure"),
    *("Captioned Figure", "Definition Term", "Definition"),
]
CHARACTERS = {"Accent Text": "accent", "Contrast Text": "contrast", "Concern Text": "alarm"}
CHARACTERS |= {"Good Text": "good", "Muted Text": "muted", "Aside": "muted"}


def place(shape, setting: tuple) -> None:
    *box, anchor, size, color = setting
    shape.left, shape.top, shape.width, shape.height = map(Pt, box)
    body, kind = shape.element.txBody, shape.element.ph.get("type")
    body.bodyPr.attrib.update({"anchor": anchor} | {f"{side}Ins": "0" for side in "ltrb"})
    is_title = kind in ("title", "ctrTitle")
    plain = ' marL="0" indent="0"><a:buNone/' if kind in ("subTitle", "body") and size != 20 else ""
    # A title takes its colour from the master's style, where a brand may change it.
    fill = "" if is_title else f'<a:solidFill><a:schemeClr val="{color}"/></a:solidFill>'
    body.find(A + "lstStyle")[:] = [
        parse_xml(
            f'<a:lvl1pPr {nsdecls("a")} algn="{"r" if kind == "sldNum" else "l"}"{plain}>'
            f'<a:defRPr sz="{100 * size}" b="{is_title:d}" cap="none">{fill}</a:defRPr></a:lvl1pPr>'
        )
    ]


def add_rule(layout) -> None:
    layout.shapes._spTree.append(
        parse_xml(
            f'<p:sp {nsdecls("p", "a")}><p:nvSpPr><p:cNvPr id="99" name="Rule"/><p:cNvSpPr/>'
            f'<p:nvPr userDrawn="1"/></p:nvSpPr><p:spPr><a:xfrm><a:off x="{Pt(48)}" y="{Pt(298)}"/>'
            f'<a:ext cx="{Pt(72)}" cy="{Pt(5)}"/></a:xfrm><a:prstGeom prst="rect"><a:avLst/>'
            '</a:prstGeom><a:solidFill><a:schemeClr val="accent1"/></a:solidFill></p:spPr></p:sp>'
        )
    )


def write_pptx() -> None:
    deck = pptx.Presentation()
    deck.slide_width, deck.slide_height = Pt(960), Pt(540)
    del deck.element.find(P + "sldSz").attrib["type"]
    for shape, setting in zip(deck.slide_master.placeholders, [TITLE, BODY, *MARGINS], strict=True):
        place(shape, setting)
    for layout in list(deck.slide_layouts):
        for shape in layout.placeholders:
            if shape.element.spPr.xfrm is not None:  # From 4:3 to 16:9.
                shape.left, shape.width = shape.left * 4 // 3, shape.width * 4 // 3
        for shape, setting in zip(layout.placeholders, LAYOUTS.get(layout.name, []), strict=False):
            place(shape, setting)
        if layout.name in ("Title Slide", "Section Header"):
            add_rule(layout)
        if layout.name not in KEPT_LAYOUTS:
            deck.slide_layouts.remove(layout)
    theme = deck.slide_master.part.part_related_by(LINK.THEME)
    theme._blob = painted(theme.blob, Look(), SLIDE_FONT)
    for name, link in list(deck.part.rels.items()):
        if link.reltype.endswith("printerSettings"):
            deck.part.rels.pop(name)
    deck.notes_master  # noqa: B018 (asking for it creates it)
    deck.core_properties.last_modified_by = deck.core_properties.comments = ""
    save(deck, own_reference(".pptx"))


def color(paint: str) -> RGBColor:
    return RGBColor.from_string(PLAIN[paint][1:])


def font_name() -> object:
    return OxmlElement("w:rFonts", {W + script: Theme.font for script in ("ascii", "hAnsi")})


def set_paragraphs(styles) -> None:
    for name in (*PANDOC_STYLES, *PARAGRAPHS):
        if name not in styles:
            styles.add_style(name, WD_STYLE_TYPE.PARAGRAPH).base_style = styles["Body Text"]
    for name in ("Subtitle", *HEADINGS):  # Without the look that python-docx gave them.
        element = styles[name].element
        for setting in element.xpath("w:rPr/* | w:pPr/w:pBdr | w:pPr/w:contextualSpacing | w:link"):
            setting.getparent().remove(setting)
    for name in HEADINGS:
        styles[name].element.rPr.append(font_name())
    for name, (size, paint, before, after) in PARAGRAPHS.items():
        font, spacing = styles[name].font, styles[name].paragraph_format
        font.size, spacing.space_before, spacing.space_after = Pt(size), Pt(before), Pt(after)
        if paint:
            font.color.rgb = color(paint)
    for name in (*HEADINGS, "Lead", "Key Figure", "Definition Term"):
        styles[name].font.bold = True
    for name in ("Captioned Figure", "Table Caption", "Definition Term", "Lead", "Key Figure"):
        styles[name].paragraph_format.keep_with_next = True
    for name in ("Block Text", "Footnote Block Text", "Definition"):
        styles[name].paragraph_format.left_indent = Cm(1)
    styles["Normal"].paragraph_format.line_spacing = 1.0
    styles["Spacer"].paragraph_format.line_spacing = Pt(1)
    styles["Page Foot"].paragraph_format.alignment = WD_ALIGN_PARAGRAPH.RIGHT
    styles["footnote text"].style_id = "FootnoteText"


def set_characters(styles) -> None:
    for name, paint in CHARACTERS.items():
        styles.add_style(name, WD_STYLE_TYPE.CHARACTER).font.color.rgb = color(paint)
    styles["Aside"].font.size, styles["Aside"].font.bold = Pt(9.5), False
    link = styles.add_style("Hyperlink", WD_STYLE_TYPE.CHARACTER, builtin=True).font
    link.color.rgb, link.underline = color("accent"), True
    mark = styles.add_style("footnote reference", WD_STYLE_TYPE.CHARACTER, builtin=True)
    mark.font.superscript, mark.style_id = True, "FootnoteReference"
    verbatim = styles.add_style("Verbatim Char", WD_STYLE_TYPE.CHARACTER).font
    verbatim.name, verbatim.size = "Courier New", Pt(9)


def set_tables(styles) -> None:
    rule = f'w:val="single" w:sz="4" w:color="{color("rule")}"'
    settings = {
        "Table": f"<w:tblPr><w:tblBorders><w:bottom {rule}/><w:insideH {rule}/></w:tblBorders>"
        "</w:tblPr><w:trPr><w:cantSplit/></w:trPr>"
        '<w:tblStylePr w:type="firstRow"><w:rPr><w:b/></w:rPr><w:tcPr><w:tcBorders>'
        f'<w:bottom w:val="single" w:sz="10" w:color="{color("ink")}"/>'
        '</w:tcBorders><w:vAlign w:val="bottom"/></w:tcPr></w:tblStylePr>',
        "Frame": '<w:tblPr><w:tblInd w:w="0" w:type="dxa"/></w:tblPr>',
        "Columns": '<w:tblPr><w:tblCellMar><w:left w:w="0" w:type="dxa"/>'
        '<w:right w:w="240" w:type="dxa"/></w:tblCellMar></w:tblPr>',
    }
    for name, setting in settings.items():
        styles.element.append(
            word_xml(
                f'<w:style {word_namespace("w")} w:type="table" w:styleId="{name}">'
                f'<w:name w:val="{name}"/><w:basedOn w:val="TableNormal"/>{setting}</w:style>'
            )
        )


def write_docx() -> None:
    document = docx.Document()
    page, styles = document.sections[0], document.styles
    page.page_width, page.page_height = Cm(21), Cm(29.7)
    page.left_margin = page.right_margin = page.top_margin = page.bottom_margin = Cm(2)
    page.header_distance = page.footer_distance = Cm(1)
    for style in list(styles):  # A hundred styles of tables, which every render would read.
        if style.type == WD_STYLE_TYPE.TABLE and style.name != "Normal Table":
            style.delete()
    (default,) = styles.element.xpath("w:docDefaults//w:rFonts")
    default.getparent().replace(default, font_name())
    set_paragraphs(styles)
    set_characters(styles)
    set_tables(styles)
    theme = document.part.part_related_by(LINK.THEME)
    theme._blob = painted(theme.blob, Look(), Theme.font)
    for name, link in list(document.part.rels.items()):
        if link.reltype.endswith("stylesWithEffects"):
            del document.part.rels[name]
    settings = document.settings.element
    settings.find(W + "zoom").addnext(OxmlElement("w:embedTrueTypeFonts"))
    # Below 15, Word opens the file in Compatibility Mode.
    (mode,) = settings.xpath('//w:compatSetting[@w:name="compatibilityMode"]')
    mode.set(W + "val", "15")
    document.core_properties.author = document.core_properties.comments = ""
    save(document, own_reference(".docx"))


def save(file, path: Path) -> None:
    file.save(path)
    write_archive(path, read_archive(path))  # Without dates.


if __name__ == "__main__":
    write_pptx()
    write_docx()
