"""Texts, pictures and formulas: the height that each needs, and how it is drawn."""

import io
from dataclasses import dataclass, field, replace
from typing import Any

from lxml.etree import SubElement, _Element
from PIL import Image

from slrreport.quarto.office.names import MC, M
from slrreport.quarto.office.slides.canvas import FORMULA_PAINTS, Canvas, with_alternative
from slrreport.quarto.office.slides.layouts import Box
from slrreport.quarto.office.slides.measure import Lines, Type, height
from slrreport.quarto.office.slides.reading import Paragraph


@dataclass(frozen=True)
class Scale:
    """The size of a slide's plain text, and the height that a picture may claim against it."""

    size: float
    stretch: float
    picture: float = 0

    def type(self, times: float = 1, **settings: Any) -> Type:
        return Type(round(2 * times * self.size) / 2, self.stretch, **settings)


class Piece:
    kind = ""
    appears = ""

    def heights(self, width: float, scale: Scale) -> tuple[float, float]:
        """The least that it needs, and the most that it can use."""
        raise NotImplementedError

    def draw(self, canvas: Canvas, box: Box, scale: Scale) -> Any:
        raise NotImplementedError

    def halves(self) -> list[Piece]:
        """Its parts for two slides, if it can be split."""
        return []


def within(type_: Type, paragraph: Paragraph, room: float, least: float) -> Type:
    """Smaller, down to this share of its size, if that saves a line from breaking."""
    share = max(min(room / (type_.width(paragraph) or 1), 1), least)
    return replace(type_, size=int(2 * share * type_.size) / 2)


@dataclass(eq=False)
class Text(Piece):
    kind: str = field()
    paragraphs: list[Paragraph]
    # All keys and leads of a slide, with their widths, since they must look alike.
    peers: tuple[tuple[Text, float], ...] = ()

    def lines(self, width: float, scale: Scale) -> Lines:
        first, *rest = self.paragraphs
        peers = [(peer.paragraphs[0], share * width) for peer, share in self.peers or [(self, 1)]]
        match self.kind:
            case "key":
                large = scale.type(2, is_bold=True)
                fitting = (within(large, value, room, 0.55) for value, room in peers)
                value = min(fitting, key=lambda type_: type_.size)
                return [(first, value), *((p, scale.type(0.85, paint="muted")) for p in rest)]
            case "lead":
                sizes = ((1.05, 0.75), (1, 0.7), (0.9, 0.65))
                leads = [
                    scale.type(a, is_bold=True, aside_size=scale.type(b).size) for a, b in sizes
                ]
                short = [t for t in leads if all(t.width(p) + t.size / 2 < w for p, w in peers)]
                lead = [(first, short[0])] if short else _apart(first, leads[1])
                return [*lead, *((p, scale.type()) for p in rest)]
            case "code":
                room = width - 2 * self._inset(scale)
                return [
                    (p, within(scale.type(0.85, code=1), p, room, 0.7)) for p in self.paragraphs
                ]
        type_ = scale.type(0.75, paint="muted") if self.kind == "caption" else scale.type()
        return [
            (first, type_),
            *((p, replace(type_, space_before=0.55 * type_.size)) for p in rest),
        ]

    def _inset(self, scale: Scale) -> float:
        return 0.7 * scale.size if self.kind in ("code", "answer") else 0

    def heights(self, width: float, scale: Scale) -> tuple[float, float]:
        inset = self._inset(scale)
        least = height(self.lines(width, scale), width - 2 * inset) + 1.2 * inset
        return least, least + (len(self.paragraphs) - 1) * 0.45 * scale.size * (self.kind == "body")

    def draw(self, canvas: Canvas, box: Box, scale: Scale) -> Any:
        inset, (first, *rest) = self._inset(scale), self.lines(box.width, scale)
        if self.kind == "lead" and not rest and len(parts := _apart(*first)) == 2:
            return _draw_beside(canvas, box, parts)
        spare = (box.height - self.heights(box.width, scale)[0]) / max(len(rest), 1)
        rest = [(p, replace(t, space_before=t.space_before + max(spare, 0))) for p, t in rest]
        return canvas.text(self.kind.title(), box, [first, *rest], "wash" if inset else "", inset)

    def halves(self) -> list[Piece]:
        middle = len(self.paragraphs) // 2
        parts = (self.paragraphs[:middle], self.paragraphs[middle:])
        return [Text(self.kind, part) for part in parts] if middle else []


