"""A clean table, dressed in the ways that people dress tables, gives the same fit."""

import csv
import io

import numpy as np
import openpyxl
import pytest
from pytest import approx

import slrreport as slr


def dressed(rng, groups):
    """Rows of cells, with titles, units, subtotals, statistics and notes at random."""

    def maybe(*rows):
        return list(rows) if rng.random() < 0.5 else []

    def summary(block, statistic):
        return [
            rng.choice(["Σ", "Итого", "Ukupno", ""]),
            *statistic(block, axis=0).round(4).tolist(),
        ]

    rows = maybe(["Messreihe 7"], []) + maybe(["# exported by hand"]) + [["g", "x", "y"]]
    rows += maybe(["", "mg", "(s)"])
    subtotals, once = rng.choice(["none", "above", "below"]), rng.random() < 0.3
    for name, block in groups.items():
        records = [["" if once and i else name, *row] for i, row in enumerate(block.tolist())]
        total = [summary(block, np.sum)]
        rows += {"none": records, "above": total + records, "below": records + total}[subtotals]
        rows += maybe([])
    every = np.concatenate(list(groups.values()))
    rows += maybe(summary(every, np.sum)) or maybe(summary(every, np.mean), summary(every, np.std))
    return rows + (maybe([], ["Fonte: IBGE"]) or maybe([], ["k", "cost", "hours"], ["k", 1, 2]))


def save(rng, rows, path):
    if rng.random() < 0.3:
        book = openpyxl.Workbook()
        for row in rows:
            book.active.append([str(c) or None if isinstance(c, str) else c for c in row])
        return book.save(path)
    separator, mark = [(",", "."), (";", ","), ("\t", "."), (",", ",")][rng.integers(4)]
    width, out = rng.choice([0, 3]), io.StringIO()
    csv.writer(out, delimiter=separator).writerows(
        [str(cell).replace(".", mark) for cell in row] + [""] * (width - len(row)) for row in rows
    )
    path.write_bytes(out.getvalue().encode(rng.choice(["utf-8", "utf-8-sig", "utf-16"])))


@pytest.mark.parametrize("seed", range(150))
@pytest.mark.slow
def test_a_dressed_table_gives_the_clean_fit(tmp_path, seed):
    rng = np.random.default_rng(seed)
    groups = {}
    for name in ["North", "South", "East", "West"][: rng.integers(2, 5)]:
        x = rng.uniform(1, 90, rng.integers(3, 9))
        groups[name] = np.column_stack([x, 30 - x / 2 + rng.normal(0, 5, len(x))]).round(2)
    save(rng, dressed(rng, groups), tmp_path / "data")
    model = slr.fit(slr.read_data(tmp_path / "data", ["x", "y"]), "x", "y")
    x, y = np.concatenate(list(groups.values())).T
    assert (model.n, model.slope) == (len(x), approx(np.polyfit(x, y, 1)[0]))
