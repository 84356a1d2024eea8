"""The finding in words. They state association, never cause, and change when a check fails."""

import math
from dataclasses import dataclass

from slrreport.stats.estimates import Estimate
from slrreport.stats.model import Fit
from slrreport.text.card import advice, evidence, listed, shortened
from slrreport.text.markup import Text, bullets, paragraphs
from slrreport.text.notes import notes, rows_used
from slrreport.text.numbers import alike, fraction, number, p_value, percent
from slrreport.text.units import difference, with_unit


@dataclass(frozen=True, repr=False)
class Description:
    """Sentences to use one at a time. One that does not apply is empty."""

    title: Text
    headline: Text
    slope: Text
    strength: Text
    intercept: Text
    groups: Text
    proportional: Text
    direction: Text  # "positive", "negative" or "unclear"
    evidence: dict[str, Text]  # By the name of the check.
    concerns: tuple[Text, ...]
    notes: tuple[Text, ...]

    def __repr__(self) -> str:
        parts = (self.headline, self.strength, self.intercept, *self.concerns, *self.notes)
        return "\n".join(filter(None, parts))

    def _repr_markdown_(self) -> str:
        rest = bullets([self.strength, self.intercept, *self.concerns, *self.notes])
        return paragraphs(self.headline, rest).source


def describe(model: Fit) -> Description:
    """Say what the fit shows, in the data's own units, and how far it can be trusted."""
    slope, groups = _slope(model), _groups(model)
    parts = [groups and f"{groups} With all groups pooled,", _decisive_row(model), slope]
    return Description(
        title=Text(_title(model)),
        headline=Text(_run_on([*parts, *_caveats(model)])),
        slope=Text(slope),
        strength=Text(_strength(model)),
        intercept=Text(_intercept(model)),
        groups=Text(groups),
        proportional=Text(_proportional(model)),
        direction=Text(_direction(model.guarded_slope)),
        evidence={check.name: evidence(check) for check in model.checks},
        concerns=tuple(advice(model, check) for check in model.checks.concerns),
        notes=notes(model),
    )


def _run_on(parts: list[str]) -> str:
    """Join sentences. One that ends in a comma leads into the next, which opens with our word."""
    text = ""
    for part in filter(None, parts):
        text += " " + (part[0].lower() + part[1:] if text.endswith(",") else part)
    return text.strip()


def _direction(slope: Estimate) -> str:
    if not slope.excludes_zero:
        return "unclear"
    return "positive" if slope.estimate > 0 else "negative"


def _fails(model: Fit, name: str) -> bool:
    return model.checks[name].status == "concern"


def _title(model: Fit) -> str:
    x, y, test = model.x.label, model.y.label, model.equal_slopes
    if model.line.y_norm == 0:
        return f"There is no variation in {y}"
    if _is_reversed(model):
        return "The trend within groups is the reverse of the overall trend"
    if test and model.grouping and test.p < 1 - model.level:
        return f"The slope of {y} on {x} differs by {model.grouping.name}"
    if _fails(model, "influence"):
        return f"The slope of {y} on {x} depends on one row"
    curved, direction = _fails(model, "linearity"), _direction(model.guarded_slope)
    if direction == "unclear":
        return f"The link of {y} to {x} is {'curved' if curved else 'not settled by these data'}"
    word = "higher" if direction == "positive" else "lower"
    lead = {"date": "Later dates go", "boolean": f"True {x} goes"}.get(model.x.kind)
    return f"{lead or f'Higher {x} goes'} with {word} {y}{', along a curve' if curved else ''}"


def _slope(model: Fit) -> str:
    y, slope = model.y.label, model.guarded_slope
    if model.line.y_norm == 0:
        return f"Every row has the same {y}, so the line is flat."
    y = f"the share with {y}" if model.y.kind == "boolean" else y
    if model.line.residual_norm == 0:
        return f"In these rows, {y} is exactly {difference(model, slope)}."
    sentence = f"On average, {y} is {difference(model, slope)}."
    if not slope.excludes_zero:
        sentence += " The data fit a rise, a fall or neither, so the direction is not settled."
    if _fails(model, "independence"):
        sentence += (
            " This interval allows for dependent errors, unlike the usual one and the bands."
        )
    elif slope != model.slope_estimate:
        sentence += (
            " This interval is robust to unequal spread, unlike the usual one and the bands."
        )
    return sentence


