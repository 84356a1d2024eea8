"""Text files as people save them give the values of the clean file, or a stop with a remedy."""

import hashlib
import io
import json
import os
import sys

import numpy as np
import pandas as pd
import pytest

from slrreport.data import reading
from slrreport.data.reading import read_data
from slrreport.errors import SlrError

CLEAN = "name,x,y\nRené,1.5,10\nb,2.5,30\nc,4,20\nd,7,45\n"
ROWS = CLEAN.partition("\n")[2]
X, Y = [1.5, 2.5, 4, 7], [10, 30, 20, 45]


def notes(frame):
    return " ".join(frame.attrs["notes"])


def column_of(cells, separator="\t"):
    return f"x{separator}y\n" + "".join(f"{i}{separator}{c}\n" for i, c in enumerate(cells))


def test_a_clean_file(read):
    frame = read(CLEAN, ["X ", 3], text=["name"])
    assert frame.to_dict("list") == {"x": X, "y": Y, "name": ["René", "b", "c", "d"]}
    assert frame.index.identical(pd.RangeIndex(2, 6))
    assert json.loads(json.dumps(frame.attrs)) == {
        "source": "data.csv",
        "sha256": hashlib.sha256(CLEAN.encode()).hexdigest(),
        "notes": [],
        "units": {},
        "chosen": {"X ": "x", "3": "y", "name": "name"},
    }
    frame.loc[2, "x"] = 0


LAYOUTS = {
    "crlf": (CLEAN.replace("\n", "\r\n"), 2, ""),
    "cr": (CLEAN.replace("\n", "\r"), 2, ""),
    "no last line end": (CLEAN.rstrip(), 2, ""),
    "bom": (CLEAN.encode("utf-8-sig"), 2, ""),
    "utf-16": (CLEAN.encode("utf-16"), 2, "UTF-16"),
    "cp1252": (CLEAN.encode("cp1252"), 2, "Windows-1252"),
    "tabs": (CLEAN.replace(",", "\t"), 2, ""),
    "bars": (CLEAN.replace(",", "|"), 2, "bars"),
    "european": (CLEAN.replace(",", ";").replace(".", ","), 2, "decimal mark"),
    "spaces": (CLEAN.replace(",", "   ").replace("\nb", "\n  b"), 2, "spaces"),
    "spaces and commas": (CLEAN.replace(",", " ").replace(".", ","), 2, "spaces"),
    "aligned labels": (CLEAN.replace(",", "  ").replace("\nb", "\nb b"), 2, "spaces"),
    "space after comma": (CLEAN.replace(",", ", ").replace(" 30", ' "30"'), 2, ""),
    "sep line": ("sep=;\n" + CLEAN.replace(",", ";"), 2, "separator"),
    "title": ("Secret, a title\n\n" + CLEAN, 4, "rows 1 and 2"),
    "export details": ("Secret,Bob\nDate,2024-01-01\nGain,3\n\n" + CLEAN, 6, "rows 1 to 4"),
    "comments": ('# Secret, "in quotes\n# more\n' + CLEAN, 4, "rows 1 and 2"),
    "group names": (",Secret,\n" + CLEAN, 3, "row 1"),
    "units": ("name,x,y\n,kg,(m/s)\n" + ROWS, 3, "units"),
    "rule": ("name,x,y\n----,---,---\n" + ROWS, 3, "row 2"),
    "empty row": (CLEAN.replace("\nc", "\n\n,,\n  \nc"), 2, "rows 4 to 6"),
    "comment inside": (CLEAN.replace("\nc", "\n# Secret\nc"), 2, "row 4"),
    "separator after rows": ("name,x,y\n" + ROWS.replace("\n", ",\n"), 2, ""),
    "separator after header": ("name,x,y,\n" + ROWS, 2, ""),
    "optional last cell": ("name,x,y,remark\n" + ROWS.replace("30", "30,Secret"), 2, ""),
    "line break in a cell": (CLEAN.replace("\nb", '\n"b\nb"'), 2, ""),
    "footnotes": (CLEAN + "\nSource: Secret, 2024\n* Secret\n", 2, "rows 7 and 8"),
    "bare separators": (CLEAN + ",,\n" * 30000, 2, "Empty rows"),
    "total": (CLEAN + "Total,15,105\n", 2, "row 6"),
    "total without a label": (CLEAN + ",15,105\n", 2, "row 6"),
    "total first": ("name,x,y\nTotal,15,105\n" + ROWS, 3, "row 2"),
    "header as a comment": ("# " + CLEAN.replace(",", " "), 2, "spaces"),
    "summaries": (CLEAN + "\nMean,3.75,26.3\nSD,2.40,14.93\nMax,7,45\n", 2, "rows 7 to 9"),
    "total of something": (CLEAN + "Total of Secret,15,105\nSecret\n", 2, "row 6"),
    "subtotals": (CLEAN.replace("\nc", "\nA Total,4,40\nc") + "B Total,11,65\n", 2, "4 and 7"),
}


