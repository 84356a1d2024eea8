"""Dates in their usual spellings."""

import datetime
import re
from contextlib import suppress

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from slrreport.data.numbers import to_floats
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
CLOCK = (
    r"(?P<hour>[01]?[0-9]|2[0-3]):(?P<minute>[0-5][0-9])"
    r"(?::(?P<second>[0-5][0-9](?:\.[0-9]+)?))? ?(?P<half>[AaPp][Mm])? ?"
    r"(?P<zone>Z|UTC|GMT)?(?:(?P<sign>[-+])(?P<zone_hour>[0-9]{2}):?(?P<zone_minute>[0-9]{2})?)?$"
)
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
    parts = _day_parts(re.sub(f"(?:T|,? +){CLOCK}", "", cell) if ":" in cell else cell)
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
    notes = [ORDER_NOTES[best]] if any("a" in p for p in parts) else []
    if any(len(p.get("y", "")) == 2 for p in parts):
        notes.append("two-digit years were read as 1969 to 2068")
    if any(p and not p.get("d") and "a" not in p for p in parts):
        notes.append("a month without a day was read as its first day")
    clock, has_offset = _time_of_day(clocks.dictionary)
    times = np.array(readings[best], "datetime64[us]")[days.indices.to_numpy()]
    return times + clock[clocks.indices.to_numpy()], notes + [IN_UTC] * has_offset


def _split(cells: pa.Array) -> tuple[pa.DictionaryArray, pa.DictionaryArray]:
    cells, gap = cells.fill_null(""), " "
    if not pc.all(pc.match_substring_regex(cells, r"^[-/.\d]*(?: \d\d?:|$)")).as_py():
        cells, gap = pc.replace_substring_regex(cells, r"(?:T|,? +)(\d\d?:)", "\t\\1"), "\t"
    halves = pc.split_pattern(pc.binary_join_element_wise(cells, "", gap), gap, max_splits=1)
    day, clock = (pc.list_element(halves, i).dictionary_encode() for i in (0, 1))
    return day, clock


def _time_of_day(cells: pa.Array) -> tuple[np.ndarray, bool]:
    cells = pc.utf8_trim_whitespace(cells)
    clock = pc.extract_regex(cells, f"^{CLOCK}")

    def part(name: str) -> pa.Array:
        return pc.utf8_lower(pc.struct_field(clock, name).fill_null(""))

    def number(name: str) -> np.ndarray:
        return to_floats(pa.chunked_array([pc.utf8_lpad(part(name), 1, "0")]))

    def equals(name: str, text: str) -> np.ndarray:
        return pc.equal(part(name), text).to_numpy(zero_copy_only=False)

    hour = number("hour")
    hour = np.where(equals("half", ""), hour, hour % 12 + 12 * equals("half", "pm"))
    offset = (60 * number("zone_hour") + number("zone_minute")) * (1 - 2 * equals("sign", "-"))
    seconds = 60 * (60 * hour + number("minute") - offset) + number("second")
    seconds[pc.and_(clock.is_null(), pc.not_equal(cells, "")).to_numpy(False)] = np.nan
    return np.rint(seconds * 1e6).astype("timedelta64[us]"), bool(offset.any())


def compact_dates(values: np.ndarray) -> np.ndarray | None:
    """The dates that numbers such as 20240131 spell, if all of them do."""
    if not 19000101 <= np.fmin.reduce(values) <= np.fmax.reduce(values) <= 21001231:
        return None
    distinct, positions = np.unique(values, return_inverse=True)
    try:
        days = [None if np.isnan(v) else datetime.date.fromisoformat(f"{v:.12g}") for v in distinct]
    except ValueError:
        return None
    return np.array(days, "datetime64[us]")[positions]
