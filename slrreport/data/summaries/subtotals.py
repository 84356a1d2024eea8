"""Find the rows that sum up, or average, a block of their neighbours."""

import numpy as np

from slrreport.data.summaries.arithmetic import evidence, summed_blocks
from slrreport.data.summaries.suspects import (
    DOUBTFUL,
    FULL_SEARCH_ROWS,
    SURE,
    Doubt,
    Rows,
)

MOST_WEIGHED = 40


def find_subtotals(rows: Rows) -> list[int]:
    """Rows that sum up the block just above them, or just below."""
    above, below = _below_their_blocks(rows), _below_their_blocks(rows.take(slice(None, None, -1)))
    score, found = max(above, (below[0], [len(rows) - 1 - row for row in below[1]]))
    if found and score < SURE:
        raise Doubt(rows.positions[min(found)])
    return found


def _below_their_blocks(rows: Rows) -> tuple[float, list[int]]:
    """The best system of subtotals, with its evidence."""
    suspects = _suspects(rows)
    systems = [(0.0, list[int]())]
    if len(suspects):
        starts, counts = summed_blocks(rows.columns, suspects)
        cued = np.logical_or.reduce([cue.rows[suspects] for cue in rows.cues] or [counts < 0])
        # One column matches by chance now and then, unless the row also looks different.
        for hits in ((counts > 1) | ((counts > 0) & cued), counts > 0):
            blocks = dict(zip(suspects[hits].tolist(), starts[hits].tolist(), strict=True))
            systems.append(_weigh_system(rows, blocks, "sum"))
    finer = [np.round(c.values[:FULL_SEARCH_ROWS], c.decimals) for c in rows.columns]
    finer = [abs(f - c.values[: len(f)]) > 1e-9 for f, c in zip(finer, rows.columns, strict=True)]
    for cue in [cue.rows for cue in rows.cues] + (finer if len(rows) <= FULL_SEARCH_ROWS else []):
        marked = np.flatnonzero(cue)
        if 1 < len(marked) <= len(rows) / 2:
            # Several in a row, such as a mean and its SD, speak of the same block.
            firsts = marked[np.diff(marked, prepend=-2) > 1]
            lasts = marked[np.diff(marked, append=len(rows) + 1) > 1]
            blocks = dict(zip(firsts.tolist(), [0, *(lasts[:-1] + 1).tolist()], strict=True))
            score, found = _weigh_system(rows, blocks, "mean", len(marked) - len(firsts))
            if len(found) > 1 and len(found) >= 0.8 * len(firsts):
                systems.append((score, marked.tolist()))
    return max(systems)


def _suspects(rows: Rows) -> np.ndarray:
    """In a long table whose first rows hold no sums, only a far larger number can be one."""
    if len(rows) <= FULL_SEARCH_ROWS or _below_their_blocks(rows.take(slice(1000)))[1]:
        return np.arange(len(rows))
    far = np.zeros(len(rows), bool)
    for column in rows.columns[:3]:
        usual = np.nanquantile(np.append(0, abs(column.values[:: len(rows) // 1000 | 1])), 0.99)
        far |= column.values > 5 * usual
    return np.flatnonzero(far)


def _weigh_system(
    rows: Rows, blocks: dict[int, int], kind: str, beside: int = 0
) -> tuple[float, list[int]]:
    """`blocks` gives each row's first summed row. True subtotals cover the table between them."""
    chain, start = {}, len(rows)
    for row in sorted(blocks, reverse=True):
        if blocks[row] < row < start and row - blocks[row] < len(rows) - 1:
            chain[row] = start = blocks[row]
    # A block of one is also a repeated record, so it is no evidence.
    telling = [row for row in chain if row - chain[row] > 1]
    if not telling:
        return 0.0, []

    def weigh(row: int) -> float:
        block = slice(chain[row], row)
        nats = evidence(rows.columns, row, block, kind)
        return nats + rows.looks(row, block) if nats >= 0 else -1.0

    covered = (sum(row - start + 1 for row, start in chain.items()) + beside) / len(rows)
    if covered >= 0.7 and len(chain if kind == "sum" else telling) > 1:
        weights = np.array([weigh(row) for row in telling[:: 1 + len(telling) // MOST_WEIGHED]])
        score = float((weights - (2 if kind == "sum" else 3)).sum()) * covered + (covered == 1)
        if score >= DOUBTFUL and np.mean(weights >= 0) >= 0.8 and np.median(weights) > 3:
            return score, list(chain)
    if kind != "sum":
        return 0.0, []
    # A lone subtotal has to stand out among all the rows that might have matched.
    chances = np.log(len(rows))
    lone = [
        row
        for row in telling[:MOST_WEIGHED]
        if weigh(row) + rows.looks(row, slice(chain[row], row)) / 2 >= SURE + 1.5 + 1.5 * chances
    ]
    return SURE if lone else 0.0, lone
