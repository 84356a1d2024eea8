"""The extension's own reference documents, and a brand's colours and fonts in them."""

import tempfile
from pathlib import Path
from shutil import copyfile

from lxml import etree

from slrreport.brand import Look
from slrreport.errors import SlrError
from slrreport.quarto.office.names import A, as_part
from slrreport.quarto.office.palette import Palette
from slrreport.quarto.program import find_quarto
from slrreport.quarto.project_files import EXTENSION

# Where a reference document holds a company's template. Pandoc copies files of such a name.
CARRIED = "ppt/media/image-template.pptx"
NAME = "slrreport"
SLOTS = {"dk1": "ink", "lt1": "background", "dk2": "muted", "lt2": "wash", "hlink": "accent"}
SLOTS |= {"accent1": "accent", "accent2": "alarm", "accent3": "good", "folHlink": "muted"}
SLOTS |= {"accent4": "series-1", "accent5": "series-2", "accent6": "series-3"}


def own_reference(suffix: str) -> Path:
    return EXTENSION / f"reference{suffix}"


def is_own(theme: bytes) -> bool:
    return bool(etree.fromstring(theme).get("name") == NAME)


def painted(theme: bytes, look: Look, font: str) -> bytes:
    """An Office theme in this look, with `font` for the text."""
    tree, palette = etree.fromstring(theme), Palette(look.theme)
    tree.set("name", NAME)
    for name, paint in SLOTS.items():
        color = etree.Element(A + "srgbClr", val=palette[paint][1:].upper())
        tree.find(f"*/{A}clrScheme/{A}{name}")[:] = [color]
    for kind, family in (("minor", font), ("major", look.heading_font or font)):
        latin = tree.find(f".//{A}{kind}Font/{A}latin")
        latin.attrib.clear()
        latin.set("typeface", family)
    return as_part(tree)


def as_png(logo: Path) -> bytes:
    """Office needs pixels. Quarto's Typst draws an SVG."""
    if logo.suffix.lower() != ".svg":
        return logo.read_bytes()
    with tempfile.TemporaryDirectory() as name:
        copyfile(logo, Path(name, "logo.svg"))
        page = "#set page(width: auto, height: auto, margin: 0pt, fill: none)\n"
        page += '#image("logo.svg", height: 120pt)'
        source, quarto = Path(name, "logo.typ"), find_quarto()
        source.write_text(page, encoding="utf-8")
        try:
            return quarto.typeset(source, suffix=".png").read_bytes()
        except SlrError:
            raise SlrError(f"The logo {logo.name} cannot be drawn. Save it as a PNG.") from None
