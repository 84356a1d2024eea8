"""Find the totals and statistics that stand below all the records, or above them."""

import numpy as np

from slrreport.data.summaries.arithmetic import NO_MATCH, RARITY, rounding_of
from slrreport.data.summaries.rows import DOUBTFUL, FULL_SEARCH_ROWS, GAP, SURE, Doubt, Rows

MOST_CLOSING_ROWS = 16


def closing_block(rows: Rows, after_subtotals: bool) -> list[int]:
    """The last rows, or the first, if they are totals or statistics of all the others."""
    size, best = len(rows), (0.0, list[int]())
    for flipped in (False, True):
        view = rows.take(slice(None, None, -1)) if flipped else rows
        for end in _possible_ends(view):
            if score := _weigh_closing(view, end):
                block = [size - 1 - row if flipped else row for row in range(end, size)]
                is_expected = after_subtotals and len(block) == 1  # As their grand total.
                best = max(best, (score + GAP * is_expected, block))
    score, block = best
    if score < DOUBTFUL:
        return []
    if score < SURE + 2.5 * _may_be_chosen(rows, block[0]):
        raise Doubt(rows.positions[block[0]])
    return block


def _may_be_chosen(rows: Rows, row: int) -> bool:
    """People choose round standards, such as 20 after 2, 4, 6 and 8, and the readings follow."""
    rounds = [c.known for c in rows.columns if not c.decimals and not c.values[row] % 10]
    is_series = any((np.diff(v) >= 0).all() or (np.diff(v) <= 0).all() for v in rounds)
    return is_series and not any(cue.rows[row] and cue.nats >= GAP for cue in rows.cues)


def _possible_ends(rows: Rows) -> list[int]:
    """Where a closing block could begin. In a long table: at an odd look, a sum or a mean."""
    size = len(rows)
    ends = np.arange(max(2, size - MOST_CLOSING_ROWS, (size + 2) // 3), size)
    if size <= FULL_SEARCH_ROWS:
        return ends.tolist()
    possible = [cue.rows[ends] & ~cue.rows[ends - 1] for cue in rows.cues]
    cells, means_held = np.zeros((2, len(ends)))
    for column in rows.columns:
        before, last = column.take(slice(ends[0])).known, column.values[ends]
        sums = before.sum() + np.append(0, np.nancumsum(last)[:-1])
        means = sums / (len(before) + np.append(0, np.cumsum(~np.isnan(last))[:-1]))
        possible.append(abs(last - sums) <= 0.01 * abs(last))
        cells += np.isfinite(last)
        means_held += abs(last - means) <= rounding_of(last)
    # In one column of few values, such as weights, many records equal the mean.
    possible.append((means_held > 0) & (3 * means_held >= 2 * cells))
    return ends[np.any(possible, axis=0)].tolist()


def _weigh_closing(rows: Rows, end: int) -> float:
    """The evidence that the rows from `end` on summarise those before."""
    data, unknown = rows.take(slice(end)), []
    best = np.zeros(len(RARITY))  # Each statistic counts once, however many rows hold it.
    for row in range(end, len(rows)):
        nats = rows.weigh(row, data) - RARITY
        if not rows.looks(row, data):  # Two or three numbers add up to the next by chance.
            nats -= 2 * max(0, 4 - end)
        if nats.max() > NO_MATCH:
            best[nats.argmax()] = max(best[nats.argmax()], nats.max())
        elif row > end:
            unknown.append(row)
        else:
            return DOUBTFUL if row == len(rows) - 1 and _may_be_stale_total(rows, data) else 0.0
    known = len(rows) - end - len(unknown)
    if not unknown or known >= max(2, len(unknown)):
        score = best.sum() + 0.1 * known * best.any()
        if best[:2].any() or rows.looks(end, data):
            return score
        # With no sum, no mean and no odd look, even a quartile to seven digits may be a record.
        return 0.0 if unknown else min(score, DOUBTFUL)
    # Rows follow a sure summary that are none themselves.
    if best.max() >= SURE + 1.5 and len(rows) - end <= 4:
        if rows.looks(unknown[0], data) >= GAP:
            return best.sum()
        raise Doubt(rows.positions[unknown[0]])
    return 0.0


def _may_be_stale_total(rows: Rows, data: Rows) -> bool:
    """A last row that looks like a total, and is one of other rows: added, deleted or filtered."""
    pairs = [(c.values[-1], d.known) for c, d in zip(rows.columns, data.columns, strict=True)]
    pairs = [(value, known) for value, known in pairs if np.isfinite(value) and len(known)]
    looks = rows.looks(len(data), data)
    if len(pairs) < 2 or len(data) < 4 or looks < GAP:
        return False
    near = all(v > known.max() and 0.7 < v / known.sum() < 1.5 for v, known in pairs)
    return (near and looks > GAP) or all(3 * k.max() < v < k.sum() for v, k in pairs)
