"""Who gets a sheet, and under which file name."""

import csv
import hashlib
import re
import unicodedata
from collections import Counter
from pathlib import Path

lazy from bs4 import UnicodeDammit

from slrreport.errors import SlrError, quoted
from slrreport.text.markup import one_line

MOST_STUDENTS = 1000
LONGEST_NAME = 100
NAME_HEADING = re.compile(
    r"(?:(?:first|last|full|given|family|student|sur|vor|nach)[ _]?)?names?|students?", re.I
)
DEVICE = re.compile(r"(?:con|prn|aux|nul|com\d|lpt\d) *(?:\.|$)", re.I)  # No file on Windows.


def student_names(students: str) -> list[str]:
    """From a count, or from the path of a file of names."""
    if re.fullmatch(r"[-+]?\d+", students):
        _check_count(int(students))
        return [f"Student {number:03}" for number in range(1, int(students) + 1)]
    if not Path(students).is_file():
        raise SlrError(f'--students takes a whole number or a file, and "{students}" is neither.')
    names = _names_in(_lines(Path(students)))
    _check_count(len(names))
    if long := [name[:30] for name in names if len(name) > LONGEST_NAME]:
        raise SlrError(f'"{long[0]}…" in {students} is too long. Write one name on each line.')
    counts = Counter(name.casefold() for name in names)
    if repeated := [name for name in dict.fromkeys(names) if counts[name.casefold()] > 1]:
        raise SlrError(
            f"{students} has {quoted(repeated, 5)} more than once. Add an initial or a number."
        )
    return names


def _check_count(count: int) -> None:
    if not 1 <= count <= MOST_STUDENTS:
        raise SlrError(f"--students gives {count:,} students. Give 1 to {MOST_STUDENTS:,}.")


def _lines(path: Path) -> list[str]:
    if path.stat().st_size > 1000 * MOST_STUDENTS:
        raise SlrError(f"{path} is too large for a list of up to {MOST_STUDENTS:,} names.")
    content = path.read_bytes()
    text = content and UnicodeDammit(content, user_encodings=["utf-8", "cp1252"]).unicode_markup
    if not isinstance(text, str):
        return []
    if "\0" in text:
        raise SlrError(f"{path} is not text. Save the names as CSV, or one on each line.")
    return [line for line in unicodedata.normalize("NFC", text).splitlines() if line.strip()]


def _names_in(lines: list[str]) -> list[str]:
    """The columns that are headed as names. Without a heading, a comma is part of the name."""
    separator = next((mark for mark in "\t;" if lines and mark in lines[0]), ",")
    rows = [next(csv.reader([line[:10_000]], delimiter=separator)) for line in lines]
    headings = rows[0] if rows else []
    if columns := [i for i, cell in enumerate(headings) if NAME_HEADING.fullmatch(cell.strip())]:
        glue = "," if len(headings) == 1 else " "
        rows = [row if glue == "," else [row[i] for i in columns if i < len(row)] for row in rows]
        names = [glue.join(row) for row in rows[1:]]
    else:
        names = [separator.join(row) for row in rows]
    return [name for each in names if (name := " ".join(one_line(each).split()).strip(",; "))]


def file_stem(name: str) -> str:
    """The name itself where every system can store it. It depends on no other student."""
    kept = "".join(c if unicodedata.category(c)[0] in "LMN" or c in " -.,'’" else "_" for c in name)
    safe = kept[:50].strip(" -.")
    if DEVICE.match(safe):
        safe = f"_{safe}"
    return name if safe == name else f"{safe}_{hashlib.sha256(name.encode()).hexdigest()[:6]}"
