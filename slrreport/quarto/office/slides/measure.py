"""How much room text takes, in points, without the font at hand."""

import re
from dataclasses import dataclass

from slrreport.quarto.office.slides.reading import Paragraph, Run
from slrreport.quarto.office.widths import BOLD, MONOSPACED, ems

LEADING, INDENT = 1.2, 1.1  # In ems.


@dataclass(frozen=True)
class Type:
    """How a paragraph is set."""

    size: float
    stretch: float
    paint: str = "ink"
    is_bold: bool = False
    space_before: float = 0
    aside_size: float = 0
    code: float = 0.85  # Of the size of the text around it.

    def size_of(self, run: Run) -> float:
        size = (run.paint == "aside" and self.aside_size) or self.size
        return round(self.code * size, 1) if run.is_code else size

    def _span(self, text: str, run: Run) -> float:
        if run.is_code:
            return MONOSPACED * len(text) * self.size_of(run)
        is_bold = run.is_bold or (self.is_bold and run.paint != "aside")
        return ems(text) * self.size_of(run) * self.stretch * (BOLD if is_bold else 1)

    def words(self, paragraph: Paragraph) -> list[list[float]]:
        """For each line that the author began, the width of each word with the space after it."""
        lines = [[0.0]]
        for run in paragraph.runs:
            for token in re.findall(r"\n| +|[^ \n]+", run.text):
                if token == "\n":
                    lines.append([0])
                    continue
                lines[-1][-1] += self._span(token, run)
                if token.startswith(" "):
                    lines[-1].append(0)
        return lines

    def width(self, paragraph: Paragraph) -> float:
        return max(map(sum, self.words(paragraph)))

    def indent(self, paragraph: Paragraph) -> float:
        hanging = paragraph.is_item * (1 if paragraph.numbering is None else 1.4)
        return INDENT * self.size * (paragraph.level + hanging)

    def lines(self, paragraph: Paragraph, room: float) -> int:
        room, count = max(room - self.indent(paragraph), self.size), 0
        for words in self.words(paragraph):
            used, count = 0.0, count + 1
            for word in words:
                if used and used + word > room + 0.01:
                    used, count = 0, count + 1
                more, used = divmod(used + word, room + 0.02)
                count += int(more)
        return count

    def height(self, paragraph: Paragraph, room: float) -> float:
        return self.space_before + LEADING * self.size * self.lines(paragraph, room)


Lines = list[tuple[Paragraph, Type]]


def height(lines: Lines, room: float) -> float:
    return sum(type_.height(paragraph, room) for paragraph, type_ in lines)
