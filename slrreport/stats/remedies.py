"""Other ways to fit the same rows, tried for the user where a check raises a concern."""

import math
from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING

import numpy as np

from slrreport.columns import WEIGHT_RULES
from slrreport.stats.checks import Checks
from slrreport.stats.groups import Grouping
from slrreport.stats.rows import MOST_EXAMINED, spaced
from slrreport.stats.structure import Category

if TYPE_CHECKING:
    from slrreport.stats.model import Fit

RULES = ("1/x", "1/x^2")


@dataclass(frozen=True)
class Change:
    """What to add to the user's options. `exclude` holds places in the source table."""

    log_x: bool = False
    log_y: bool = False
    weights: str = ""
    group: Category | None = None
    exclude: tuple[int, ...] = ()


@dataclass(frozen=True, eq=False)
class Remedy:
    change: Change
    model: Fit
    is_partial: bool = False  # It leaves the residuals not normal.


def curable(checks: Checks) -> list[str]:
    """The intervals allow for dependence, and no other fit would remove it."""
    return [check.name for check in checks.concerns if check.name != "independence"]


def find_remedy(model: Fit, group: Category | None) -> Remedy | None:
    """The simplest change that leaves no concern. Among equally simple ones, the likeliest.

    Failing that, the first that leaves only normality, from which the slope suffers little.
    """
    odd = odd_places(model)
    small = model
    if model.n > MOST_EXAMINED:  # Most changes fail, and a few rows are enough to show it.
        odd_positions = np.flatnonzero(np.isin(model.sample.places, odd))
        small = model.trial(np.union1d(spaced(model.n), odd_positions)) or model
    partial = None
    for changes in _by_simplicity(small, group, odd):
        tried = [(change, fit) for change in changes if (fit := changed(small, change))]
        tried = [(change, fit) for change, fit in tried if not _hides_a_row(small, change, fit)]
        for change, fit in sorted(tried, key=lambda pair: -_likelihood(pair[1])):
            if not _clears(fit):
                partial = partial or (change if _clears(fit, is_partly=True) else None)
                continue
            whole = fit if small is model else changed(model, change)
            if whole and _clears(whole):
                return Remedy(change, whole)
    whole = changed(model, partial) if partial and curable(model.checks) != ["normality"] else None
    if partial and whole and _clears(whole, is_partly=True):
        return Remedy(partial, whole, not _clears(whole))
    return None


def odd_places(model: Fit) -> tuple[int, ...]:
    """Where the rows that raise a concern of influence are in the source table."""
    places: list[int] = []
    for line in model.lines:
        if (check := line.checks.influence).status == "concern":
            places += line.sample.places[list(check.positions)].tolist()
    return tuple(places)


def _scales(model: Fit) -> list[list[Change]]:
    """Weights, one log, and both. Weights come first, because they keep the line and its units."""
    x, y, order, checks = model.x, model.y, model.structure.order, model.checks
    if model.weights_name:  # A column of weights is knowledge, where a rule was a guess.
        own = WEIGHT_RULES.get(model.weights_name)
        others = [Change(weights=rule) for rule in RULES if WEIGHT_RULES[rule] != own]
        return [others] if own and checks.equal_spread.status == "concern" else []
    is_plain_x = x.kind == "number" and not x.log
    scales, logs = [], []
    if is_plain_x and checks.equal_spread.status != "ok" and checks.linearity.status != "concern":
        scales.append([Change(weights=rule) for rule in RULES])
    if is_plain_x and not (order and order.is_x):
        logs.append(Change(log_x=True))
    if y.kind == "number" and not y.log:
        logs.append(Change(log_y=True))
    if model.line.has_intercept:
        scales.append(logs)
        if len(logs) == 2:
            scales.append([Change(log_x=True, log_y=True)])
    return scales


def _by_simplicity(
    model: Fit, group: Category | None, odd: tuple[int, ...]
) -> Iterator[list[Change]]:
    scales = _scales(model)
    # An error in a row is to be corrected, not to be hidden by a scale.
    is_error = model.checks.influence.reason in ("odd", "decisive")
    if odd and is_error and curable(model.checks) == ["influence"]:
        yield [Change(exclude=odd)]
    yield from scales
    if group:
        yield [Change(group=group)]
    if odd:
        yield [Change(exclude=odd)]
    for changes in scales if group else []:
        yield [replace(change, group=group) for change in changes]
    # Which rows are odd depends on the scale. None is left out where the card has passed them all.
    for changes in scales if odd else []:
        fits = ((change, changed(model, change)) for change in changes)
        found = ((change, odd_places(fit)) for change, fit in fits if fit)
        yield [replace(change, exclude=places) for change, places in found if places]


def changed(model: Fit, change: Change) -> Fit | None:
    sample, x, y = model.sample, model.x, model.y
    if (change.log_x and sample.x.min() <= 0) or (change.log_y and sample.y.min() <= 0):
        return None
    if change.weights:
        if not 1e-15 < sample.x.min() <= sample.x.max() < 1e15:  # A row at zero would be lost.
            return None
        sample = replace(sample, weights=sample.x ** -WEIGHT_RULES[change.weights][1])
        model = replace(model, weights_name=change.weights)
    if change.log_x:
        sample, x = replace(sample, x=np.log(sample.x)), replace(x, log=True)
    if change.log_y:
        sample, y = sample.with_y(np.log(sample.y)), replace(y, log=True)
    grouping = model.grouping
    if change.group:  # Numbered, because the column's values were not asked for.
        values, codes = np.unique(sample.of_source(change.group.codes), return_inverse=True)
        if len(values) > 100:
            return None
        names = [str(number) for number in range(1, len(values) + 1)]
        grouping = Grouping(change.group.name, names, codes.astype(np.int8))
    kept = np.flatnonzero(~np.isin(sample.places, change.exclude)) if change.exclude else None
    return replace(model, x=x, y=y, sample=sample, grouping=grouping).trial(kept)


def _hides_a_row(model: Fit, change: Change, tried: Fit) -> bool:
    """A group too small for a line drops out. If the worst row goes with it, nothing is cured."""
    if not change.group:
        return False
    worst = model.sample.places[model.rows.most_influential[0]]
    return not any(worst in line.sample.places for line in tried.lines)


def _clears(model: Fit, is_partly: bool = False) -> bool:
    checks = model.checks
    is_excused = is_partly or checks.normality.reason == "flat"  # Short tails harm no interval.
    left = set(curable(checks)) - ({"normality"} if is_excused else set())
    return not left and checks.linearity.status != "unsure"


def _likelihood(model: Fit) -> float:
    """Of y in its own unit, so that fits on different scales compare."""
    total = sum(line.log_likelihood for line in model.lines)
    if model.y.log:
        total -= sum(line.sample.y.sum() for line in model.lines)
    return math.inf if math.isnan(total) else total
