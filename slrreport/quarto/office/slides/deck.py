"""From the file that Pandoc wrote to the finished deck."""

import io
from dataclasses import replace
from typing import Any

from lxml.etree import Element, SubElement
from pptx import Presentation
from pptx.opc.constants import RELATIONSHIP_TYPE as LINK

from slrreport.brand import Look
from slrreport.quarto.office.archive import Parts, packed, parts_of
from slrreport.quarto.office.names import A, P, R
from slrreport.quarto.office.own import CARRIED
from slrreport.quarto.office.palette import Palette
from slrreport.quarto.office.slides import frame
from slrreport.quarto.office.slides.arranging import Content, pages
from slrreport.quarto.office.slides.branding import branded
from slrreport.quarto.office.slides.canvas import Canvas
from slrreport.quarto.office.slides.cover import draw_cover
from slrreport.quarto.office.slides.layouts import Layout, Layouts, choose, empty
from slrreport.quarto.office.slides.pieces import Scale, Text
from slrreport.quarto.office.slides.reading import MARK, Draft, Paragraph, Run, drafts
from slrreport.quarto.office.widths import stretch

SIZES = {"content": 20, "appendix": 16}  # Of plain text beside a picture, in points.


def arranged(parts: Parts, look: Look) -> Parts:
    """A file without marks, such as one that is finished, stays as it is."""
    if not any(f'bmk="{MARK}'.encode() in parts[n] for n in parts if n.startswith("ppt/slides/")):
        return parts
    written = packed(parts, is_compressed=False)
    source = Presentation(io.BytesIO(written))
    deck = Presentation(io.BytesIO(parts.get(CARRIED, written)))
    if not (layouts := choose(deck)):
        return parts
    empty(deck)
    Writer(deck, layouts, branded(layouts, look), drafts(source)).write()
    deck.part.package.relate_to(source.part.package.core_properties, LINK.CORE_PROPERTIES)
    _list_notes_master(deck)
    return parts_of(deck)


class Writer:
    def __init__(self, deck: Any, layouts: Layouts, palette: Palette, found: list[Draft]) -> None:
        self.deck, self.layouts, self.palette, self.drafts = deck, layouts, palette, found
        # All slides first, since a link may lead to a later one.
        self.slides = [self._add(self._layout(draft)) for draft in found]
        self.targets = {d.source.part: s.part for d, s in zip(found, self.slides, strict=True)}
        titles = [draft.title for draft in found if draft.plan["kind"] == "content"]
        self.title_size = frame.title_size(layouts.content, titles)

    def _layout(self, draft: Draft) -> Layout:
        return getattr(self.layouts, draft.plan["kind"], self.layouts.content)

    def _add(self, layout: Layout) -> Any:
        slide = self.deck.slides.add_slide(layout.layout)
        for holder in list(slide.placeholders):
            holder.element.getparent().remove(holder.element)
        return slide

    def _canvas(self, slide: Any, layout: Layout) -> Canvas:
        number = self.deck.slides.index(slide) + 1
        return Canvas(slide, self.palette, layout.scheme, self.targets, number)

    def write(self) -> None:
        for draft, slide in zip(self.drafts, self.slides, strict=True):
            canvas = self._canvas(slide, layout := self._layout(draft))
            if draft.plan["kind"] in SIZES:
                self._content(canvas, layout, draft)
            else:
                draw_cover(canvas, layout, draft)
                canvas.finish()
            if draft.source.has_notes_slide:
                _copy_notes(draft.source.notes_slide, canvas)

    def _content(self, canvas: Canvas, layout: Layout, draft: Draft) -> None:
        content, kind = Content(draft), draft.plan["kind"]
        footers = [p for text in content.footers if isinstance(text, Text) for p in text.paragraphs]
        runs = [run for paragraph in footers for run in (Run(" "), *paragraph.runs)][1:]

        def framed(canvas: Canvas) -> Any:
            tag = "Appendix" if kind == "appendix" else ""
            room = frame.body(layout)
            if draft.title.runs:
                room = frame.heading(canvas, layout, draft.title, self.title_size, tag)
            footer = Paragraph(runs) if runs else None
            return frame.foot(canvas, layout, footer, room)

        largest = Scale(round(SIZES[kind] * frame.unit(layout)), stretch(layout.scheme.font))
        order = {piece: place for place, piece in enumerate(content.in_order)}
        for number, (scale, placed) in enumerate(pages(content.stack, framed(canvas), largest)):
            if number:
                slide, ids = self._add(layout), self.deck.element.sldIdLst
                ids.insert(canvas.number, ids[-1])
                framed(canvas := self._canvas(slide, layout))
            # In the author's order, which is the one that a screen reader follows.
            for piece, box in sorted(placed, key=lambda pair: order.get(pair[0], len(order))):
                shape = piece.draw(canvas, box, scale)
                if piece.appears:
                    count = len(shape.element.findall(f"{P}txBody/{A}p"))
                    canvas.steps.append((shape.shape_id, piece.appears, count))
            canvas.finish()


def _copy_notes(source: Any, canvas: Canvas) -> None:
    notes = canvas.slide.notes_slide
    if notes.notes_placeholder is None:  # The template's notes page has no place for text.
        notes.shapes.clone_placeholder(source.notes_placeholder)
    body = notes.notes_text_frame._txBody
    nodes = source.element.xpath(".//p:sp[.//p:ph[@type='body']]//a:p")
    linking = replace(canvas, slide=notes)
    body[2:] = [linking.adopted(node, source.part) for node in nodes] or [Element(A + "p")]
    for mark in body.xpath(f".//a:r[starts-with(a:rPr/@bmk, '{MARK}')]"):
        mark.getparent().remove(mark)


def _list_notes_master(deck: Any) -> None:
    """python-pptx links one, but does not list it."""
    links = [link for link in deck.part.rels.values() if link.reltype == LINK.NOTES_MASTER]
    if links and deck.element.find(P + "notesMasterIdLst") is None:
        deck.element.sldMasterIdLst.addnext(listed := Element(P + "notesMasterIdLst"))
        SubElement(listed, P + "notesMasterId", {R + "id": links[0].rId})
