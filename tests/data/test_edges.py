"""What stands around a table, and names and values as people type them."""

import pickle

import numpy as np
import pandas as pd
import pytest

import slrreport as slr
from slrreport.analysis import Analysis
from slrreport.data import text
from slrreport.document.provenance import sources
from slrreport.errors import SlrError
from slrreport.origin import Origin
from slrreport.stats.source import Source

X, Y = [1.5, 2.5, 4.5, 7.5, 9.5], [10, 30, 20, 45, 41]
ROWS = [f"{name},{x},{y}" for name, x, y in zip("abcde", X, Y, strict=True)]
SPACED = [f"{x} {y}" for x, y in zip(X, Y, strict=True)]
OTHER = ["p,1,500", "q,2,300", "r,3,100", "s,5,50", "t,8,20", "u,9,10"]

EDGES = {
    "descriptions": [
        "n,x,y",
        "Einheit,Liter,Euro",
        "Beginn,2020-01-01,2020-01-01",
        "Kennung,K1A,K2B",
        *ROWS,
    ],
    "questions": ["n,x,y", "Your name,How old is it?,What did it cost?", *ROWS],
    "names on two rows": ["n,x,Response", ",,y", *ROWS],
    "second table": ["n,x,y", *ROWS, "", "item,cost,hours", *OTHER],
    "titled second table": ["n,x,y", *ROWS, "", "Tabelle 2", "n,x,y", *OTHER],
    "a table above": ["item,cost,hours", *OTHER, "", "n,x,y", *ROWS],
    "repeated header": ["n,x,y", *ROWS[:2], "n,x,y", *ROWS[2:]],
    "pages": ["n,x,y", *ROWS[:3], "", "n,x,y", *ROWS[3:]],
    "sections": ["n,x,y", "North", *ROWS[:2], "", "South", *ROWS[2:]],
    "padding": ["n,x,y", *ROWS, ",0,0", ",0,0", ",0,0"],
    "results": ["n,x,y", *ROWS, "", "Results", "Slope,3.9", "R2,0.7"],
    "results without a gap": ["n,x,y", *ROWS, ",Slope,3.9", ",Intercept,9.2"],
    "a second table under years": ["n,x,y", *ROWS, "", "Region,2020,2021", *OTHER],
    "a header as NumPy writes it": ["# x,y", *(row[2:] for row in ROWS)],
    "results beside it": ["n,x,y,", f"{ROWS[0]},9", f"{ROWS[1]},29", *(f"{r}," for r in ROWS[2:])],
    "a source": ["n,x,y", *ROWS, "Källa: SCB, 2024"],
    "a flag": ["x y", *SPACED[:3], *(f"{row} Provisional" for row in SPACED[3:])],
    "a flag after a comma": ["n,x,y", *ROWS[:4], f"{ROWS[4]},estimated"],
    "footnote signs": ["n,x,y", *ROWS[:3], f"{ROWS[3]}*", f"{ROWS[4]} [p]"],
    "prose above": ["Hill station", "Location 450900E 207200N, Lat 51.761, 63 m", "x y", *SPACED],
    "comments": ["# Two words", "# x y", "# (s) (m)", *SPACED],
}


@pytest.mark.parametrize("name", EDGES)
def test_only_the_table_is_read(read, name):
    frame = read("\n".join([*EDGES[name], ""]), ["x", "y"])
    assert frame.to_dict("list") == {"x": X, "y": Y}


@pytest.mark.parametrize(
    "above",
    [
        "day,flow|20d,14n",
        "Price,Close|Ticker,ABC|Date,",
        "TITLE,run|DATE,21/03/04|XUNITS,DAYS|FIRSTX,700|NPOINTS,5|XYDATA",
        ",Jobs|Unit,000|Type,Trend|Month,1|Start,Feb-1978|End,Feb-2024|Count,5|Series,A84L",
    ],
)
def test_what_publishers_write_between_header_and_data(read, above):
    rows = [f"2024-01-{13 + i},{y}" for i, y in enumerate(Y)]
    assert read("\n".join([*above.split("|"), *rows]), [1, 2]).iloc[:, 1].tolist() == Y


