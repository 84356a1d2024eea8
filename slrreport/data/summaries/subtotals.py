"""Find the rows that hold the sum or another statistic of a block of their neighbours."""

import math
from collections.abc import Iterator

import numpy as np

from slrreport.data.summaries.arithmetic import NO_MATCH, RARITY, summed_blocks
from slrreport.data.summaries.rows import DOUBTFUL, FULL_SEARCH_ROWS, SURE, Doubt, Rows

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
    return max([(0.0, []), *_found_by_sums(rows), *_found_by_looks(rows)])


def _found_by_sums(rows: Rows) -> Iterator[tuple[float, list[int]]]:
    suspects = _suspects(rows)
    if not len(suspects):
        return
    starts, counts = summed_blocks(rows.columns, suspects)
    cued = np.any([cue.rows[suspects] for cue in rows.cues], axis=0)
    # One column matches by chance now and then, unless the row also looks different.
    for hits in counts + cued > 1, counts >= 1:
        blocks = _chain(suspects[hits], starts[hits], len(rows))
        score = _weigh_system(rows, blocks, len(blocks), _search_costs(blocks))
        if score and not _are_repeats(rows, blocks):
            yield score, list(blocks)
        elif lone := [row for row in list(blocks)[:MOST_WEIGHED] if _stands_out(rows, row, blocks)]:
            yield SURE, lone


def _found_by_looks(rows: Rows) -> Iterator[tuple[float, list[int]]]:
    """Rows that share a look, such as more decimals, may each describe the rows since the last."""
    looks = [cue.rows for cue in rows.cues]
    if len(rows) <= FULL_SEARCH_ROWS:
        looks += [abs(np.round(c.values, c.decimals) - c.values) > 1e-9 for c in rows.columns]
    for look in looks:
        if 1 < len(marked := _without_groups_of_one(rows, np.flatnonzero(look))) <= len(rows) / 2:
            # Several in a row, such as a mean and its SD, speak of the same block.
            firsts = marked[np.diff(marked, prepend=-2) > 1]
            lasts = marked[np.diff(marked, append=len(rows) + 1) > 1]
            blocks = _chain(firsts, np.append(0, lasts[:-1] + 1), len(rows))
            if score := _weigh_system(rows, blocks, len(marked), {}):
                yield score, marked.tolist()


def _without_groups_of_one(rows: Rows, marked: np.ndarray) -> np.ndarray:
    """A group's only record has a label of its own too. It stands between two summaries."""
    between = marked[(np.diff(marked, prepend=-1) == 1) & (np.diff(marked, append=-1) == 1)]
    is_record = ~_differ(rows, between + 1) & (_differ(rows, between) | (between == 0))
    return np.setdiff1d(marked, between[is_record], assume_unique=True)


def _differ(rows: Rows, chosen: np.ndarray) -> np.ndarray:
    """Whether each chosen row has another number than the row above, in any column."""
    return np.any([abs(c.values[chosen] - c.values[chosen - 1]) > 0 for c in rows.columns], axis=0)


def _suspects(rows: Rows) -> np.ndarray:
    """In a long table whose first rows hold no sums, only a far larger number can be one."""
    if len(rows) <= FULL_SEARCH_ROWS or _below_their_blocks(rows.take(slice(1000)))[1]:
        return np.arange(len(rows))
    far = np.zeros(len(rows), bool)
    for column in rows.columns[:3]:
        usual = np.nanquantile(np.append(0, abs(column.values[:: len(rows) // 1000 | 1])), 0.99)
        far |= column.values > 5 * usual
    return np.flatnonzero(far)


def _chain(ends: np.ndarray, starts: np.ndarray, size: int) -> dict[int, int]:
    """The blocks that do not overlap, each as the row below it and its first row."""
    chain, taken = {}, size
    for row, start in zip(ends[::-1].tolist(), starts[::-1].tolist(), strict=True):
        if start < row < taken and row - start < size - 1:
            chain[row] = taken = start
    return chain


def _search_costs(blocks: dict[int, int]) -> dict[int, float]:
    """The more places a block could have ended and begun, the likelier it adds up by chance."""
    ends = sorted(blocks)
    return {
        row: math.log((row - blocks[row]) * (blocks[row] - previous))
        for previous, row in zip([-1, *ends], ends, strict=False)
    }


def _are_repeats(rows: Rows, blocks: dict[int, int]) -> bool:
    """Whether most blocks are one record, and the next only shares a value such as its subject."""
    singles = np.array([row for row, start in blocks.items() if row - start == 1], int)
    if 2 * len(singles) <= len(blocks):
        return False
    covered = sum(row - start + 1 for row, start in blocks.items())
    return _differ(rows, singles).mean() > 0.05 or len(rows) - covered > 1 + 0.05 * len(rows)


def _weigh_system(
    rows: Rows, blocks: dict[int, int], summaries: int, costs: dict[int, float]
) -> float:
    """True subtotals hold one and the same statistic, and their blocks cover the table."""
    covered = (sum(row - start for row, start in blocks.items()) + summaries) / len(rows)
    # A block of one is also a repeated record, so it is no evidence.
    telling = [row for row, start in blocks.items() if row - start > 1]
    if covered < 0.7 or len(blocks) < 2 or not telling:
        return 0.0
    weighed = telling[:: 1 + len(telling) // MOST_WEIGHED]
    weights = np.array([rows.weigh(row, rows.take(slice(blocks[row], row))) for row in weighed])
    holds = (np.mean(weights > NO_MATCH, axis=0) >= 0.8) & (np.median(weights, axis=0) > 3)
    cost = np.array([[max(2.0, costs.get(row, 0))] for row in weighed])
    scores = (np.maximum(weights, -1) - cost).sum(axis=0) * covered + (covered == 1) - RARITY
    score = scores[holds].max(initial=0.0)
    return score if score >= DOUBTFUL else 0.0


def _stands_out(rows: Rows, row: int, blocks: dict[int, int]) -> bool:
    """A lone subtotal has to outweigh the chances of all the rows that might have matched."""
    block = rows.take(slice(blocks[row], row))
    nats = rows.weigh(row, block)[0] + rows.looks(row, block) / 2
    return len(block) > 1 and nats >= SURE + 1 + 1.5 * np.log(len(rows))
