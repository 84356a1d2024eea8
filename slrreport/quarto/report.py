"""The sections of a report whose presence or length depends on the data."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

import numpy as np

from slrreport.charts import target
from slrreport.quarto.provenance import sources
from slrreport.stats.model import Fit
from slrreport.text import answers, results
from slrreport.text.card import TITLES
from slrreport.text.markup import Block, Markdown, bullets, code, heading, led_by, paragraphs
from slrreport.text.notes import rows_used
from slrreport.text.sentences import Description, describe
from slrreport.text.tables import Table

# What one slide holds.
TITLE_LENGTH, TEXT_LINES, LINE_LENGTH, TABLE_LINES = 90, 12, 95, 8


@dataclass(frozen=True)
class Report:
    """A fit, and what was asked of it. Each method gives a part of a document, or nothing."""

    model: Fit
    predict: Sequence[Any] = ()
    calibrate: Any = ()
    command: str = "quarto render"

    def __post_init__(self) -> None:
        self.predictions()  # A value that cannot be used fails now, not in mid-render.

    @cached_property
    def _words(self) -> Description:
        return describe(self.model)

    def finding(self) -> Markdown:
        words = self._words
        title = words.title if len(words.title) <= TITLE_LENGTH else "The finding"
        pooled = words.headline.removeprefix(words.groups)
        is_long = len(words.headline) > 3 * LINE_LENGTH
        return paragraphs(heading(title), words.groups, pooled, "" if is_long else words.strength)

    def data(self) -> Markdown:
        model = self.model
        notes = self._words.notes
        intro = f"From {model.sample.source.name}: {rows_used(model)}."
        table = results.variables(model)
        if len(intro) + sum(map(len, notes)) <= 2.5 * LINE_LENGTH:
            return paragraphs(heading("The data"), " ".join([intro, *notes]), table)
        read = _paged_list("How the data were read", notes)
        return paragraphs(heading("The data"), intro, table, *read)

    def statistics(self) -> Markdown:
        return paragraphs(f"{results.statistics(self.model)}.")

    def meaning(self) -> Markdown:
        words = self._words
        cause = "This is an association in these data. By itself it does not show a cause."
        sentences = [words.slope, words.strength, words.intercept, cause]
        return paragraphs(*_paged_list("What the slope means", sentences))

    def evidence(self, *names: str) -> Markdown:
        """What the named checks saw."""
        seen = self._words.evidence
        return paragraphs(*(led_by(f"{TITLES[name]}?", seen[name]) for name in names))

    def advice(self) -> Markdown:
        return paragraphs(
            *_paged_list("What to do next", [*self._words.concerns, self._words.remedy])
        )

    def groups(self) -> Markdown:
        if not self.model.groups:
            return Markdown("")
        table = results.group_slopes(self.model)
        return paragraphs(*_paged_table("The slope of each group", "", table))

    def predictions(self) -> Markdown:
        if not (np.size(self.predict) or np.size(self.calibrate)):
            return Markdown("")  # Without running the checks, which `new` has no use for.
        model, pages = self.model, []
        if np.size(self.predict):
            pages += _paged_table("Predictions", "", answers.predicted(model, self.predict))
        if np.size(self.calibrate):
            intro = "Each interval allows for the scatter of the line and of the reading."
            pages += _paged_table(
                "Values read off the line", intro, answers.calibrated(model, self.calibrate)
            )
        return paragraphs(*pages)

    def sources(self) -> Markdown:
        rebuild = f"{led_by('Rebuild with:', '').source} {code(self.command).source}"
        return Markdown(f"{sources(self.model).source}\n- {rebuild}")


def _pages(
    title: str, items: Sequence[Any], lines: list[int], room: int
) -> list[tuple[Markdown, list[Any]]]:
    """Slides break after `room` lines; a report does not break."""
    pages: list[list[Any]] = []
    used = 0
    if lines:  # Even pages, so that the last does not hold one row alone.
        room = min(room, math.ceil(sum(lines) / math.ceil(sum(lines) / room)))
    for item, needed in zip(items, lines, strict=True):
        if not pages or (target.current().is_slides and used + needed > room):
            pages.append([])
            used = 0
        pages[-1].append(item)
        used += needed
    counts = [f" ({i + 1} of {len(pages)})" if len(pages) > 1 else "" for i in range(len(pages))]
    return [(heading(title + count), page) for count, page in zip(counts, pages, strict=True)]


def _paged_list(title: str, items: Sequence[str]) -> list[str | Block]:
    items = [item for item in items if item]
    pages = _pages(title, items, [1 + len(item) // LINE_LENGTH for item in items], TEXT_LINES)
    return [part for head, page in pages for part in (head, bullets(page))]


def _paged_table(title: str, intro: str, table: Table) -> list[str | Block]:
    lines = [1 + max(map(len, row)) // 32 for row in table.rows]
    room = max(TABLE_LINES - max(map(len, table.header)) // 25 + (0 if intro else 3), 2)
    pages = _pages(title, table.rows, lines, room)
    return [part for head, rows in pages for part in (head, intro, replace(table, rows=rows))]
