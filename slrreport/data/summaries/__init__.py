"""Leave out the rows that sum up others. Arithmetic decides; a row's looks only add evidence."""

from functools import partial

import numpy as np
import pyarrow.compute as pc

from slrreport.data.summaries.arithmetic import Numbers, evidence
from slrreport.data.summaries.closing import closing_block
from slrreport.data.summaries.lone import lone_statistics
from slrreport.data.summaries.rows import SURE, Doubt, Rows, cues_of
from slrreport.data.summaries.subtotals import find_subtotals
from slrreport.data.table import RawTable
from slrreport.errors import SlrError

MOST_LEVELS = 5


@np.errstate(all="ignore")
def drop_summaries(table: RawTable, set_apart: np.ndarray) -> None:
    """Hidden rows go too, but only now that the totals are known."""
    size = len(table.rows)
    hidden = table.rows.isin(table.hidden) if table.hidden else np.zeros(size, bool)
    found = np.zeros(size, bool)
    columns = [Numbers.of(table.parsed[i].values) for i in table.of_kind("number")[:8]]
    if columns and size > 2:
        every = Rows(np.arange(size, dtype=np.int32), columns, cues_of(table, set_apart))
        try:
            found = _find(table, every, hidden)
        except Doubt as doubt:
            raise SlrError(
                f"Row {table.rows[doubt.args[0]]} of {table.source} may be a total or another "
                "summary of the other rows, and its numbers do not settle it. If it is one, "
                "delete it. If it is data, move it up among the other rows."
            ) from None
    count = int(hidden.sum())
    table.drop(hidden, f"hidden by a filter or by hand ({count:,} in all)")
    table.drop(found[~hidden], "a total or another summary of the other rows")


def _find(table: RawTable, every: Rows, hidden: np.ndarray) -> np.ndarray:
    """Flags the summaries."""
    found, label_of = np.zeros(len(every), bool), partial(_label, table)
    try:
        found[_beside_hidden(every, hidden) if hidden.any() else _summaries(every)] = True
    except Doubt as doubt:
        if doubt.args[0] not in lone_statistics(every, label_of):  # Its label may settle it.
            raise
    found[_summing_category(table, every, found | hidden)] = True
    rest = every.take(~(found | hidden)) if (found | hidden).any() else every
    found[lone_statistics(rest, label_of)] = True
    return found


def _label(table: RawTable, position: int) -> str:
    """A row's first cell that holds no value."""
    cells = (table.columns[i].cell(position) for i, p in table.parsed.items() if p.strays[position])
    return next(cells, "")


def _beside_hidden(every: Rows, hidden: np.ndarray) -> np.ndarray:
    """A total may count the hidden rows, or only those that show."""
    found = np.zeros(len(every), bool)
    try:
        found[_summaries(every)] = True
    except Doubt as doubt:
        of_shown = _summaries(every.take(~hidden))
        if doubt.args[0] in of_shown or hidden[doubt.args[0]]:
            return of_shown
        raise
    # Where the details are folded away, the subtotals are the table.
    found &= 2 * found[~hidden].sum() < (~hidden).sum()
    return np.append(np.flatnonzero(found), _summaries(every.take(~hidden & ~found)))


def _summaries(rows: Rows) -> np.ndarray:
    """Take away one level of subtotals after the other, and then what sums up all the rest."""
    found = [np.empty(0, int)]
    while len(found) <= MOST_LEVELS and len(rows) > 2 and (level := find_subtotals(rows)):
        if len(level) == 1 and closing_block(rows, len(found) > 1):
            break
        found.append(rows.positions[level])
        rows = rows.without(level)
    if len(rows) > 2:
        found.append(rows.positions[closing_block(rows, len(found) > 1) or _grand_total(rows)])
    return np.concatenate(found)


def _grand_total(rows: Rows) -> list[int]:
    """A row anywhere that is half of its column's sum, such as the world among countries."""
    for column in rows.columns:
        value = column.known.max(initial=0)
        if len(rows) > 3 and abs(column.known.sum() - 2 * value) < 0.01 * value:
            row = int(np.argmax(column.values == value))
            if rows.weigh(row, rows.without([row]))[0] >= SURE + 0.5 * np.log(len(rows)):
                return [row]
    return []


def _summing_category(table: RawTable, rows: Rows, gone: np.ndarray) -> np.ndarray:
    """The rows of a category that sums up the others, as "All regions" does for each year."""
    for i in table.of_kind("text")[:3]:
        column = table.columns[i]
        if len(column.text) < len(rows) or len(pc.unique(column.text[:1000])) > 500:
            continue
        codes = column.text.dictionary_encode().indices.to_numpy()[~gone]
        counts = np.bincount(codes)
        if len(counts) > 2 and counts.min() > 1:
            sums = [np.bincount(codes, np.nan_to_num(c.values[~gone])) for c in rows.columns]
            for code in {int(np.argmax(s)) for s in sums}:
                pairs = zip(sums, rows.columns, strict=True)
                others = [Numbers(np.delete(s, code), column.decimals) for s, column in pairs]
                if evidence([s[code] for s in sums], others)[0] >= SURE:
                    return np.flatnonzero(~gone)[codes == code]
    return np.empty(0, int)
