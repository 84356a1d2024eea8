"""Text to paste into a paper, in APA 7 style. It follows the assessment."""

import math
import re
from itertools import chain

import numpy as np

from slrreport.stats.equal_slopes import EqualSlopes
from slrreport.stats.estimates import Estimate
from slrreport.stats.model import Fit
from slrreport.stats.variables import Variable
from slrreport.text import finding
from slrreport.text.card import card
from slrreport.text.check_words import WORDS
from slrreport.text.equations import WAYS
from slrreport.text.markup import Markdown, escape
from slrreport.text.names import joined, listed
from slrreport.text.notes import excluded_names
from slrreport.text.numbers import counted, fixed, percent
from slrreport.text.phrases import (
    group_column,
    group_label,
    group_phrase,
    is_plural,
    named_groups,
    opening,
    scaled,
    spoken,
    than,
)
from slrreport.text.tables import Table
from slrreport.text.units import clock, slope_factor, title, value

GROUP_TESTS = {
    "f": "an F test",
    "welch": "Welch’s test",
    "alexander_govern": "the Alexander–Govern test",
    "hotelling": "the HTZ test",
    "paired": "a paired test of each series’ difference from their weighted mean",
}


def _name(variable: Variable) -> str:
    label = spoken(variable.label)
    return f"the natural logarithm of {label}" if variable.log else label


def methods(model: Fit) -> str:
    kind = (
        f"weighted least squares (weights: {model.weights_name})"
        if model.weights_name
        else "ordinary least squares"
    )
    form = "" if model.line.has_intercept else " through the origin"
    within = f", separately for each level of {group_column(model)}" if model.comparison else ""
    compared = GROUP_TESTS[model.comparison.slopes.test] if model.comparison else ""
    if model.comparison and not model.comparison.slopes.differ:
        within += " and then with a common slope"
    tests = [
        f"{WORDS[name].subject} ({entry.test})" for name, entry in card(model).items() if entry.test
    ]
    reasons = {
        "with a missing value": model.n_missing,
        "with a weight of zero": model.n_zero_weight,
        "by choice": len(excluded_names(model)),
    }
    left_out = [f"{counted(count, 'case')} {why}" for why, count in reasons.items() if count]
    uneven = named_groups(model, model.assessment.uneven_groups)
    chosen = "; ".join(map(str, model.sample.source.conditions))
    return joined(
        f"We regressed {_name(model.y)} on {_name(model.x)}{form} by {kind}{within}.",
        f"The analysis was limited to cases with {chosen}." if chosen else "",
        f"We excluded {listed(left_out, length=80)}." if left_out else "",
        f"We compared the slopes by {compared}." if compared else "",
        f"We checked {listed(tests, most=len(tests), length=200)}." if tests else "",
        f"For {uneven}, the group’s own interval used {WAYS['spread']}." if uneven else "",
        f"Intervals and tests used {way}." if (way := WAYS.get(model.assessment.way)) else "",
    )


def _bounded(number: float, decimals: int = 2) -> str:
    """Without the leading zero, for what cannot exceed one."""
    if math.isnan(number):
        return "n/a"
    while abs(number) < 1 and round(abs(number), decimals) == 1 and decimals < 8:
        decimals += 1
    return re.sub(r"^(−?)0", r"\1", fixed(number, decimals))


def _p(p: float) -> str:
    return "*p* < .001" if p < 0.001 else "*p* > .999" if p > 0.999 else f"*p* = {_bounded(p, 3)}"


def _df(df: float) -> str:
    return f"{df:.0f}" if abs(df - round(df)) < 0.005 else f"{df:.2f}"


def _f(test: EqualSlopes) -> str:
    if math.isinf(test.df_denominator):
        return f"χ²({_df(test.df_numerator)}) = {fixed(test.f * test.df_numerator, 2)}"
    return f"*F*({_df(test.df_numerator)}, {_df(test.df_denominator)}) = {fixed(test.f, 2)}"


def _statistics(slope: Estimate, beta: float | None = None) -> str:
    """Two decimals, or as many as give the interval's width two digits."""
    width = slope.width or abs(slope.estimate) or 1
    b, low, high = (
        fixed(v, max(2, 1 - math.floor(math.log10(width)))) for v in (slope.estimate, *slope.ci)
    )
    if not slope.std_error:
        return f"*b* = {b}"
    standard = "" if beta is None else f"β = {_bounded(beta)}, "
    return (
        f"*b* = {b}, {percent(slope.level, 6)} CI \\[{low}, {high}\\], "
        f"{standard}*t*({_df(slope.df)}) = {fixed(slope.t, 2)}, {_p(slope.p)}"
    )


