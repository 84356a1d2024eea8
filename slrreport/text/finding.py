"""What the slope shows. These words state association, never cause, and follow the checks."""

import math

from slrreport.stats.estimates import Estimate
from slrreport.stats.model import Fit
from slrreport.text.names import listed, shortened
from slrreport.text.numbers import p_value
from slrreport.text.units import difference


def direction(slope: Estimate) -> str:
    if not slope.excludes_zero:
        return "unclear"
    return "positive" if slope.estimate > 0 else "negative"


def _fails(model: Fit, name: str) -> bool:
    return model.checks[name].status == "concern"


def _misses_origin(model: Fit) -> bool:
    """For a line that was forced through it."""
    if model.line.has_intercept or model.n < 3:
        return False
    return model.with_intercept.intercept_estimate.excludes_zero


def _is_reversed(model: Fit) -> bool:
    test, pooled = model.guarded_equal_slopes, direction(model.guarded_slope)
    if not test or pooled == "unclear" or direction(test.common) in (pooled, "unclear"):
        return False
    return not test.differ or all(g.slope * model.slope < 0 for g in model.groups.values())


def title(model: Fit) -> str:
    x, y, test = model.x.label, model.y.label, model.guarded_equal_slopes
    if model.line.y_norm == 0:
        return f"There is no variation in {y}"
    if _misses_origin(model):
        return f"A line through the origin does not fit {y} against {x}"
    if _is_reversed(model):
        return "The trend within groups is the reverse of the overall trend"
    if test and model.grouping and test.differ:
        return f"The slope of {y} on {x} differs by {model.grouping.name}"
    if test:
        return _run_on("Within groups,", _trend(model, test.common, curved=False))
    if _fails(model, "influence"):
        return f"The slope of {y} on {x} depends on one row"
    return _trend(model, model.guarded_slope, curved=_fails(model, "linearity"))


def _trend(model: Fit, slope: Estimate, curved: bool) -> str:
    x, y = model.x.label, model.y.label
    if not slope.excludes_zero:
        state = "curved" if curved else "not settled by these data" if slope.std_error else "flat"
        return f"The link of {y} to {x} is {state}"
    lead = {"date": "Later dates go", "boolean": f"True {x} goes"}.get(model.x.kind)
    word = "higher" if slope.estimate > 0 else "lower"
    return f"{lead or f'Higher {x} goes'} with {word} {y}{', along a curve' if curved else ''}"


def _run_on(*parts: str) -> str:
    """Join sentences. One that ends in a comma leads into the next, which opens with our word."""
    text = ""
    for part in filter(None, parts):
        text += " " + (part[0].lower() + part[1:] if text.endswith(",") else part)
    return text.strip()


def headline(model: Fit) -> str:
    caveats = {
        "The points follow a curve, so this slope is only an average.": (
            _fails(model, "linearity") and not _misses_origin(model)
        ),
        "The residuals are far from normal, so single predictions are unreliable.": (
            _fails(model, "normality")
        ),
        "Very few rows differ in x from the rest, so the interval may be far too narrow.": (
            model.checks.equal_spread.reason == "one_sided" and not _fails(model, "influence")
        ),
    }
    return _run_on(groups(model), slope(model), *filter(caveats.get, caveats))


def slope(model: Fit) -> str:
    """The slope, with all that must be said beside it."""
    y = model.y.label
    if model.line.y_norm == 0:
        return f"Every row has the same {y}, so the line is flat."
    leads = ["With all groups pooled,"] if model.equal_slopes else []
    if _misses_origin(model):
        free = model.with_intercept
        leads.append(
            f"The data miss the origin: with an intercept, {y} is "
            f"{difference(free, free.guarded_slope)}. Forced through the origin,"
        )
    elif _fails(model, "influence"):
        row, rest = listed(model.checks.influence.rows[:1]), model.without_decisive_row
        without = f"{y} is {difference(model, rest.guarded_slope)}" if rest else "there is no line"
        leads.append(f"The slope depends on {row}: without that row, {without}. With it,")
    return _run_on(*leads, _plain_slope(model))


def _plain_slope(model: Fit) -> str:
    guarded = model.guarded_slope
    y = f"the share with {model.y.label}" if model.y.kind == "boolean" else model.y.label
    if model.sigma == 0:
        return f"In these rows, {y} is exactly {difference(model, guarded)}."
    words = f"On average, {y} is {difference(model, guarded)}."
    if not guarded.excludes_zero:
        words += " The data fit a rise, a fall or neither, so the direction is not settled."
    if guarded != model.slope_estimate:
        serial = _fails(model, "independence")
        why = "allows for dependent errors" if serial else "is robust to unequal spread"
        words += f" This interval {why}, unlike the usual one and the bands."
    return words


def groups(model: Fit) -> str:
    test, usual = model.guarded_equal_slopes, model.equal_slopes
    if not (test and usual and model.grouping):
        return ""
    among = f"the {len(model.groups)} groups by {model.grouping.name}"
    chance = "" if math.isnan(test.p) else f" ({p_value(test.p)})"
    if chance and p_value(test.p) != p_value(usual.p):
        chance = (
            f" ({p_value(test.p)} with each group’s own interval; usual test {p_value(usual.p)})"
        )
    if test.differ:
        order = sorted(model.groups, key=lambda name: model.groups[name].slope)
        low, high = (
            f"{difference(model, model.groups[name].guarded_slope)} in group {shortened(name)}"
            for name in (order[0], order[-1])
        )
        words = f"The slopes of {among} differ{chance}. "
        words += f"At the two extremes, {model.y.label} is {low}, and {high}."
    else:
        words = f"The slopes of {among} do not clearly differ{chance}. "
        words += f"Within a group, {model.y.label} is {difference(model, test.common)}."
    if _is_reversed(model):
        words += " Pooling the groups reverses the direction."
    if doubtful := [name for name, group in model.groups.items() if group.checks.concerns]:
        words += f" Checks raise concerns for {listed(doubtful)}, so this is approximate."
    return words
