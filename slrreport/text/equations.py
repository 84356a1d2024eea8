"""The fitted line and the method, as formulas."""

import re
from dataclasses import dataclass

from slrreport.stats.model import Fit
from slrreport.stats.variables import Variable
from slrreport.text.markup import Markdown, Text, escape
from slrreport.text.names import listed
from slrreport.text.numbers import SUPERSCRIPTS, counted, trimmed
from slrreport.text.phrases import group_label, named_groups
from slrreport.text.units import Clock, clock, title

# Other names are spelled out beside the formula, where they need no TeX and cannot overflow it.
FORMULA_NAME = re.compile(r"[A-Za-z][A-Za-z0-9]{0,14}")
FORMULA_LABEL = re.compile(r"[A-Za-z0-9][A-Za-z0-9 .]{0,23}")
MOST_LINES = 4
CR2 = "CR2 with Satterthwaite’s degrees of freedom (Pustejovsky and Tipton 2018)"
# What the intervals use.
WAYS = {
    "spread": "a sandwich estimate with a fitted variance (Harvey 1976), or HC2 (MacKinnon and "
    "White 1985) where that is wider",
    "series": "AR(1) models of the errors, averaged by their REML likelihood (after Zellner and "
    "Tiao 1964)",
    "subjects": f"{CR2}, with each subject as a cluster",
    "levels": f"{CR2}, with the replicates at each x as a cluster",
}


@dataclass(frozen=True, repr=False)
class Equation:
    """`legend` says what the symbols stand for, where they are not the columns' names."""

    latex: str
    plain: str
    legend: str

    def __repr__(self) -> str:
        return f"{self.plain}, {self.legend}" if self.legend else self.plain

    def _repr_markdown_(self) -> str:
        return f"$${self.latex}$$ {escape(self.legend)}".strip()


def shown_line(model: Fit, time: Clock | None = None) -> tuple[float, float, int]:
    """The intercept and slope to print, and the digits with which they reproduce the line.

    The printed line stays within a thousandth of its rise and a fiftieth of the scatter.
    """
    intercept, slope, ends = model.intercept, model.slope, model.line.x_range
    if time := time or clock(model):
        intercept, slope = model.height_at(time.start).estimate, slope * time.days
        ends = ((ends[0] - time.start) / time.days, (ends[1] - time.start) / time.days)
    scatter = model.line.residual_norm / model.line.total_weight**0.5
    rise = abs(slope) * (ends[1] - ends[0])
    allowed = min(max(rise, scatter) / 1000, scatter / 50 or rise / 1e6) or abs(intercept) / 1e9
    for digits in range(4, 17):
        a, b = (float(f"{term:.{digits - 1}e}") - term for term in (intercept, slope))
        if abs(a) + abs(b) * max(map(abs, ends)) <= allowed:
            break
    return intercept, slope, digits


def equation(model: Fit) -> Equation:
    """The fitted line, with enough digits to reproduce it. With groups, a line for each."""
    time = clock(model)
    named = not time and all(FORMULA_NAME.fullmatch(v.name) for v in (model.x, model.y))
    x, y = (model.x.name, model.y.name) if named else ("t" if time else "x", "y")
    x_is = time or f"x is {title(model.x)}"
    legend = "" if named else f"where y is {title(model.y)} and {x_is}"

    (x_latex, x_plain), (y_latex, y_plain) = _symbol(model.x, x), _symbol(model.y, y)
    if len(model.lines) > MOST_LINES:
        terms, order = ["a + b" if model.line.has_intercept else "b"], "with each group’s own terms"
    else:
        terms = [_terms(line, time) for line in model.lines]
        order = (
            f"for {listed([group_label(model, g) for g in model.groups], most=MOST_LINES)} in turn"
            if model.comparison
            else ""
        )
    lines = [rf"\widehat{{{y_latex}}} = {_latex_numbers(each)} \cdot {x_latex}" for each in terms]
    labels = [group_label(model, group) for group in model.groups] if len(lines) > 1 else []
    if labels and all(FORMULA_LABEL.fullmatch(label) for label in labels):
        lines = [
            rf"\text{{{label}:}} \quad {line}" for label, line in zip(labels, lines, strict=True)
        ]
        order = ""
    latex = r" \\ ".join(lines)
    latex = rf"\begin{{gathered}}{latex}\end{{gathered}}" if len(lines) > 1 else latex
    leads = [f"{label}: " for label in labels] if labels and not order else [""] * len(terms)
    plain = "; ".join(
        f"{lead}{y_plain} = {each} · {x_plain}" for lead, each in zip(leads, terms, strict=True)
    )
    return Equation(latex, plain, ", ".join(filter(None, [order, legend])))


