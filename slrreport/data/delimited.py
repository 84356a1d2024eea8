"""CSV, TSV and text columns. Python looks at the first and last rows; Arrow parses the rest."""

import csv
import io
import mmap
import re
from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from itertools import islice

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.csv

from slrreport.data import layout
from slrreport.data.layout import HEAD_ROWS, TAIL_ROWS, Layout, Row
from slrreport.data.missing import MARKS
from slrreport.data.numbers import marks_shown
from slrreport.data.table import Column, Request, Table, as_array, left_out, name_rows
from slrreport.data.values import COMMA_NOTE, missing_note
from slrreport.errors import SlrError

Bytes = bytes | mmap.mmap
WINDOW = 2**20
ENCODINGS = {"utf_8": "UTF-8", "utf_16": "UTF-16", "cp1252": "Windows-1252"}
SEPARATORS = {"\t": "", ";": "semicolons", ",": "", "|": "vertical bars"}
SPACES_NOTE = "Columns are separated by spaces."
ENCODING_REMEDY = "Name its encoding with --encoding, such as cp1251 (encoding= in Python)."


@dataclass
class Body:
    """The bytes of the data rows, and what Arrow needs to know about them."""

    data: memoryview
    separator: str
    width: int
    has_quotes: bool
    first_row: int
    source: str


def read_delimited(data: Bytes, request: Request) -> Table:
    data, notes = _to_utf8(data, request)
    data, separator, separator_notes = _find_separator(data)
    head = list(islice(_records(data[: 4 * WINDOW], separator), HEAD_ROWS + 1))
    head = head[:-1] if len(data) > 4 * WINDOW and len(head) > 2 else head
    found = layout.find_layout([row for row, _ in head], request)
    start = head[found.start - 1][1] if found.start else 0
    raw = [row for row, _ in head[found.start :] if any(row)]
    if found.has_header and raw:
        header = next(r for r, _ in reversed(head[: found.start]) if _pads_to(r, found.names))
        _fit_header(found, len(header), raw, separator, request)
        if SPACES_NOTE in separator_notes:
            _fit_spaced_header(found, raw, request)

    tail, footer, stop = _find_end(data, start, separator, found)
    wanted, as_text, labels = layout.plan(found, tail, request)
    width = Counter(len(row) for row in raw).most_common(1)[0][0] if raw else 0
    quotes = data.find(b'"', start, stop) >= 0
    width = max(width, len(found.names))
    body = Body(
        memoryview(data)[start:stop], separator, width, quotes, found.start + 1, request.source
    )
    table = Table(found.names, {}, range(0), notes + separator_notes + found.notes, found.units)
    table.separator, table.label_columns = separator, labels
    table.decimal_clue = layout.decimal_clue(found.body, found.value_columns)
    if start >= stop:
        return table

    last_row = _parse(body, table, found, tail, sorted(wanted), as_text, request)
    table.notes += layout.footer_notes(footer, last_row + 1)
    if any(len(row) > 1 and not any(row) for row in footer):
        table.notes.append("Empty rows below the table were left out.")
    return table


def _pads_to(row: Row, names: list[str]) -> bool:
    return row[: layout.extent(row)] == names[: layout.extent(names)]


def _fit_header(
    found: Layout, cells: int, rows: list[Row], separator: str, request: Request
) -> None:
    """Rows wider than their header would put values under the wrong names."""
    wider = [row for row in rows if layout.extent(row) > cells]
    if not wider:
        return
    labels = [row[0] for row in rows]
    named_rows = 0 not in found.value_columns or labels[:3] in (list("123"), list("012"))
    if separator != "," and named_rows and all(len(row) == cells + 1 for row in rows):
        found.names = ["", *found.names[:cells]]  # As R and pandas print them.
        found.notes.append("The header is one cell short, so column 1 was read as row labels.")
    else:
        found.names = found.names[:cells]
        found.value_columns = [i for i in found.value_columns if i < cells]
        if 2 * len(wider) > len(rows):
            row = found.start + 1 + next(i for i, r in enumerate(found.body) if any(r[cells:]))
            raise _ragged(request.source, row, len(wider[0]), cells)