def _draw_beside(canvas: Canvas, box: Box, parts: Lines) -> Any:
    """A lead, with its aside on the same baseline at the right end."""
    (words, large), (aside, small) = parts
    left, top = box.left + large.width(words) + 2, box.top + large.size - small.size
    shape = canvas.text("Lead", replace(box, width=left - box.left), [(words, large)])
    room = Box(left, top, box.right - left, box.bottom - top)
    canvas.text("Aside", room, [(replace(aside, align="r"), small)])
    return shape


def _apart(lead: Paragraph, type_: Type) -> Lines:
    """Its words, and its aside if it has one."""
    aside = Paragraph([run for run in lead.runs if run.paint == "aside"])
    words = Paragraph([run for run in lead.runs if run.paint != "aside"])
    lines = [(words, type_), (aside, replace(type_, size=type_.aside_size))]
    return lines if aside.runs else [(lead, type_)]


@dataclass(eq=False)
class Picture(Piece):
    node: _Element
    part: Any
    alt: str
    kind = "picture"

    @property
    def aspect(self) -> float:
        return float(self.node.cx / self.node.cy)

    def heights(self, width: float, scale: Scale) -> tuple[float, float]:
        return min(width / self.aspect, scale.picture), width / self.aspect

    def draw(self, canvas: Canvas, box: Box, scale: Scale) -> Any:
        width = min(box.width, box.height * self.aspect)
        left, top = (box.width - width) / 2, (box.height - width / self.aspect) / 2
        place = Box(box.left + left, box.top + top, width, width / self.aspect)
        return canvas.picture(self.node, self.part, place, self.alt)


@dataclass(eq=False)
class Formula(Piece):
    """An equation, and a picture of it in pure colours with 80 pixels to the em."""

    paragraph: Paragraph
    png: bytes
    is_centred: bool
    kind = "formula"

    def _size(self, width: float, scale: Scale) -> tuple[float, float, float]:
        across, down = (pixels / 80 for pixels in Image.open(io.BytesIO(self.png)).size)
        size = min(1.4 * scale.size, width / across / 1.08)  # Cambria Math is a little wider.
        return size, size * across, size * down

    def heights(self, width: float, scale: Scale) -> tuple[float, float]:
        size, _, down = self._size(width, scale)
        return down + 0.3 * size, down + 0.3 * size

    def draw(self, canvas: Canvas, box: Box, scale: Scale) -> Any:
        size, across, down = self._size(box.width, scale)
        paragraph = replace(self.paragraph, align="ctr" if self.is_centred else "l")
        shape = canvas.text("Formula", box, [(paragraph, Type(round(size), 1))])
        shape.element.txBody.bodyPr.set("anchor", "ctr")
        for justification in shape.element.iter(M + "jc"):
            justification.set(M + "val", "center" if self.is_centred else "left")
        left = box.left + self.is_centred * (box.width - across) / 2
        place = Box(left, box.top + (box.height - down) / 2, across, down)
        picture = canvas.slide.shapes.add_picture(self._painted(canvas), *place.units).element
        settings = {"id": str(shape.shape_id), "name": "Formula", "descr": self.paragraph.text}
        picture.nvPicPr.cNvPr.attrib.update(settings)
        SubElement(with_alternative(shape.element), MC + "Fallback").append(picture)
        return shape

    def _painted(self, canvas: Canvas) -> io.BytesIO:
        drawn, pure = Image.open(io.BytesIO(self.png)).convert("RGBA"), Image.new("P", (1, 1))
        pure.putpalette(bytes.fromhex("000000 0000ff ff0000 00ff00 ffffff"))
        image = drawn.convert("RGB").quantize(palette=pure, dither=Image.Dither.NONE)
        colors = (canvas.palette[paint][1:] for paint in ("ink", *FORMULA_PAINTS))
        image.putpalette(bytes.fromhex("".join(colors)))
        image = image.convert("RGB")
        image.putalpha(drawn.getchannel("A"))
        image.save(file := io.BytesIO(), "png")
        return file
