"""Numbers as people write them. Each pattern suits both Python's re and Arrow's RE2."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from contextlib import suppress

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

MINUS = "-−–—‐‑‒"
SPACES = " \u00a0\u202f\u2009"
GROUPERS = SPACES + "'’"
SHARES = ("%", "‰")
NOTHING = r"[^\s\S]"
OTHER_MARK = {".": ",", ",": "."}
UNIT = r"(?:R|US|AU|CA|NZ|HK|A|C)?\$|[€£¥₹₩₽₺₪%‰]|USD|EUR|GBP|CHF|JPY|kr|zł|Kč"
# A footnote's sign after a number.
FLAG = r" ?(?:[*#†‡]+|\[[a-z][a-z0-9 ]*\]|\([a-z]\)| [bepr]{1,2})$"


def _pattern(mark: str, unit: str) -> str:
    point, group = re.escape(mark), re.escape(OTHER_MARK[mark])
    whole = rf"[0-9]+|[1-9][0-9]{{0,2}}(?:(?:{group}[0-9]{{3}})+|(?:[{GROUPERS}][0-9]{{3}})+)"
    if mark == ".":
        whole += r"|[1-9][0-9]?(?:,[0-9]{2})+,[0-9]{3}"  # Lakhs and crores.
    digits = rf"(?:(?:{whole})(?:{point}[0-9]*)?|{point}[0-9]+)(?:[eE][-+−]?[0-9]+)?"
    gap, sign = f"[{SPACES}]*", f"[{MINUS}+]"
    amount = rf"(?:(?:{unit}){gap}{digits}|{digits}(?:{gap}(?:{unit}))?)"
    return (
        rf"^(?:(?:{sign}{gap})?(?:{amount}|(?i:inf|infinity))|{amount}[{MINUS}]|\({amount}\)"
        rf"|(?:{unit}){gap}(?:{sign}{digits}|\({digits}\)))$"
    )


GRAMMAR = {mark: re.compile(_pattern(mark, UNIT)) for mark in ".,"}


def is_number(cell: str) -> bool:
    return bool(GRAMMAR["."].match(cell) or GRAMMAR[","].match(cell))


def marks_shown(cells: Iterable[str]) -> Counter[str]:
    """How many cells can be read with only one of the two decimal marks."""
    readings = (
        [mark for mark in ".," if GRAMMAR[mark].match(cell)]
        for cell in cells
        if "." in cell or "," in cell
    )
    return Counter(marks[0] for marks in readings if len(marks) == 1)


def unit_shown(cells: Sequence[str]) -> str:
    """The commonest currency or percent sign."""
    found = Counter(m[0] for cell in cells if (m := re.search(UNIT, cell)) and is_number(cell))
    return found.most_common(1)[0][0] if found else ""


def to_floats(values: pa.Array) -> np.ndarray:
    """One writable array with NaN for null."""
    return values.cast(pa.float64(), safe=False).to_numpy(zero_copy_only=False, writable=True)


def parse_numbers(cells: pa.Array, mark: str, unit: str) -> np.ndarray:
    """The cells as floats, NaN where one is no number with this decimal mark and unit."""
    if unit not in SHARES and (mark == "." or not pc.any(pc.match_substring(cells, ".")).as_py()):
        with suppress(pa.ArrowInvalid):
            _cast(cells[:1000], mark, unit)  # A cast fails slowly, so try a few cells first.
            return _cast(cells, mark, unit)

    raw = bytes(cells.buffers()[2] or b"")

    def replace(cells: pa.Array, old: Iterable[str], new: str) -> pa.Array:
        for text in old:
            if text and text.encode() in raw:  # Far cheaper than a pass over the cells.
                cells = pc.replace_substring(cells, text, new)
        return cells

    valid = pc.match_substring_regex(cells, _pattern(mark, re.escape(unit) or NOTHING))
    if unit in SHARES:
        # Beside 15%, a bare 0.2 may be 20% or 0.2%.
        valid = pc.and_(valid, pc.or_(pc.match_substring(cells, unit), pc.equal(cells, "0")))
    if not pc.all(valid).as_py():
        cells = pc.if_else(valid, cells, None)
    cells = replace(cells, [unit, OTHER_MARK[mark], *GROUPERS, ")"], "")
    cells = replace(cells, MINUS[1:] + "(", "-")
    cells = replace(cells, ",", ".") if mark == "," else cells
    trailing = pc.ends_with(cells, "-")
    if pc.any(trailing).as_py():
        return to_floats(pc.utf8_rtrim(cells, "-")) * (1 - 2 * to_floats(trailing))
    return to_floats(cells)


def _cast(cells: pa.Array, mark: str, unit: str) -> np.ndarray:
    if len(unit) == 1:
        cells = pc.utf8_trim(cells, unit + SPACES)
    return to_floats(cells if mark == "." else pc.replace_substring(cells, ",", "."))