@pytest.mark.parametrize(
    ("lines", "message"),
    [
        (["n,x,y", "s1,1,2", "s2,2,5", "", "s3,lost,broken", "s4,3,6", "s5,5,9"], "Row 5"),
        (["n,x,y", *ROWS, "", "Table 2", *OTHER], "Row 8.*second table"),
        (["x,y", "<0.5,<1", "2,3", "4,7", "5,8"], 'Row 2.*"<0.5".*Correct that cell'),
        (["x,y", "ND,ND", "2,3", "4,7", "5,8"], 'Row 2.*"ND"'),
        (["x,y", "1 mg/L,5 %v", "2,3", "4,7", "5,8"], "Row 2"),
        (["x,y", "1,5 kg", "2,7 kg", "3,8 kg"], "not in a form"),
        (["x,y,note", "1,850,", "2,990,", "3,1,300", "4,940,"], "Row 4.*1,300 without quotes"),
        (["x,y,note", "1,850,", "2,990,a", "3,1,050,", "4,940,"], "Row 4"),
        (["x,y,", "1,850,", "2,990,", "3,1,300", "4,940,"], "Row 4"),
        (["x,y,note", "1,850,", "2,1,100", "3,1,300", "4,1,420"], "Row 3"),
        (["x,y", "1,850", "2,990", "3,1.130", "4,1.270"], "--decimal"),
        (["x,y", "1,2.1", "2,3.9", "3,-999", "4,7.8"], "-999 occurs once"),
    ],
)
def test_stops(read, lines, message):
    with pytest.raises(slr.SlrError, match=message):
        read("\n".join([*lines, ""]), ["x", "y"])


@pytest.mark.parametrize(
    "header", ["x,y,,", "x,y,y,y", "x,y,,\n,1,2,3", "x,y,,\n,Rep A,Rep B,Rep C"]
)
def test_replicates_under_one_heading(read, header):
    content = f"{header}\n1,0.11,0.12,0.1\n2,0.2,0.23,0.21\n5,0.52,0.5,0.49\n"
    frame = read(content, ["x", "y"])
    assert frame["x"].tolist() == [1, 1, 1, 2, 2, 2, 5, 5, 5]
    assert frame["y"].tolist() == [0.11, 0.12, 0.1, 0.2, 0.23, 0.21, 0.52, 0.5, 0.49]
    assert slr.fit(frame, "x", "y").n == 9


@pytest.mark.parametrize("subheadings", [",1,2,Mean,SD", ",R1,R2,Mittel,s"])
def test_the_mean_beside_replicates_is_no_reading(read, subheadings):
    rows = "1,0.1,0.12,0.11,0.01\n2,0.2,0.24,0.22,0.03\n5,0.52,0.5,0.51,0.01\n"
    frame = read(f"x,y,,,\n{subheadings}\n{rows}", ["x", "y"])
    assert frame["y"].tolist() == [0.1, 0.12, 0.2, 0.24, 0.52, 0.5]


def test_columns_with_their_own_subheadings_are_no_replicates(read):
    content = "day,Temp,\n,Min,Max\n1,3.1,6.2\n2,8,11.5\n3,14.2,17.1\n4,20.1,24\n"
    assert read(content, ["day", "Temp Max"])["Temp Max"].tolist() == [6.2, 11.5, 17.1, 24]
    with pytest.raises(slr.SlrError, match='No column "Temp"'):
        read(content, ["day", "Temp"])


@pytest.mark.parametrize("between", [[], [""], ["", "Samples,,"]])
def test_samples_below_their_standards_stay(read, between):
    frame = read("\n".join(["n,x,y", *ROWS, *between, "u1,,12", "u2,,", ""]), ["y"], text=["n"])
    assert frame["n"].tolist()[-2:] == ["u1", "u2"]


def test_an_unnamed_column_of_something_else_is_no_replicate(read):
    assert read("x,y,\n1,10,0.5\n2,21,0.7\n3,29,0.4\n", ["x", "y"])["y"].tolist() == [10, 21, 29]


@pytest.mark.parametrize("rows", ["12, 14,16 10,2 5,12 1,10", "1,110 2,205 10,980 50,4100 500,"])
def test_a_missing_last_value_is_no_sign_of_split_thousands(read, rows):
    assert len(read("\n".join(["x,y", *rows.split(), ""]), ["x", "y"])) == 5


def test_dollars_need_no_option(read):
    assert read('x,y\n1,"$102,886"\n2,"$104,120"\n', ["y"])["y"].tolist() == [102886, 104120]


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("North north North SOUTH South South", "North North North South South South"),
        ("AA Aa aa AA Aa aa", "AA Aa aa AA Aa aa"),
        ("North _ _ South _ _", "North North North South South South"),
        ("a _ a b b _", "a _ a b b _"),
        ('"EU" "EU" "NA" "NA" NA NA', "EU EU NA NA _ _"),
    ],
)
def test_groups(read, typed, meant):
    rows = [f"{name.strip('_')},{i},{i * i}" for i, name in enumerate(typed.split())]
    frame = read("\n".join(['"g","x","y"', *rows]), ["x", "y"], text=["g"])
    assert frame["g"].fillna("_").tolist() == meant.split()


