"""The widths of text, without its font at hand, and of a table's columns."""

import re
import unicodedata
from collections.abc import Sequence
from functools import cache

# Arial's widths in ems, rounded up. Digits and the remaining letters have the usual one.
WIDTHS = {"ijl'’|": 0.23, " ftI.,:;!/\\[]·\xa0": 0.28, 'r()-"²³¹°': 0.36, "cksvxyzJ": 0.5}
WIDTHS |= {"+−=<>×±": 0.59, "wABCDEFHKNPRSTUVXYZ&": 0.71, "mMGOQ": 0.84, "W%@—…▲✓": 1.0}
USUAL, MONOSPACED, BOLD = 0.56, 0.61, 1.09
LONGEST_WORD = 12  # In ems. A longer one may break, unless it is a number.
NO_WIDER_THAN_ARIAL = ("Arial", "Helvetica", "Liberation Sans", "Times New Roman")


def stretch(font: str) -> float:
    """Another font, or the one that stands in where it is missing, may be as wide as Verdana."""
    return 1.02 if font in NO_WIDER_THAN_ARIAL else 1.17


def ems(text: str) -> float:
    return sum(map(_width, text))


@cache
def _width(character: str) -> float:
    if unicodedata.category(character) in ("Mn", "Cf"):
        return 0
    usual = 0.75 if character.isupper() else USUAL
    usual = 1 if unicodedata.east_asian_width(character) in "WF" else usual
    return next((width for known, width in WIDTHS.items() if character in known), usual)


def narrowest(text: str, word: float, full: float) -> float:
    """In ems, from a cell's longest word and its full width. Words get about four lines."""
    word *= 1.1  # The bold of a font that stands in may be wider still.
    return full if is_number(text) else min(max(word, full / 3.5), LONGEST_WORD)


def is_number(text: str) -> bool:
    """Also an interval, a date or a number with a short unit."""
    words = re.findall(r"[^\W\d⁰¹²³⁴⁵⁶⁷⁸⁹]+", text)
    return bool(re.search(r"\d", text)) and len("".join(words)) <= 6 and len(text) <= 48


def shared(width: float, columns: Sequence[Sequence[tuple[float, float]]]) -> list[float]:
    """From each cell's least and full width. The first cell of a column is its head.

    Room goes first to heads in two lines and to short cells, so that only long ones wrap.
    """
    widths = [max(least for least, _ in cells) for cells in columns]
    if sum(widths) >= width:
        return [least * width / sum(widths) for least in widths]
    for head in (0.62, 1):
        fulls = [max([head * cells[0][1], *(full for _, full in cells[1:])]) for cells in columns]
        lacks = sorted((max(fulls[n] - widths[n], 0), n) for n in range(len(columns)))
        for done, (lack, column) in enumerate(lacks):
            widths[column] += min(lack, (width - sum(widths)) / (len(lacks) - done))
    return [own + (width - sum(widths)) / len(widths) for own in widths]
