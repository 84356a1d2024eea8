"""All that a sheet and its solution say, as plain strings for `page.typ`."""

import math
from dataclasses import dataclass, replace
from decimal import ROUND_HALF_UP, Decimal
from functools import cached_property
from typing import Any

from scipy.special import stdtrit

from slrreport.stats.model import Fit
from slrreport.stats.variables import Variable
from slrreport.text import phrases
from slrreport.text.markup import one_line
from slrreport.text.names import shortened
from slrreport.text.numbers import fraction, percent
from slrreport.text.units import title, unit_of_differences
from slrreport.worksheets.drawing import ROWS
from slrreport.worksheets.exercise import Exercise
from slrreport.worksheets.scales import Timeline

Page = dict[str, Any]

LONGEST_LABEL = 36


@dataclass(frozen=True)
class Wording:
    """With a timeline, the line is fitted to its ticks, which are called t."""

    given: Fit
    timeline: Timeline | None
    naming: dict[str, str]

    @cached_property
    def model(self) -> Fit:
        """A long label, such as a survey question, is given once and then called x or y."""
        x, y = (
            replace(variable, label=symbol) if len(variable.label) > LONGEST_LABEL else variable
            for symbol, variable in (("x", self.given.x), ("y", self.given.y))
        )
        return replace(self.given, x=x, y=y)

    @cached_property
    def t(self) -> Decimal:
        return Decimal(float(stdtrit(ROWS - 2, (1 + self.model.level) / 2)))

    @cached_property
    def step(self) -> phrases.Step:
        if self.timeline:
            return phrases.Step(1.0, f"per {self.timeline.unit}")
        return phrases.step(self.model)

    @cached_property
    def common(self) -> Page:
        """What is the same on every sheet."""
        x, y = phrases.name(self.model.x), phrases.name(self.model.y)
        about = "The values are simulated for this sheet."
        if row := self.naming.get("row_name"):
            about = f"Each row of the table is one {shortened(row.partition('/')[0], 60)}. {about}"
        for short, whole in ((self.model.x, self.given.x), (self.model.y, self.given.y)):
            if short != whole:
                about += f" Here {short.label} stands for “{shortened(whole.label, 150)}”."
        x_title = _title(self.model.x)
        if time := self.timeline:
            x_title = f"{time.unit}s since {time.written(0)}"
            about += f" Time is counted as t, in {x_title}."
        heading = f"{phrases.opening(y)} {'over time' if time else f'against {x}'}"
        heading = heading if self.model.y == self.given.y else "Fitting a line by hand"
        texts = {
            "title": shortened(self.naming.get("title") or heading, 110),
            "author": shortened(self.naming.get("author", ""), 80),
            "about": about,
            "row": shortened(phrases.opening(self.naming.get("row_name") or "Row"), 20),
            "symbol": "t" if time else "x",
            "date": _title(self.model.x) if time else "",
            "x_title": x_title,
            "y_title": _title(self.model.y),
            "t": written(self.t, 3),
        }
        return {key: one_line(text) for key, text in texts.items()}

    def sheet(self, student: str, exercise: Exercise) -> Page:
        y, time = phrases.name(self.model.y), self.timeline
        x = "time" if time else phrases.name(self.model.x)
        questions = [
            "Complete the table and find the least-squares line. Plot the points and the line.",
            f"Say in one sentence, with units, what the slope tells you about {y} and {x}.",
            f"Find the residual of {self._row(exercise)}. Is its point above or below the line?",
            "Find R², and say what it means here.",
            f"Find a {percent(self.model.level, 6)} confidence interval for the slope. "
            f"Do these rows show that {phrases.does(self.model.y, 'change')} with {x}?",
            f"Predict {y} {self._where(exercise.new_x)}.",
        ]
        xs, ys = zip(*exercise.rows, strict=True)
        return {
            "student": student,
            "rows": [[written(x), written(y)] for x, y in exercise.rows],
            "dates": [time.written(x) for x in xs] if time else [],
            "questions": list(map(one_line, questions)),
            "x_axis": _axis(min(xs), max(xs)),
            "y_axis": _axis(min(*ys, *_ends(exercise)), max(*ys, *_ends(exercise))),
        }

    def solution(self, exercise: Exercise) -> Page:
        (first, _), (last, _) = exercise.rows[0], exercise.rows[-1]
        ends = zip((first, last), _ends(exercise), strict=True)
        return {
            "working": [list(map(exact, row)) for row in exercise.working],
            "totals": [*map(written, exercise.totals), "0", "0", *map(exact, exercise.sums)],
            "means": list(map(exact, exercise.means)),
            "points": [list(map(float, row)) for row in exercise.rows],
            "line": [list(map(float, end)) for end in ends],
            "answers": [list(map(one_line, lines)) for lines in self._answers(exercise)],
        }

    def _answers(self, exercise: Exercise) -> list[list[str]]:
        """For each question its steps, and last its answer."""
        x, y = exercise.rows[exercise.asked]
        places = max(2 - exercise.sigma.adjusted(), -int(y.as_tuple().exponent))
        # Far from zero, the slope needs more digits for a + bx to give the height that is shown.
        reach = max(abs(x) for x, _ in exercise.rows).adjusted() + 1
        slope_places = max(places + reach, 2 - exercise.slope.adjusted())
        a, b = written(exercise.intercept, places), written(exercise.slope, slope_places)
        sxx, sxy, syy = map(exact, exercise.sums)
        x_mean, y_mean = map(exact, exercise.means)
        fitted, residual, prediction = (
            written(height, places)
            for height in (exercise.at(x), exercise.residual, exercise.prediction)
        )
        sign, size = "−" if exercise.slope < 0 else "+", b.removeprefix("−")
        q, s, margin = (
            rounded(v, 4) for v in (exercise.q, exercise.sigma, self.t * exercise.std_error)
        )
        low, high = exercise.interval(self.t)
        ends = [written(end, 2 - exercise.std_error.adjusted()) for end in (low, high)]
        name, unit = phrases.name(self.model.y), unit_of_differences(self.model.y)
        change = phrases.amount(rounded(abs(exercise.slope) * Decimal(self.step.size), 3), unit)
        verdict = (
            "It includes 0, so these rows do not show a change."
            if low <= 0 <= high
            else "It excludes 0, so these rows show that "
            f"{phrases.does(self.model.y, 'rise' if low > 0 else 'fall')}"
            f" {'over time' if self.timeline else f'with {phrases.name(self.model.x)}'}."
        )
        return [
            [
                f"b = {sxy} / {sxx} = {b}",
                f"a = {y_mean} − {_term(b)} × {_term(x_mean)} = {a}",
                f"ŷ = {a} {sign} {size} {self.common['symbol']}",
            ],
            [
                f"On average, by this line, {phrases.does(self.model.y, 'be')} {change} "
                f"{'higher' if exercise.slope > 0 else 'lower'} {self.step.words}."
            ],
            [
                f"ŷ = {a} {sign} {size} × {_term(written(x))} = {fitted}",
                f"e = {written(y)} − {_term(fitted)} = {residual}",
                f"The point is {phrases.amount(residual.removeprefix('−'), unit)} "
                f"{'above' if exercise.residual > 0 else 'below'} the line.",
            ],
            [
                f"R² = {_term(sxy)}² / ({sxx} × {syy}) = {fraction(float(exercise.r_squared))}",
                f"The line accounts for {percent(float(exercise.r_squared))} of the variation in "
                f"{name} among these rows.",
            ],
            [
                f"Q = {syy} − {_term(sxy)}² / {sxx} = {q}",
                f"s = √({q} / {ROWS - 2}) = {s}",
                f"{b} ± {self.common['t']} × {s} / √{sxx} = {b} ± {margin}",
                f"{ends[0]} to {ends[1]}. {verdict}",
            ],
            [
                f"ŷ = {a} {sign} {size} × {_term(written(exercise.new_x))} = {prediction}",
                f"The line predicts {phrases.amount(prediction, self.model.y.unit)}.",
            ],
        ]

    def _row(self, exercise: Exercise) -> str:
        return f"{shortened(self.naming.get('row_name') or 'row', 20)} {exercise.asked + 1}"

    def _where(self, x: Decimal) -> str:
        if self.timeline:
            return f"for {self.timeline.written(x)}, when t is {x}"
        unit = self.model.x.unit  # Without one it may be a year, which takes no separator.
        amount = phrases.amount(written(x), unit) if unit else written(x)
        return f"where {phrases.does(self.model.x, 'be')} {amount}"


