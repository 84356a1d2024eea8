"""Shapes written on a slide, in the colours of the look."""

from copy import deepcopy
from dataclasses import dataclass, field
from typing import Any

from lxml.etree import Element, SubElement, _Element
from pptx.enum.text import MSO_AUTO_SIZE
from pptx.opc.constants import RELATIONSHIP_TYPE as LINK
from pptx.opc.packuri import PackURI

from slrreport.quarto.office.names import A14, MC, A, M, P, R
from slrreport.quarto.office.palette import Palette
from slrreport.quarto.office.scheme import Scheme
from slrreport.quarto.office.slides.clicks import timing
from slrreport.quarto.office.slides.layouts import POINT, Box
from slrreport.quarto.office.slides.measure import Lines, Type
from slrreport.quarto.office.slides.reading import Paragraph, Run

CODE_FONT = "Courier New"
FORMULA_PAINTS = ("accent", "contrast", "good", "muted")  # In the order of pptx.lua.
OPENS, CLOSES = "\u2063", "\u2062"


def units(points: float) -> str:
    return str(round(points * POINT))


@dataclass
class Canvas:
    slide: Any
    palette: Palette
    scheme: Scheme
    # The new slide for each of Pandoc's, for links between slides.
    targets: dict[Any, Any]
    number: int
    steps: list[tuple[int, str, int]] = field(default_factory=list)

    def fill(self, parent: _Element, paint: str) -> None:
        """By the scheme's name where it has one, so that the slide follows a change of theme."""
        color, fill = self.palette[paint], SubElement(parent, A + "solidFill")
        names = (n for n, c in self.scheme.colors.items() if c == color and n[:2] not in "dk lt")
        if name := min(names, key=lambda name: name[:2] not in "tx bg", default=None):
            SubElement(fill, A + "schemeClr", val=name)
        else:
            SubElement(fill, A + "srgbClr", val=color[1:].upper())

    def box(self, name: str, box: Box, fill: str = "", inset: float = 0) -> Any:
        shape = self.slide.shapes.add_textbox(*box.units)
        shape.name, frame = name, shape.text_frame
        frame.word_wrap, frame.auto_size = True, MSO_AUTO_SIZE.NONE
        frame.margin_left = frame.margin_right = round(inset * POINT)
        frame.margin_top = frame.margin_bottom = round(0.6 * inset * POINT)
        if fill:
            shape.element.spPr.remove(shape.element.spPr[-1])
            self.fill(shape.element.spPr, fill)
        return shape

    def text(self, name: str, box: Box, lines: Lines, fill: str = "", inset: float = 0) -> Any:
        shape = self.box(name, box, fill, inset)
        self.write(shape.element.txBody, lines)
        return shape

    def write(self, body: _Element, lines: Lines) -> None:
        """Text without a paint is in a placeholder, which gives it its colour and alignment."""
        for old in body.findall(A + "p"):
            body.remove(old)
        usual = self._equation_defaults(body, lines)
        for paragraph, type_ in lines:
            node = SubElement(body, A + "p")
            self._settings(SubElement(node, A + "pPr"), paragraph, type_)
            for run in paragraph.runs:
                is_equation = run.is_equation
                node.append(
                    self._equation(run, type_, usual) if is_equation else self._run(run, type_)
                )
            SubElement(node, A + "endParaRPr", sz=str(round(100 * type_.size)))

    def _equation_defaults(self, body: _Element, lines: Lines) -> tuple[float, str] | None:
        """Fraction bars and large operators take the defaults of their box. A cell has none."""
        types = [t for paragraph, t in lines if any(run.is_equation for run in paragraph.runs)]
        if not types or body.tag != P + "txBody":
            return None
        for level in range(1 + max(paragraph.level for paragraph, _ in lines)):
            holder = SubElement(body.find(A + "lstStyle"), f"{A}lvl{level + 1}pPr")
            settings = SubElement(holder, A + "defRPr", sz=str(round(100 * types[0].size)))
            if types[0].paint:
                self.fill(settings, types[0].paint)
        return types[0].size, types[0].paint

    def _settings(self, node: _Element, paragraph: Paragraph, type_: Type) -> None:
        SubElement(
            SubElement(node, A + "spcBef"), A + "spcPts", val=f"{100 * type_.space_before:.0f}"
        )
        if not type_.paint:
            return
        indent = type_.indent(paragraph)
        hanging = indent - type_.indent(Paragraph([], level=paragraph.level))
        node.attrib.update({"algn": paragraph.align, "lvl": str(paragraph.level)})
        node.attrib.update({"marL": units(indent), "indent": units(-hanging)})
        if paragraph.is_item:
            self.fill(node, "accent")
            node[-1].tag = A + "buClr"
            bullet = Element(A + "buChar", char="–" if paragraph.level else "•")
            node.append(bullet if paragraph.numbering is None else deepcopy(paragraph.numbering))

    def _run(self, run: Run, type_: Type) -> _Element:
        node = Element(A + ("br" if run.text == "\n" else "r"))
        old = None if run.node is None else run.node.find(A + "rPr")
        settings = SubElement(node, A + "rPr", {} if old is None else dict(old.attrib))
        settings.set("sz", str(round(100 * type_.size_of(run))))
        if type_.is_bold and run.paint != "aside":
            settings.set("b", "1")
        highlight = None if old is None else self.scheme.color(old.find(A + "solidFill"))
        links = [] if old is None else old.findall(A + "hlinkClick")
        if (paint := highlight or run.paint or type_.paint) and not links:
            self.fill(settings, paint)
        if run.is_code:
            SubElement(settings, A + "latin", typeface=CODE_FONT)
        for link in links:
            settings.append(self.adopted(link, run.part))
        if run.text != "\n":
            SubElement(node, A + "t").text = run.text
        return node

    def _equation(self, source: Run, type_: Type, usual: tuple[float, str] | None) -> _Element:
        equation: _Element = deepcopy(source.node)
        paints = [source.paint or type_.paint]
        for run in list(equation.iter(M + "r")):
            text = run.find(M + "t")
            if text.text and not text.text.strip(OPENS + CLOSES):
                is_end = text.text == CLOSES
                paints = paints[:-1] if is_end else [*paints, FORMULA_PAINTS[len(text.text) - 1]]
                run.getparent().remove(run)
                continue
            if (type_.size, paints[-1]) == usual:
                continue
            text.addprevious(settings := Element(A + "rPr", sz=str(round(100 * type_.size))))
            if paints[-1]:
                self.fill(settings, paints[-1])
            SubElement(settings, A + "latin", typeface="Cambria Math")
        return equation

    def adopted(self, node: _Element, source: Any) -> _Element:
        """A copy from one of Pandoc's slides, with the pictures and addresses that it links to."""
        node, part = deepcopy(node), self.slide.part
        for child in node.iter():
            for name in (name for name in child.attrib if name.startswith(R)):
                link = source.rels[child.get(name)]
                if link.is_external:
                    target = link.target_ref
                elif link.reltype == LINK.SLIDE:
                    target = self.targets.get(link.target_part, part)
                else:  # The template may have a picture of the same name.
                    target = link.target_part
                    file = target.partname.filename.removeprefix("slide-")
                    target.partname = PackURI(f"/ppt/media/slide-{file}")
                child.set(name, part.relate_to(target, link.reltype, link.is_external))
        return node

    def picture(self, node: _Element, source: Any, box: Box, alt: str) -> Any:
        shapes, picture = self.slide.shapes, self.adopted(node, source)
        picture.nvPicPr.cNvPr.attrib.update({"id": "0", "name": "Chart", "descr": alt})
        picture.nvPicPr.cNvPr.attrib.pop("title", None)
        picture.nvPicPr.cNvPr.set("id", str(shapes._next_shape_id))
        shapes._spTree.append(picture)
        shape = shapes[-1]
        shape.left, shape.top, shape.width, shape.height = box.units
        return shape

    def finish(self) -> None:
        """Give each shape that holds an equation its alternative, and each step its click."""
        for shape in list(self.slide.shapes._spTree):
            if shape.tag != MC + "AlternateContent" and shape.find(f".//{A14}m") is not None:
                with_alternative(shape)
        if self.steps:
            self.slide.element.append(timing(self.steps))


def with_alternative(shape: _Element) -> _Element:
    """LibreOffice takes a choice whose prefix is "a14", and stretches the equation to its box.

    Under another prefix for the same namespace it takes the fallback, and PowerPoint the choice.
    """
    shape.addprevious(both := Element(MC + "AlternateContent", nsmap={"mc": MC[1:-1]}))
    SubElement(both, MC + "Choice", Requires="math", nsmap={"math": A14[1:-1]}).append(shape)
    return both
