"""A brand on the extension's own slide master. A company's template keeps its look."""

import io

from lxml.etree import Element

from slrreport.brand import Look
from slrreport.charts.style.theme import Theme
from slrreport.quarto.office.names import A, P
from slrreport.quarto.office.own import as_png, is_own, painted
from slrreport.quarto.office.palette import Palette
from slrreport.quarto.office.slides.layouts import Box, Layout, Layouts


def branded(layouts: Layouts, look: Look) -> Palette:
    """Gives the colours for the slides' content."""
    content = layouts.content
    if not is_own(content.theme.blob):
        return Palette.on_template(content.brand(), look)
    if look == Look():  # The user may have changed the reference document's colours.
        is_plain = content.theme.blob == painted(content.theme.blob, look, content.scheme.font)
        return Palette(look.theme) if is_plain else Palette.on_template(content.brand(), look)
    font = content.scheme.font if look.theme.font == Theme.font else look.theme.font
    content.theme._blob = painted(content.theme.blob, look, font)
    if look.heading_color:
        for fill in content.master.element.iterfind(f"*/{P}titleStyle//{A}solidFill"):
            fill[:] = [Element(A + "srgbClr", val=look.heading_color[1:].upper())]
    if look.logo:
        png = as_png(look.logo)
        _add_logo(layouts.cover, png, look.logo_alt, Box(48, 36, 200, 44))
        _add_logo(content, png, look.logo_alt, Box(776, 502, 96, 26), at_right=True)
        for footer in content.holders("ftr"):
            box = Box.of(footer)
            narrower = Box(box.left, box.top, 768 - box.left, box.height)
            footer.left, footer.top, footer.width, footer.height = narrower.units
    return Palette(look.theme)


def _add_logo(layout: Layout, png: bytes, alt: str, room: Box, at_right: bool = False) -> None:
    image, link = layout.layout.part.get_or_add_image_part(io.BytesIO(png))
    across, down = image.image.size
    scale = min(room.width / across, room.height / down)
    width, height = scale * across, scale * down
    left, top = room.left + at_right * (room.width - width), room.top + (room.height - height) / 2
    shapes = layout.layout.shapes
    box = Box(left, top, width, height)
    logo = shapes._spTree.add_pic(shapes._next_shape_id, "Logo", "", link, *box.units)
    logo.nvPicPr.cNvPr.set("descr", alt)
