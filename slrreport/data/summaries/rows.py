"""The rows among which summaries are sought, and how their looks add to the evidence."""

from dataclasses import dataclass

import numpy as np
import pyarrow.compute as pc

from slrreport.data.summaries.arithmetic import Numbers, evidence
from slrreport.data.table import Column, RawTable

SURE, DOUBTFUL = 6.5, 3.5  # Nats of evidence.
# What it adds that a row has a word among numbers, is named or set apart like a summary,
# has a gap, or has an odd label.
WORDED, MARKED, GAP, ODD = 5.0, 4.0, 3.0, 2.0
HINT = r"(?i)\b(?:sub-?)?(?:totale?s?|sum|mean|average)\b"
FULL_SEARCH_ROWS = 5000


@dataclass(frozen=True)
class Cue:
    """The rows that look unlike records in one way."""

    rows: np.ndarray
    nats: float


@dataclass(frozen=True)
class Rows:
    """The rows that are still taken for records."""

    positions: np.ndarray
    columns: list[Numbers]
    cues: list[Cue]

    def take(self, rows: np.ndarray | slice) -> Rows:
        columns = [column.take(rows) for column in self.columns]
        return Rows(self.positions[rows], columns, [Cue(c.rows[rows], c.nats) for c in self.cues])

    def without(self, rows: list[int] | np.ndarray) -> Rows:
        return self.take(np.delete(np.arange(len(self)), rows))

    def __len__(self) -> int:
        return len(self.positions)

    def looks(self, row: int, block: Rows) -> float:
        """How unlike the block's records a row looks."""
        shares = [
            (cue.nats, others.rows.mean())
            for cue, others in zip(self.cues, block.cues, strict=True)
            if cue.rows[row]
        ]
        return max((nats / (1 + 30 * share) for nats, share in shares), default=0.0)

    def weigh(self, row: int, block: Rows) -> np.ndarray:
        """For each statistic, the evidence that a row holds it for a block."""
        record = [column.values[row] for column in self.columns]
        return evidence(record, block.columns) + self.looks(row, block)


class Doubt(Exception):
    """The position of a row that may be a summary or a record."""


def cues_of(table: RawTable, set_apart: np.ndarray) -> list[Cue]:
    cues = [Cue(table.rows.isin(set_apart), MARKED)] if len(set_apart) else []
    for i, parsed in table.parsed.items():
        column = table.columns[i]
        cues += _odd_labels(column) if parsed.kind == "text" else [Cue(parsed.strays, WORDED)]
        if parsed.kind != "number" or i == 0:
            cues.append(Cue(~column.filled(), ODD if parsed.kind == "number" else GAP))
    return [cue for cue in cues if 0 < np.count_nonzero(cue.rows) <= 0.6 * len(cue.rows)]


def _odd_labels(column: Column) -> list[Cue]:
    """Labels that hint at a summary, interrupt a run of one name, or are words among codes."""
    text = column.text
    if len(text) < 3:
        return []
    changes = np.asarray(pc.not_equal(text[1:], text[:-1]))
    alone = np.append(True, changes) & np.append(changes, True)
    distinct = text.dictionary_encode()

    def matching(pattern: str) -> np.ndarray:
        found = np.asarray(pc.match_substring_regex(distinct.dictionary, pattern))
        return column.text_flags(found[distinct.indices.to_numpy()])

    cues = [Cue(matching(HINT), MARKED), Cue(matching(r"^\D{3,}$"), ODD)]
    return [*cues, Cue(column.text_flags(alone), ODD)] if alone.mean() < 0.4 else cues
