"""A native table whose numbers stay on one line, and which stays within its width."""

from dataclasses import dataclass, field, replace
from itertools import pairwise
from typing import Any

from lxml.etree import SubElement, _Element

from slrreport.quarto.office.names import A
from slrreport.quarto.office.slides.canvas import Canvas, units
from slrreport.quarto.office.slides.layouts import Box
from slrreport.quarto.office.slides.measure import Type, height
from slrreport.quarto.office.slides.pieces import Piece, Scale
from slrreport.quarto.office.slides.reading import Paragraph, paragraph, plain
from slrreport.quarto.office.widths import narrowest, shared

NO_STYLE = "{2D5ABB26-0587-4C30-8999-92F81FD0307C}"
SIDE, ABOVE, AIR = 0.5, 0.25, 0.9  # In ems: a cell's margins, and what a row may gain.
Cell = list[Paragraph]


@dataclass(frozen=True)
class Grid:
    type: Type
    widths: list[float]
    heights: list[float]


@dataclass(eq=False)
class SlideTable(Piece):
    rows: list[list[Cell]]
    has_header: bool
    grids: dict[tuple[float, float], Grid] = field(default_factory=dict)
    kind = "table"

    @classmethod
    def read(cls, node: _Element, part: Any) -> SlideTable:
        def cell(holder: _Element) -> Cell:
            return [paragraph(one, part) for one in holder.iter(A + "p")] or [plain("")]

        rows = [[cell(holder) for holder in row.iter(A + "tc")] for row in node.iter(A + "tr")]
        return cls(rows, node.find(A + "tblPr").get("firstRow") == "1")

    def _type(self, type_: Type, row: int) -> Type:
        return replace(type_, is_bold=self.has_header and row == 0)

    def _needs(self, type_: Type) -> list[list[tuple[float, float]]]:
        """By column, each cell's width below which a word or a number breaks, and its full one."""

        def need(row: int, cell: Cell) -> tuple[float, float]:
            lines = [line for one in cell for line in self._type(type_, row).words(one)]
            full, margin = max(map(sum, lines)), 2 * SIDE * type_.size + 1
            text, em = "".join(one.text for one in cell), type_.size
            return margin + em * narrowest(
                text, max(map(max, lines)) / em, full / em
            ), margin + full

        return [[need(*one) for one in enumerate(cells)] for cells in zip(*self.rows, strict=True)]

    def _grid(self, width: float, scale: Scale) -> Grid:
        if (width, scale.size) not in self.grids:
            type_ = scale.type(0.9)
            share = min(0.95 * width / sum(max(cells)[0] for cells in self._needs(type_)), 1)
            type_ = replace(type_, size=max(int(2 * share * type_.size) / 2, 1))
            widths, margin = shared(width, self._needs(type_)), 2 * SIDE * type_.size
            heights = [
                max(
                    height([(one, self._type(type_, number)) for one in cell], room - margin)
                    for cell, room in zip(row, widths, strict=True)
                )
                + 2 * ABOVE * type_.size
                for number, row in enumerate(self.rows)
            ]
            self.grids[width, scale.size] = Grid(type_, widths, heights)
        return self.grids[width, scale.size]

    def heights(self, width: float, scale: Scale) -> tuple[float, float]:
        grid = self._grid(width, scale)
        return sum(grid.heights), sum(grid.heights) + len(self.rows) * AIR * grid.type.size

    def draw(self, canvas: Canvas, box: Box, scale: Scale) -> Any:
        grid = self._grid(box.width, scale)
        shape = canvas.slide.shapes.add_table(len(self.rows), len(grid.widths), *box.units)
        table, air = shape.table._tbl, max(box.height - sum(grid.heights), 0) / len(self.rows)
        shape.table.first_row, shape.table.horz_banding = self.has_header, False
        table.tblPr[0].text = NO_STYLE
        for column, width in zip(table.tblGrid, grid.widths, strict=True):
            column.set("w", units(width))
        indents = self._indents(grid)
        for number, (node, row) in enumerate(zip(table.tr_lst, self.rows, strict=True)):
            node.set("h", units(grid.heights[number] + air))
            type_ = self._type(grid.type, number)
            for holder, cell, indent in zip(node.tc_lst, row, indents, strict=True):
                canvas.write(holder.txBody, [(one, type_) for one in cell])
                _frame(canvas, holder.get_or_add_tcPr(), type_, air)
                holder.tcPr.set("marL", units(SIDE * type_.size + indent))
        return shape

    def _indents(self, grid: Grid) -> list[float]:
        """Words move away from the numbers on their left, as far as their column has room."""
        aligns = ["", *(cell[0].align for cell in self.rows[0])]
        fulls = [max(full for _, full in cells) for cells in self._needs(grid.type)]
        return [
            min(max(width - full, 0), 2 * grid.type.size) if pair == ("r", "l") else 0
            for pair, width, full in zip(pairwise(aligns), grid.widths, fulls, strict=True)
        ]

    def halves(self) -> list[Piece]:
        head, body = self.rows[: self.has_header], self.rows[self.has_header :]
        middle = len(body) // 2
        parts = (body[:middle], body[middle:]) if middle else ()
        return [SlideTable(head + part, self.has_header) for part in parts]


def _frame(canvas: Canvas, cell: _Element, type_: Type, air: float) -> None:
    is_header = type_.is_bold
    side, above = units(SIDE * type_.size), units(ABOVE * type_.size + is_header * air / 3)
    cell.attrib.update({"marR": side, "marT": above, "marB": above})
    cell.set("anchor", "b" if is_header else "ctr")
    rule = SubElement(cell, A + "lnB", w=units(1.5 if is_header else 0.75))
    canvas.fill(rule, "ink" if is_header else "rule")
