"""What a lecture is about: a fit that can be taught, its words and its example values."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from slrreport.charts.builders.parts import axis_of
from slrreport.errors import SlrError
from slrreport.stats.model import Fit
from slrreport.text import phrases, units
from slrreport.text.markup import one_line
from slrreport.text.numbers import number, trimmed
from slrreport.text.sentences import Description, describe

FEWEST_ROWS = 5
IRREGULAR = {"person": "people", "child": "children", "woman": "women", "man": "men"}
IRREGULAR |= {"mouse": "mice", "fish": "fish", "sheep": "sheep", "species": "species"}


def refuse_unteachable(model: Fit) -> None:
    options = {
        "--group": model.grouping,
        "--weights": model.weights_name,
        "--log-x": model.x.log,
        "--log-y": model.y.log,
        "--no-intercept": not model.line.has_intercept,
    }
    if given := [flag for flag, is_given in options.items() if is_given]:
        raise SlrError(
            f"The lecture teaches one plain least-squares line, so it cannot take "
            f"{' or '.join(given)}. Where the data call for a remedy, it shows one by itself."
        )
    for variable in (model.x, model.y):
        if variable.kind == "boolean":
            raise SlrError(f'A lecture needs two quantities, and "{variable.name}" is yes or no.')
    if model.n < FEWEST_ROWS:
        raise SlrError(f"A lecture needs at least {FEWEST_ROWS} rows, and there are {model.n}.")
    if not model.sigma:
        raise SlrError("The rows lie exactly on a line, which leaves no residuals to teach with.")


def nouns(row_name: str) -> tuple[str, str]:
    """For one row and for several. "ox/oxen" gives both."""
    one, _, several = (part.strip() for part in one_line(row_name).partition("/"))
    if not one or max(len(one), len(several)) > 24:
        raise SlrError('The name of a row is a short noun, such as flat, or "ox/oxen" for both.')
    start, space, last = one.rpartition(" ")
    if last in IRREGULAR:
        return one, several or start + space + IRREGULAR[last]
    if re.search(r"[^aeiou]y$", one):
        return one, several or f"{one[:-1]}ies"
    return one, several or one + ("es" if one.endswith(("s", "x", "z", "ch", "sh")) else "s")


def worked(formula: Callable[..., float], *values: float, digits: int = 4) -> list[str]:
    """The values and then the result, with the digits that give that result on a calculator."""
    result = trimmed(formula(*values), digits)
    for kept in range(digits, 16):
        if trimmed(formula(*(float(f"{v:.{kept - 1}e}") for v in values)), digits) == result:
            break
    return [*(trimmed(value, kept) for value in values), result]


def signed(text: str) -> str:
    """A number that follows an operator."""
    return f"({text})" if text.startswith("−") else text


def quantity(value: float, unit: str, digits: int = 3) -> str:
    """Three of "1000 lb" are 3,000 lb."""
    if scaled := re.fullmatch(r"(10+) (.+)", unit):
        value, unit = value * int(scaled[1]), scaled[2]
    return phrases.amount(trimmed(value, digits), unit)


@dataclass(frozen=True)
class Topic:
    model: Fit
    row: str
    rows: str

    @cached_property
    def words(self) -> Description:
        return describe(self.model)

    @property
    def x(self) -> str:
        return "time" if units.clock(self.model) else phrases.spoken(self.model.x.label)

    @property
    def y(self) -> str:
        return phrases.spoken(self.model.y.label)

    @property
    def count(self) -> str:
        return f"{self.model.n:,} {self.rows}"

    @property
    def is_over_time(self) -> bool:
        order = self.model.structure.order
        return bool(units.clock(self.model) or (order and order.is_x and order.day))

    @property
    def scale(self) -> tuple[float, float]:
        """The zero and the unit of the x in formulas. Dates count from the first one."""
        time = units.clock(self.model)
        return (time.start, time.days) if time else (0.0, 1.0)

    @property
    def legend(self) -> str:
        time, x = units.clock(self.model), self.model.x
        x_is = f"{time.unit}s since {units.value(x, time.start)}" if time else units.title(x)
        return f"x is {x_is}, and y is {units.title(self.model.y)}"

    def where(self, x: float) -> str:
        """Such as "for 2030", or "where weight is 3,000 lb"."""
        variable = self.model.x
        if self.is_over_time:
            return f"for {units.value(variable, x)}"
        return f"where {phrases.does(variable, 'be')} {quantity(x, variable.unit, 12)}"

    @property
    def extent(self) -> str:
        x, ends = self.model.x, self.model.line.x_range
        return " to ".join(
            units.value(x, end) if self.is_over_time else quantity(end, x.unit, 4) for end in ends
        )

    def run(self, steps: int) -> str:
        """So many of the slope's steps in x."""
        if time := units.clock(self.model):
            return f"{steps:,} {time.unit}{'' if steps == 1 else 's'}"
        unit = "years" if self.is_over_time else units.unit_of_differences(self.model.x)
        size = steps * phrases.step(self.model).size
        return quantity(size, unit.removesuffix("s") if size == 1 and len(unit) > 3 else unit)

    def height(self, y: float) -> str:
        """A value of y, to a tenth of the scatter or better."""
        finer = np.log10(max(abs(y) / self.model.sigma, 1))
        return phrases.amount(number(float(y), max(int(finer) + 2, 3)), self.model.y.unit)

    def change(self, y: float) -> str:
        return phrases.amount(number(float(y)), units.unit_of_differences(self.model.y))

    def _round_x(self, low: float, high: float, near: float) -> float:
        ticks, _ = axis_of(self.model.x, None, [np.array([low, high])]).ticks(8)
        ticks = ticks[(low <= ticks) & (ticks <= high)]
        return float(ticks[np.abs(ticks - near).argmin()]) if len(ticks) else near

    @property
    def usual_x(self) -> float:
        return self._round_x(*self.model.line.x_range, self.model.x_mean)

    @property
    def far_x(self) -> float:
        low, high = self.model.line.x_range
        reach = high - low
        return self._round_x(high + 0.2 * reach, high + 2 * reach, high + 0.66 * reach)