@pytest.mark.parametrize("columns", [["x", "y"], None])
@pytest.mark.parametrize("layout", LAYOUTS)
def test_layouts(read, layout, columns):
    content, first_row, note = LAYOUTS[layout]
    frame = read(content, columns)
    assert (frame["x"].tolist(), frame["y"].tolist(), frame.index[0]) == (X, Y, first_row)
    assert note in notes(frame) if note else not notes(frame)
    assert "Secret" not in notes(frame)
    assert columns or frame["name"].iloc[0] == "René"


@pytest.mark.parametrize(
    "row", ["Total Recall,3,12", "Total,3,12", "Max,7,12", "Average,5,5", "#1,3,12", "Source,3,12"]
)
def test_a_record_named_like_a_summary_stays(read, row):
    assert len(read(f"{CLEAN}{row}\n", ["x", "y"])) == 5


def test_empty_columns(read):
    frame = read("".join(f",{line},\n" for line in CLEAN.split()))
    assert (frame.columns.tolist(), frame["y"].tolist()) == (["name", "x", "y"], Y)


def test_a_total_in_a_numeric_column(read):
    assert read("x,y\n1,2\n2,5\n3,4\nTotal,11\n", ["x", "y"])["x"].tolist() == [1, 2, 3]


def test_rows_with_missing_values_stay(read):
    frame = read("name,x,y\na,1,2\nb,,\n\nc,NA,-\nd,3,4\ne,n/a,\n", ["x", "y"])
    assert frame.index.tolist() == [2, 3, 5, 6, 7]
    assert frame["x"].isna().tolist() == [False, True, True, False, True]
    assert '"NA", "n/a"' in notes(frame)


@pytest.mark.parametrize("above", ["", "A title\n"])
def test_no_header(read, above):
    frame = read(above + "1,2\n3,5\n4,9\n", [1, "2"])
    assert frame.to_dict("list") == {"column 1": [1, 3, 4], "column 2": [2, 5, 9]}


@pytest.mark.parametrize(
    ("header", "names"),
    [
        ("name,2023,2024", ["name", "2023", "2024"]),
        (",x,x", ["column 1", "x", "x (column 3)"]),
        ('a,"</script> ""µ""","two\nlines"', ["a", '</script> "µ"', "two\nlines"]),
    ],
)
def test_names(read, header, names):
    frame = read(f"{header}\n{ROWS}")
    assert (frame.columns.tolist(), frame.index[0]) == (names, 2)
    assert read(f"{header}\n{ROWS}", [names[1] if names[1] != "x" else 2]).iloc[:, 0].tolist() == X


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("name", ["µg/m³", "°C", "€", "Größe", "año", "±", "m²", "‰", "–", "ÄÖÜ"])
def test_short_files_keep_their_names(read, name, encoding):
    assert read(f"{name},y\n1,2\n3,5\n".encode(encoding)).columns[0] == name


