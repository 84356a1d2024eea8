"""Workbooks and Parquet files."""

import datetime
import decimal
from pathlib import Path

import numpy as np
import openpyxl
import pandas as pd
import pyarrow as pa
import pyarrow.parquet as pq
import pytest

from slrreport.data import workbook
from slrreport.data.reading import read_data
from slrreport.errors import SlrError

TABLE = [["name", "x", "y"], ["a", 1.25, 10], ["b", 2.5, 30], ["c", 4.0, 20]]


@pytest.fixture
def save(tmp_path):
    def save(**sheets):
        book = openpyxl.Workbook()
        for name, rows in sheets.items():
            sheet = book.create_sheet(name)
            for row in rows:
                sheet.append(row)
        book.save(tmp_path / "wrongly named.csv")
        return tmp_path / "wrongly named.csv"

    return save


@pytest.mark.parametrize("columns", [["day", "dose", "share"], None])
@pytest.mark.parametrize("extension", ["xlsx", "xls", "ods"])
def test_an_untidy_workbook(extension, columns):
    frame = read_data(Path(__file__).parent / f"untidy.{extension}", columns)
    assert frame.index.tolist() == [5, 6, 8]
    assert frame["dose"].tolist() == [1.25, 2.5, 4]
    assert frame["share"].tolist() == [15, 20, 40]
    assert frame["day"].tolist() == list(pd.date_range("2024-01-01", periods=3))
    assert frame.attrs["units"] == {"dose": "mg", "share": "%"}
    notes = " ".join(frame.attrs["notes"])
    assert all(part in notes for part in ('"Results"', "row 7: empty", "row 9: a total", "row 11"))
    assert "15% is 15" in notes


def test_a_clean_sheet(save):
    frame = read_data(save(data=TABLE), ["y"], text=["x"])
    assert frame.to_dict("list") == {"y": [10, 30, 20], "x": ["1.25", "2.5", "4"]}


def test_text_cells_do_not_change_true_numbers(save):
    path = save(data=[["x", "y"], [1, 1.125], [2, "2,5"], [3, "n/a"], [4, 1 / 3]])
    np.testing.assert_array_equal(read_data(path, ["y"])["y"], [1.125, 2.5, np.nan, 1 / 3])


def test_several_sheets(save):
    path = save(first=TABLE, second=TABLE[:3], other=[["u", "v"], [1, 2], [3, 4]])
    with pytest.raises(SlrError, match=r'"first", "second"\. .*--sheet'):
        read_data(path, ["x", "y"])
    with pytest.raises(SlrError, match='No sheet "third"'):
        read_data(path, sheet="third")
    assert len(read_data(path, sheet="SECOND")) == len(read_data(path, sheet=3)) == 2
    assert read_data(path, ["v"])["v"].tolist() == [2, 4]


def test_workbook_limits(save, monkeypatch):
    path = save(data=TABLE)
    monkeypatch.setattr(workbook, "MAX_UNPACKED_BYTES", 100)
    with pytest.raises(SlrError, match="unpacked"):
        read_data(path)


def test_parquet(tmp_path):
    path = tmp_path / "data.parquet"
    columns = {
        "count": [1, None],
        "price": [decimal.Decimal("0.30"), decimal.Decimal("2.50")],
        "day": [datetime.date(2024, 1, 2), None],
        "time": pa.array([0, 3600], pa.timestamp("s", "+02:00")),
        "group": pa.array(["NA", "b"]).dictionary_encode(),
        "nested": [[1], [2]],
    }
    pq.write_table(pa.table(columns), path)
    frame = read_data(path, text=["group"])
    assert frame.index.tolist() == [1, 2]
    first = [1, 0.3, pd.Timestamp("2024-01-02"), pd.Timestamp("1970-01-01"), "NA"]
    assert frame.loc[1].tolist() == first
    assert "UTC" in " ".join(frame.attrs["notes"])
    assert read_data(path, [2, "COUNT"]).columns.tolist() == ["price", "count"]
    with pytest.raises(SlrError, match="nested"):
        read_data(path, ["nested"])
    path.write_bytes(path.read_bytes()[:-20])
    with pytest.raises(SlrError, match="incomplete"):
        read_data(path)