def _fit_spaced_header(found: Layout, rows: list[Row], request: Request) -> None:
    """Spaces cannot show an empty cell, so a longer header would shift the names."""
    if all(len(row) != len(found.names) for row in rows):
        if found.names[0] != "#" or len(found.names) != len(rows[0]) + 1:
            raise SlrError(
                f"The header of {request.source} has {len(found.names)} words, but its first row "
                f"has {len(rows[0])} cells. Put quotes around names that hold a space."
            )
        del found.names[0]  # NumPy and gnuplot write the header as a comment.


def _ragged(source: str, row: int, cells: int, width: int) -> SlrError:
    cause = "The file may be cut short, or a cell left out"
    if cells > width:
        cause = "A cell may hold the separator without quotes around it"
    return SlrError(
        f"Row {row} of {source} has {cells} cell{'s' * (cells != 1)} where the table has {width} "
        f"columns. {cause}. Correct or remove that row."
    )


def _to_utf8(data: Bytes, request: Request) -> tuple[Bytes, list[str]]:
    encoding = request.encoding or _detect_encoding(data, request.source)
    notes = []
    if encoding != "utf_8":
        try:
            data = str(data, encoding).encode()
        except (LookupError, ValueError) as error:
            raise SlrError(
                f'{request.source} cannot be read as "{encoding}". {ENCODING_REMEDY}'
            ) from error
        notes.append(f"The text was read as {ENCODINGS.get(encoding, encoding)}.")
    start = data[:65536]
    if len(re.findall(rb"[\x00-\x08\x0e-\x19]", start)) > max(2, len(start) // 50):
        raise SlrError(
            f"{request.source} is not a table in text, xlsx, xls, ods or Parquet form. "
            "If it is UTF-16 text, add --encoding utf-16-le (encoding= in Python)."
        )
    if re.match(rb'(?i)\s*(?:<!doctype|<html|<\?xml|<table|\[?\s*\{\s*"|%PDF)', start):
        raise SlrError(
            f"{request.source} holds HTML, XML, JSON or PDF, not a table. Save it as CSV or xlsx."
        )
    if re.search(rb"\r[^\n]", start):
        data = re.sub(rb"\r+\n", b"\n", data).replace(b"\r", b"\n")
    return data, notes


def _detect_encoding(data: Bytes, source: str) -> str:
    blocks = (data[i : i + 65536] for i in range(0, len(data), 65536))
    sample = next((block for block in blocks if not block.isascii()), None)
    if sample is None:
        return "utf_8"
    from charset_normalizer import from_bytes

    if len(sample) == 65536:  # Do not end inside a character.
        ends = (i for i in range(65536, 0, -2) if sample[i - 2 : i].isascii())
        sample = sample[: next(ends, None)]
    matches = from_bytes(sample, cp_isolation=list(ENCODINGS), threshold=100)
    possible = {name for match in matches for name in match.could_be_from_charset}
    for encoding in ENCODINGS:
        if encoding in possible:
            return encoding
    raise SlrError(
        f"{source} is neither a workbook, a Parquet file nor text in UTF-8, UTF-16 or "
        f"Windows-1252. If it is text: {ENCODING_REMEDY}"
    )


def _records(data: bytes, separator: str) -> Iterator[tuple[Row, int]]:
    """Each row's trimmed cells, and the offset at which it ends."""
    stream = io.BytesIO(data)
    lines = (line.decode(errors="replace").lstrip("\ufeff") for line in stream)
    # A quote in a comment opens no cell.
    lines = (line.replace('"', "") if line.startswith("# ") else line for line in lines)
    with suppress(csv.Error):  # Arrow meets the same row, and then it gets a number.
        for row in csv.reader(lines, delimiter=separator):
            yield [cell.strip() for cell in row], stream.tell()


def _find_separator(data: Bytes) -> tuple[Bytes, str, list[str]]:
    """The separator that leaves the most numbers whole, in rows of one length."""
    head = data[: WINDOW // 4]
    if told := re.match(rb'(?:\xef\xbb\xbf)?"?sep=([\t !#-~])"?[;,]*\r?\n', head, re.I):
        # Excel hides this line, so it has no row number.
        return data[told.end() :], told[1].decode(), ["The first line names the separator."]

    def score(text: bytes, separator: str) -> tuple[int, float]:
        rows = [row for row, _ in islice(_records(text, separator), HEAD_ROWS) if any(row)]
        widths = Counter(len(row) for row in rows if len(row) > 1)
        if not widths:
            return 0, 0
        width, count = widths.most_common(1)[0]
        even = (row for row in layout.spread(rows, 20) if len(row) == width)
        cells = [cell for row in even for cell in row]
        share = sum(len(cell) for cell in cells[:400] if layout.is_value(cell))
        return share * len(cells) // max(1, len(cells[:400])), count / len(rows)

    scores = {mark: score(head, mark) for mark in SEPARATORS if mark.encode() in head}
    best = max(scores, key=lambda mark: scores[mark], default=",")
    numbers, evenness = scores.get(best, (0, 0))
    if not numbers or evenness < 1:
        spaced = {gap: score(_spaces_to_tabs(head, gap), "\t") for gap in (1, 2)}
        gap = max(spaced, key=lambda gap: spaced[gap])
        if spaced[gap][0] > numbers and (not numbers or spaced[gap][1] >= evenness - 0.1):
            return _spaces_to_tabs(data, gap), "\t", [SPACES_NOTE]
    if re.search(rb'(?m)^[^"\n]*(?:"[^"\n]*")?' + re.escape(best.encode()) + b' "', head):
        data = bytes(data).replace(f'{best} "'.encode(), f'{best}"'.encode())
    return data, best, [f"Columns are separated by {SEPARATORS[best]}."] * bool(SEPARATORS[best])


def _spaces_to_tabs(data: Bytes, gap: int) -> bytes:
    """One tab for each run of at least `gap` spaces outside quotes."""
    codes = np.frombuffer(b"\n" + data[:] + b"\n", np.uint8)
    blank = (codes == ord(" ")) | (codes == ord("\t"))
    if data.find(b'"') >= 0:
        blank &= ~np.logical_xor.accumulate(codes == ord('"'))
    if gap == 2:
        blank &= np.roll(blank, 1) | np.roll(blank, -1)
    text = np.where(blank, np.uint8(9), codes)[~(blank & np.roll(blank, 1))].tobytes()
    return text.replace(b"\n\t", b"\n").replace(b"\t\r", b"\r").replace(b"\t\n", b"\n")[1:-1]


def _find_end(
    data: Bytes, start: int, separator: str, found: Layout
) -> tuple[list[Row], list[Row], int]:
    """The last rows of data, the rows below them, and the offset between the two."""
    last, padding = len(data), f" \t\r\n\x1a{separator}".encode()
    while last > start:  # Exports can end in a million empty rows.
        block = data[max(start, last - 65536) : last]
        last -= len(block) - len(block.rstrip(padding))
        if block.rstrip(padding):
            break
    end = data.find(b"\n", last) + 1 or len(data)
    size = 200 * max(TAIL_ROWS, len(found.names))
    begin = max(start, data.rfind(b"\n", start, max(start, last - size)) + 1)
    records = list(_records(data[begin:end], separator))
    if not records or begin + records[-1][1] < end:
        return [], [], end
    rows = [row for row, _ in records]
    kept = len(rows) - layout.count_footer(rows, found)
    empty = [["", ""]] if data.find(separator.encode(), end) >= 0 else []
    stop = begin + (records[kept - 1][1] if kept else 0)
    return rows[:kept][-TAIL_ROWS:], rows[kept:] + empty, stop


def _plain_numbers(
    rows: list[Row], columns: list[int], mark: str, sure: bool
) -> dict[int, tuple[list[str], list[str]]]:
    """The columns that Arrow can parse as they stand, each with its missing marks and notes."""
    number = re.compile(rf"-?(?:\d+(?:[{mark}]\d*)?|[{mark}]\d+)(?:[eE][-+]?\d+)?", re.A)
    plain = {}
    for i in columns:
        cells = layout.cells_of(rows, i)
        if not (cells and all(map(number.fullmatch, cells))):
            continue
        if sure or any(marks_shown([cell]) for cell in cells):
            marks = sorted({row[i] for row in rows if i < len(row) and row[i].lower() in MARKS})
            commas = mark == "," and any("," in cell for cell in cells)
            plain[i] = marks, [COMMA_NOTE] * commas + missing_note(marks)
    return plain


def _parse(
    body: Body,
    table: Table,
    found: Layout,
    tail: list[Row],
    wanted: list[int],
    as_text: set[int],
    request: Request,
) -> int:
    """Fill the table's columns and rows. Returns the number of the last row."""
    mark = request.decimal or table.decimal_clue or "."
    sure = bool(request.decimal or table.decimal_clue) or body.separator == ","
    plain = _plain_numbers(found.body + tail, [i for i in wanted if i not in as_text], mark, sure)
    marks = sorted({mark for marks, _ in plain.values() for mark in marks})
    odd_rows: list[pyarrow.csv.InvalidRow] = []
    try:
        parsed = _read(body, wanted, set(plain), mark, marks)
    except pa.ArrowInvalid:  # A cell or a row unlike those at the two ends.
        plain = {}
        parsed = _read_as_text(body, wanted, odd_rows)

    count = len(parsed) + len(odd_rows)
    table.rows = range(body.first_row, body.first_row + count)
    blank = _check_quotes(body, count) if body.has_quotes else None
    if odd_rows:
        parsed = _mend(parsed, odd_rows, body, table, found, wanted)
    for i, cells in zip(wanted, parsed.columns, strict=True):
        own, notes = plain.get(i, ([], []))
        if i in plain and not own and (marks and cells.null_count):
            notes = [*notes, "empty cells or the usual marks counted as missing"]
        if i in plain and pc.any(pc.is_nan(cells)).as_py():
            notes = notes + missing_note(["NaN"])
        table.columns[i] = Column(cells, notes=notes)

    if all(c.null_count or (c.type == pa.string() and _has_blank(c)) for c in parsed.columns):
        unwanted = np.zeros(count, bool)
        unwanted[_blank_lines(body) if blank is None else blank] = True
        if len(table.rows) < count:
            unwanted = unwanted[as_array(table.rows) - body.first_row]
        table.drop(unwanted, "empty")
    return body.first_row + count - 1


def _has_blank(cells: pa.ChunkedArray) -> bool:
    return bool(pc.any(pc.or_(pc.equal(cells, ""), pc.utf8_is_space(cells))).as_py())


def _read(
    body: Body,
    wanted: list[int],
    floats: set[int],
    mark: str = ".",
    marks: list[str] | None = None,
    odd_rows: list | None = None,
) -> pa.Table:
    def keep_aside(row: pyarrow.csv.InvalidRow) -> str:
        assert odd_rows is not None
        odd_rows.append(row)
        return "skip"

    return pyarrow.csv.read_csv(
        pa.BufferReader(pa.py_buffer(body.data)),
        pyarrow.csv.ReadOptions(
            column_names=[str(i) for i in range(body.width)],
            block_size=4 * WINDOW,
            use_threads=odd_rows is None,  # Only one thread can number the rows.
        ),
        pyarrow.csv.ParseOptions(
            delimiter=body.separator,
            newlines_in_values=body.has_quotes,
            ignore_empty_lines=False,
            invalid_row_handler=None if odd_rows is None else keep_aside,
        ),
        pyarrow.csv.ConvertOptions(
            include_columns=[str(i) for i in wanted],
            column_types={str(i): pa.float64() if i in floats else pa.string() for i in wanted},
            null_values=["", *(marks or ())],
            decimal_point=mark,
        ),
    )


def _read_as_text(body: Body, wanted: list[int], odd_rows: list) -> pa.Table:
    with suppress(pa.ArrowInvalid):
        return _read(body, wanted, set())
    try:
        pa.array([bytes(body.data)], pa.large_binary()).cast(pa.large_string())
    except pa.ArrowInvalid as error:
        raise SlrError(f"{body.source} mixes text encodings. {ENCODING_REMEDY}") from error
    try:
        return _read(body, wanted, set(), odd_rows=odd_rows)
    except pa.ArrowInvalid as error:
        raise SlrError(
            f"{body.source} has a quote that is never closed, or a row of over 4 MB. "
            "Correct it, or save the file again as CSV."
        ) from error


def _mend(
    parsed: pa.Table, odd_rows: list, body: Body, table: Table, found: Layout, wanted: list[int]
) -> pa.Table:
    """Put back the rows of another length in which no value can have moved."""
    needed = max(found.value_columns, default=len(found.names) - 1) + 1
    kept, comments = {}, []
    short: list[int] = []
    for odd in odd_rows:
        number = body.first_row + odd.number - 1
        row = next(_records(odd.text.encode(), body.separator), ([odd.text], 0))[0]
        cut_off = number == table.rows[-1] and body.data[-1] != ord("\n")
        if odd.text.startswith("#") and not any(map(layout.is_value, row)):
            comments.append(number)
            continue
        if any(row[len(found.names) :]) or (
            any(row) and len(row) < (len(found.names) if cut_off and not short else needed)
        ):
            raise _ragged(body.source, number, len(row), len(found.names))
        if any(row) and len(row) < len(found.names):
            short.append(number)
        kept[number] = row + [""] * body.width
    if comments:
        table.notes.append(left_out(comments, "a comment"))
    if short:
        table.notes.append(f"The last cells of {name_rows(short)} are absent and count as empty.")
    regular = np.delete(as_array(table.rows), [odd.number - 1 for odd in odd_rows])
    rows = np.concatenate([regular, np.array(list(kept), int)])
    extra = pa.table({str(i): [row[i] for row in kept.values()] for i in wanted}, parsed.schema)
    order = np.argsort(rows, kind="stable")
    table.rows = rows[order] if comments else table.rows
    return pa.concat_tables([parsed, extra]).take(order)


def _check_quotes(body: Body, rows: int) -> list[int] | None:
    """Stop if a stray quote swallowed rows. If cells span lines, returns the empty rows."""
    codes = np.frombuffer(body.data, np.uint8)[:-1]
    lines = 1 + sum(
        np.count_nonzero(codes[i : i + WINDOW] == ord("\n")) for i in range(0, len(codes), WINDOW)
    )

    def unclosed(row: int) -> SlrError:
        return SlrError(
            f"Row {row} of {body.source} opens a quote that it does not close. "
            "The file may be cut short. Correct that row."
        )

    if lines == rows:
        last = bytes(body.data[-65536:]).rstrip().rpartition(b"\n")[2]
        opened = b"(?:^|" + re.escape(body.separator.encode()) + b')"[^"]*$'
        if last.count(b'"') % 2 and re.search(opened, last):
            raise unclosed(body.first_row + rows - 1)
        return None
    blank, count = [], 0
    for count, (row, _) in enumerate(_records(bytes(body.data), body.separator), 1):
        if not any(row):
            blank.append(count - 1)
        for line in (line for cell in row if "\n" in cell for line in cell.splitlines()[1:]):
            cells = [cell.strip() for cell in line.split(body.separator)]
            if len(cells) >= body.width and any(map(layout.is_value, cells)):
                raise unclosed(body.first_row + count - 1)
    if count != rows:
        raise unclosed(body.first_row + min(count, rows))
    return blank


def _blank_lines(body: Body) -> list[int]:
    text = b"".join([b"\n", body.data])
    pattern = rb'\n(?:[ \t\r%b]|"")*(?=\n)' % re.escape(body.separator.encode())
    lines, line, position = [], 0, 0
    for match in re.finditer(pattern, text):
        line += text.count(b"\n", position, match.start())
        position = match.start()
        lines.append(line)
    return lines
