"""Pieces in rows and columns, at the largest size of type that their room allows."""

import base64
from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import accumulate, pairwise
from typing import Any

from slrreport.quarto.office.slides.layouts import Box
from slrreport.quarto.office.slides.pieces import Formula, Picture, Piece, Scale, Text
from slrreport.quarto.office.slides.reading import Draft
from slrreport.quarto.office.slides.tables import SlideTable

GUTTER = 0.03  # Of a row's width.
SMALLEST = 11  # Points. Below this, a slide is split if it can be.
PICTURES = 0.66  # The share of a slide's height that text must leave to its pictures.
Placed = Iterator[tuple[Piece, Box]]


@dataclass(eq=False)
class Stack(Piece):
    pieces: list[Piece]

    def _gaps(self, scale: Scale) -> list[tuple[float, float]]:
        """The least and the most between neighbours. A lead stays close to what it leads."""

        def ems(above: Piece, below: Piece) -> tuple[float, float]:
            if above.kind == "lead" or "caption" in (above.kind, below.kind):
                return 0.25, 0.3
            if above.kind == "formula" and below.kind in ("body", "legend"):
                return 0.3, 0.7
            return (0.8, 2.2) if below.kind in ("lead", "key", "row") else (0.6, 1.4)

        pairs = (ems(*pair) for pair in pairwise(self.pieces))
        return [(least * scale.size, most * scale.size) for least, most in pairs]

    def heights(self, width: float, scale: Scale) -> tuple[float, float]:
        needs = [piece.heights(width, scale) for piece in self.pieces] + self._gaps(scale)
        return sum(least for least, _ in needs), sum(most for _, most in needs)

    def place(self, box: Box, scale: Scale, drop: float) -> Placed:
        """Pictures take spare room first, then text and gaps. `drop` of the rest goes above."""
        needs = [piece.heights(box.width, scale) for piece in self.pieces] + self._gaps(scale)
        sizes = [least for least, _ in needs]
        pictured = [n for n, piece in enumerate(self.pieces) if _depth(piece)]
        for group in (pictured, [n for n in range(len(needs)) if n not in pictured]):
            wanted = sum(needs[n][1] - sizes[n] for n in group)
            share = min(max(box.height - sum(sizes), 0) / (wanted or 1), 1)
            for n in group:
                sizes[n] += share * (needs[n][1] - sizes[n])
        top, gaps = box.top + drop * max(box.height - sum(sizes), 0), sizes[len(self.pieces) :]
        for piece, size, gap in zip(self.pieces, sizes, [*gaps, 0], strict=False):
            room = box.between(top, top + size)
            yield from piece.place(room, scale) if isinstance(piece, Row) else [(piece, room)]
            top += size + gap

    def halves(self) -> list[Piece]:
        if len(self.pieces) == 1:
            return [Stack([half]) for half in self.pieces[0].halves()]
        middle = len(self.pieces) // 2
        middle += self.pieces[middle - 1].kind == "lead"
        first, second = self.pieces[:middle], self.pieces[middle:]
        if parts := len(self.pieces) == 2 and self.pieces[1].halves():
            first, second = [self.pieces[0], parts[0]], [parts[1]]
        return [Stack(first), Stack(second)] if second else []


@dataclass(eq=False)
class Row(Piece):
    columns: list[Stack]
    shares: list[float]
    kind: str = "row"

    def _widths(self, width: float) -> list[float]:
        width *= 1 - GUTTER * (len(self.columns) - 1)
        return [width * share / sum(self.shares) for share in self.shares]

    def heights(self, width: float, scale: Scale) -> tuple[float, float]:
        needs = [
            c.heights(w, scale) for c, w in zip(self.columns, self._widths(width), strict=True)
        ]
        return max(least for least, _ in needs), max(most for _, most in needs)

    def place(self, box: Box, scale: Scale) -> Placed:
        """Beside a picture, text stands in the middle. Columns of text start level."""
        widths = self._widths(box.width)
        lefts = accumulate((width + GUTTER * box.width for width in widths), initial=box.left)
        is_led = all(column.pieces and column.pieces[0].kind == "lead" for column in self.columns)
        for column, left, width in zip(self.columns, lefts, widths, strict=False):
            room = Box(left, box.top, width, box.height)
            yield from column.place(room, scale, 0.5 if _depth(self) and not is_led else 0)


