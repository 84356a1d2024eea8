"""From the file that Pandoc wrote to the finished report."""

import io
from typing import Any

import docx
from docx.enum.style import WD_STYLE_TYPE
from docx.oxml import OxmlElement, parse_xml
from docx.oxml.ns import nsdecls
from docx.shared import Pt, RGBColor
from lxml.etree import SubElement

from slrreport.brand import Look
from slrreport.charts.style.shades import is_dark
from slrreport.charts.style.theme import Theme
from slrreport.quarto.office.archive import Parts, packed, parts_of, read_archive
from slrreport.quarto.office.names import M, W
from slrreport.quarto.office.own import as_png, is_own, own_reference, painted
from slrreport.quarto.office.palette import Palette
from slrreport.quarto.office.repairs import repaired
from slrreport.quarto.office.widths import stretch
from slrreport.quarto.office.word import fonts, styles
from slrreport.quarto.office.word.fitting import fit
from slrreport.quarto.office.word.stationery import THEME, brand_of

PAGE_NUMBER = "PAGE"


def finished(parts: Parts, look: Look) -> Parts:
    own = read_archive(own_reference(".docx"))
    is_ours = THEME in parts and is_own(parts[THEME])
    is_branded = is_ours and look != Look()
    palette = Palette(look.theme) if is_ours else Palette.on_template(brand_of(parts), look)
    if is_branded:
        parts = parts | {THEME: painted(parts[THEME], look, look.theme.font)}
    document = docx.Document(io.BytesIO(packed(repaired(parts), is_compressed=False)))
    _number_pages(document)
    font = look.theme.font if is_ours else brand_of(parts)["typography"]["base"]["family"]
    fit(document, 0.92 if is_ours and font == Theme.font else stretch(font))
    used = parts["word/footnotes.xml"] + document.part.blob + b'<w:pStyle w:val="PageFoot"'
    added = styles.add_missing(document.styles.element, own["word/styles.xml"], used)
    styles.paint(list(document.styles.element) if is_branded else added, palette, look)
    if is_branded:
        styles.name_fonts(document.styles.element, look)
        _color_paper(document, palette["background"])
        _add_logo(document, look)
    if is_dark(palette["background"]):
        _back_equations(document, palette)
    if is_ours:
        fonts.embed(document, look)
    return parts_of(document)


def _number_pages(document: Any) -> None:
    """Unless the template does."""
    links = (link for link in document.part.rels.values() if link.reltype[-6:] in "header footer")
    if any(PAGE_NUMBER.encode() in link.target_part.blob for link in links):
        return
    footer = document.sections[0].footer._element
    if not footer.xpath(".//w:r"):
        footer[:] = []
    footer.append(
        parse_xml(
            f'<w:p {nsdecls("w")}><w:pPr><w:pStyle w:val="PageFoot"/></w:pPr>'
            f'<w:fldSimple w:instr="{PAGE_NUMBER}"><w:r><w:t>1</w:t></w:r></w:fldSimple></w:p>'
        )
    )


def _color_paper(document: Any, color: str) -> None:
    if color == "#ffffff" or document.element.find(W + "background") is not None:
        return
    document.element.insert(0, OxmlElement("w:background", {W + "color": color[1:].upper()}))
    SubElement(document.settings.element, W + "displayBackgroundShape")


def _back_equations(document: Any, palette: Palette) -> None:
    """LibreOffice sets equations in black, so on dark paper they stand on a light strip."""
    light, dark = (palette[paint][1:].upper() for paint in ("ink", "background"))
    name = "Equation Strip"
    if name not in document.styles:
        style = document.styles.add_style(name, WD_STYLE_TYPE.PARAGRAPH)
        style.font.color.rgb = RGBColor.from_string(dark)
        shading = OxmlElement("w:shd", {W + "val": "clear", W + "fill": light})
        style.element.get_or_add_pPr().append(shading)
    for equation in document.element.iterfind(f".//{W}p/{M}oMathPara"):
        equation.getparent().style = document.styles[name].style_id


def _add_logo(document: Any, look: Look) -> None:
    header = document.sections[0].header if look.logo else None
    if look.logo and header and not header._element.xpath(".//w:drawing"):
        paragraph = header.paragraphs[0]
        paragraph.style = document.styles["Page Foot"]
        paragraph.paragraph_format.space_after = Pt(10)
        logo = paragraph.add_run().add_picture(io.BytesIO(as_png(look.logo)), height=Pt(22))
        logo._inline.docPr.set("descr", look.logo_alt)
