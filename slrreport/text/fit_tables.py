"""A fit's results as tables for readers, in the units of its equation."""

from collections.abc import Mapping

from slrreport.headings import words_and_unit
from slrreport.stats.estimates import Estimate
from slrreport.stats.model import Fit
from slrreport.text.card import TITLES, VERDICTS, card
from slrreport.text.equations import MOST_LINES, equation, shown_line
from slrreport.text.markup import Markdown, bullets, paragraphs
from slrreport.text.names import shortened
from slrreport.text.notes import quality
from slrreport.text.numbers import (
    UNDEFINED,
    alike,
    fixed,
    fraction,
    in_one_precision,
    number,
    p_cell,
    percent,
    trimmed,
)
from slrreport.text.phrases import group_heading, group_label, scaled
from slrreport.text.sentences import describe
from slrreport.text.tables import Table
from slrreport.text.units import clock, slope_factor, slope_name, title, value


def coefficients(model: Fit) -> Table:
    """The terms with their intervals. For groups: the common slope and the gaps, or each slope."""
    slope, terms = slope_name(model), {}
    if (comparison := model.comparison) and comparison.slopes.differ:
        for name, group in model.groups.items():
            terms[f"{slope.capitalize()}, {group_label(model, name, 60)}"] = _as_shown(
                model, group.guarded_slope
            )
    elif comparison:
        terms[f"Common {slope}"] = _as_shown(model, comparison.slopes.common)
        for gap in comparison.gaps:
            terms[" against ".join(group_label(model, g) for g in (gap.group, gap.other))] = (
                gap.size
            )
    else:
        height = model.judgement.intervals.height_estimate
        if time := clock(model):
            what = "Logarithm" if model.y.log else "Value"
            terms[f"{what} at {value(model.x, time.start)}"] = height(time.start)
        elif model.line.has_intercept:
            terms["Intercept"] = height(0.0)
        terms[slope.capitalize()] = _as_shown(model, model.guarded_slope)
    digits = 4 if comparison else shown_line(model)[2]
    rows = [
        (
            shortened(name, 60),
            number(t.estimate, digits) if t.std_error else trimmed(t.estimate, digits),
            *_doubt(t),
        )
        for name, t in terms.items()
    ]
    header = ["Term", "Estimate", "Std. error", f"{percent(model.level, 6)} CI", "p"]
    return Table(header, rows, "lrrrr")


def group_lines(model: Fit) -> Table | None:
    """The a and b of each group's line, where there are too many to write out as formulas."""
    if len(model.lines) <= MOST_LINES:
        return None
    time, has_a = clock(model), model.line.has_intercept
    lines = [shown_line(line, time) for line in model.lines]
    digits = max(line[2] for line in lines)
    rows = [
        (
            shortened(name, 60),
            *[number(a, digits)] * has_a,
            number(b, digits),
            *_doubt(_as_shown(model, group.guarded_slope)),
        )
        for (name, group), (a, b, _) in zip(model.groups.items(), lines, strict=True)
    ]
    doubt = ["Std. error of b", f"{percent(model.level, 6)} CI of b", "p"]
    header = [group_heading(model), *["a"] * has_a, "b", *doubt]
    return Table(header, rows, "l".ljust(len(header), "r"))


def lines_and_gaps(model: Fit) -> Table | None:
    """For a slide, which has room for one table: each line's terms, and its gap to the first."""
    own, comparison = group_lines(model), model.comparison
    if not (own and comparison and comparison.gaps) or comparison.slopes.differ:
        return None
    gaps = [(number(gap.size.estimate, 4), *_doubt(gap.size)[1:]) for gap in comparison.gaps]
    first = shortened(group_label(model, comparison.gaps[0].other), 24)
    header = [*own.header[:3], f"Gap to {first}", f"{percent(model.level, 6)} CI of the gap", "p"]
    rows = [(*row[:3], *gap) for row, gap in zip(own.rows, [("", "", ""), *gaps], strict=True)]
    return Table(header, rows, own.align)


def terms(model: Fit) -> dict[str, Table]:
    """The tables that go with the equation, by their captions."""
    own, shared = group_lines(model), model.comparison and not model.comparison.slopes.differ
    tables = {"Each group’s own line.": own} if own else {}
    if shared:
        return tables | {"One slope for all groups, and the gaps it leaves.": coefficients(model)}
    return tables or {"The coefficients.": coefficients(model)}


def _doubt(term: Estimate) -> tuple[str, str, str]:
    return number(term.std_error), _interval(term), p_cell(term.p)


