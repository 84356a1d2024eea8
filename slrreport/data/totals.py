"""Leave out the rows that sum up the others: a label suggests it, and the numbers decide."""

import re

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from slrreport.data.layout import SUMMARY, is_value
from slrreport.data.table import Request, Table, name_rows
from slrreport.data.values import rough_numbers

ROWS_TESTED_PER_LABEL = 20
MOST_LABELS = 5000
PLAIN_TOTAL = re.compile(
    r"(?i)\W*(?:grand |sub-? ?)?(?:total[se]?|totaal|sum|summe|gesamt|mean|average|avg)\W*"
)
ALSO_A_NAME = re.compile(r"(?i)\W*(?:min|max|n|all|sd|m[eé]dia|suma|soma|count)\b")


@np.errstate(all="ignore")
def drop_totals(table: Table, request: Request) -> None:
    if not len(table.rows):
        return
    groups = {
        (index, label): rows
        for index in table.label_columns
        for label, rows in _labelled_rows(table.columns[index].cells).items()
    }
    labels = {index: np.zeros(len(table.rows), bool) for index in table.columns}
    for (index, _), rows in groups.items():
        labels[index][rows] = True
    if not groups or (labelled := np.logical_or.reduce(list(labels.values()))).all():
        return

    columns = {i: rough_numbers(table, i, request, labels[i]) for i in table.columns}
    columns = {i: v for i, v in columns.items() if 2 * np.isfinite(v).sum() >= (~labelled).sum()}
    end = len(labelled) - int(np.argmin(labelled[::-1]))  # Where the closing labelled rows begin.
    breaks = np.flatnonzero(labelled)
    totals, doubtful = np.zeros_like(labelled), []

    def sums_up(row: int, index: int, label: str) -> bool:
        stop = row
        while stop and labelled[stop - 1] and row - stop < 20:
            stop -= 1
        before = np.searchsorted(breaks, stop)
        block = slice(breaks[before - 1] + 1 if before else 0, stop)
        closing = row >= end
        if not stop:  # Some reports put the total first.
            block = slice(row + 1, end)
        # A year or a batch number that the row merely repeats is no evidence.
        evidence = [v for v in columns.values() if np.isfinite(v[row])]
        evidence = [v for v in evidence if not (v[block] == v[row]).all()] or evidence
        matches = [
            _statistic(values[row], values[block], label, closing)
            or (
                (closing or not stop) and _statistic(values[row], values[~labelled], label, closing)
            )
            for values in evidence
        ]
        if not label:
            return len(matches) > 1 and set(matches) == {"sum"}
        neighbour = table.columns[index].cells[max(stop - 1, 0)].as_py() or ""
        if is_value(neighbour.strip()):  # The word stands among numbers or dates.
            return closing or any(matches)
        if closing and PLAIN_TOTAL.fullmatch(label):
            if "sum" in matches or 2 * sum(map(bool, matches)) > len(matches):
                return True
            # A stale or partial total still leaves cells empty, or outweighs all other rows.
            return any(v[:end].min() >= 0 and not v[row] < v[:end].sum() for v in columns.values())
        if ALSO_A_NAME.match(label):
            return closing and len(matches) > 1 and all(matches)
        return 2 * sum(map(bool, matches)) > len(matches)

    for (index, label), rows in groups.items():
        tested = rows[:ROWS_TESTED_PER_LABEL]
        # A category such as "Average" matches now and then by chance; subtotals always do.
        if sum(sums_up(row, index, label) for row in tested) >= 0.8 * len(tested):
            totals[rows] = True
        elif len(rows) == 1 and PLAIN_TOTAL.fullmatch(label):
            doubtful.append(table.rows[rows[0]])
    if doubtful:
        table.notes.append(
            f"Kept {name_rows(sorted(doubtful))}: labelled like a summary, but the numbers differ."
        )
    table.drop(table.rows[totals].tolist(), "a total or another summary of the other rows")


def _labelled_rows(cells: pa.ChunkedArray) -> dict[str, np.ndarray]:
    """The rows of each label that suggests a summary. A last row without a label is one."""
    worded = pc.or_(pc.greater(cells, "A"), pc.less(cells, "-"))
    worded = pc.or_(worded, pc.ends_with(cells, "otal"))  # As in "2024 Total".
    rows = np.flatnonzero(worded.to_numpy())
    distinct = cells.filter(worded).combine_chunks().dictionary_encode()
    labels = pc.utf8_trim_whitespace(distinct.dictionary)
    hits = pc.match_substring_regex(labels, SUMMARY).to_numpy(zero_copy_only=False)
    codes = distinct.indices.to_numpy()
    rows, codes = rows[hits[codes]], codes[hits[codes]]
    found = {labels[int(c)].as_py(): rows[codes == c] for c in np.flatnonzero(hits)[-MOST_LABELS:]}
    if len(cells) > 3 and not cells[-1].as_py().strip():
        found[""] = np.array([len(cells) - 1])
    return found


def _statistic(value: float, others: np.ndarray, label: str, closing: bool) -> str:
    """Whether a value is, within rounding, the others' "sum", some "other" statistic, or none."""
    others = others[np.isfinite(others)]
    if len(others) < (1 if "total" in label.lower() else 2):
        return ""
    decimals = len(np.format_float_positional(value, precision=12).partition(".")[2])
    # Rounding to whole numbers must not make every small integer a match.
    slack = min(0.51 * 10.0**-decimals, 0.02 * abs(value)) + 1e-9 * abs(value)
    if abs(value - others.sum()) <= max(slack, 1e-3 * abs(value)):
        return "sum"
    statistics = [others.mean()]
    if closing and not re.search("(?i)total|sum|mean|av", label):
        statistics += [np.median(others), others.min(), others.max(), len(others)]
        statistics += [f(others, ddof=d) for f in (np.std, np.var) for d in (0, 1)]
    return "other" * any(abs(value - statistic) <= slack for statistic in statistics)
