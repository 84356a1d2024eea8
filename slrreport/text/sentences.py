"""A fit in sentences."""

import math
from dataclasses import dataclass

from slrreport.stats.model import Fit
from slrreport.text import finding, points
from slrreport.text.card import card
from slrreport.text.markup import Text, bullets, paragraphs
from slrreport.text.names import joined
from slrreport.text.notes import notes, quality
from slrreport.text.numbers import alike, explained, number, p_value, percent
from slrreport.text.phrases import amount, does, name, spoken
from slrreport.text.remedy import remedy
from slrreport.text.units import unit_of_differences


@dataclass(frozen=True, repr=False)
class Description:
    """Sentences to use one at a time. One that does not apply is empty."""

    title: Text
    headline: Text
    slope: Text
    strength: Text
    intercept: Text
    groups: Text
    gap: Text
    intervals: Text  # Why they are not the usual ones.
    lurking: Text  # Another column that changes the picture.
    remedy: Text
    proportional: Text
    direction: Text  # "positive", "negative" or "unclear"
    evidence: dict[str, Text]  # By the name of the check.
    concerns: tuple[Text, ...]
    notes: tuple[Text, ...]

    @property
    def _details(self) -> tuple[Text, ...]:
        return self.strength, self.intercept, *self.concerns, self.remedy, *self.notes

    def __repr__(self) -> str:
        return "\n".join(filter(None, (self.headline, *self._details)))

    def _repr_markdown_(self) -> str:
        return paragraphs(self.headline, bullets(self._details)).source


def describe(model: Fit) -> Description:
    """Say what the fit shows, in the data's own units, and how far it can be trusted."""
    entries = card(model)
    concerns = sorted(model.checks.concerns, key=lambda check: -len(check.groups))
    return Description(
        title=Text(points.of_finding(model)),
        headline=Text(joined(finding.headline(model), finding.both_ways(model))),
        slope=Text(finding.slope(model)),
        strength=Text(_strength(model)),
        intercept=Text(_intercept(model)),
        groups=Text(finding.groups(model)),
        gap=Text(finding.gap(model)),
        intervals=Text(finding.intervals(model)),
        lurking=Text(finding.lurking(model)),
        remedy=Text(remedy(model)),
        proportional=Text(_proportional(model)),
        direction=Text(model.assessment.direction),
        evidence={name: entry.words for name, entry in entries.items()},
        concerns=tuple(entries[check.name].advice for check in concerns),
        notes=notes(model),
    )


def _strength(model: Fit) -> str:
    r_squared = model.assessment.r_squared
    if math.isnan(r_squared):
        return ""
    y = f"the log of {spoken(model.y.label)}" if model.y.log else spoken(model.y.label)
    share = explained(r_squared)
    whole = "variation in" if model.line.has_intercept else "sum of squares of"
    lines = "The groups’ lines account" if model.comparison else "The line accounts"
    sentence = f"{lines} for {share} of the {whole} {y} ({quality(model)})."
    if model.sigma == 0 or model.weights_name or model.y.kind == "boolean" or model.comparison:
        return sentence
    if model.checks.equal_spread.status == "concern":  # Then no one distance is typical.
        return sentence
    if model.y.log:
        factor = alike([math.exp(min(model.sigma, 700)), 1.0])[0]
        return f"{sentence} Rows typically lie within a factor of {factor} of it."
    scatter = amount(number(model.sigma), unit_of_differences(model.y))
    return f"{sentence} Rows typically lie {scatter} from it."


def _intercept(model: Fit) -> str:
    low, high = model.line.x_range
    reach = (high - low) / 10
    is_plain = model.line.has_intercept and not (
        model.x.log or model.x.is_time or model.comparison or model.assessment.rival
    )
    if model.y.kind == "boolean" or not (is_plain and low - reach <= 0 <= high + reach):
        return ""
    term = model.guarded_intercept
    values = [term.estimate, *term.ci]
    height, lower, upper = alike([math.exp(min(v, 700)) for v in values] if model.y.log else values)
    interval = f" ({percent(model.level, 6)} CI {lower} to {upper})" if term.std_error else ""
    zero = (
        f"{spoken(model.x.label)} is false"
        if model.x.kind == "boolean"
        else f"{does(model.x, 'be')} zero"
    )
    return (
        f"Where {zero}, the line puts {name(model.y)} at {amount(height, model.y.unit)}{interval}."
    )


def _proportional(model: Fit) -> str:
    x, y = model.x, model.y
    if x.log or y.log or x.kind != "number" or model.comparison or model.n < 3:
        return ""
    term = model.with_intercept.guarded_intercept
    if not term.std_error > 0:
        return ""
    found = f"the intercept is {amount(number(term.estimate), y.unit)} ({p_value(term.p)})"
    y_is, label = does(y, "be"), spoken(x.label)
    if term.excludes_zero:
        return f"The line misses the origin, so {y_is} not proportional to {label}: {found}."
    return f"The data do not rule out that {y_is} proportional to {label}: {found}."