def written(value: Decimal, places: int | None = None) -> str:
    """With its own decimals, or rounded as at school.

    >>> written(Decimal("-2.50")), written(Decimal("2.125"), 2), written(Decimal("12345.6"), -1)
    ('−2.50', '2.13', '12,346')
    """
    if places is not None:
        value = value.quantize(Decimal(1).scaleb(-max(places, 0)), ROUND_HALF_UP)
    return f"{value:z{',' if abs(value) >= 10_000 else ''}f}".replace("-", "−")


def exact(value: Decimal) -> str:
    return written(value.normalize())


def rounded(value: Decimal, digits: int) -> str:
    return written(value, digits - 1 - value.adjusted())


def _term(number: str) -> str:
    return f"({number})" if number.startswith("−") else number


def _title(variable: Variable) -> str:
    return title(replace(variable, unit=shortened(variable.unit, 24)))


def _ends(exercise: Exercise) -> tuple[Decimal, Decimal]:
    return exercise.at(exercise.rows[0][0]), exercise.at(exercise.rows[-1][0])


def _axis(low: Decimal, high: Decimal) -> Page:
    """Round labels that enclose both values."""
    power = Decimal(1).scaleb(((high - low) / 6).adjusted())
    step = next(power * n for n in (1, 2, 5, 10) if 6 * power * n >= high - low).normalize()
    marks = [step * n for n in range(math.floor(low / step), math.ceil(high / step) + 1)]
    return {"low": float(marks[0]), "high": float(marks[-1]), "labels": list(map(written, marks))}