def _of_slope(model: Fit, slope: Estimate, unit_of: Fit) -> str:
    spreads = model.sample.x.std(), model.sample.y.std()
    beta = slope.estimate * spreads[0] / spreads[1] if spreads[1] else None
    return _statistics(scaled(slope, slope_factor(unit_of)), beta)


def results(model: Fit) -> Markdown:
    seen = model.assessment
    x = f"time in {time.unit}s" if (time := clock(model)) else _name(model.x)
    y, fit = escape(opening(_name(model.y))), f"*R*² = {_bounded(seen.r_squared)}"
    links = {"positive": "was positively associated", "negative": "was negatively associated"}
    link = links.get(seen.direction, "was not significantly associated")
    if is_plural(_name(model.y)):
        link = link.replace("was", "were")
    within = f" within the levels of {escape(group_column(model))}" if seen.comparison else ""
    if seen.slope:
        found = [
            f"{y} {link} with {escape(x)}{within}, {_of_slope(model, seen.slope, model)}, {fit}."
        ]
    else:
        each = (
            f"{escape(group_phrase(model, g))}, {_of_slope(line, line.guarded_slope, model)}"
            for g, line in list(model.groups.items())[:6]
        )
        more = f" (the first 6 of {len(model.groups)} groups)" if len(model.groups) > 6 else ""
        found = [
            f"The slope of {escape(_name(model.y))} on {escape(x)}{more} was, "
            f"{'; '.join(each)}; overall {fit}."
        ]
    return Markdown(" ".join(chain(found, _further(model))))


def _further(model: Fit) -> list[str]:
    seen, found = model.assessment, []
    if seen.comparison and (test := seen.comparison.slopes).p >= 0:
        verdict = "differed" if test.differ else "did not differ significantly"
        found.append(f"The slopes {verdict} between the groups, {_f(test)}, {_p(test.p)}.")
    if without := finding.without_rows(model):
        found.append(escape(without))
    if seen.comparison and (gap := seen.comparison.widest):
        between = escape(than(model, gap.group, gap.other))
        verdict = "higher" if gap.size.excludes_zero else "not significantly higher"
        adjusted = f", Bonferroni-adjusted for {gap.size.tries} pairs" if gap.size.tries > 1 else ""
        found.append(f"The line was {verdict} {between}, {_statistics(gap.size)}{adjusted}.")
    if seen.comparison and seen.comparison.lead:
        found.append(escape(finding.gap(model)))
    if seen.rival:
        how = (
            "With an intercept"
            if seen.finding == "misses_origin"
            else f"Without {listed(seen.checks.influence.rows, most=5)}"
        )
        found.append(f"{escape(how)}, {_of_slope(seen.rival, seen.rival.guarded_slope, model)}.")
    if (whole := model.with_excluded) and whole.assessment.slope:
        found.append(f"With the excluded cases, {_of_slope(whole, whole.assessment.slope, model)}.")
    if seen.lurking and seen.lurking.reverses:
        column = escape(group_column(seen.lurking.model))
        found.append(f"Within the levels of {column}, the slope had the opposite sign.")
    if concerns := [WORDS[check.name].failed for check in seen.checks.concerns]:
        found.append(f"The checks showed that {'; '.join(concerns)}.")
    return found


def descriptives(model: Fit) -> Table:
    """Unweighted, and on the scale of the fit."""
    rows = []
    for group, line in model.named_lines.items():
        for variable, values in ((model.x, line.sample.x), (model.y, line.sample.y)):
            sd = float(np.std(values, ddof=1))
            places = max(2, 1 - math.floor(math.log10(sd))) if sd else 2
            mean, spread = fixed(values.mean(), places), fixed(sd, places)
            if variable.kind == "date":
                mean, spread = value(variable, round(values.mean())), f"{fixed(sd, 1)} days"
            name = f"ln {variable.label}" if variable.log else title(variable)
            r = _bounded(line.r) if variable is model.y else "—"
            name += f", {group_label(model, group)}" if group else ""
            rows.append((name, f"{line.n:,}", mean, spread, r))
    return Table(["Variable", "n", "M", "SD", "r"], rows, "lrrrr")
