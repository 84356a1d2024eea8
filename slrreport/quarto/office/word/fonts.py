"""The charts' font inside a Word file, so that its text matches them on any machine."""

import hashlib
import uuid
from pathlib import Path
from typing import Any

from docx.opc.constants import RELATIONSHIP_TYPE as LINK
from docx.opc.packuri import PackURI
from docx.opc.part import Part
from lxml import etree
lazy from fontTools.ttLib import TTFont

from slrreport.brand import Look
from slrreport.charts.style.theme import Theme
from slrreport.quarto.office.names import R, W, as_part

# Adobe's own files. Quarto's are marked for viewing only, which would make the report read-only.
PLAIN_FACES = tuple(
    Path(__file__).parent / f"source-sans/SourceSansPro-{face}.ttf"
    for face in ("Regular", "Bold", "It")
)
OBFUSCATED = "application/vnd.openxmlformats-officedocument.obfuscatedFont"
FACES = ("embedRegular", "embedBold", "embedItalic")
NOT_FOR_EDITING = (2, 4)  # The rights that a font's OS/2 table may state.


def embed(document: Any, look: Look) -> None:
    table = document.part.part_related_by(LINK.FONT_TABLE)
    tree = etree.fromstring(table.blob)
    if tree.find(f"*/{W}{FACES[0]}") is not None:
        return
    families = {look.theme.font: look.theme.font_files, look.heading_font: look.heading_font_files}
    if look.theme.font == Theme.font and not look.theme.font_files:
        families[Theme.font] = PLAIN_FACES
    for family, files in families.items():
        if not (files == PLAIN_FACES or (files and all(map(_may_embed, files)))):
            continue
        font = etree.SubElement(tree, W + "font", {W + "name": family})
        for face, file in zip(FACES, files, strict=False):
            key, content = _obfuscated(file.read_bytes())
            name = PackURI(f"/word/fonts/font{len(table.rels) + 1}.odttf")
            link = table.relate_to(Part(name, OBFUSCATED, content, table.package), LINK.FONT)
            etree.SubElement(font, W + face, {R + "id": link, W + "fontKey": key})
    table._blob = as_part(tree)


def _may_embed(file: Path) -> bool:
    """Word takes TrueType outlines only."""
    with TTFont(file, lazy=True) as font:
        return "glyf" in font and font["OS/2"].fsType & 0xF not in NOT_FOR_EDITING


def _obfuscated(font: bytes) -> tuple[str, bytes]:
    """As the format demands: the first 32 bytes are masked with the key, read backwards."""
    key = uuid.UUID(bytes=hashlib.sha256(font).digest()[:16])
    head = bytes(byte ^ mask for byte, mask in zip(font, 2 * key.bytes[::-1], strict=False))
    return f"{{{str(key).upper()}}}", head + font[32:]
