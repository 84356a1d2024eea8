"""Leave out the rows that sum up others. Arithmetic decides; a row's looks only add evidence."""

from dataclasses import replace

import numpy as np
import pyarrow.compute as pc

from slrreport.data.summaries.arithmetic import Numbers, evidence
from slrreport.data.summaries.subtotals import find_subtotals
from slrreport.data.summaries.suspects import (
    DOUBTFUL,
    FULL_SEARCH_ROWS,
    GAP,
    SURE,
    Doubt,
    Rows,
    cues_of,
)
from slrreport.data.table import Table
from slrreport.errors import SlrError

MOST_CLOSING_ROWS = 16
MOST_LEVELS = 5


@np.errstate(all="ignore")
def drop_summaries(table: Table, set_apart: np.ndarray, source: str) -> None:
    """Hidden rows go too, since a total may count them or not."""
    size = len(table.rows)
    hidden = table.rows.isin(table.hidden) if table.hidden else np.zeros(size, bool)
    found = np.zeros(size, bool)
    columns = [Numbers.of(table.parsed[i].values) for i in table.of_kind("number")[:8]]
    if columns and size > 2:
        every = Rows(np.arange(size, dtype=np.int32), columns, cues_of(table, set_apart))
        shown = every.take(~hidden) if hidden.any() else every
        try:
            if hidden.any():
                found[_summaries(every)] = True
                # Where the details are folded away, the subtotals are the table.
                found &= 2 * found[~hidden].sum() < len(shown)
                shown = every.take(~hidden & ~found)
            found[_summaries(shown)] = True
            found[_summing_category(table, every, found | hidden)] = True
        except Doubt as doubt:
            raise SlrError(
                f"Row {table.rows[doubt.args[0]]} of {source} may be a total or another summary "
                "of the other rows, and its numbers do not settle it. If it is one, delete it. "
                "If it is data, move it up among the other rows."
            ) from None
    count = int(hidden.sum())
    table.drop(hidden, f"hidden by a filter or by hand ({count:,} in all)")
    table.drop(found[~hidden], "a total or another summary of the other rows")


def _summaries(rows: Rows) -> np.ndarray:
    """Take away one level of subtotals after the other, and then what sums up all the rest."""
    found = [np.empty(0, int)]
    while len(found) <= MOST_LEVELS and len(rows) > 2 and (level := find_subtotals(rows)):
        if len(level) == 1 and _closing_block(rows, len(found) > 1):
            break
        found.append(rows.positions[level])
        rows = rows.without(level)
    if len(rows) > 2:
        found.append(rows.positions[_closing_block(rows, len(found) > 1) or _grand_total(rows)])
    return np.concatenate(found)


def _closing_block(rows: Rows, after_subtotals: bool) -> list[int]:
    """The last rows, or the first, if they are totals or statistics of all the others."""
    size, best = len(rows), (0.0, list[int]())
    for flipped in (False, True):
        view = rows.take(slice(None, None, -1)) if flipped else rows
        for end in _possible_ends(view):
            score = _weigh_closing(view, end) + GAP * after_subtotals
            block = [size - 1 - row if flipped else row for row in range(end, size)]
            if score > GAP * after_subtotals and (score, block) > best:
                best = score, block
    if DOUBTFUL <= best[0] < SURE:
        raise Doubt(rows.positions[best[1][0]])
    return best[1] if best[0] >= SURE else []