def test_row_names_as_r_writes_them(read):
    assert read('"x" "y"\n"1" 5 7\n"2" 6 9\n"3" 8 4\n', ["x"])["x"].tolist() == [5, 6, 8]


@pytest.mark.parametrize(
    ("cells", "values", "unit"),
    [
        (["1,234.5", "2,000", "3"], [1234.5, 2000, 3], None),
        (["1.234,5", "2.000", "3"], [1234.5, 2000, 3], None),
        (["1 234,5", "2\u00a0000", "1'000"], [1234.5, 2000, 1000], None),
        (["1,00,000", "2.5"], [1e5, 2.5], None),
        (["−1.5", "(2)", "3-", "+4", "1e-3"], [-1.5, -2, -3, 4, 0.001], None),
        (["$1,200.50", "-$3", "($4)", "$-5", "6"], [1200.5, -3, -4, -5, 6], "$"),
        (["1,5 €", "2 €"], [1.5, 2], "€"),
        (["15%", "2.5 %", "0"], [15, 2.5, 0], "%"),
        (["1.250", "2.375"], [1.25, 2.375], None),
        (["inf", "-Inf", "1"], [np.inf, -np.inf, 1], None),
        (["#DIV/0!", "1", ".", "NULL", "2"], [np.nan, 1, np.nan, np.nan, 2], None),
    ],
)
def test_numbers(read, cells, values, unit):
    frame = read(column_of(cells), ["x", "y"])
    np.testing.assert_array_equal(frame["y"], values)
    assert frame.attrs["units"].get("y") == unit


def test_a_doubtful_mark_is_always_stated(read):
    assert "the point" in notes(read("x;y\n1.5;1.250\n2.5;980\n", ["y"]))
    half = [2.5] * 500
    assert "thousands" in notes(read(column_of([*half, "1,250", *half]), ["y"]))


def test_another_column_settles_the_decimal_mark(read):
    frame = read('x,y\n"27,3",25.461\n"24,5",28.972\n', ["y"])
    assert frame["y"].tolist() == [25461, 28972]
    assert "thousands" in notes(frame)


@pytest.mark.parametrize(
    ("cells", "expected"),
    [
        (["2024-01-02", "2024-01-31"], None),
        (["02/01/2024", "31/01/2024"], None),
        (["1/2/24", "1/31/24"], None),
        (["2.1.2024", "31.1.2024"], None),
        (["2024/01/02", "2024/1/31"], None),
        (["2 Jan 2024", "31-JAN-24"], None),
        (["January 2nd, 2024", "Wed, Jan 31 2024"], None),
        (["20240102", "20240131"], None),
        (["2024-01", "Feb 2024"], ["2024-01-01", "2024-02-01"]),
        (["1/2/2024 12:05 AM", "1/31/2024 1:00 PM"], ["2024-01-02 00:05", "2024-01-31 13:00"]),
        (["2024-01-02T03:00+02:00", "2024-01-31T00:00Z"], ["2024-01-02 01:00", "2024-01-31"]),
        (["2 Jan 2024 03:00 -0130", "NA", "3 Jan 2024"], ["2024-01-02 04:30", "NaT", "2024-01-03"]),
    ],
)
def test_dates(read, cells, expected):
    expected = np.array(expected or ["2024-01-02", "2024-01-31"], "datetime64[us]")
    np.testing.assert_array_equal(read(column_of(cells), ["y"])["y"], expected)


def test_booleans_and_text(read):
    content = "a,b,id,group\nTRUE,yes,007,NA\nfalse,No,1.250,None\n,yes,3,\n"
    frame = read(content, text=["id", "group"])
    assert frame.dtypes.astype(str).tolist()[:2] == ["boolean", "boolean"]
    assert frame["b"].tolist() == [True, False, True]
    assert frame["id"].tolist() == ["007", "1.250", "3"]
    assert frame["group"].fillna("empty").tolist() == ["NA", "None", "empty"]


