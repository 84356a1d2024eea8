"""The words for a variable, an amount, a group and a step in x, as a person would say them."""

import math
import re
from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from slrreport.periods import Times
from slrreport.stats.estimates import Estimate
from slrreport.stats.line import Floats
from slrreport.stats.model import Fit
from slrreport.stats.variables import Variable
from slrreport.text.names import capitalised, listed, shortened
from slrreport.text.numbers import alike, percent, trimmed
from slrreport.text.units import clock, unit_of_differences

CURRENCY_SIGN = re.compile(r"[A-Z]{0,2}[$€£¥₹₩₽₺]")
TIME_UNIT = re.compile(r"(year|quarter|month|week|day|hour|minute|second)s?", re.IGNORECASE)
TIME_SYMBOLS = {"s": "seconds", "min": "minutes", "h": "hours", "d": "days", "yr": "years"}
PLURAL_UNIT = re.compile(r"[a-z]{2,}[^siu]s")
LEVEL_WORDS = re.compile(
    r"\b(median|mean|average|avg|rate|ratio|share|percent(age)?|index|price|temp(erature)?|level"
    r"|score|rating|concentration|pressure|population|headcount|balance|cumulative)s?\b|%",
    re.IGNORECASE,
)
LEVEL_UNITS = re.compile(r"[%‰°]|^(K|pp[mbt]|[Pp]ercent|Prozent)$")
YES_OR_NO = ("yes", "no", "true", "false")
TOTAL_WORDS = re.compile(r"^(total|sum|number|count)\b", re.IGNORECASE)


def spoken(label: str) -> str:
    """A name that is a sentence of its own, such as a survey question, stands in quotes."""
    return f"“{shortened(label, 70)}”" if "?" in label or len(label.split()) > 6 else label


def name(variable: Variable) -> str:
    label = spoken(variable.label)
    return label if variable.kind != "boolean" else f"the share with {label}"


def is_plural(noun: str) -> bool:
    head = re.split(r" (?:of|per|in|at|for|with|de) ", noun.lower())[0]
    return bool(PLURAL_UNIT.fullmatch(re.split(r"[ _.]", head)[-1]))


def does(variable: Variable, verb: str) -> str:
    """The name with a verb that agrees: "sales rise", "weight is"."""
    return f"{name(variable)} {agreeing(variable, verb)}"


def agreeing(variable: Variable, verb: str) -> str:
    forms = {"be": ("is", "are"), "do": ("does", "do")}.get(verb, (f"{verb}s", verb))
    return forms[is_plural(name(variable))]


def adds_up(variable: Variable) -> bool:
    """Has a sum of its values a meaning? One of sales has, and one of median prices has none."""
    words = re.sub(r"(?<=[a-z])(?=[A-Z])|_", " ", variable.label)
    is_level = LEVEL_WORDS.search(words) or LEVEL_UNITS.search(variable.unit)
    return variable.kind == "number" and (bool(TOTAL_WORDS.search(words)) or not is_level)


def is_over_time(model: Fit) -> bool:
    order = model.structure.order
    return model.x.is_time or bool(order and order.is_x and order.day)


def opening(text: str) -> str:
    """A capital for a plain word, and none for a symbol such as mpg or pH."""
    word = re.match(r"[^\W\d_]+(?![\w.])", text)
    is_plain = word and word[0].islower() and (len(word[0]) > 3 or word[0] in ("the", "age", "one"))
    return capitalised(text) if is_plain else text


def grouped(number: str) -> str:
    return re.sub(r"^(−?\d)(\d{3})(?![\d,])", r"\1,\2", number)


def amount(number: str, unit: str) -> str:
    """
    >>> amount("2208", "$"), amount("−3.5", "%"), amount("2", "1000 lb"), amount("3", "thousands")
    ('$2,208', '−3.5%', '2 × 1000 lb', '3 thousand')
    """
    number, unit = grouped(number), re.sub(r"^([Tt]housand|[MmBb]illion)s$", r"\1", unit)
    if CURRENCY_SIGN.fullmatch(unit):
        return re.sub(r"^(−?)", lambda sign: sign[1] + unit, number)
    if unit[:1].isdigit():  # "3 1000 lb" would read as one number.
        return f"{number} × {unit}"
    return number + unit if unit in ("", "%") else f"{number} {unit}"


