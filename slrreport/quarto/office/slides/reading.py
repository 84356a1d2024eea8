"""The slides that Pandoc wrote, gathered into one draft for each heading. pptx.lua marks them."""

import base64
import json
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any

from lxml.etree import _Element

from slrreport.quarto.office.equations import linear
from slrreport.quarto.office.names import A14, A, P

MARK = "slr:"


@dataclass(frozen=True)
class Run:
    """Text, a line break or an equation, as Pandoc wrote it in `part`."""

    text: str
    paint: str = ""
    node: _Element | None = None
    part: Any = None

    @property
    def is_bold(self) -> bool:
        return self.node is not None and self.node.find(f"{A}rPr[@b='1']") is not None

    @property
    def is_equation(self) -> bool:
        return self.node is not None and self.node.tag == A14 + "m"

    @property
    def is_code(self) -> bool:
        return self.node is not None and self.node.find(f"{A}rPr/{A}latin") is not None


@dataclass(frozen=True)
class Paragraph:
    runs: list[Run]
    align: str = "l"
    level: int = 0
    is_item: bool = False
    numbering: _Element | None = None

    @property
    def text(self) -> str:
        return "".join(run.text for run in self.runs)


@dataclass
class Draft:
    """What one slide will show. Its plan names the texts, pictures and tables in their order."""

    source: Any
    plan: dict[str, Any]
    title: Paragraph
    texts: list[list[Paragraph]] = field(default_factory=list)
    pictures: list[tuple[_Element, Any]] = field(default_factory=list)
    tables: list[tuple[_Element, Any]] = field(default_factory=list)


def drafts(deck: Any) -> list[Draft]:
    found: list[Draft] = []
    for slide in deck.slides:
        tree, part = slide.element, slide.part
        heading = tree.xpath(".//p:sp[.//p:ph[@type='title' or @type='ctrTitle']]//a:p")
        # Pandoc's own slides, of contents and of footnotes, have no plan.
        plan = next(_marks(heading), {"kind": "content", "pieces": [{"kind": "body"}]})
        if plan["kind"] != "further":
            found.append(Draft(slide, plan, paragraph(heading[0], part) if heading else plain("")))
        draft = found[-1]
        others = "@type='title' or @type='ctrTitle' or @type='dt' or @type='ftr' or @type='sldNum'"
        for node in tree.xpath(f".//p:sp[not(.//p:ph[{others}])]//a:p"):
            marks = list(_marks([node]))
            if any(mark.get("piece") for mark in marks):
                draft.texts.append([])
            elif {"kind": "further"} in marks:  # An entry in the table of contents.
                continue
            elif (read := paragraph(node, part)).runs:
                draft.texts = draft.texts or [[]]
                draft.texts[-1].append(read)
        draft.pictures += [(node, part) for node in tree.iter(P + "pic")]
        draft.tables += [(node, part) for node in tree.iter(A + "tbl")]
    return found


def plain(text: str, paint: str = "") -> Paragraph:
    return Paragraph([Run(text, paint)])


def paragraph(node: _Element, part: Any) -> Paragraph:
    runs, paints = [], [""]
    for child in node.iterchildren(A + "r", A + "br", A14 + "m"):
        if (mark := next(_marks([child]), None)) is not None:
            if "paint" in mark:
                paints = [*paints, mark["paint"]] if mark["paint"] else paints[:-1]
        elif child.tag == A14 + "m":
            runs.append(Run(linear(child[0]), paints[-1], child, part))
        else:
            runs.append(Run(child.findtext(A + "t", "\n"), paints[-1], child, part))
    if (settings := node.find(A + "pPr")) is None:
        return Paragraph(runs)
    align, level = settings.get("algn", "l"), int(settings.get("lvl", 0))
    is_item = settings.find(A + "buNone") is None
    return Paragraph(runs, align, level, is_item, settings.find(A + "buAutoNum"))


def _marks(nodes: list[_Element]) -> Iterator[dict[str, Any]]:
    for node in nodes:
        for settings in node.iter(A + "rPr"):
            if (name := settings.get("bmk", "")).startswith(MARK):
                yield json.loads(base64.b64decode(name.removeprefix(MARK)))