def _depth(piece: Piece) -> int:
    """How many pictures stand above each other."""
    if isinstance(piece, Row):
        return max(map(_depth, piece.columns))
    return sum(map(_depth, piece.pieces)) if isinstance(piece, Stack) else piece.kind == "picture"


class Content:
    """A draft's plan, filled with its pieces."""

    def __init__(self, draft: Draft) -> None:
        self.texts, self.pictures = iter(draft.texts), iter(draft.pictures)
        self.tables = iter(draft.tables)
        self.in_order: list[Piece] = []
        self.footers: list[Piece] = []
        self.stack = self._stack(draft.plan.get("pieces", []), is_whole=True)
        _introduce(self.stack)

    def _stack(self, plans: list[dict[str, Any]], is_whole: bool = False) -> Stack:
        pieces: list[Piece] = []
        for plan in plans:
            if plan["kind"] == "row":
                pieces += self._rows(plan["columns"])
            elif piece := self._piece(plan, is_whole):
                piece.appears = plan.get("appears", "")
                (self.footers if piece.kind == "footer" else pieces).append(piece)
                self.in_order.append(piece)
        return Stack(pieces)

    def _piece(self, plan: dict[str, Any], is_whole: bool) -> Piece | None:
        match plan["kind"]:
            case "picture":
                picture = next(self.pictures, None)
                return Picture(*picture, plan["alt"]) if picture else None
            case "table":
                table = SlideTable.read(*next(self.tables))
                return table if table.rows else None
            case "formula":
                return Formula(next(self.texts)[0], base64.b64decode(plan["png"]), is_whole)
        paragraphs = next(self.texts, [])
        if plan["kind"] == "legend" and is_whole:  # Centred, like the formula above it.
            paragraphs = [replace(paragraph, align="ctr") for paragraph in paragraphs]
        return Text(plan["kind"], paragraphs) if paragraphs else None

    def _rows(self, plans: list[dict[str, Any]]) -> list[Row]:
        """Columns of one pattern that starts with a lead become several rows, and so line up."""
        columns = [self._stack(plan["pieces"]) for plan in plans]
        stated = [plan["share"] for plan in plans if plan.get("share")]
        rest = max(100 - sum(stated), 10) / max(len(plans) - len(stated), 1)
        shares = [plan.get("share") or rest for plan in plans]
        pattern, *others = ([piece.kind for piece in column.pieces] for column in columns)
        if pattern[:1] != ["lead"] or any(other != pattern for other in others):
            return [Row(columns, shares)]
        levels = zip(*(column.pieces for column in columns), strict=True)
        return [Row([Stack([p]) for p in level], shares, level[0].kind) for level in levels]


def _introduce(stack: Stack) -> None:
    """Tell each key and lead of the others."""
    placed = list(stack.place(Box(0, 0, 900, 400), Scale(20, 1), 0))
    for piece, box in placed:
        if isinstance(piece, Text) and piece.kind in ("key", "lead"):
            alike = [(p, b) for p, b in placed if isinstance(p, Text) and p.kind == piece.kind]
            piece.peers = tuple((peer, room.width / box.width) for peer, room in alike)


def pages(stack: Stack, box: Box, largest: Scale) -> list[tuple[Scale, list[tuple[Piece, Box]]]]:
    """One, unless the content would be too small to read."""
    depth = _depth(stack)
    scale = replace(largest, picture=PICTURES * box.height / max(depth, 1))
    if not depth:  # Words get the room that a picture would take.
        scale = replace(scale, size=round(1.2 * scale.size))
        if stack.heights(box.width, scale)[1] < box.height / 2:
            scale = replace(scale, size=round(1.35 * largest.size))
    while stack.heights(box.width, scale)[0] > box.height and scale.size > 2:
        if scale.size <= SMALLEST and (halves := stack.halves()):
            stacks = [half for half in halves if isinstance(half, Stack)]
            return [page for half in stacks for page in pages(half, box, largest)]
        # Once the text is small, the pictures give way too.
        picture = scale.picture * (0.93 if scale.size < 0.85 * largest.size else 1)
        scale = Scale(scale.size - 1, scale.stretch, picture)
    return [(scale, list(stack.place(box, scale, 0.5 if depth else 0.42)))]