AMBIGUOUS = column_of(["1.250", "2.500"], ";")
DATES = column_of(["01/02/2024", "03/04/2024"])
CODED = column_of([3, -200, 5.5, -200, 4])


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (AMBIGUOUS, '"1.250".*--decimal'),
        (column_of(['"1,250"', "980"], ","), "--decimal"),
        (column_of(["1.250", "980"]), "--decimal"),
        (DATES, "--date-order"),
        (CODED, "-200.*--na none"),
        (column_of([1, "12 kg", 3]), 'Row 3 in column "y".*"12 kg".*--na'),
        (column_of(["<0.5", 2, 3]), 'Row 2.*"<0.5"'),
        (column_of([1, 2, "approx 3"]), 'Row 4.*"approx 3"'),
        (column_of(["1.5", "2.5", "3,5"]), "Row 4"),
        (column_of(["$1", "$2", "€3"]), "Row 4"),
        (column_of(["15%", "20%", "0.2"]), "Row 4"),
        (column_of(["2024-01-01", "2024-02-30", "2024-03-01"]), "Row 3.*not a date"),
        (column_of(["2024-01-01", "2024-02-03 25:00", "2024-03-01"]), "Row 3.*not a date"),
        (column_of(["1/31/2024 1:00 PM", "1/31/2024 13:00 AM"]), "Row 3.*not a date"),
        (column_of(["24-01-28", "24-01-29", "24-01-30"]), "year first"),
        (CLEAN + "Total,17,120\n", "Row 6.*may be a total"),
        (column_of([1, "１２", 3]), "Row 3"),
        ("x,y\n1,2,\n3,4,\n5,5,6\n7,8,\n", "Row 4.*3 cells"),
        pytest.param("x,y\n" + "1,2,\n" * 500 + "5,5,6\n7,8,\n", "Row 502.*3 cells", id="shifted"),
        ("x y z\n1 2 NA\n4 5 NA\n  8 NA\n1 1 NA\n", "Row 4.*2 cells"),
        ("month;x;y\n01.2024;1;1.250\n02.2024;2;980\n", "--decimal"),
        ("x,y,y\n1,2,3\n4,5,6\n", "2 columns"),
        ("x,z\n1,2\n4,5\n", 'No column "y"'),
        (CLEAN.replace("b,2.5", "b,2,5"), "Row 3.*4 cells"),
        (CLEAN.replace("b,2.5", "2.5"), "Row 3.*2 cells"),
        ("x,y\n1,5,2\n2,5,3\n", "Row 2.*3 cells"),
        (CLEAN + "e,8", "Row 6.*cut short"),
        (CLEAN + 'e,8,"4', "Row 6.*quote"),
        ('x,y,z\n1,2,a\n3,4,"b\n5,6,c\n7,8,d\n', "Row 3.*quote"),
        ("my x y\n1 2\n3 4\n", "3 words"),
        ("", "empty"),
        ("x,y\n", "no rows"),
        (b"\x1f\x8b\x08", "compressed"),
        (b"PK\x03\x04cut", "damaged"),
        ("<html><table>", "HTML"),
        (CLEAN.encode("utf-16-le"), "--encoding"),
    ],
)
def test_stops(read, content, message):
    with pytest.raises(SlrError, match=message):
        read(content, ["x", "y"])


