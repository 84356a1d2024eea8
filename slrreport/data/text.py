"""Bytes become UTF-8 text with one separator between cells."""

import csv
import io
import re
from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from itertools import islice

import numpy as np
from charset_normalizer import from_bytes

from slrreport.data.layout import HEAD_ROWS, Row, is_value, spread
from slrreport.data.table import Request
from slrreport.errors import SlrError

ENCODINGS = {"utf_8": "UTF-8", "utf_16": "UTF-16", "cp1252": "Windows-1252"}
SPACES_NOTE = "Columns are separated by spaces."
SEPARATORS = {
    "\t": [],
    ";": ["Columns are separated by semicolons."],
    ",": [],
    "|": ["Columns are separated by vertical bars."],
}
SAMPLE_BYTES = 2**18


def to_utf8(data: bytes, request: Request) -> tuple[bytes, list[str]]:
    """The text without a byte-order mark or lone carriage returns, and notes on it."""
    allowed = [request.encoding.removesuffix("-sig")] if request.encoding else list(ENCODINGS)
    # Its tests for prose misjudge tables, so they get one byte: what decodes first wins.
    match = from_bytes(data, cp_isolation=allowed, steps=1, chunk_size=1, threshold=100).best()
    if match and (match.encoding != "utf_8" or match.bom):  # Plain UTF-8 needs no copy.
        data = str(match).encode()
    if match is None or len(re.findall(rb"[\x00-\x08]", data[:1024])) > 2:
        raise SlrError(
            f"{request.source} is not a workbook, a Parquet file or text in "
            f"{request.encoding or 'UTF-8, UTF-16 or Windows-1252'}. If it is text, name its "
            "encoding with --encoding, such as cp1251 or utf-16-le (encoding= in Python)."
        )
    if re.match(rb'(?i)\s*(?:<!doctype|<html|<\?xml|<table|\[?\s*\{\s*"|%PDF)', data):
        raise SlrError(
            f"{request.source} holds HTML, XML, JSON or PDF, not a table. Save it as CSV or xlsx."
        )
    if re.search(rb"\r[^\n]", data[:SAMPLE_BYTES]):
        data = re.sub(rb"\r+\n", b"\n", data).replace(b"\r", b"\n")
    name = request.encoding or ENCODINGS[match.encoding]
    return data, [f"The text was read as {name}."] * (match.encoding != "utf_8")


def records(data: bytes, separator: str) -> Iterator[tuple[Row, int]]:
    """Each row's trimmed cells, and the offset at which it ends."""
    stream = io.BytesIO(data)
    lines = (line.decode(errors="replace").lstrip("\ufeff") for line in stream)
    # A quote in a comment opens no cell.
    lines = (line.replace('"', "") if line.startswith("# ") else line for line in lines)
    with suppress(csv.Error):  # Arrow meets the same row, and then it gets a number.
        for row in csv.reader(lines, delimiter=separator):
            yield [cell.strip() for cell in row], stream.tell()


def find_separator(data: bytes) -> tuple[bytes, str, list[str]]:
    """The separator that leaves the most numbers whole, and the text ready to split at it."""
    head = data[:SAMPLE_BYTES]
    if told := re.match(rb'"?sep=([\t !#-~])"?[;,]*\r?\n', head, re.I):
        # Excel hides this line, so it has no row number.
        return data[told.end() :], told[1].decode(), ["The first line names the separator."]

    scores = {mark: _score(head, mark) for mark in SEPARATORS if mark.encode() in head}
    best = max(scores, key=lambda mark: scores[mark], default=",")
    numbers, evenness = scores.get(best, (0, 0))
    if not numbers or evenness < 1:
        spaced = {gap: _score(_spaces_to_tabs(head, gap), "\t") for gap in (1, 2)}
        gap = max(spaced, key=lambda gap: spaced[gap])
        if spaced[gap][0] > numbers and (not numbers or spaced[gap][1] >= evenness - 0.1):
            return _spaces_to_tabs(data, gap), "\t", [SPACES_NOTE]
    # Arrow takes a quote after a space as part of the cell.
    if re.search(rb'(?m)^[^"\n]*(?:"[^"\n]*")?' + re.escape(best.encode()) + b' "', head):
        data = data.replace(f'{best} "'.encode(), f'{best}"'.encode())
    return data, best, SEPARATORS[best]


def _score(head: bytes, separator: str) -> tuple[int, float]:
    """How much text becomes values in rows of the commonest length, and those rows' share."""
    rows = [row for row, _ in islice(records(head, separator), HEAD_ROWS) if any(row)]
    widths = Counter(len(row) for row in rows if len(row) > 1)
    if not widths:
        return 0, 0
    width, count = widths.most_common(1)[0]
    cells = [cell for row in spread(rows, 20) if len(row) == width for cell in row]
    share = sum(len(cell) for cell in cells[:400] if is_value(cell))
    return share * len(cells) // max(1, len(cells[:400])), count / len(rows)


def _spaces_to_tabs(data: bytes, gap: int) -> bytes:
    """One tab for each run of at least `gap` spaces outside quotes."""
    codes = np.frombuffer(b"\n" + data + b"\n", np.uint8)
    blank = (codes == ord(" ")) | (codes == ord("\t"))
    if b'"' in data:
        blank &= ~np.logical_xor.accumulate(codes == ord('"'))
    if gap == 2:
        blank &= np.roll(blank, 1) | np.roll(blank, -1)
    text = np.where(blank, np.uint8(9), codes)[~(blank & np.roll(blank, 1))].tobytes()
    return text.replace(b"\n\t", b"\n").replace(b"\t\r", b"\r").replace(b"\t\n", b"\n")[1:-1]
