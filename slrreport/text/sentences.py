"""A fit in sentences."""

import math
from dataclasses import dataclass

from slrreport.stats.model import Fit
from slrreport.text import finding
from slrreport.text.card import card
from slrreport.text.markup import Text, bullets, paragraphs
from slrreport.text.notes import notes, quality
from slrreport.text.numbers import alike, number, p_value, percent
from slrreport.text.units import unit_of_differences, with_unit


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
    entries = card(model)
    return Description(
        title=Text(finding.title(model)),
        headline=Text(finding.headline(model)),
        slope=Text(finding.slope(model)),
        strength=Text(_strength(model)),
        intercept=Text(_intercept(model)),
        groups=Text(finding.groups(model)),
        proportional=Text(_proportional(model)),
        direction=Text(finding.direction(model.guarded_slope)),
        evidence={name: entry.words for name, entry in entries.items()},
        concerns=tuple(entry.advice for entry in entries.values() if entry.advice),
        notes=notes(model),
    )


def _line(model: Fit) -> str:
    return "pooled line" if model.groups else "line"


def _strength(model: Fit) -> str:
    if math.isnan(model.r_squared):
        return ""
    y = f"the log of {model.y.label}" if model.y.log else model.y.label
    share = percent(model.r_squared, 2) if model.r_squared >= 0.01 else "under 1%"
    whole = "variation in" if model.line.has_intercept else "sum of squares of"
    sentence = f"The {_line(model)} accounts for {share} of the {whole} {y} ({quality(model)})."
    if model.sigma == 0 or model.weights_name or model.y.kind == "boolean":
        return sentence
    if model.y.log:
        factor = alike([math.exp(min(model.sigma, 700)), 1.0])[0]
        return f"{sentence} Rows typically lie within a factor of {factor} of it."
    scatter = with_unit(number(model.sigma), unit_of_differences(model.y))
    return f"{sentence} Rows typically lie {scatter} from it."


def _intercept(model: Fit) -> str:
    low, high = model.line.x_range
    reach = (high - low) / 10
    is_plain = model.line.has_intercept and not model.x.log and model.x.kind != "date"
    if model.y.kind == "boolean" or not (is_plain and low - reach <= 0 <= high + reach):
        return ""
    term = model.intercept_estimate
    values = [term.estimate, *term.ci]
    height, lower, upper = alike([math.exp(min(v, 700)) for v in values] if model.y.log else values)
    interval = f" ({percent(model.level)} CI {lower} to {upper})" if term.std_error else ""
    zero = "false" if model.x.kind == "boolean" else "zero"
    amount = with_unit(height, model.y.unit)
    puts = f"the {_line(model)} puts {model.y.label} at {amount}{interval}"
    return f"Where {model.x.label} is {zero}, {puts}."


def _proportional(model: Fit) -> str:
    term, x, y = model.with_intercept.intercept_estimate, model.x, model.y
    if x.log or y.log or x.kind != "number" or not term.std_error > 0:
        return ""
    found = f"the intercept is {with_unit(number(term.estimate), y.unit)} ({p_value(term.p)})"
    if term.excludes_zero:
        return (
            f"The line misses the origin, so {y.label} is not proportional to {x.label}: {found}."
        )
    return f"The data do not rule out that {y.label} is proportional to {x.label}: {found}."
