"""Read a column of dates, periods or times. The whole column decides between rival readings."""

import re
from contextlib import suppress
from dataclasses import replace
from itertools import pairwise

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from slrreport.data.cells import mostly
from slrreport.data.numbers import FLAG
from slrreport.data.table import Parsed
from slrreport.errors import quoted
from slrreport.periods import CLOCK_START, Period, month_numbers, read_clock

LANGUAGES = "en de fr es pt it nl sv da nb fi pl cs sk hu ro hr sl tr ru uk el id ca"
IN_UTC = "times with an offset were converted to UTC"
READING_NOTES = {
    "dmy": "dates were read day first",
    "mdy": "dates were read month first",
    "ymd": "dates were read year first",
}


def language_of(cells: list[str]) -> str | None:
    """The language in which nearly all cells name a month."""
    words = [re.findall(r"[^\W\d_]{3,}", cell.lower()) for cell in set(cells)]
    if not words or 5 * sum(map(bool, words)) < 4 * len(words) or len(set().union(*words)) > 40:
        return None
    counts = {}
    for language in LANGUAGES.split():
        counts[language] = sum(any(w in month_numbers(language) for w in cell) for cell in words)
        if counts[language] == len(words):
            break
    best = max(counts, key=lambda language: counts[language])
    return best if 3 * counts[best] >= 2 * len(words) else None


def are_clocks(cells: list[str]) -> bool:
    """Dilutions such as 1:10, 1:20 and 1:40 only look like times."""
    ratios = sorted({int(cell[2:]) for cell in cells if re.fullmatch(r"1:[1-9]\d{,8}", cell)})
    steps = {high / low for low, high in pairwise(ratios)}
    is_dilution = len(ratios) == len(set(cells)) > 2 and len(steps) == 1
    return not is_dilution and mostly(lambda cell: read_clock(cell) is not None, cells)


def parse_clocks(cells: pa.Array, where: str) -> Parsed:
    distinct = cells.dictionary_encode()
    spellings = distinct.dictionary.to_pylist()
    seconds = np.array([read_clock(cell) for cell in spellings], float)[distinct.indices.to_numpy()]
    notes, doubt = [], ""
    if any(re.fullmatch(r"\d+:\d\d", cell) for cell in spellings[:100]):
        notes.append("times with one colon were read as hours and minutes")
    hours = seconds[~np.isnan(seconds)] / 3600
    falls = np.diff(hours)[np.diff(hours) < 0]
    if len(falls) == 1 and hours[-1] < hours[0]:  # The clock starts again, once.
        if falls[0] < -12 and hours.max() < 24:
            seconds[seconds / 3600 < hours[0]] += 86_400
            notes.append("the times run past midnight")
        elif falls[0] < -8 and 1 <= hours.min() <= hours.max() < 13:
            doubt = f"The times in {where} seem to run past noon. Write 1:30 as 13:30 or 1:30 PM."
    return Parsed("time", _microseconds(seconds), notes, doubt=doubt)


def _microseconds(seconds: np.ndarray) -> np.ndarray:
    return np.round(np.where(abs(seconds) < 1e12, seconds, np.nan) * 1e6).astype("timedelta64[us]")


def parse_dates(cells: pa.Array, order: str | None, language: str, where: str) -> Parsed:
    """Naive moments, with NaT where a cell is no date."""
    for zone, notes in ((None, []), ("UTC", [IN_UTC])):
        with suppress(pa.ArrowInvalid):
            cells[:100].cast(pa.timestamp("us", zone))  # A cast fails slowly.
            moments = cells.cast(pa.timestamp("us", zone)).to_numpy(zero_copy_only=False)
            return Parsed("date", moments, notes)

    # Days and times of day repeat, so only the distinct ones are parsed.
    days, clocks = _split(cells)
    spellings = [re.sub(FLAG, "", cell) for cell in days.dictionary.to_pylist()]
    period, doubt = _choose_reading(spellings, Period(language=language), order, where)
    period, dates, notes = _settle_years(spellings, period)
    examples = {found[1]: cell for cell in spellings[:5000] if (found := period.parse(cell))}
    if len(examples.keys() - {"day"}) > 1:
        doubt = (
            f"The {where} mixes periods of different lengths, such as {quoted(examples.values())}. "
            "Keep only the rows of one kind."
        )
    times = clocks.dictionary.to_pylist()
    seconds = np.array([read_clock(time or "0:00") for time in times], float)
    seconds[[bool(re.match(r"2[5-9]|[3-9]\d", time)) for time in times]] = np.nan
    if any(re.search("[-+]", time) for time in times):
        notes.append(IN_UTC)
    moments = dates[days.indices.to_numpy()] + _microseconds(seconds)[clocks.indices.to_numpy()]
    return Parsed("date", moments, notes, period=period, doubt=doubt)


