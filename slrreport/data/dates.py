"""Dates in their usual spellings."""

import datetime
import re
from contextlib import suppress

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from slrreport.errors import SlrError

MONTHS = "january february march april may june july august september october november december"
MONTH_NUMBERS = {
    name[:length]: number
    for number, name in enumerate(MONTHS.split(), 1)
    for length in (3, 4, len(name))
}
NAME = f"(?:{'|'.join(MONTH_NUMBERS)})"
DAYS = [
    re.compile(rf"(?:(?:mon|tue|wed|thu|fri|sat|sun)[a-z]*,? )?{spelling}", re.I | re.A)
    for spelling in (
        r"(?P<y>\d{4})[-/.年](?P<m>\d\d?)[-/.月](?P<d>\d\d?)日?",
        r"(?P<a>\d\d?)(?P<s>[-/.]) ?(?P<b>\d\d?)(?P=s) ?(?P<y>\d{4}|\d\d)",
        rf"(?P<d>\d\d?)(?:st|nd|rd|th|\.)?[- /]?(?P<m>{NAME})[.,]?[- /]?(?P<y>\d{{4}}|\d\d)",
        rf"(?P<m>{NAME})\.?[- /](?P<d>\d\d?)(?:st|nd|rd|th)?,?[- /](?P<y>\d{{4}}|\d\d)",
        rf"(?P<y>\d{{4}})[-/ ](?P<m>\d\d|{NAME})(?:[-/ ](?P<d>\d\d?))?",
        rf"(?P<m>\d\d?|{NAME})(?:[-/]|(?<=[a-z]) )(?P<y>\d{{4}})",
    )
]
CLOCK_START = r"(?:T|,? +)(\d\d?:)"
CLOCKS = [
    clock + offset
    for offset in ("", "%z")
    for clock in ("%H:%M", "%H:%M:%S", "%H:%M:%S.%f", "%I:%M%p", "%I:%M:%S%p", "%I:%M:%S.%f%p")
]
IN_UTC = "times with an offset were converted to UTC"
ORDER_NOTES = {"dmy": "dates were read day first", "mdy": "dates were read month first"}


def _day_parts(day: str) -> dict[str, str]:
    return next((m.groupdict() for pattern in DAYS if (m := pattern.fullmatch(day))), {})


def _to_day(parts: dict[str, str], order: str) -> datetime.date | None:
    if not parts:
        return None
    day, month = parts.get("d") or "1", parts.get("m", "")
    if "a" in parts:
        day, month = (parts["a"], parts["b"]) if order == "dmy" else (parts["b"], parts["a"])
    year = int(parts["y"])
    if len(parts["y"]) == 2:
        year += 1900 if year >= 69 else 2000
    try:
        return datetime.date(year, MONTH_NUMBERS.get(month.lower()) or int(month), int(day))
    except ValueError:
        return None


def is_date(cell: str) -> bool:
    if not 6 <= len(cell) <= 60:
        return False
    parts = _day_parts(re.split(CLOCK_START, cell)[0])
    return any(_to_day(parts, order) for order in ORDER_NOTES)


def parse_dates(
    cells: pa.ChunkedArray, order: str | None, where: str
) -> tuple[np.ndarray, list[str]]:
    """Naive times, NaT where a cell is no date, and notes on how they were read."""
    for zone, notes in ((None, []), ("UTC", [IN_UTC])):
        with suppress(pa.ArrowInvalid):
            cells[:100].cast(pa.timestamp("us", zone))  # A cast fails slowly.
            return cells.cast(pa.timestamp("us", zone)).to_numpy().copy(), notes

    # Days and times of day repeat, so only the distinct ones are parsed.
    days, clocks = _split(cells.combine_chunks())
    spellings = days.dictionary.to_pylist()
    parts = [_day_parts(day) for day in spellings]
    readings = {o: [_to_day(p, o) for p in parts] for o in ([order] if order else ORDER_NOTES)}
    best = min(readings, key=lambda o: readings[o].count(None))
    for other in readings.values():
        if other != readings[best] and other.count(None) == readings[best].count(None):
            day = next(
                s for s, a, b in zip(spellings, other, readings[best], strict=True) if a != b
            )
            raise SlrError(
                f'Dates such as "{day}" in {where} may have the day or the month first. '
                "Add --date-order dmy or --date-order mdy (date_order= in Python)."
            )
    if not order and _year_may_be_first(parts, readings[best]):
        raise SlrError(
            f'Dates such as "{max(spellings)}" in {where} may have the year first. If so, write '
            "it with four digits. If not, add --date-order dmy or mdy (date_order= in Python)."
        )
    notes = [ORDER_NOTES[best]] if any("a" in p for p in parts) else []
    if any(len(p.get("y", "")) == 2 for p in parts):
        notes.append("two-digit years were read as 1969 to 2068")
    if any(p and not p.get("d") and "a" not in p for p in parts):
        notes.append("a month without a day was read as its first day")
    clock, has_offset = _time_of_day(clocks.dictionary)
    times = np.array(readings[best], "datetime64[us]")[days.indices.to_numpy()]
    return times + clock[clocks.indices.to_numpy()], notes + [IN_UTC] * has_offset


def _year_may_be_first(parts: list[dict[str, str]], days: list[datetime.date | None]) -> bool:
    """Read from the wrong end, 24-01-30 and 24-01-31 lie a year apart instead of a day."""
    if not all("a" in p and len(p["a"]) == len(p["y"]) == 2 for p in parts if p):
        return False
    turned = [_to_day({"y": p["a"], "m": p["b"], "d": p["y"]}, "") for p in parts if p]
    spans = [np.ptp(np.array(d, "datetime64[D]")) for d in (turned, [d for d in days if d]) if d]
    return len(spans) == 2 and bool(spans[0] < spans[1])


def _split(cells: pa.Array) -> tuple[pa.DictionaryArray, pa.DictionaryArray]:
    cells, gap = cells.fill_null(""), " "
    if not pc.all(pc.match_substring_regex(cells, r"^[-/.\d]*(?: \d\d?:|$)")).as_py():
        cells, gap = pc.replace_substring_regex(cells, CLOCK_START, "\t\\1"), "\t"
    halves = pc.split_pattern(pc.binary_join_element_wise(cells, "", gap), gap, max_splits=1)
    day, clock = (pc.list_element(halves, i).dictionary_encode() for i in (0, 1))
    return day, clock


def _time_of_day(cells: pa.Array) -> tuple[np.ndarray, bool]:
    """The time since midnight in UTC, and whether any has an offset."""
    clocks = cells.to_pandas().str.replace(r"\s|UTC|GMT|Z", "", regex=True).replace("", "0:00")
    times = np.full(len(clocks), "NaT", "timedelta64[us]")
    for spelling in CLOCKS:
        if (unread := np.isnat(times)).any():
            read = pd.to_datetime(clocks[unread], format=spelling, errors="coerce", utc=True)
            times[unread] = read - pd.Timestamp("1900-01-01", tz="UTC")
    return times, bool(clocks.str.contains("[-+]").any())


def compact_dates(values: np.ndarray) -> np.ndarray | None:
    """The dates that numbers such as 20240131 spell, if all of them do."""
    if 19000101 <= np.fmin.reduce(values) <= np.fmax.reduce(values) <= 21001231:
        distinct, positions = np.unique(values, return_inverse=True)
        with suppress(ValueError):
            days = pd.to_datetime([f"{value:.12g}" for value in distinct], format="%Y%m%d")
            return days.to_numpy("datetime64[us]")[positions]
    return None