def test_a_stray_cell_never_makes_another_column_the_variable(tmp_path):
    path = tmp_path / "data.csv"
    path.write_text("id,dose,response\n1,5,2.1\n2,1,<0.5\n3,20,6.2\n4,2,7.8\n")
    with pytest.raises(slr.SlrError, match=r'Choose from.*"response"'):
        Analysis(str(path)).run()
    path.write_text("day,dose,response\n2024-01-01,5,2.1\n2024-01-02,1,<0.5\n2024-01-03,20,6\n")
    with pytest.raises(slr.SlrError, match=r'Row 3.*--na "<0.5"'):
        Analysis(str(path)).run()


@pytest.mark.parametrize("save", ["to_csv", "to_excel", "to_parquet"])
@pytest.mark.parametrize("text", [[], ["town"]])
def test_columns_that_could_name_the_rows(tmp_path, save, text):
    days = [f"2024-01-0{day}" for day in range(1, 6)]
    columns = {"x": X, "g": list("aabbb"), "town": list("vwxyz"), "day": days, "y": Y}
    getattr(pd.DataFrame(columns), save)(tmp_path / "data.xlsx", index=False)
    frame = slr.read_data(tmp_path / "data.xlsx", ["x", "y"], text=text)
    assert Origin.of(frame).name_columns == ("town",)


VISITS = "who,day,x,y,height\n" + "".join(
    f"Secret{i % 3},2024-01-{i + 1:02},{i},{i * i % 7},1.{i}5\n" for i in range(9)
)


def test_unasked_columns_follow_the_rows_but_reach_no_file(read, tmp_path):
    frame = read(VISITS, ["x", "y"])
    part = frame[frame["x"] > 5].iloc[::-1]
    every = Source(part).all_columns()
    assert (list(frame), list(every)) == (["x", "y"], ["x", "y", "day", "who"])
    assert every["who"].tolist() == ["Secret2", "Secret1", "Secret0"]
    assert list(Source(part.reset_index(drop=True)).all_columns()) == ["x", "y"]
    part.to_parquet(tmp_path / "part")
    stored = (tmp_path / "part").read_bytes() + pickle.dumps(part) + repr(part.attrs).encode()
    assert b"Secret" not in stored
    assert pd.concat([part, frame]).attrs == frame.attrs


@pytest.mark.parametrize(
    ("change", "words"),
    [
        (lambda f: f.sort_values("y"), ""),
        (lambda f: f[f["x"] > 2], "holds 6 of its 9 rows"),
        (lambda f: f.assign(y=2 * f["y"]), "changed after reading"),
        (lambda f: pd.concat([f, f]), "it has 18 rows, and had 9"),
        (lambda f: pickle.loads(pickle.dumps(f)), "may have been changed"),
    ],
)
def test_a_changed_table_is_not_presented_as_the_file(read, change, words):
    frame = change(read(VISITS, ["x", "y"]))
    for data in (frame, slr.fit(frame, "x", "y")):
        line = sources(data).source.splitlines()[0]
        assert words in line if words else "rows" not in line


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16-le", "utf-16-be"])
def test_no_character_is_cut_between_blocks(read, monkeypatch, encoding):
    monkeypatch.setattr(text, "BLOCK_BYTES", 64)
    names = ["é上😀" * (1 + i % 5) for i in range(300)]
    content = "\ufeffx,g\n" + "".join(f"{i},{name}\n" for i, name in enumerate(names))
    assert read(content.encode(encoding), text=["g"])["g"].tolist() == names


def test_a_file_that_changes_its_encoding_stops(read, monkeypatch):
    """Or one group would become two."""
    monkeypatch.setattr(text, "BLOCK_BYTES", 64)
    rows = "1,Zoë\n" * 50
    with pytest.raises(SlrError, match="--encoding"):
        read(f"x,g\n{rows}".encode() + rows.encode("cp1252"))


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16", "cp1252"])
def test_a_file_of_many_blocks(read, monkeypatch, encoding):
    monkeypatch.setattr(text, "BLOCK_BYTES", 1024)
    rng = np.random.default_rng(0)
    clean = pd.DataFrame({"x": rng.random(900).round(5), "y": rng.integers(0, 900, 900) * 1.0})
    clean["g"] = ["plain"] * 300 + ["Zoë", 'two\n"lines"', "é€"] * 200
    frame = read(clean.to_csv(index=False).encode(encoding), ["x", "y"], text=["g"])
    assert frame.to_dict("list") == clean.to_dict("list")
