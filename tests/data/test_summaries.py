"""A row that sums up others is known by its arithmetic, and a record never passes for one."""

from contextlib import suppress

import numpy as np
import pytest

from slrreport.data.summaries import closing
from slrreport.errors import SlrError

X, Y = [3, 11, 5, 8, 14, 6, 9, 21], [2.1, 3.9, 6.2, 7.8, 10.1, 12.2, 13.8, 16.4]
RECORDS = [f"{'ab'[i // 4]},{x},{y}" for i, (x, y) in enumerate(zip(X, Y, strict=True))]
A, B = RECORDS[:4], RECORDS[4:]
SUM_A, SUM_B, SUM = "27,20", "50,52.5", "77,72.5"

DRESSED = {
    "finnish": [*RECORDS, f"Yhteensä,{SUM}"],
    "japanese, first": [f"合計,{SUM}", *RECORDS],
    "named like a record": [*RECORDS, f"b,{SUM}"],
    "in the middle": [*RECORDS[:3], f"World,{SUM}", *RECORDS[3:]],
    "rounded": [*RECORDS, "Razem,77,72.6"],
    "with a mean beside the sum": [*RECORDS, ",77,9.06"],
    "of one column": [*RECORDS, ",,72.5"],
    "subtotals": [*A, f"a Ergebnis,{SUM_A}", *B, f"b Ergebnis,{SUM_B}", f"Gesamt,{SUM}"],
    "unlabelled subtotals": [*A, f",{SUM_A}", "", *B, f",{SUM_B}"],
    "subtotals above": [f"Всего,{SUM}", f"a,{SUM_A}", *A, f"b,{SUM_B}", *B],
    "one subtotal": [*A, f"Zwischensumme,{SUM_A}", *B],
    "a group of one": [*A, f"Σ,{SUM_A}", *B[:3], "Σ,29,36.1", B[3], "Σ,21,16.4", f"Σ,{SUM}"],
    "nested": [
        *[*A[:2], "p,14,6", *A[2:], "q,13,14", f"r,{SUM_A}"],
        *[*B[:2], "s,20,22.3", *B[2:], "t,30,30.2", f"u,{SUM_B}", f"v,{SUM}"],
    ],
    "group means": [*A, "a keskiarvo,6.75,5", *B, "b keskiarvo,12.5,13.125"],
    "means and SDs": [*A, "MW,6.75,5", "SA,3.5,2.51", *B, "MW,12.5,13.125", "SA,6.56,2.66"],
    "group counts": [*A, ",4,4", *B[:2], ",2,2", *B[2:], ",2,2", ",8,8"],
    "group maxima": [*A, ",11,7.8", *B[:2], ",14,12.2", *B[2:], ",21,16.4"],
    "group SDs": [*A, "a Result,3.5,2.51", *B, "b Result,6.56,2.66"],
    "a median": [*RECORDS, "Mediaan,8.5,8.95"],
    "an SD": [*RECORDS, "s,5.76,4.96"],
    "a mean": [*RECORDS, "Moyenne,9.625,9.0625"],
    "statistics": [*RECORDS, "Anzahl,8,8", "Kleinster,3,2.1", "Mittel,9.63,9.06", "s,5.76,4.96"],
    "unknown statistic": [*RECORDS, "Media,9.63,9.06", "DE,5.76,4.96", "Asimetría,1.1,0.05"],
    "results after a total": [*RECORDS, f"Totaal,{SUM}", "", "Helling,0.55,0.2"],
}


@pytest.mark.parametrize("name", DRESSED)
def test_summaries_are_left_out(read, name):
    frame = read("\n".join(["g,x,y", *DRESSED[name], ""]), ["x", "y"])
    assert frame.to_dict("list") == {"x": X, "y": Y}
    assert "a total or another summary" in " ".join(frame.attrs["notes"])


@pytest.mark.parametrize(
    "rows",
    [
        "1,2 2,4 3,6",
        "0,0 1,2 2,4 3,6",
        "1,2 2,4 3,6 1,2 2,4 3,6 1,2 2,4 3,6",
        "1,2 2,3 3,5 4,5 5,8 6,9",
        "1,1 1,1 2,2 3,3 5,5 8,8 13,13",
        "1,2.1 1,2.1 2,3.9 2,3.9 4,8.2 4,8.2",
        "10,0.11 20,0.19 30,0.32 40,0.41 100,0.98",
        "1,2.1 2,3.9 4,8.3 8,15.7 16,32.4 32,63.5",
        "10,1.1 20,2.1 30,2.9 40,4.3 ,2.6",
    ],
)
def test_a_record_that_happens_to_add_up_stays(read, rows):
    assert len(read("\n".join(["x,y", *rows.split()]), ["x", "y"])) == len(rows.split())