@pytest.mark.parametrize(
    ("content", "options", "first_two"),
    [
        (AMBIGUOUS, {"decimal": ","}, [1250, 2500]),
        (AMBIGUOUS, {"decimal": "."}, [1.25, 2.5]),
        (DATES, {"date_order": "mdy"}, np.array(["2024-01-02", "2024-03-04"], "datetime64[us]")),
        (CODED, {"na": -200}, [3, np.nan]),
        (CODED.replace("-200", "-200.0"), {"na": ["-200"]}, [3, np.nan]),
        (column_of(["ND", "ND", 3]), {"na": "ND"}, [np.nan, np.nan]),
        (column_of([1, "1,000", 2.5]), {"na": "1,000"}, [1, np.nan]),
        (column_of([1, "1.000", "2,5"]), {"na": "1.000"}, [1, np.nan]),
        (column_of(["1,5", "-99,90", 2]), {"na": -99.9}, [1.5, np.nan]),
        (CODED, {"na": "none"}, [3, -200]),
        (column_of([1, "<0.5", 3]), {"na": "<0.5"}, [1, np.nan]),
        (CLEAN.encode("utf-16-le"), {"encoding": "utf-16-le"}, [10, 30]),
    ],
)
def test_options_settle_it(read, content, options, first_two):
    np.testing.assert_array_equal(read(content, ["y"], **options)["y"].iloc[:2], first_two)


@pytest.mark.parametrize("option", ["decimal", "date_order", "encoding", "sheet"])
def test_wrong_options(read, option):
    with pytest.raises(SlrError, match=f"{option}= in Python"):
        read(CLEAN, **{option: "wrong"})


def test_stray_text_stays_when_no_column_is_asked_for(read):
    assert read(column_of([1, "12 kg", 3]))["y"].tolist() == ["1", "12 kg", "3"]


@pytest.mark.parametrize(
    ("values", "stops"),
    [
        ([9999, 9999, 12, 15, 40], True),
        ([-200, -200, *range(322, 2683, 7)], True),
        ([-200, -200, *range(2, 1479)], True),
        ([-99.9, -99.9, -5, 3, 20], True),
        ([998, 999, 999, 150, 170, 190], True),
        ([0] * 9 + [500, 510], False),
        ([-1, 0, 1] * 4, False),
        ([1, 10, 100, 1000] * 3, False),
        ([99, 99, *range(60, 95)], False),
        ([95, 96, 97, 98, 99] * 2, False),
        ([999, 999, 5, 1500], False),
        ([0, -100, -200, -300, -400] * 2, False),
        ([-100, 0, 100, 200] * 2, False),
        ([9.99, 19.99, 99.99] * 2, False),
    ],
)
def test_missing_codes(read, values, stops):
    if stops:
        with pytest.raises(SlrError, match="--na"):
            read(column_of(values))
    else:
        assert read(column_of(values))["y"].tolist() == values


@pytest.mark.parametrize(
    ("line", "value"),
    [("é;1;2,5", 2.5), ("a;1;n/a", np.nan), ("a;1;1.234,5", 1234.5), ("a;1;2;", 2)],
)
def test_a_surprise_deep_in_a_long_file(read, line, value):
    half = "a;1;2\n" * 20000
    frame = read(f"name;x;y\n{half}{line}\n{half}".encode("cp1252"), ["y"], text=["name"])
    np.testing.assert_equal(frame.loc[20002].tolist(), [value, line[0]])
    assert len(frame) == 40001


def test_standard_input(monkeypatch):
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(CLEAN.encode())))
    frame = read_data("-")
    assert (frame["y"].tolist(), frame.attrs["source"]) == (Y, "standard input")


def test_paths_that_cannot_be_read(tmp_path):
    with pytest.raises(SlrError, match="No file"):
        read_data(tmp_path / "absent.csv")
    with pytest.raises(SlrError, match="folder"):
        read_data(os.fspath(tmp_path))


def test_limits(read, monkeypatch):
    with pytest.raises(SlrError, match="limit is 20,000"):
        read("a," * 20001 + "\n" + "1," * 20001)
    monkeypatch.setattr(reading, "MAX_FILE_BYTES", 10)
    with pytest.raises(SlrError, match="limit is 10"):
        read(CLEAN)
