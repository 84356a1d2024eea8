"""Leave out the rows that are not the table's: notes, padding, and whatever stands below it."""

from functools import cached_property
from string import digits

import numpy as np

from slrreport.columns import loose
from slrreport.data.cells import YEAR
from slrreport.data.table import RawTable, left_out
from slrreport.errors import SlrError

# A footnote's sign, or a word and a colon as in "Source: …".
FOOTNOTE = r"^(?:[#*†‡©¹²³]|```|\(?[0-9a-z]\) |\pL[\pL ]*: )"
MOST_BREAKS = 200


class Shapes:
    """For each row, how many of its cells are filled, hold values, or hold words in their place."""

    def __init__(self, table: RawTable) -> None:
        self.table = table
        self.columns = table.valued
        self.filled, self.values, self.words = np.zeros((3, len(table.rows)), np.int16)
        for i, column in table.columns.items():
            self.filled += column.filled()
            if i in self.columns:
                self.values += ~np.isnan(table.parsed[i].values)
                self.words += table.parsed[i].strays
        self.blank = self.filled == 0

    @cached_property
    def is_short(self) -> np.ndarray:
        lengths = self.table.lengths
        return self.table.rows.isin(lengths.index[lengths <= max(self.columns)])

    @cached_property
    def is_title(self) -> np.ndarray:
        return (self.filled == 1) & (self.values == 0)

    def is_header(self, row: int) -> bool:
        """Its own word or year above each of several columns of values, and no record's label."""
        cells = [self.table.columns[i].cell(row) for i in self.columns]
        if self.values[row]:
            earlier = (self.table.parsed[i].values[:row].astype(float) for i in self.columns)
            are_years = len(set(cells)) == len(cells) > 1 and all(map(YEAR.fullmatch, cells))
            return are_years and not any((values[-20:] > 1000).any() for values in earlier)
        names = {cell for cell in cells if cell and cell[0] not in "<>≤≥"}
        return len(names) == int(self.words[row]) > 1 and not self._is_numbered_on(row)

    def _is_numbered_on(self, row: int) -> bool:
        """Whether a row is labelled like the first record, as S7 is like S1."""
        first, own = (self.table.columns[0].cell(i) for i in (int(self.values.argmax()), row))
        stem = first.rstrip(digits)
        return 0 not in self.columns and own.rstrip(digits) == stem != first

    def repeats_header(self, row: int) -> bool:
        cells = [(self.table.columns[i].cell(row), self.table.names[i]) for i in self.columns]
        return bool(self.words[row]) and all(loose(cell) == loose(name) for cell, name in cells)


def trim(table: RawTable) -> np.ndarray:
    """Returns the numbers of the rows that an empty row sets apart from those above."""
    shapes, size = Shapes(table), len(table.rows)
    if not shapes.values.any():
        table.drop(shapes.blank & (not shapes.columns), "empty")
        return np.empty(0)
    if shapes.values.min() == len(shapes.columns) and _padding_start(shapes, size) == size:
        return np.empty(0)

    first, odd = table.columns[0], table.parsed[0].strays & (shapes.values < len(shapes.columns))
    comments = first.matches(r"^#\s", odd) | first.matches("^#", odd & (shapes.values == 0))
    end = _next_table_start(shapes, comments)
    end = _padding_start(shapes, _notes_start(shapes, end))
    below = np.arange(size) >= end
    headings = shapes.is_title & ((shapes.words > 0) | shapes.is_short)
    worded = np.flatnonzero((shapes.values == 0) & (shapes.words > 0) & ~shapes.is_title)
    headings[[row for row in worded[:10_000].tolist() if shapes.repeats_header(row)]] = True
    reasons = {
        "empty": shapes.blank & ~below,
        "a comment or a heading": (comments | headings) & ~below,
        "below the table": below & ~shapes.blank,
    }
    set_apart = table.rows[1:][shapes.blank[:-1] & ~shapes.blank[1:]].to_numpy()
    table.notes += [left_out(table.rows[rows], why) for why, rows in reasons.items() if rows.any()]
    if (below & shapes.blank).sum() > 2 and shapes.blank[-1]:
        table.notes.append("Empty rows below the table were left out.")
    table.drop(below | shapes.blank | comments | headings)
    return set_apart