def _possible_ends(rows: Rows) -> list[int]:
    """A cheap look for the rows at which a closing block could begin."""
    size = len(rows)
    ends = np.arange(max(2, size - MOST_CLOSING_ROWS, (size + 2) // 3), size)
    possible = np.zeros(len(ends), bool)
    for cue in rows.cues:
        possible |= cue.rows[ends] & ~cue.rows[ends - 1]
    for column in rows.columns if len(ends) else ():
        before, last = column.values[: ends[0]], column.values[ends]
        total, count = before.sum(), len(before)
        if np.isnan(total):
            total, count = np.nansum(before), int(np.count_nonzero(~np.isnan(before)))
        sums = total + np.append(0, np.nancumsum(last)[:-1])
        means = sums / (count + np.append(0, np.cumsum(~np.isnan(last))[:-1]))
        possible |= abs(last - sums) <= 0.01 * abs(last)
        possible |= abs(last - means) <= np.minimum(0.51 * 10.0**-column.decimals, abs(last) / 50)
    # The block may open with a count or a minimum.
    if possible.any() and size <= FULL_SEARCH_ROWS:
        first = int(possible.argmax())
        possible[max(0, first - 4) : first] = True
    return ends[possible].tolist()


def _weigh_closing(rows: Rows, end: int) -> float:
    data, weights = slice(end), []
    for row in range(end, len(rows)):
        looks, total = rows.looks(row, data), evidence(rows.columns, row, data, "sum")
        if total >= 0:
            # Two or three numbers add up to the next by chance.
            weights.append(max(0.0, total + looks - 2 * max(0, 4 - end) * (not looks)))
        elif (nats := evidence(rows.columns, row, data, "statistic")) >= 0:
            weights.append(max(0.0, nats + looks - (3 if looks >= GAP else 4.5)))
        elif row == end:
            return _weigh_stale_total(rows) if end == len(rows) - 1 and looks > GAP else 0.0
        else:
            weights.append(-1.0)
    known = [weight for weight in weights if weight >= 0]
    if len(known) == len(weights) or (len(known) > 1 and 2 * len(known) >= len(weights)):
        return sum(known) + 0.1 * len(known) * any(known)
    # Rows follow a sure summary that are none themselves.
    if max(known) >= SURE + GAP and len(weights) <= 4:
        if rows.looks(end + weights.index(-1.0), data) >= GAP:
            return sum(known)
        raise Doubt(rows.positions[end + weights.index(-1.0)])
    return 0.0


def _weigh_stale_total(rows: Rows) -> float:
    """A last row that looks like a total and is near one, as after a row was added or deleted."""
    ratios = [column.values[-1] / np.nansum(column.values[:-1]) for column in rows.columns]
    largest = [column.values[-1] > np.fmax.reduce(column.values[:-1]) for column in rows.columns]
    near = [0.7 < r < 1.5 and top for r, top in zip(ratios, largest, strict=True) if np.isfinite(r)]
    return DOUBTFUL if len(near) > 1 and all(near) and len(rows) > 4 else 0.0


def _grand_total(rows: Rows) -> list[int]:
    """A row anywhere that is half of its column's sum, such as the world among countries."""
    for column in rows.columns:
        row = int(np.argmax(column.values))
        if np.isnan(column.values[row]):
            row = int(np.argmax(np.nan_to_num(column.values, nan=-np.inf)))
        value = column.values[row]
        if len(rows) > 3 and abs(np.nansum(column.values) - 2 * value) <= 0.01 * abs(value):
            others = np.delete(np.arange(len(rows)), row)
            nats = evidence(rows.columns, row, others, "sum")
            if nats >= 0 and nats + rows.looks(row, others) >= SURE + 0.5 * np.log(len(rows)):
                return [row]
    return []


def _summing_category(table: Table, rows: Rows, gone: np.ndarray) -> np.ndarray:
    """The rows of a category that sums up the others, as "All regions" does for each year."""
    for i in table.of_kind("text")[:3]:
        column = table.columns[i]
        if len(column.text) < len(rows) or len(pc.unique(column.text[:1000])) > 500:
            continue
        codes = column.text.dictionary_encode().indices.to_numpy()[~gone]
        counts = np.bincount(codes)
        if len(counts) > 2 and counts.min() > 1:
            sums = [np.bincount(codes, np.nan_to_num(c.values[~gone])) for c in rows.columns]
            # Each category has the same years, whose sums then say nothing.
            totals = [replace(c, values=s) for c, s in zip(rows.columns, sums, strict=True)]
            for code in {int(np.argmax(s)) for s in sums}:
                others = np.delete(np.arange(len(counts)), code)
                if evidence(totals, code, others, "sum") >= SURE + 1:
                    return np.flatnonzero(~gone)[codes == code]
    return np.empty(0, int)
