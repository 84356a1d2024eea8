"""Styles that a template lacks, and a look's colours and fonts in the extension's styles."""

import re

from docx.oxml import parse_xml
from lxml.etree import _Element

from slrreport.brand import Look
from slrreport.charts.style.theme import Theme
from slrreport.quarto.office.names import W
from slrreport.quarto.office.palette import Palette

PLAIN = Palette(Theme())
PAINTS = {PLAIN[paint][1:].upper(): paint for paint in ("ink", "muted", "accent", "alarm", "good")}
PAINTS |= {PLAIN[paint][1:].upper(): paint for paint in ("rule", "wash")}


def add_missing(styles: _Element, own: bytes, body: bytes) -> list[_Element]:
    """Pandoc defines a style of the theme's by its name alone, and others not at all."""
    uses = re.findall(rb'<w:(?:p|r|tbl)Style w:val="([^"]+)"', body)
    wanted, added, offered = sorted({use.decode() for use in uses}), [], parse_xml(own)
    by_id = {style.get(W + "styleId"): style for style in styles.iter(W + "style")}
    for name in wanted:  # Grows, as a style needs the one that it is based on.
        present = by_id.get(name)
        style = next((s for s in offered if s.get(W + "styleId") == name), None)
        if style is None or (present is not None and not _is_stub(present)):
            continue
        if present is not None:
            styles.remove(present)
        for link in style.findall(W + "basedOn"):  # A template may have it under another id.
            link.set(W + "val", base := _id_in(styles, offered, link.get(W + "val")))
            wanted.append(base)
        styles.append(style)
        by_id[name] = style
        added.append(style)
    return added


def _is_stub(style: _Element) -> bool:
    is_custom = style.get(W + "customStyle") == "1"
    return is_custom and not any(style.find(W + tag) is not None for tag in ("pPr", "rPr", "tblPr"))


def _id_in(styles: _Element, offered: _Element, own_id: str) -> str:
    def names(tree: _Element) -> dict[str, str]:
        found = tree.iterfind(f"{W}style/{W}name")
        return {name.getparent().get(W + "styleId"): name.get(W + "val").lower() for name in found}

    name = names(offered).get(own_id)
    return next((key for key, other in names(styles).items() if other == name), own_id)


def paint(styles: list[_Element], palette: Palette, look: Look) -> None:
    for style in styles:
        name = style.get(W + "styleId", "")
        is_heading = name.startswith(("Heading", "Title"))
        for node, key in [(n, k) for n in style.iter() for k in n.attrib]:
            is_token = name.endswith("Tok") and node.tag == W + "color" and key == W + "val"
            role = PAINTS.get(value := node.get(key), f"#{value}" if is_token else "")
            role = "contrast" if role and name == "ContrastText" else role
            if role:
                color = look.heading_color if is_heading and look.heading_color else palette[role]
                node.set(key, color[1:].upper())


def name_fonts(styles: _Element, look: Look) -> None:
    for node in styles.iter(W + "rFonts"):
        is_heading = node.getparent().getparent().get(W + "styleId") is not None
        for key in (key for key, value in node.items() if value == Theme.font):
            node.set(key, (is_heading and look.heading_font) or look.theme.font)
