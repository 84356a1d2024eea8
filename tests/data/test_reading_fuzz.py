"""Whatever the bytes, the reader gives a result or an SlrError."""

import json
from contextlib import suppress
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from slrreport.data.reading import read_data
from slrreport.errors import SlrError

pytestmark = pytest.mark.slow

QUICK = settings(derandomize=True, deadline=None, database=None, max_examples=200)
CELLS = st.sampled_from(
    [
        *["", "", " ", "1", "2", "3", "2.5", "1,5", "1.250", "-200", "1e999", "(3)", "5%", "$4"],
        *["x", "y", "NA", "Total", "Mean", "kg", "#", '"', '"a\nb"', "\r", "\0", "é", "１", "yes"],
        *["2024-01-31", "1/2/24 3:04", "0000-01-01", "20240131", "∞", "1-", "\ufeff", "2024"],
    ]
)
ROWS = st.lists(st.lists(CELLS, min_size=2, max_size=3) | st.lists(CELLS, max_size=5), max_size=8)
COLUMNS = st.sampled_from([None, ["x", "y"], [1, 2], [2], []])


@pytest.fixture(scope="module")
def path(tmp_path_factory):
    return tmp_path_factory.mktemp("fuzz") / "data"


def attempt(path, content, columns):
    path.write_bytes(content)
    with suppress(SlrError):
        json.dumps(read_data(path, columns).attrs)


@QUICK
@given(st.sampled_from(["", "x,y\n", "x,y,z\n1,2,3\n"]), ROWS, st.sampled_from(",;\t "), COLUMNS)
def test_any_cells(path, start, rows, separator, columns):
    content = start.replace(",", separator) + "\n".join(map(separator.join, rows))
    attempt(path, content.encode(), columns)


@QUICK
@given(st.sampled_from([b"", b"x,y\n1,", b"PAR1\x15", b"\xff\xfe"]), st.binary(), COLUMNS)
def test_any_bytes(path, start, content, columns):
    attempt(path, start + content, columns)


@settings(QUICK, max_examples=60)
@given(st.sampled_from(["xlsx", "xls", "ods"]), st.floats(0, 1))
def test_truncated_workbooks(path, extension, share):
    content = (Path(__file__).parent / f"untidy.{extension}").read_bytes()
    attempt(path, content[: int(share * len(content))], None)


@settings(QUICK, max_examples=100)
@given(
    st.lists(st.floats(allow_nan=False, allow_infinity=False), min_size=2, max_size=6),
    st.sampled_from([(",", "."), (";", ","), ("\t", ","), (" ", ".")]),
)
def test_numbers_come_back_exactly(path, values, marks):
    separator, mark = marks
    lines = ["x|y", *(f"{i}.5|{value!r}" for i, value in enumerate(values))]
    path.write_text("\n".join(lines).replace(".", mark).replace("|", separator))
    assert read_data(path, ["x", "y"], na="none")["y"].tolist() == values