@pytest.mark.parametrize("extension", ["xlsx", "xls", "ods"])
def test_a_workbook_reads_as_it_shows(extension):
    """LibreOffice saved it, with merged cells, a hidden row in a total, and one far cell."""
    path = Path(__file__).parent / f"shown.{extension}"
    frame = read_data(path, ["conc", "rate", "at", "took", "month"], text=["site"])
    assert frame.index.tolist() == [4, 5, 6, 8, 9, 10]
    assert frame["site"].tolist() == ["North"] * 3 + ["South"] * 3
    assert frame["conc"].tolist() == [1, 1, 2, 5, 5, 5]
    assert frame["rate"].tolist() == [2.1, 2.125, 3.9, 10.1, 10, 11]
    assert frame.loc[8, ["at", "took"]].tolist() == [pd.Timedelta("13.5h"), pd.Timedelta("26h")]
    assert frame.loc[8, "month"] == pd.Timestamp("2024-05-01")
    assert frame.attrs["units"] == {"rate": "%"}
    assert "row 7: hidden by a filter or by hand (1 in all)" in " ".join(frame.attrs["notes"])


def test_a_heading_merged_over_numbered_replicates(tmp_path):
    book = openpyxl.Workbook()
    for row in [["x", "y"], [None, "R1", "R2"], [1, 10, 11], [2, 21, 20], [4, 39, 42]]:
        book.active.append(row)
    book.active.merge_cells("A1:A2")
    book.active.merge_cells("B1:C1")
    book.save(tmp_path / "data.xlsx")
    assert read_data(tmp_path / "data.xlsx", ["x", "y"])["y"].tolist() == [10, 11, 21, 20, 39, 42]


def test_a_year_and_a_typed_percent_sign_read_as_they_show(tmp_path):
    book = openpyxl.Workbook()
    book.active["C3"], book.active["D3"] = "year", "rate"
    for row in (4, 5, 6):
        book.active.cell(row, 3, datetime.date(2000 + row, 6, 30)).number_format = "yyyy"
        book.active.cell(row, 4, row / 2).number_format = '0.0"%"'
    book.save(tmp_path / "data.xlsx")
    frame = read_data(tmp_path / "data.xlsx")
    assert frame.to_dict("list") == {"year": [2004, 2005, 2006], "rate": [2, 2.5, 3]}
    assert (frame.index[0], frame.attrs["units"]) == (4, {"rate": "%"})


def test_a_month_format_in_ods():
    """LibreOffice saved it. x holds each 15th and shows as Jan-23; y is from R's iris."""
    months = read_data(Path(__file__).parent / "months.ods", ["x"])["x"]
    assert months.tolist() == list(pd.date_range("2023-01", periods=18, freq="MS"))


def test_a_total_of_the_rows_that_show(tmp_path):
    book, rows = openpyxl.Workbook(), [["a", 10 + i % 7, 5 + i % 4] for i in range(20)]
    for row in [["g", "x", "y"], *rows]:
        book.active.append(row)
    book.active.row_dimensions.group(11, 21, hidden=True)
    book.active["B22"], book.active["C22"] = (sum(row[i] for row in rows[:9]) for i in (1, 2))
    book.save(tmp_path / "data.xlsx")
    assert read_data(tmp_path / "data.xlsx").to_numpy().tolist() == rows[:9]


def test_the_size_of_a_sheet_is_that_of_its_table(tmp_path):
    book = openpyxl.Workbook()
    for row in TABLE:
        book.active.append(row)
    book.active["XFD1000000"].number_format = "0%"
    book.save(tmp_path / "inflated.xlsx")
    book.active["XFD1000000"] = 1
    book.save(tmp_path / "far.xlsx")
    for name in ("inflated.xlsx", "far.xlsx"):
        frame = read_data(tmp_path / name)
        assert frame.to_numpy().tolist() == TABLE[1:]
    assert frame.attrs["notes"] == ["Cells far from the table were left out."]


def test_subtotals_are_the_table_when_their_rows_are_folded_away(tmp_path):
    book, totals = openpyxl.Workbook(), []
    book.active.append(["x", "y"])
    for block in np.random.default_rng(0).integers(1, 900, (4, 3, 2)):
        totals.append(block.sum(axis=0).tolist())
        for row in [*block.tolist(), totals[-1]]:
            book.active.append(row)
            book.active.row_dimensions[book.active.max_row].hidden = row is not totals[-1]
    book.save(tmp_path / "folded.xlsx")
    assert read_data(tmp_path / "folded.xlsx").to_numpy().tolist() == totals