def _as_shown(model: Fit, slope: Estimate) -> Estimate:
    return scaled(slope, slope_factor(model))


def _r_squared(model: Fit) -> str:
    return fraction(model.r_squared) + ("" if model.line.has_intercept else " uncentred")


def _interval(term: Estimate) -> str:
    return " to ".join(alike(term.ci)) if term.std_error else UNDEFINED


def statistics(model: Fit) -> str:
    """The measures of the whole fit, on one line."""
    if model.comparison:
        is_adjusted = any(gap.size.tries > 1 for gap in model.comparison.gaps)
        return quality(model) + ("; gaps are Bonferroni-adjusted" if is_adjusted else "")
    return (
        f"{quality(model)}; adjusted R² {fraction(model.adj_r_squared)}; "
        f"{'weighted ' if model.weights_name else ''}residual SD {number(model.sigma)}; "
        f"F(1, {model.line.df}) {number(model.f)}; "
        f"AIC {number(model.aic, 4)}; BIC {number(model.bic, 4)}"
    )


def measures(model: Fit) -> Table:
    """The measures of the whole fit, side by side."""
    found = {"Rows": f"{model.n:,}", "R²": _r_squared(model)}
    spread = "Weighted residual SD" if model.weights_name else "Residual SD"
    found |= {"Adjusted R²": fraction(model.adj_r_squared), spread: number(model.sigma)}
    found |= {"r": fixed(model.r, 3) if model.r**2 < 0.998 else number(model.r, 6)}
    return Table(list(found), [list(found.values())], "r" * len(found))


def report_card(model: Fit) -> Table:
    """The checks, each with its verdict and its evidence."""
    rows = [(TITLES[name], VERDICTS[seen.status], seen.words) for name, seen in card(model).items()]
    return Table(["Check", "Verdict", "Evidence"], rows, "lll")


def comparison(models: Mapping[str, Fit]) -> Table:
    """Several fits side by side, with the verdicts of their report cards."""
    models = {name: model.pooled for name, model in models.items()}
    columns = [
        [*map(number, shown_line(model)[:2]), _r_squared(model)]
        + [VERDICTS[check.status] for check in model.checks]
        for model in models.values()
    ]
    rows = zip(["Intercept", "Slope", "R²", *TITLES.values()], *columns, strict=True)
    return Table(["Fit", *map(str, models)], list(rows), "l" + "r" * len(models))


def variables(model: Fit) -> Table:
    rows = []
    for role, variable, values in (("x", model.x, model.sample.x), ("y", model.y, model.sample.y)):
        digits = max(len(alike([values.min(), values.max()])[0]), 6)
        ends = (value(variable, end, min(digits, 15)) for end in (values.min(), values.max()))
        is_heading = variable.label == variable.name or (
            (variable.label, variable.unit) == words_and_unit(variable.name)
            and variable.label in variable.name
        )
        named = (
            "" if is_heading or variable.name == title(variable) else f", column {variable.name}"
        )
        rows.append((role, title(variable) + named, *ends))
    return Table(["Role", "Variable", "Lowest", "Highest"], rows, "llrr")


def group_slopes(model: Fit) -> Table:
    """Each group's slope, with the interval that its own checks call for."""
    rows = []
    groups = sorted(model.groups.items(), key=lambda named: -named[1].slope)  # As in their chart.
    slopes = [_as_shown(model, group.guarded_slope) for _, group in groups]
    cells = in_one_precision([[slope.estimate, *slope.ci] for slope in slopes])
    for (name, group), (slope, *ends) in zip(groups, cells, strict=True):
        concerns = ", ".join(check.name.replace("_", " ") for check in group.checks.concerns)
        unchecked = all(check.status != "ok" for check in group.checks)
        verdict = concerns or ("not checked" if unchecked else "none")
        results = slope, " to ".join(ends) if group.sigma else UNDEFINED, _r_squared(group)
        rows.append((shortened(name, 60), f"{group.n:,}", *results, verdict))
    header = [
        group_heading(model) if model.grouping else "Group",
        "Rows",
        slope_name(model).capitalize(),
        f"{percent(model.level, 6)} CI",
        "R²",
        "Concerns",
    ]
    return Table(header, rows, "lrrrrl")


def summary(model: Fit) -> Markdown:
    """How a Fit shows itself in a notebook or a document."""
    words = describe(model)
    return paragraphs(
        words.headline,
        equation(model),
        *terms(model).values(),
        statistics(model),
        group_slopes(model) if model.groups else "",
        report_card(model),
        bullets([*words.concerns, words.remedy, *words.notes]),
    )
