"""Dates, calendar periods and times of day: how one is read, written and followed by the next."""

import datetime as dt
import re
from collections import Counter
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cache

lazy from babel.dates import get_month_names

EPOCH = dt.date(1970, 1, 1)
MONTHS_IN = {"month": 1, "quarter": 3, "half-year": 6, "year": 12}
DAYS_IN = {unit: 30.4375 * months for unit, months in MONTHS_IN.items()}
DAYS_IN |= {"week": 7.0, "day": 1.0, "hour": 1 / 24, "minute": 1 / 1440, "second": 1 / 86_400}
ENGLISH = "January February March April May June July August September October November December"
ROMAN = {"I": 1, "II": 2, "III": 3, "IV": 4}

_PARTS = {
    "Y": r"(?P<y>\d{4})",
    "C": r"(?P<y>(?:1[6-9]|2[01])\d\d)",  # Near enough for 1/1000 and 4000-12 to be no months.
    "y": r"'?(?P<y>\d\d)",
    "Z": r"'?(?P<y>\d{4}|\d\d)",
    "M": r"(?P<m>\d\d)",
    "m": r"(?P<m>\d\d?)",
    "N": r"(?P<name>[^\W\d_]{3,})\.?",
    "d": r"(?P<d>\d\d?)(?:st|nd|rd|th|er?|[º°])?",
    "n": r"(?P<n>\d\d?)",
    "R": r"(?P<roman>I{1,3}|IV)",
    "_": r"(?:[-/.,: ]*| de )",
    "-": r"[-/.] ?",
    "Q": r"(?:[QTK]|(?:qtr|qu?art|trim|k[vw]art|кв)[^\W\d]*\.?)",
    "W": r"(?:[^\W\d]+\.?,? )?",  # A weekday.
}
# Each spelling's unit, the one reading in which it applies if it has rivals, and its parts.
_SPELLINGS = [
    ("day", "dmy", "<W><d><-><m><-><Z>"),
    ("day", "mdy", "<W><m><-><d><-><Z>"),
    ("day", "ymd", "<y><-><m><-><d>|<y><_><N><_><d>"),
    ("day", "yearless", "<N><_><d>|<d><_><N>"),
    ("year", "years", r"<C>[-/–](?P<next>\d\d)"),
    ("year", "", r"<C> ?[-/–] ?(?P<next>\d{4})"),
    ("day", "", r"<W><Y><-><m><-><d>\.?|<Y>[年년] ?<m>[月월] ?<d>[日일]|<C><M>(?P<d>\d\d)"),
    ("day", "", "<W><d><_><N><_><Z>|<W><N><_><d>[-/, ]+<Z>|<Y><_><N><_><d>"),
    ("quarter", "", "<Z><_><Q> ?<n>|<Q> ?<n>[-/. ]+<Z>|<d><_><Q><_><Z>|<C><_><d><_><Q>"),
    ("quarter", "", "<C><_><R>(?: <Q>)?|<R><_>(?:<Q><_>)?<C>"),
    ("half-year", "", "<C><_>[HS]<n>|[HS]<n><_><C>"),
    ("week", "", "<C><_>[CK]?W ?<n>|[CK]?W ?<n>[-/. ]+<C>"),
    ("month", "", r"<C>[-/. ]?<M>|<C>[- ]?[-/]<m>|<C>[- ]?MM?<m>|<m><-><C>|<C>[年년] ?<m>[月월]"),
    ("month", "", "<N><_><Z>|<Z><_><N>|<N>"),
]
CLOCK = (
    r"^(?P<h>\d+):(?P<m>[0-5]\d)(?::(?P<s>[0-5]\d))?(?P<f>[.,]\d+)?\s*(?:(?P<half>[AaPp])\.?[Mm]\.?)?"
    r"\s*(?:Z|UTC|GMT)?(?:(?P<zh>[-+]\d\d):?(?P<zm>\d\d)?)?$"
)
CLOCK_START = r"(?:T|,? +)(\d\d?:)"


@cache
def _spellings(reading: str) -> list[tuple[str, re.Pattern[str]]]:
    return [
        (unit, re.compile(re.sub(r"(?<!P)<(.)>", lambda part: _PARTS[part[1]], one), re.I))
        for unit, only, several in _SPELLINGS
        if only in ("", reading)
        for one in several.split("|")
    ]


@cache
def month_numbers(language: str) -> dict[str, int]:
    """Month names in lower case, with each beginning that fits only one of them."""
    names = list(enumerate(ENGLISH.split(), 1))
    if language != "en":
        names = [
            pair
            for width in ("wide", "abbreviated")
            for context in ("format", "stand-alone")
            for pair in get_month_names(width, context, language).items()
        ]
        names += [(3, "mrz")] if language == "de" else []  # As Excel writes it.
    starts = {(name.lower()[:i], month) for month, name in names for i in range(3, len(name) + 1)}
    months_with = Counter(start for start, _ in starts)
    return {start: month for start, month in starts if months_with[start] == 1}


