"""A template's layouts, known by what they hold and never by their names."""

import io
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from lxml.etree import _Element
from PIL import Image
from pptx.opc.constants import RELATIONSHIP_TYPE as LINK

from slrreport.quarto.office.names import A, P, R
from slrreport.quarto.office.scheme import Scheme, written

POINT = 12700  # In Office's own unit.
TITLES, BODIES, MARGINAL = ("title", "ctrTitle"), ("obj", "body"), ("dt", "ftr", "sldNum", "hdr")


@dataclass(frozen=True)
class Box:
    """In points."""

    left: float
    top: float
    width: float
    height: float

    @classmethod
    def of(cls, shape: Any) -> Box:
        return cls(*((n or 0) / POINT for n in (shape.left, shape.top, shape.width, shape.height)))

    @property
    def right(self) -> float:
        return self.left + self.width

    @property
    def bottom(self) -> float:
        return self.top + self.height

    @property
    def area(self) -> float:
        return self.width * self.height

    @property
    def units(self) -> list[int]:
        return [round(n * POINT) for n in (self.left, self.top, self.width, self.height)]

    def between(self, top: float, bottom: float) -> Box:
        return Box(self.left, top, self.width, bottom - top)

    def shared(self, other: Box) -> float:
        """The area that both cover."""
        across = min(self.right, other.right) - max(self.left, other.left)
        down = min(self.bottom, other.bottom) - max(self.top, other.top)
        return max(across, 0) * max(down, 0)


def kind(placeholder: Any) -> str:
    return str(placeholder.element.ph.get("type", "obj"))


class Layout:
    def __init__(self, layout: Any, page: Box) -> None:
        self.layout, self.master, self.page = layout, layout.slide_master, page
        self.type = layout.element.get("type")
        self.title = next(iter(self.holders(*TITLES)), None)
        self.contents = [p for p in layout.placeholders if kind(p) not in TITLES + MARGINAL]
        self.body = max(self.holders(*BODIES), key=lambda p: Box.of(p).area, default=None)

    def holders(self, *kinds: str) -> list[Any]:
        return [holder for holder in self.layout.placeholders if kind(holder) in kinds]

    @cached_property
    def theme(self) -> Any:
        return self.master.part.part_related_by(LINK.THEME)

    @property
    def scheme(self) -> Scheme:
        own = self.layout.element.findall(f"*/{A}overrideClrMapping")
        aliases, *_ = own or self.master.element.findall(P + "clrMap")
        return Scheme.read(self.theme.blob, aliases.attrib)

    @cached_property
    def artwork(self) -> list[Any]:
        """What every slide shows behind its content, from the back to the front."""
        is_alone = self.layout.element.get("showMasterSp") in ("0", "false")
        shapes = [*([] if is_alone else self.master.shapes), *self.layout.shapes]
        return [shape for shape in shapes if not shape.is_placeholder]

    def inherited(self, holder: Any, path: str) -> Iterator[_Element]:
        """A placeholder's settings at this path, the one that holds first."""
        is_title = kind(holder) in TITLES
        wanted = TITLES if is_title else (kind(holder),) if kind(holder) in MARGINAL else BODIES
        for shape in [holder, *(p for p in self.master.placeholders if kind(p) in wanted)]:
            yield from shape.element.iterfind(f".//{path}")
        style = "titleStyle" if is_title else "bodyStyle"
        yield from self.master.element.iterfind(f"*/{P}{style}/{path}")

    def setting(self, holder: Any, path: str, name: str, default: str) -> str:
        values = (node.get(name) for node in self.inherited(holder, path))
        return next(filter(None, values), default)

    def ink(self, holder: Any) -> str | None:
        fills = self.inherited(holder, f"{A}lvl1pPr/{A}defRPr/{A}solidFill") if holder else iter(())
        return self.scheme.color(next(fills, None)) or self.scheme.colors.get("tx1")

    def background(self, box: Box) -> str:
        """The colour behind most of a box."""
        covers = [s for s in self.artwork if Box.of(s).shared(box) > 0.7 * box.area]
        fills = [(s.part, s.element.find(P + "blipFill")) for s in covers[::-1]]
        for shape in covers[::-1]:
            own = shape.element.xpath("p:spPr/*[contains(local-name(), 'Fill')]")
            fills += [(shape.part, f) for f in own or shape.element.xpath("p:style/a:fillRef")]
        fills += [(h.part, h.element.find(f"*/{P}bg")) for h in (self.layout, self.master)]
        colors = (self._fill_color(part, fill) for part, fill in fills if fill is not None)
        return next(filter(None, colors), self.scheme.colors.get("bg1", "#ffffff"))

    def _fill_color(self, part: Any, fill: _Element) -> str | None:
        if (picture := fill.find(f".//{A}blip")) is None:
            is_faint = any(int(alpha.get("val")) < 50_000 for alpha in fill.iter(A + "alpha"))
            return None if is_faint or fill.get("idx") == "0" else self.scheme.color(fill)
        try:
            image = Image.open(io.BytesIO(part.related_part(picture.get(R + "embed")).blob))
            *color, opacity = image.convert("RGBA").resize((3, 3)).crop((1, 1, 2, 2)).tobytes()
        except OSError, KeyError:  # A drawing, or a picture that is only linked.
            return None
        return written(value / 255 for value in color) if opacity > 127 else None

    def brand(self) -> dict[str, Any]:
        middle = self.page.between(0.3 * self.page.height, 0.8 * self.page.height)
        behind = self.background(Box.of(self.body) if self.body else middle)
        return self.scheme.brand(behind, self.ink(self.body))