def _is_telling(group: str) -> bool:
    """Does the value say something without its column's name?"""
    return group.lower() not in YES_OR_NO and bool(re.search(r"[^\W\d_]{2}", group))


def _needs_clause(model: Fit, group: str) -> bool:
    column = group_column(model)
    is_noun = len(model.groups) > 2 and re.fullmatch(r"\w+", column) and not is_plural(column)
    return not (is_noun or _is_telling(group))


def group_phrase(model: Fit, group: str) -> str:
    """Such as "for North", "for site 4", or "where am is 1"."""
    column, value = group_column(model), shortened(group, 30)
    if _needs_clause(model, group):
        return f"where {does(Variable('', column), 'be')} {value}"
    return f"for {value}" if _is_telling(group) else f"for {column} {value}"


def than(model: Fit, group: str, other: str) -> str:
    """Such as "for North than for South"."""
    second = group_phrase(model, other)
    if _needs_clause(model, group) and _needs_clause(model, other):
        it_is = "they are" if is_plural(group_column(model)) else "it is"
        second = f"where {it_is} {shortened(other, 30)}"
    return f"{group_phrase(model, group)} than {second}"


def group_label(model: Fit, group: str, most: int = 20) -> str:
    """On a chart: "North", or "cyl 4"."""
    column = shortened(group_column(model), max(most - len(group) - 1, 8))
    return group if _is_telling(group) or len(group) > 8 else f"{column} {group}"


def named_groups(model: Fit, groups: Sequence[str]) -> str:
    return listed([group_label(model, group) for group in groups])


def group_heading(model: Fit) -> str:
    """Over a table's column of groups."""
    assert model.grouping
    column = model.sample.source.label_of(model.grouping.name)
    return opening(column) if len(column) <= 20 else "Group"


def group_column(model: Fit) -> str:
    assert model.grouping
    return spoken(model.sample.source.label_of(model.grouping.name))


@dataclass(frozen=True)
class Step:
    """A step in x: its size on the scale of the fit, and its words alone and in a sentence.

    A step in time is a rate, which has the same words in both.
    """

    size: float
    per: str
    each: str = ""

    @property
    def is_rate(self) -> bool:
        return not self.each

    @property
    def words(self) -> str:
        return self.each or self.per


def step(model: Fit) -> Step:
    x, label = model.x, spoken(model.x.label)
    low, high = model.line.x_range
    if time := clock(model):
        return Step(time.days, f"per {time.unit}")
    if x.kind == "boolean":
        return Step(1.0, f"where {label} is true", f"where {label} is true than where it is false")
    if x.log:
        fold, word = (10, "tenfold increase") if high - low > math.log(1000) else (2, "doubling")
        if high - low < math.log(1.8):
            fold, word = 1.1, "10% increase"  # type: ignore[assignment]
        return Step(
            math.log(fold), f"per {word}", f"for each {word} {'of' if fold == 2 else 'in'} {label}"
        )
    if isinstance(x.period, Times):
        return Step(1.0, f"per {x.period.unit}")
    size = _readable_size(model)
    period = "year" if is_over_time(model) and not x.unit else ""
    if period or (not x.unit and TIME_UNIT.fullmatch(x.label)):
        period = period or x.label.lower().removesuffix("s")
        return Step(
            size, f"per {period}" if size == 1 else f"per {grouped(trimmed(size))} {period}s"
        )
    if not x.unit:
        count = grouped(trimmed(size))
        # A long name is on the axis, and would only be cut short here.
        per = f"per +{count} in {label}" if len(label) <= 40 else f"per increase of {count}"
        return Step(size, per, f"for each increase of {count} in {label}")
    unit = unit_of_differences(x)
    unit = TIME_SYMBOLS.get(unit, unit)
    extent = amount(trimmed(size), unit)
    if size == 1 and not CURRENCY_SIGN.fullmatch(unit):
        extent = unit.removesuffix("s") if is_plural(unit) else unit
    return Step(size, f"per {extent}", f"for each extra {extent} of {label}")