@pytest.mark.parametrize("rows", [slice(None), slice(2, 20), slice(3, 8), slice(None, None, -1)])
def test_a_dilution_series_in_duplicate_stays(read, rows):
    """Each level is the sum of two rows, and the first is the minimum to eight digits."""
    x = np.tile(np.repeat(12.5 / 2.0 ** np.arange(8, -1, -1), 2), 3).round(8)
    y = (2 * x / (x + 3) + np.random.default_rng(0).normal(0, 0.01, len(x))).round(3)
    records = [f"{1 + i // 18},{x[i]},{y[i]}" for i in range(len(x))][rows]
    assert len(read("\n".join(["run,x,y", *records]), ["x", "y"])) == len(records)


@pytest.mark.parametrize("steps", [20, 22])
def test_subjects_on_one_grid_stay(read, steps):
    """The grid passes zero, so many times are sums of those before, and each minimum repeats."""
    y = np.random.default_rng(0).integers(3, 22, (8, steps + 7))
    records = [f"{(t - 3) / steps:.7g},{count}" for (_, t), count in np.ndenumerate(y)]
    assert len(read("\n".join(["x,y", *records]), ["x", "y"])) == len(records)


@pytest.mark.parametrize("seed", range(4))
@pytest.mark.slow
def test_a_clean_table_never_loses_a_row(read, seed):
    """Even where the last standard is the sum of the others, and has a name unlike theirs."""
    rng = np.random.default_rng(seed)
    for x in ([2, 4, 6, 8, 20], [0, 5, 10, 15, 20, 50], [1, 2, 3, 6], [10, 20, 15]) * 10:
        y = (np.multiply(x, 0.0102) + rng.normal(0, 0.002, len(x))).round(3)
        names = [*["a"] * (len(x) - 1), "North"]
        rows = "".join(f"{g},{a},{b}\n" for g, a, b in zip(names, x, y, strict=True))
        with suppress(SlrError):
            assert len(read(f"g,x,y\n{rows}", ["x", "y"])) == len(x)


@pytest.mark.parametrize("last", ["Total,70,68.1", f"Total,{SUM}\nb,4,5.5"])
def test_what_cannot_be_told_stops_and_names_the_row(read, last):
    with pytest.raises(SlrError, match=r"Row 1[01] .*may be a total"):
        read("\n".join(["g,x,y", *RECORDS, last]), ["x", "y"])


def test_a_total_of_the_rows_that_a_filter_showed_stops(read):
    rows = [f"a,{10 + i % 7},{5 + i % 4}" for i in range(20)]
    with pytest.raises(SlrError, match=r"Row 22 .*may be a total"):
        read("\n".join(["g,x,y", *rows, ",117,58"]), ["x", "y"])


def test_a_rare_statistic_with_no_odd_look_stops(read):
    rows = [f"{x},{y}" for x, y in zip(X, Y, strict=True)]
    with pytest.raises(SlrError, match=r"Row 10 .*may be a total"):
        read("\n".join(["x,y", *rows, "5.75,5.625"]), ["x", "y"])


def test_a_round_total_of_shares(read):
    rows = "g,x,y a,120,12% b,300,30% c,250,25% d,330,33% Σύνολο,1000,100%"
    assert read(rows.replace(" ", "\n"), ["x", "y"])["y"].tolist() == [12, 30, 25, 33]


def test_a_category_that_sums_up_the_others(read):
    north, south = [412, 455, 430, 498], [207, 231, 266, 259]
    regions = {"Alle": np.add(north, south), "Nord": north, "Süd": south}
    rows = [f"{name},{2020 + i},{v}" for name, y in regions.items() for i, v in enumerate(y)]
    assert read("\n".join(["g,x,y", *rows]), ["x", "y"])["y"].tolist() == north + south