@dataclass(frozen=True)
class Layouts:
    cover: Layout
    section: Layout
    content: Layout


def choose(deck: Any) -> Layouts | None:
    """Nothing if no layout has a title with room below it."""
    page = Box(0, 0, deck.slide_width / POINT, deck.slide_height / POINT)
    every = [Layout(one, page) for master in deck.slide_masters for one in master.slide_layouts]
    titled = [one for one in every if one.title is not None and Box.of(one.title).area]

    def is_cover(one: Layout) -> bool:
        return one.type == "title" or bool(one.holders("ctrTitle", "subTitle"))

    def fitness(one: Layout) -> tuple[bool, ...]:
        is_roomy = one.body is not None and Box.of(one.body).area > 0.35 * page.area
        is_single = is_roomy and len(one.contents) == 1
        is_bare = not one.contents
        is_upright = one.type != "vertTx"
        return (
            not is_cover(one),
            is_upright,
            is_single,
            is_single and one.type == "obj",
            is_roomy,
            is_bare,
        )

    headed = [one for one in titled if Box.of(one.title).bottom < 0.4 * page.height]
    if not headed:
        return None
    content = max(headed, key=fitness)
    low = [one for one in titled if Box.of(one.title).bottom >= 0.4 * page.height]
    covers = sorted(filter(is_cover, titled), key=lambda one: bool(one.holders("pic")))
    cover = [*covers, *low, content][0]
    return Layouts(cover, next((one for one in titled if one.type == "secHead"), cover), content)


def empty(deck: Any) -> None:
    """Remove the slides, and all that tells of them or of their authors."""
    for link in list(deck.part.rels.values()):
        if link.reltype.rpartition("/")[2] in (
            *("slide", "commentAuthors", "authors", "changesInfo", "revisionInfo"),
            *("printerSettings", "vbaProject"),
        ):
            deck.part.rels.pop(link.rId)
        elif link.reltype == LINK.VIEW_PROPS:  # Its outline may link to slides.
            link.target_part._blob = f'<viewPr xmlns="{P[1:-1]}"/>'.encode()
            link.target_part.rels._rels.clear()
    for node in deck.element.xpath(
        "p:sldIdLst/* | p:custShowLst | .//p:ext[*[local-name()='sectionLst']]"
    ):
        node.getparent().remove(node)
    package = deck.part.package
    for link in list(package._rels.values()):
        if link.reltype in (LINK.THUMBNAIL, LINK.EXTENDED_PROPERTIES, LINK.CORE_PROPERTIES):
            package.drop_rel(link.rId)