def _split(cells: pa.Array) -> tuple[pa.DictionaryArray, pa.DictionaryArray]:
    cells, gap = cells.cast(pa.string()), " "
    if not pc.all(pc.match_substring_regex(cells, r"^[-/.\d]*(?: \d\d?:|$)")).as_py():
        cells, gap = pc.replace_substring_regex(cells, CLOCK_START, "\t\\1"), "\t"
    halves = pc.split_pattern(pc.binary_join_element_wise(cells, "", gap), gap, max_splits=1)
    day, clock = (pc.utf8_rtrim_whitespace(pc.list_element(halves, i)) for i in (0, 1))
    return day.dictionary_encode(), clock.dictionary_encode()


def _dates(spellings: list[str], period: Period) -> np.ndarray:
    return np.array([(period.parse(cell) or [None])[0] for cell in spellings], "datetime64[D]")


def _choose_reading(
    spellings: list[str], plain: Period, order: str | None, where: str
) -> tuple[Period, str]:
    """The reading that makes dates of the most cells, and the doubt if a rival does as well."""
    names = ["years", "", *([order] if order else ["dmy", "mdy", "ymd"]), "yearless"]
    sample = spellings[:2000] + spellings[2000 :: max(1, len(spellings) // 1000)]
    found = {name: _dates(sample, replace(plain, reading=name)) for name in names}
    # 2004-05 is a split year only if all cells are such.
    split = [one[1] for cell in sample if (one := replace(plain, reading="years").parse(cell))]
    if len(sample) < 2 or set(split) != {"year"}:
        del found["years"]
    if order and not np.array_equal(found[order], found[""], equal_nan=True):
        del found[""]
    fewest = min(np.isnat(dates).sum() for dates in found.values())
    found = {name: d[~np.isnat(d)] for name, d in found.items() if np.isnat(d).sum() == fewest}
    best, doubt = next(iter(found)), ""
    for name, dates in found.items():
        if best == "years" or np.array_equal(dates, found[best]):
            continue
        example = f'Dates such as "{sample[-1]}" in {where} may have'
        if name == "mdy":
            doubt = f"{example} the day or the month first. Add --date-order dmy or --date-order "
            doubt += "mdy (date_order= in Python)."
        # Read from the wrong end, days in a row lie years apart.
        elif 2 * np.ptp(dates) < np.ptp(found[best]):
            if _in_order(dates) and not _in_order(found[best]):
                best, doubt = name, ""
            elif name == "ymd":
                doubt = f"{example} the year first. Add --date-order ymd if so, or else dmy or "
                doubt += "mdy (date_order= in Python)."
            # Month upon month is a series; as days, they would be the same few of every month.
            elif np.diff(np.unique(found[best])).max() > np.timedelta64(92, "D"):
                doubt = f"{example} a day or a year beside the month. Write years with four digits."
    return replace(plain, reading=best), doubt


def _in_order(values: np.ndarray) -> bool:
    steps = np.diff(values.astype(np.int64))
    return bool((steps >= 0).all() or (steps <= 0).all())


def _settle_years(spellings: list[str], period: Period) -> tuple[Period, np.ndarray, list[str]]:
    """Find the unit, the century of two digits, and the first month where no year is named."""
    found = [period.parse(cell) for cell in spellings]
    read = [one for one in found if one]
    notes = [READING_NOTES[period.reading]] if period.reading in READING_NOTES else []
    if not read:
        return period, np.full(len(spellings), "NaT", "datetime64[us]"), notes
    has_years = 2 * sum(named for _, _, named in read) >= len(read)
    is_short = has_years and not any(re.search(r"\d{4}", cell) for cell in spellings[:100])
    if not has_years:
        months = np.array([day.month for day, _, _ in read])
        first = int(months[0]) if (np.diff((months - months[0]) % 12) >= 0).all() else 1
        period = replace(period, first_month=first)
        notes.append("no year is named, so the months were read as those of one year")
    elif is_short:
        period = replace(period, last_year=_last_year([day.year for day, _, _ in read]))
    if is_short or not has_years:
        found = [period.parse(cell) for cell in spellings]
    dates = [one[0] if one and one[2] == has_years else None for one in found]
    if is_short:
        low, high = (end(day.year for day in dates if day) for end in (min, max))
        notes.append(f"two-digit years were read as {low}" + (f" to {high}" if low < high else ""))
    units = {unit for _, unit, _ in read}
    period = replace(period, unit=units.pop() if len(units) == 1 else "day")
    return period, np.array(dates, "datetime64[us]"), notes


def _last_year(years: list[int]) -> int:
    """The latest year that two digits mean, so that the series stays in one piece."""
    distinct = np.unique(years)
    if (gaps := np.diff(distinct)).max(initial=0) > 75:
        return int(distinct[gaps.argmax()]) + 10
    return int(max(distinct[-1], distinct[0] + 50))


def with_years(months: Parsed, others: list[Parsed]) -> Parsed:
    """Month names or days without a year take theirs from the one column of years."""
    known = ~np.isnat(months.values)
    found = [p.values[known] for p in others if np.isin(p.values[known], range(1800, 2101)).all()]
    if len(found) != 1 or not months.period:
        return months
    starts = months.values.astype("M8[M]")
    moved = starts.copy()
    moved[known] = (found[0].astype(int) - 1970) * 12 + starts[known].astype(int) % 12
    period = replace(months.period, first_month=0)
    notes = ["each month was given the year in its row"]
    return replace(months, values=moved + (months.values - starts), period=period, notes=notes)


def spelled_in_digits(values: np.ndarray) -> Parsed | None:
    """The dates that numbers such as 20240131, 202309, 2023.09 or 9.2023 spell, if all do."""
    some = values[:100][np.isfinite(values[:100])]
    for form, low, high, unit in (
        ("{:.0f}", 19000101, 21001231, "day"),
        ("{:.0f}", 180001, 210012, "month"),
        ("{:.2f}", 1800, 2101, "month"),
        ("{:.4f}", 1.18, 12.21, "month"),
    ):
        period = Period(unit)
        if not len(some) or not all(
            low <= v <= high and float(form.format(v)) == v and period.parse(form.format(v))
            for v in some
        ):
            continue
        distinct, first, places = np.unique(values, return_index=True, return_inverse=True)
        known = distinct[~np.isnan(distinct)]
        if len(known) > 80_000 or any(float(form.format(v)) != v for v in known):
            continue
        dates = _dates([form.format(v) for v in distinct], period)
        months = dates[: len(known)][np.argsort(first[: len(known)])].astype("datetime64[M]")
        if not np.isnat(months).any() and (unit == "day" or _is_calendar(months)):
            note = "eight digits were read as year, month, day"
            note = note if unit == "day" else "the numbers were read as a year and a month"
            return Parsed("date", dates.astype("M8[us]")[places], [note], period=period)
    return None


def _is_calendar(months: np.ndarray) -> bool:
    """Measurements also look like months now and then, but do not follow each other as they do."""
    steps = np.diff(np.sort(months)).astype(int)
    if len(months) < 3 or np.median(steps) > 12 or len(set(months.astype(int) % 12)) < 2:
        return False
    spans_years = np.ptp(months.astype("datetime64[Y]")).astype(int) > 0
    in_order = _in_order(months) and (spans_years or steps.min() == steps.max())
    return in_order or (spans_years and len(months) > 7 and np.median(steps) <= 3)