def _next_table_start(shapes: Shapes, comments: np.ndarray) -> int:
    """Where a title or another header begins something else."""
    table, size = shapes.table, len(shapes.blank)
    with_values = np.flatnonzero(shapes.values > 0)
    has_sections = (shapes.is_title & ~comments)[: with_values[0]].any()
    usual = np.median(shapes.values[with_values[:20]])
    for gap in np.flatnonzero(np.diff(with_values) > 1)[:MOST_BREAKS]:
        start, stop = int(with_values[gap]) + 1, int(with_values[gap + 1])
        rows = [row for row in range(start, min(stop, start + 50)) if not comments[row]]
        spaced = shapes.blank[rows].any()
        titles = [row for row in rows if shapes.is_title[row] and not has_sections]
        repeated = any(map(shapes.repeats_header, rows))
        headed = not repeated and any(map(shapes.is_header, [*rows, stop]))
        if (headed and (spaced or titles)) or (repeated and titles):
            return start
        # Printed pages repeat the header, and their first column runs on.
        leading = table.parsed[shapes.columns[0]].values
        restarts = repeated and not leading[stop] > leading[start - 1] and not has_sections
        if any(shapes.blank[row - 1] for row in titles) or (spaced and restarts):
            following = with_values[gap + 1 : gap + 21]
            is_other = (shapes.words[following] > 0) | shapes.is_short[following]
            values = np.median(shapes.values[following])
            if values == 1 < usual and not is_other.any():  # Samples below their standards.
                continue
            if values < usual or is_other.any():  # Results, in a shape of their own.
                return start
            row = table.rows[next(row for row in rows if not shapes.blank[row])]
            raise SlrError(
                f"Row {row} of {table.source} begins a second table or another part of the first. "
                "Put a second table in a file of its own, or remove the heading between the parts."
            )
    return size


def _notes_start(shapes: Shapes, end: int) -> int:
    """Where the notes and results begin that follow the last whole row."""
    table, values = shapes.table, shapes.values[:end]
    whole = (values >= np.median(values[values > 0])) & (shapes.words[:end] == 0)
    last = end - int(np.argmax(whole[::-1]))
    after = np.arange(len(shapes.blank)) >= last
    cued = table.columns[0].matches(FOOTNOTE, table.parsed[0].strays & after)
    apart = np.logical_or.accumulate(shapes.blank & after)
    if 0 not in shapes.columns:  # Results such as the slope also lack the label of a record.
        labelled = table.columns[0].filled()
        apart |= ~labelled & (shapes.words > 0) & labelled[:last].all()
    # Rows with only a value missing stay, such as the samples below a calibration's standards.
    odd = (shapes.words > 0) | shapes.is_short | (shapes.values == 0)
    is_note = shapes.blank | shapes.is_title | cued | (apart & odd)
    # So does a sample that is named right below the readings and has none yet.
    is_unread = shapes.is_title & ~shapes.is_short & (shapes.words == 0) & ~cued
    is_note &= ~table.columns[0].matches(r"^.{1,20}$", is_unread & np.roll(shapes.values > 0, 1))
    kept = np.flatnonzero(~is_note[last:end])
    return last + (int(kept[-1]) + 1 if len(kept) else 0)


def _padding_start(shapes: Shapes, end: int) -> int:
    """Where an instrument or a formula fills the last rows with zeros, and no reading."""
    table = shapes.table
    columns = [table.parsed[i].values for i in shapes.columns]
    if end < 3 or any(values[end - 1].astype(float) > 0 for values in columns):
        return end
    zeros = np.logical_and.reduce(
        [np.isnan(v[:end]) | (v[:end].astype(float) == 0) for v in columns]
    )
    start = end - int(np.argmin(zeros[::-1]))
    is_bare = start < end and shapes.filled[start:end].max() < shapes.filled[start - 1]
    return start if end - start > 1 and (is_bare or table.of_kind("time")) else end
