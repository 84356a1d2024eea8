"""Bytes become blocks of UTF-8 lines with one separator between cells."""

import codecs
import csv
import io
import re
from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from itertools import islice
from typing import BinaryIO

import numpy as np
from bs4 import UnicodeDammit

from slrreport.data.cells import HEAD_ROWS, kind_of, sample_rows
from slrreport.data.table import Request, Row
from slrreport.errors import SlrError

READ_AS = "The text was read as {}."
ENCODINGS = {"utf-8": "UTF-8", "utf-16le": "UTF-16", "utf-16be": "UTF-16", "cp1252": "Windows-1252"}
SEPARATORS = {"\t": "", ";": "semicolons", ",": "", "|": "vertical bars"}
BLOCK_BYTES = 2**21
SAMPLE_BYTES = 2**18


def decoded(file: BinaryIO, request: Request, notes: list[str]) -> Iterator[bytes]:
    """The file as UTF-8, a block at a time, so that a wide file is never held whole."""
    if request.encoding:
        notes += [] if request.encoding == "utf-8" else [READ_AS.format(request.encoding)]
        try:
            yield from map(str.encode, codecs.iterdecode(_blocks(file), request.encoding))
        except (UnicodeError, LookupError, TypeError) as error:
            raise not_text(request) from error
        return
    encoding, used = "utf-8", set()
    for block in _blocks(file):
        text = UnicodeDammit(block, user_encodings=[encoding, "cp1252"])
        encoding = str(text.original_encoding)
        if not block.isascii():
            used.add(encoding)
        if len(used) > 1 or encoding not in ENCODINGS or text.contains_replacement_characters:
            raise not_text(request)
        yield str(text.unicode_markup).encode()
    if encoding != "utf-8":
        notes.insert(0, READ_AS.format(ENCODINGS[encoding]))


def _blocks(file: BinaryIO) -> Iterator[bytes]:
    """Each ends on two ASCII bytes, and so not within a character."""
    while block := file.read(BLOCK_BYTES):
        ending = bytearray()
        while len(ending) < BLOCK_BYTES:
            ending += (pair := file.read(2))
            if pair.isascii():
                break
        yield block + ending


def not_text(request: Request) -> SlrError:
    return SlrError(
        f"{request.source} is not a workbook, a Parquet file or text in "
        f"{request.encoding or 'UTF-8, UTF-16 or Windows-1252'}. If it is text, name its "
        "encoding with --encoding, such as cp1251 or utf-16-le (encoding= in Python)."
    )


def whole_rows(blocks: Iterator[bytes]) -> Iterator[bytes]:
    """The same text, cut between rows and without lone carriage returns."""
    rest = next(blocks, b"").removeprefix(codecs.BOM_UTF8)
    has_returns = re.search(rb"\r[^\n]", rest[:SAMPLE_BYTES])

    def tidy(text: bytes) -> bytes:
        return re.sub(rb"\r+\n", b"\n", text).replace(b"\r", b"\n") if has_returns else text

    for block in blocks:
        cut = last = rest.rfind(b"\n") + 1 or rest.rfind(b"\r") + 1
        if b'"' in rest and rest.count(b'"', 0, cut) % 2:  # Within a cell of several lines.
            cut = rest.rfind(b"\n", 0, rest.rfind(b'"', 0, cut)) + 1
            cut = last if rest.count(b'"', cut, last) % 2 == 0 or last - cut > 2**16 else cut
        if cut:
            yield tidy(rest[:cut])
        rest = rest[cut:] + block
    yield tidy(rest.rstrip(b"\x1a"))


def split_rows(data: bytes, separator: str) -> Iterator[tuple[Row, int]]:
    """Each row's trimmed cells, and the offset at which it ends."""
    stream = io.BytesIO(data)
    lines = (line.decode(errors="replace").lstrip("\ufeff") for line in stream)
    # A quote in a comment opens no cell.
    lines = (line.replace('"', "") if line.startswith("# ") else line for line in lines)
    with suppress(csv.Error):  # Arrow meets the same row, and then it gets a number.
        for row in csv.reader(lines, delimiter=separator):
            yield [cell.strip() for cell in row], stream.tell()


@dataclass(frozen=True)
class Dialect:
    separator: str
    gap: int = 0  # How many spaces separate cells, if spaces do. They become tabs.
    padded: bool = False  # Arrow takes a quote after a space as part of the cell.

    def tidy(self, data: bytes) -> bytes:
        if self.padded:
            return data.replace(f'{self.separator} "'.encode(), f'{self.separator}"'.encode())
        if not self.gap:
            return data
        codes = np.frombuffer(b"\n" + data + b"\n", np.uint8)
        blank = (codes == ord(" ")) | (codes == ord("\t"))
        if b'"' in data and data.count(b'"') % 2 == 0:
            blank &= ~np.logical_xor.accumulate(codes == ord('"'))
        if self.gap == 2:
            blank &= np.roll(blank, 1) | np.roll(blank, -1)
        text = np.where(blank, np.uint8(9), codes)[~(blank & np.roll(blank, 1))].tobytes()
        return text.replace(b"\n\t", b"\n").replace(b"\t\r", b"\r").replace(b"\t\n", b"\n")[1:-1]


def find_dialect(data: bytes) -> Dialect:
    """The separator that leaves the most values whole."""
    lines = data[:SAMPLE_BYTES].splitlines(keepends=True)
    head = b"".join([line for line in lines if not line.startswith(b"# ")][:HEAD_ROWS])
    scores = {mark: _score(head, mark) for mark in SEPARATORS if mark.encode() in head}
    best = max(scores, key=lambda mark: scores[mark], default=",")
    values, evenness = scores.get(best, (0, 0))
    if not values or evenness < 1:
        spaced = {gap: _score(Dialect("\t", gap).tidy(head), "\t") for gap in (1, 2)}
        gap = max(spaced, key=lambda gap: spaced[gap])
        if spaced[gap][0] > values and (not values or spaced[gap][1] > evenness + 0.1):
            return Dialect("\t", gap)
    padded = re.search(rb'(?m)^[^"\n]*(?:"[^"\n]*")?' + re.escape(best.encode()) + b' "', head)
    return Dialect(best, padded=bool(padded))


def _score(head: bytes, separator: str) -> tuple[int, float]:
    """How much text becomes values in rows of the commonest length, and those rows' share."""
    rows = [row for row, _ in islice(split_rows(head, separator), HEAD_ROWS) if any(row)]
    widths = Counter(len(row) for row in rows if len(row) > 1)
    if not widths:
        return 0, 0
    width, count = widths.most_common(1)[0]
    cells = [cell for row in sample_rows(rows, 20) if len(row) == width for cell in row]
    share = sum(len(cell) for cell in cells[:400] if kind_of(cell))
    return share * len(cells) // max(1, len(cells[:400])), count / len(rows)
