"""The title slide, and the slide that opens a section."""

from dataclasses import replace
from itertools import takewhile

from slrreport.charts.style.shades import contrast
from slrreport.quarto.office.slides.canvas import Canvas
from slrreport.quarto.office.slides.frame import fill_holder, fitted, inner, type_of, unit
from slrreport.quarto.office.slides.layouts import Box, Layout
from slrreport.quarto.office.slides.measure import Lines, Type
from slrreport.quarto.office.slides.pieces import Picture, Scale
from slrreport.quarto.office.slides.reading import Draft, Paragraph, plain


def draw_cover(canvas: Canvas, layout: Layout, draft: Draft) -> None:
    page, title = layout.page, Box.of(layout.title)
    holder = next(iter(layout.holders("subTitle")), layout.body)
    below = Box.of(holder) if holder else title.between(title.bottom, 0.9 * page.height)
    place = Box(0.53 * page.width, 0.15 * page.height, 0.42 * page.width, 0.7 * page.height)
    has_picture = bool(draft.pictures) and _is_free(canvas, layout, place)
    if has_picture:
        right = place.left - 0.02 * page.width
        title = replace(title, width=min(title.right, right) - title.left)
        below = replace(below, left=title.left, width=title.width)

    room = inner(layout, layout.title, title)
    lines = fitted([(draft.title, type_of(layout, layout.title))], room)
    fill_holder(canvas, layout.title, lines, title if has_picture else None)
    type_ = type_of(layout, holder) if holder else Type(20 * unit(layout), 1.17)
    if lines := _credits(draft, replace(type_, size=min(type_.size, 0.7 * lines[0][1].size))):
        if holder:
            lines = fitted(lines, inner(layout, holder, below))
            fill_holder(canvas, holder, lines, below if has_picture else None)
        else:
            below = replace(room, top=below.top, height=below.height)
            canvas.text("Subtitle", below, fitted(lines, below))
    if has_picture:
        Picture(*draft.pictures[0], draft.plan["pieces"][0]["alt"]).draw(canvas, place, Scale(1, 1))


def _is_free(canvas: Canvas, layout: Layout, place: Box) -> bool:
    """A chart must not cover a company's artwork, nor stand on another colour than its own."""
    if Box.of(layout.title).left > 0.2 * layout.page.width:
        return False
    overlaps = (Box.of(shape).shared(place) / place.area for shape in layout.artwork)
    is_alike = contrast(layout.background(place), canvas.palette["background"]) < 1.1
    return is_alike and all(share == 0 or share > 0.99 for share in overlaps)


def _credits(draft: Draft, type_: Type) -> Lines:
    lines = []
    if draft.plan.get("subtitle") and draft.texts:  # Pandoc sets the authors after it.
        runs = takewhile(lambda run: run.text != "\n", draft.texts[0][0].runs)
        lines.append((Paragraph(list(runs)), type_))
    space = type_.size if lines else 0
    for name, share in (("byline", 0.8), ("source", 0.65)):
        if words := draft.plan.get(name):
            small = replace(type_, size=round(share * type_.size), space_before=space)
            lines.append((plain(words), small))
            space = 0.25 * type_.size
    return lines