def _readable_size(model: Fit) -> float:
    """One unit, unless the data span less, or the change over it is too small to picture."""
    low, high = model.line.x_range
    largest = math.floor(math.log10((high - low) / 2))
    slope = model.equal_slopes.common.estimate if model.equal_slopes else model.slope
    change = abs(slope) * (100 if model.y.log or model.y.kind == "boolean" else 1)
    if high - low < 1 or (model.y.log and change > 200):
        return 10.0 ** min(
            largest, 0 if not model.y.log else math.floor(-math.log10(abs(slope) or 1))
        )
    if change >= (1 if model.y.log else 0.1) or change == 0 or largest <= 0:
        return 1.0
    return 10.0 ** min(largest, math.ceil(-math.log10(change)))


@dataclass(frozen=True)
class Change:
    """A difference in y, ready to print. `size` has no sign, and `limits` are in its direction."""

    size: str
    is_rise: bool
    limits: str
    level: str
    signed_limits: str = ""

    @property
    def words(self) -> str:
        return f"{self.size} {'higher' if self.is_rise else 'lower'}"

    @property
    def signed(self) -> str:
        return ("+" if self.is_rise else "−") + self.size

    @property
    def interval(self) -> str:
        return f"{self.level} CI {self.limits}" if self.limits else ""

    @property
    def signed_interval(self) -> str:
        return f"{self.level} CI {self.signed_limits}" if self.limits else ""

    def sentence_part(self, where: str) -> str:
        return f"{self.words} {where}" + (f" ({self.interval})" if self.limits else "")


def in_own_terms(y: Variable, difference: Estimate, steps: float = 1.0) -> tuple[Floats, str]:
    """The estimate, its limits and their unit: a percentage for a log, and points for a share."""
    values = steps * np.array([difference.estimate, *difference.ci])
    if y.log:
        return 100 * np.expm1(np.minimum(values, 700)), "%"
    return (
        (100 * values, "percentage points")
        if y.kind == "boolean"
        else (values, unit_of_differences(y))
    )


def change(y: Variable, difference: Estimate) -> Change:
    values, unit = in_own_terms(y, difference)
    estimate, *limits = values.tolist()
    level, sign = (
        percent(difference.level, 6),
        unit if unit == "%" or CURRENCY_SIGN.fullmatch(unit) else "",
    )
    if not difference.std_error:
        return Change(amount(trimmed(abs(estimate), 6), unit), estimate >= 0, "", level)
    signed = " to ".join(amount(end, sign) for end in alike([estimate, *limits])[1:])
    if difference.excludes_zero:
        limits.sort(key=abs)
    size, *ends = alike([abs(estimate), *map(abs, limits)])
    first, second = (amount(end, sign) for end in ends)
    words = (
        f"{first} to {second}" if difference.excludes_zero else f"{first} lower to {second} higher"
    )
    return Change(amount(size, unit), estimate >= 0, words, level, signed)


def scaled(estimate: Estimate, factor: float) -> Estimate:
    return replace(
        estimate, estimate=estimate.estimate * factor, std_error=estimate.std_error * factor
    )


def per_step(model: Fit, slope: Estimate) -> Change:
    return change(model.y, scaled(slope, step(model).size))


def statement(model: Fit, slope: Estimate, has_interval: bool = True) -> str:
    """Such as "sales rise by $24 per month", or "rent is $9 higher for each extra m² of area"."""
    found, words = per_step(model, slope), step(model).words
    interval = f" ({found.interval})" if has_interval and found.limits else ""
    if slope.std_error == slope.estimate == 0:
        return f"{does(model.y, 'be')} unchanged {words}"
    if step(model).is_rate:
        if interval and not slope.excludes_zero:
            return f"{does(model.y, 'change')} by {found.signed} {words} ({found.signed_interval})"
        return (
            f"{does(model.y, 'rise' if found.is_rise else 'fall')} by {found.size} "
            f"{words}{interval}"
        )
    return f"{does(model.y, 'be')} {found.words} {words}{interval}"