def _decisive_row(model: Fit) -> str:
    if not _fails(model, "influence"):
        return ""
    row, rest = listed(model.checks.influence.rows[:1]), model.without_decisive_row
    if rest is None:
        return f"The slope rests on {row} alone: without that row there is no line. With it,"
    without = difference(model, rest.guarded_slope)
    return f"The slope depends on {row}: without that row, {model.y.label} is {without}. With it,"


def _caveats(model: Fit) -> list[str]:
    caveats = {
        "linearity": "The points follow a curve, so this slope is only an average.",
        "normality": "The residuals are far from normal, so single predictions are unreliable.",
    }
    return [words for name, words in caveats.items() if _fails(model, name)]


def _strength(model: Fit) -> str:
    if math.isnan(model.r_squared):
        return ""
    y = f"the log of {model.y.label}" if model.y.log else model.y.label
    share = percent(model.r_squared, 2) if model.r_squared >= 0.01 else "under 1%"
    measure = f"R² = {fraction(model.r_squared)}; {rows_used(model)}"
    if not model.line.has_intercept:
        return f"The line accounts for {share} of the sum of squares of {y} (uncentred {measure})."
    sentence = f"The line accounts for {share} of the variation in {y} ({measure})."
    if model.sigma == 0 or model.weights_name:
        return sentence
    if model.y.log:
        factor = alike([math.exp(min(model.sigma, 700)), 1.0])[0]
        return f"{sentence} Rows typically lie within a factor of {factor} of it."
    return f"{sentence} Rows typically lie {with_unit(number(model.sigma), model.y.unit)} from it."


def _intercept(model: Fit) -> str:
    low, high = model.line.x_range
    reach = (high - low) / 10
    is_plain = model.line.has_intercept and not model.x.log and model.x.kind != "date"
    if not (is_plain and low - reach <= 0 <= high + reach):
        return ""
    term = model.intercept_estimate
    values = [term.estimate, *term.ci]
    height, lower, upper = alike([math.exp(min(v, 700)) for v in values] if model.y.log else values)
    interval = f" ({percent(model.level)} CI {lower} to {upper})" if term.std_error else ""
    zero = "false" if model.x.kind == "boolean" else "zero"
    amount = with_unit(height, model.y.unit)
    return f"Where {model.x.label} is {zero}, the line puts {model.y.label} at {amount}{interval}."


def _proportional(model: Fit) -> str:
    term, x, y = model.intercept_estimate, model.x, model.y
    if x.log or y.log or x.kind != "number" or not term.std_error:
        return ""
    found = f"the intercept is {with_unit(number(term.estimate), y.unit)} ({p_value(term.p)})"
    if term.excludes_zero:
        return (
            f"The line misses the origin, so {y.label} is not proportional to {x.label}: {found}."
        )
    return f"The data do not rule out that {y.label} is proportional to {x.label}: {found}."


def _is_reversed(model: Fit) -> bool:
    test = model.equal_slopes
    directions = {_direction(test.common), _direction(model.guarded_slope)} if test else set()
    return directions == {"positive", "negative"}


def _groups(model: Fit) -> str:
    test = model.equal_slopes
    if not (test and model.grouping):
        return ""
    among = f"the {len(model.groups)} groups by {model.grouping.name}"
    chance = "" if math.isnan(test.p) else f" ({p_value(test.p)})"
    if test.p < 1 - model.level or (math.isnan(test.p) and test.common.std_error):
        order = sorted(model.groups, key=lambda name: model.groups[name].slope)
        lowest, highest = shortened(order[0]), shortened(order[-1])
        words = f"The slopes of {among} differ{chance}, "
        words += f"lowest for group {lowest} and highest for group {highest}."
    else:
        words = f"The slopes of {among} do not clearly differ{chance}. "
        words += f"Within a group, {model.y.label} is {difference(model, test.common)}."
    if _is_reversed(model):
        words += " Pooling the groups reverses the direction."
    if doubtful := [name for name, group in model.groups.items() if group.checks.concerns]:
        words += f" Checks raise concerns for {listed(doubtful)}, so this is approximate."
    return words