def _terms(model: Fit, time: Clock | None) -> str:
    intercept, slope, digits = shown_line(model, time)
    if not model.line.has_intercept:
        return trimmed(slope, digits)
    return f"{trimmed(intercept, digits)} {'−' if slope < 0 else '+'} {trimmed(abs(slope), digits)}"


def _symbol(variable: Variable, name: str) -> tuple[str, str]:
    latex = name if len(name) == 1 else rf"\text{{{name}}}"
    return (rf"\ln({latex})", f"ln({name})") if variable.log else (latex, name)


def _latex_numbers(text: str) -> str:
    lowered = {raised: plain for plain, raised in SUPERSCRIPTS.items()}
    text = re.sub(r"× 10(\S+)", lambda m: rf"\times 10^{{{m[1].translate(lowered)}}}", text)
    return text.replace("−", "-").replace(",", r"\,")


def method(model: Fit) -> Text:
    """What was minimised, and where the intervals come from."""
    kind = "Weighted" if model.weights_name else "Ordinary"
    words = f"{kind} least squares chooses the line with the smallest sum of squared residuals, Q."
    if model.weights_name and model.line.has_intercept:
        words += " The means are weighted too."
    if logged := [name for name, v in (("x", model.x), ("y", model.y)) if v.log]:
        words += f" The formulas use the natural logarithm of {' and '.join(logged)}."
    if model.comparison and (gap := model.comparison.widest) and gap.size.tries > 1:
        words += " Each gap’s interval and p hold for all pairs of groups at once (Bonferroni)."
    if way := WAYS.get(model.assessment.way):
        return Text(f"{words} Intervals use {way}.")
    uneven = named_groups(model, model.assessment.uneven_groups)
    own = f" Those of {uneven} alone use {WAYS['spread']}." if uneven else ""
    freedom = "" if model.comparison else f" with {counted(model.line.df, 'degree')} of freedom"
    return Text(f"{words} Intervals come from the t distribution{freedom}.{own}")


def formulas(model: Fit) -> Markdown:
    """Q, the estimators and the slope's standard error, in the form that this fit used."""
    w, centred = "w_i " if model.weights_name else "", model.line.has_intercept
    dx, dy = (rf"\left({v}_i - \overline{{{v}}}\right)" if centred else f"{v}_i" for v in "xy")
    squares = rf"\sum {w}{dx}^2"
    lines = [
        rf"Q = \sum {w}\left(y_i - {'b_0 - ' if centred else ''}b_1 x_i\right)^2",
        rf"b_1 = \frac{{\sum {w}{dx} {dy}}}{{{squares}}}",
        r"b_0 = \overline{y} - b_1 \overline{x}" if centred else "",
        rf"\text{{SE}}(b_1) = \sqrt{{\frac{{Q / (n - {model.line.terms})}}{{{squares}}}}}"
        if model.assessment.way == "usual"
        else "",
    ]
    aligned = (line.replace(" = ", " &= ", 1) for line in lines if line)
    return Markdown(r"$$\begin{aligned}" + r" \\ ".join(aligned) + r"\end{aligned}$$")