@dataclass(frozen=True)
class Period:
    """What one value of a column of dates stands for, and how the file spells it.

    Values are days since 1970, at the period's first day.
    """

    unit: str = "day"
    reading: str = ""  # Which rival spelling applies: dmy, mdy, ymd, years or yearless.
    language: str = "en"
    last_year: int = dt.date.today().year + 10  # The latest that two digits can mean.
    first_month: int = 0  # Where the year begins, if the file names no year.

    @property
    def example(self) -> str:
        return self.write((dt.date(2024, 12, 31) - EPOCH).days)

    def parse(self, text: str) -> tuple[dt.date, str, bool] | None:
        """A cell's first day and unit, and whether it names its year."""
        for unit, spelling in _spellings(self.reading):
            if match := spelling.fullmatch(text):
                with suppress(ValueError, KeyError):
                    return self._first_day(unit, match.groupdict()), unit, "y" in match.groupdict()
        return None

    def _first_day(self, unit: str, parts: dict[str, str]) -> dt.date:
        month = int(parts.get("m", 1))
        if "name" in parts:
            month = month_numbers(self.language)[parts["name"].lower()]
        # Without a year, February falls in 2000, which has its 29th.
        year = int(parts.get("y", 1999 + (month < self.first_month or self.first_month < 3)))
        if len(parts.get("y", "")) == 2:
            year = self.last_year - (self.last_year - year) % 100
        if "next" in parts and int(parts["next"]) not in (year + 1, (year + 1) % 100):
            raise ValueError
        if unit in ("day", "month", "year"):
            return dt.date(year, month, int(parts.get("d", 1)))
        number = parts.get("n") or parts.get("d") or ROMAN[parts["roman"].upper()]
        if unit == "week":
            return dt.date.fromisocalendar(year, int(number), 1)
        return dt.date(year, (int(number) - 1) * MONTHS_IN[unit] + 1, 1)

    def read(self, text: str) -> float | None:
        """One value that a user typed, as the file writes it or as `write` does."""
        day, *clock = re.split(CLOCK_START, text.strip(), maxsplit=1)
        english = replace(self, language="en")
        found, seconds = self.parse(day) or english.parse(day), read_clock("".join(clock) or "0:00")
        if not found or seconds is None or found[2] == bool(self.first_month):
            return None
        return (found[0] - EPOCH).days + seconds / 86_400

    def write(self, days: float) -> str:
        """The period in which a moment lies."""
        moment = dt.datetime(1970, 1, 1) + dt.timedelta(milliseconds=round(days * 86_400_000))
        year, month = moment.year, ENGLISH.split()[moment.month - 1]
        if self.first_month:
            return month if self.unit == "month" else f"{moment.day} {month[:3]}"
        iso = moment.isoformat(" ", "milliseconds").removesuffix(".000").removesuffix(" 00:00:00")
        return {
            "week": "{}-W{:02}".format(*moment.isocalendar()),
            "month": f"{month[:3]} {year}",
            "quarter": f"{year} Q{(moment.month + 2) // 3}",
            "half-year": f"{year} H{(moment.month + 5) // 6}",
            "year": f"{year}/{(year + 1) % 100:02}",
        }.get(self.unit, iso)

    def after(self, days: float, steps: int) -> float:
        """The start of the period so many steps on."""
        if self.unit not in MONTHS_IN:
            return days + steps * DAYS_IN[self.unit]
        day, size = EPOCH + dt.timedelta(days), MONTHS_IN[self.unit]
        year, month = divmod(((day.year * 12 + day.month - 1) // size + steps) * size, 12)
        return float((dt.date(year, month + 1, 1) - EPOCH).days)


@dataclass(frozen=True)
class Times:
    """A column of times of day or of durations. Values count `unit`s from midnight or zero."""

    unit: str
    start: float = 0.0  # Where a series that runs past midnight begins.
    example = "9:30"

    def read(self, text: str) -> float | None:
        if (seconds := read_clock(text.strip())) is None:
            return None
        value, day = seconds / round(86_400 * DAYS_IN[self.unit]), 1 / DAYS_IN[self.unit]
        return value + day if value < self.start - day / 24 else value

    def write(self, value: float) -> str:
        minutes, seconds = divmod(round(value * DAYS_IN[self.unit] * 86_400) % 86_400, 60)
        return f"{minutes // 60}:{minutes % 60:02}:{seconds:02}".removesuffix(":00")


def read_clock(text: str) -> float | None:
    """Seconds since midnight, in UTC if the text has an offset."""
    if not (match := re.match(CLOCK, text, re.A)):
        return None
    hours, minutes, seconds = (int(match[part] or 0) for part in "hms")
    fraction = float((match["f"] or "0").replace(",", "."))
    if match["f"] and not match["s"]:  # A stopwatch's 1:23.4.
        return 60 * hours + minutes + fraction
    if match["half"]:
        if hours > 12:
            return None
        hours = hours % 12 + 12 * (match["half"] in "Pp")
    if zone := match["zh"]:
        hours, minutes = hours - int(zone), minutes - int(zone[0] + (match["zm"] or "0"))
    return 3600 * hours + 60 * minutes + seconds + fraction


def is_time(text: str) -> bool:
    """Whether a cell is a date, period or time in some reading. A word alone may be a heading."""
    if len(text) > 60 or not re.search(r"\d\d", text):
        return False
    day = re.split(CLOCK_START, text)[0]
    readings = ("dmy", "mdy", "years")
    return read_clock(text) is not None or any(Period(reading=r).parse(day) for r in readings)


def unit_for(days: float, units: tuple[str, ...]) -> str:
    """The longest unit of which a span holds several."""
    return next((unit for unit in units if days >= 3.5 * DAYS_IN[unit]), units[-1])
