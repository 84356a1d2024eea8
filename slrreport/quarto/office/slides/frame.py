"""What stands around a slide's content: its title, its footer and its number."""

from copy import deepcopy
from dataclasses import replace
from typing import Any

from lxml.etree import SubElement

from slrreport.quarto.office.names import A
from slrreport.quarto.office.slides.canvas import Canvas
from slrreport.quarto.office.slides.layouts import MARGINAL, POINT, Box, Layout, kind
from slrreport.quarto.office.slides.measure import LEADING, Lines, Type, height
from slrreport.quarto.office.slides.reading import Paragraph, plain
from slrreport.quarto.office.widths import stretch

MARGIN = 0.05  # Of the page's width, where a layout has no body.
TAG = 12  # Points: the footer and the appendix's tag.


def unit(layout: Layout) -> float:
    """Sizes of type are for a page of 960 by 540 points."""
    return float((layout.page.area / (960 * 540)) ** 0.5)


def inner(layout: Layout, holder: Any, box: Box | None = None) -> Box:
    box = box or Box.of(holder)
    left, top, right, bottom = (
        int(layout.setting(holder, A + "bodyPr", f"{side}Ins", usual)) / POINT
        for side, usual in zip("ltrb", ("91440", "45720") * 2, strict=True)
    )
    return Box(box.left + left, box.top + top, box.width - left - right, box.height - top - bottom)


def type_of(layout: Layout, holder: Any) -> Type:
    """As the template sets it. Bold and capitals only make it wider."""

    def setting(name: str, usual: str) -> str:
        return layout.setting(holder, f"{A}lvl1pPr/{A}defRPr", name, usual)

    faces = (n.get("typeface") for n in layout.inherited(holder, f"{A}lvl1pPr/{A}defRPr/{A}latin"))
    themed = {"+mj-lt": layout.scheme.heading_font, "+mn-lt": layout.scheme.font}
    face = next(faces, "+mn-lt")
    wide = stretch(themed.get(face, face)) * (1.3 if setting("cap", "") == "all" else 1)
    return Type(
        int(setting("sz", "1800")) / 100, wide * (1.07 if setting("b", "") == "1" else 1), ""
    )


def fitted(lines: Lines, box: Box, most: int = 99) -> Lines:
    """Smaller until they fit the box, and the first takes no more than `most` lines."""
    while lines[0][1].size > 6 and (
        height(lines, box.width) > box.height + 2
        or lines[0][1].lines(lines[0][0], box.width) > most
    ):
        lines = [(paragraph, replace(t, size=round(0.96 * t.size, 1))) for paragraph, t in lines]
    return lines


def fill_holder(canvas: Canvas, holder: Any, lines: Lines, box: Box | None = None) -> Any:
    shapes = canvas.slide.shapes
    shapes.clone_placeholder(holder)
    shape = shapes[-1]
    if box:
        shape.left, shape.top, shape.width, shape.height = box.units
    canvas.write(shape.element.get_or_add_txBody(), lines)
    SubElement(shape.element.txBody.bodyPr, A + "normAutofit")
    return shape


def title_size(layout: Layout, titles: list[Paragraph]) -> float:
    """One size for the deck, at which nearly all of its titles fit."""
    own = type_of(layout, layout.title)
    start = replace(own, size=min(own.size, 30 * unit(layout)))
    box = inner(layout, layout.title)
    sizes = [fitted([(title, start)], box, 2)[0][1].size for title in titles]
    return max(min(sizes, default=start.size), 0.8 * start.size)


def heading(canvas: Canvas, layout: Layout, title: Paragraph, size: float, tag: str) -> Box:
    """Gives the room below it, which a short title adds to."""
    box, type_ = Box.of(layout.title), replace(type_of(layout, layout.title), size=size)
    if tag:
        small = Type(round(TAG * unit(layout)), 1, "", is_bold=True)
        text, line = inner(layout, layout.title), 1.3 * small.size
        box, type_ = (
            box.between(text.top + line, box.bottom),
            replace(type_, size=min(size, round(23 * unit(layout)))),
        )
    room = inner(layout, layout.title, box)
    lines = fitted([(title, type_)], room, 3)
    is_top = layout.setting(layout.title, A + "bodyPr", "anchor", "t") == "t"
    below = body(layout, 0.8 * max(room.height - height(lines, room.width), 0) * is_top)
    if box.top < below.top < box.bottom:
        box = box.between(box.top, below.top)
    fill_holder(canvas, layout.title, lines, None if box == Box.of(layout.title) else box)
    if tag:
        is_on_band = layout.background(box) != canvas.palette["background"]
        align = layout.setting(layout.title, A + "lvl1pPr", "algn", "l")
        words = [(replace(plain(tag), align=align), replace(small, paint="accent"))]
        shape = canvas.text("Tag", text.between(text.top, text.top + line), words)
        if is_on_band:
            color = (layout.ink(layout.title) or "#000000")[1:].upper()
            fill = shape.element.find(f".//{A}rPr/{A}solidFill")
            fill.clear()
            SubElement(fill, A + "srgbClr", val=color)
    return below


def body(layout: Layout, freed: float = 0) -> Box:
    title, page = Box.of(layout.title), layout.page
    if layout.body is not None and len(layout.contents) == 1:
        box = inner(layout, layout.body)
    else:
        side, top = MARGIN * page.width, title.bottom + 0.04 * page.height
        floors = [Box.of(s).top for s in (*layout.holders(*MARGINAL), *layout.artwork)]
        floor = min([0.94 * page.height, *(f - 4 for f in floors if f > 0.75 * page.height)])
        box = Box(side, top, page.width - 2 * side, floor - top)
    above = box.between(box.top - freed, box.top)
    is_clear = not any(Box.of(shape).shared(above) for shape in layout.artwork)
    return box.between(above.top, box.bottom) if is_clear else box


def foot(canvas: Canvas, layout: Layout, footer: Paragraph | None, box: Box) -> Box:
    """With the template's own footer and the slide's number. Gives the room that is left."""
    for holder in layout.holders("ftr", "sldNum"):
        if kind(holder) == "sldNum" or holder.text_frame.text.strip():
            shape = fill_holder(canvas, holder, []).element
            shape.txBody.extend(map(deepcopy, holder.element.txBody.findall(A + "p")))
            for number in shape.iterfind(f".//{A}fld/{A}t"):
                number.text = str(canvas.number)
        elif footer and Box.of(holder).width > 0.6 * layout.page.width:
            lines = fitted([(footer, type_of(layout, holder))], inner(layout, holder))
            fill_holder(canvas, holder, lines)
            footer = None
    if not footer:
        return box
    type_ = Type(round(TAG * unit(layout)), stretch(layout.scheme.font), "muted")
    top = box.bottom - type_.height(footer, box.width)
    canvas.text("Footer", box.between(top, box.bottom), [(footer, type_)])
    return box.between(box.top, top - LEADING * type_.size / 2)