@pytest.mark.parametrize("size", [4, 3000])
def test_subtotals_all_through_a_long_file(read, size):
    blocks = np.random.default_rng(1).integers(1, 9999, (12_000 // size, size, 2))
    rows = np.concatenate([[*block, block.sum(axis=0)] for block in blocks])
    frame = read("x,y\n" + "".join(f"{x},{y}\n" for x, y in rows), ["x", "y"], na="none")
    np.testing.assert_array_equal(frame, blocks.reshape(-1, 2))


def table(rows, header="x,y"):
    return "\n".join([header, *(",".join(map(str, row)) for row in rows), ""])


@pytest.mark.parametrize("seed", range(12))
def test_records_of_both_signs_stay(read, seed):
    """Their running sum comes back to every value, so many rows are the sum of some block."""
    rows = np.random.default_rng(seed).normal(0, 300, (300, 2)).round()
    assert len(read(table(rows), na="none")) == 300


def test_subtotals_of_both_signs(read):
    blocks = np.random.default_rng(0).integers(-900, 900, (5, 20, 2))
    rows = np.concatenate([[*block, block.sum(axis=0)] for block in blocks])
    np.testing.assert_array_equal(read(table(rows), na="none"), blocks.reshape(-1, 2))


def test_a_row_that_repeats_its_subject_is_no_subtotal_of_one_row(read):
    rng, rows = np.random.default_rng(0), []
    for subject in range(1, 60):
        a, b = rng.integers(100, 9000, 2)
        levels = [a, b, a + b] if subject % 15 == 0 else rng.integers(100, 9000, 20)
        rows += [(level / 100, subject) for level in levels]
    assert len(read(table(rows), na="none")) == len(rows)


def test_the_only_record_of_a_group_stays_between_its_subtotals(read):
    rng, rows, records = np.random.default_rng(0), [], []
    for name, size in zip(["g0", "g1", "g2", "g3"], [4, 1, 2, 7], strict=True):
        block = rng.integers(1, 900, (size, 2))
        records += block.tolist()
        rows += [*((name, *row) for row in block), (f"{name} Ergebnis", *block.sum(axis=0))]
    rows.append(("Gesamt", *np.sum(records, axis=0)))
    assert read(table(rows, "g,x,y"), ["x", "y"]).to_numpy().tolist() == records


NAMES = ["Ana", "Ben", "Cleo", "Dov", "Eli", "Fay", "Gus", "Hal"]
PEOPLE = list(
    zip(NAMES, [13, 11, 15, 8, 14, 6, 9, 12], [21, 19, 46, 17, 50, 22, 16, 34], strict=True)
)
LONE = {"Mean": (11, 28), "Count": (8, 8), "Min": (6, 16), "Max": (15, 50)}


@pytest.mark.parametrize("labels", [*LONE, "Min Max", "Count Min Max"])
def test_a_statistic_that_its_label_names_is_left_out(read, labels):
    rows = [*PEOPLE, *((label, *LONE[label]) for label in labels.split())]
    frame = read(table(rows, "g,x,y"), ["x", "y"])
    assert frame.index.tolist() == list(range(2, 10))
    assert "a total or another summary" in frame.attrs["notes"][0]


@pytest.mark.parametrize("label", ["Ivo", None])
@pytest.mark.parametrize("statistic", LONE)
def test_a_statistic_that_looks_like_a_record_stops(read, statistic, label):
    rows = [("g", "x", "y"), *PEOPLE, (label, *LONE[statistic])]
    header, *rows = rows if label else [row[1:] for row in rows]
    with pytest.raises(SlrError, match=r"Row 10 .*may be a total"):
        read(table(rows, ",".join(header)), ["x", "y"])


def test_a_count_without_a_label_is_left_out(read):
    assert len(read("\n".join(["g,x,y", *RECORDS, ",8,8"]), ["x", "y"])) == 8


def test_a_person_called_max_with_the_top_ratings_is_not_left_out(read):
    rows = zip(
        [*NAMES, "Max"], [5, 3, 4, 5, 2, 3, 4, 1, 5], [5, 3, 5, 5, 2, 4, 4, 2, 5], strict=True
    )
    with pytest.raises(SlrError, match=r"Row 10 .*may be a total"):
        read(table(rows, "g,x,y"), ["x", "y"])


@pytest.mark.parametrize(
    "rows",
    [
        "0,0 10,0.11 20,0.19 30,0.32 40,0.41 0,0",
        "1,2.1 1,2.2 2,3.9 2,4.1 3,6.2 3,5.9 4,8.2 4,8.2",
        "0,1 1,0 2,3 3,2 4,6 5,4 6,5 7,7",
    ],
)
def test_a_closing_blank_a_replicate_and_a_counter_stay(read, rows):
    assert len(read("\n".join(["x,y", *rows.split()]))) == len(rows.split())


def test_a_long_table_is_weighed_only_where_most_columns_hold_a_mean(read, monkeypatch):
    weighed, weigh = [], closing._weigh_closing
    monkeypatch.setattr(closing, "_weigh_closing", lambda *a: weighed.append(a) or weigh(*a))
    values = np.random.default_rng(0).uniform(1, 90, (6000, 2)).round(3)
    rows = np.column_stack([values, 1 + np.arange(6000) % 3])
    assert (len(read(table(rows, "x,y,w"))), weighed) == (6000, [])
    assert len(read(table([*rows, rows.mean(axis=0).round(3)], "x,y,w"))) == 6000
