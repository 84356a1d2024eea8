"""The first part: how least squares finds the line, and what the line says."""

import numpy as np

from slrreport.charts.builders import lessons, teaching
from slrreport.charts.builders.scatter import DENSITY_NOTE, is_dense
from slrreport.charts.widgets.line import drag_the_line
from slrreport.document.blocks import Part, columns, footer, heading, lead, notes
from slrreport.document.lecture.layout import (
    HALF,
    WIDE,
    ask,
    blue,
    drawn,
    formula,
    formulas_beside,
    green,
    red,
    words_beside,
)
from slrreport.document.lecture.topic import Topic, signed, worked
from slrreport.text import finding, units
from slrreport.text.equations import shown_line
from slrreport.text.names import shortened
from slrreport.text.numbers import explained, fixed, number
from slrreport.text.phrases import opening, statement, step
from slrreport.text.tables import Table

DX, DY = blue(r"(x_i - \bar{x})"), red(r"(y_i - \bar{y})")
X_MEAN, Y_MEAN = green(r"\bar{x}"), green(r"\bar{y}")
GUESS, MISS = blue(r"\hat{y}_i"), red("e_i")
MOST_WORKED = 8


def _first_look(t: Topic) -> list[str]:
    seen = t.model.assessment
    most = seen.rival or t.model
    moves = "rise" if most.slope > 0 else "fall"
    if seen.finding == "curve":
        is_clear = seen.direction != "unclear"
        return [f"They {moves}, along a curve." if is_clear else "They follow a curve."]
    if most.guarded_slope.excludes_zero:
        return [f"Most {moves}, but not all fit in." if seen.rival else f"They {moves}."]
    if most.slope_estimate.excludes_zero:
        return [f"They {moves}.", "We will ask whether chance alone could do that."]
    return ["Neither is clear.", "A line will put a number on that doubt."]


def data(t: Topic) -> Part:
    return [
        heading(f"Each point is one {t.row}, placed by {t.x} and {t.y}"),
        words_beside(
            lessons.data_plot(t.model, WIDE),
            f"We want to predict {t.y}, which we call y, from {t.x}, which we call x.",
            ask("From left to right, do the points rise, fall or neither?", *_first_look(t)),
        ),
        footer(t.count, DENSITY_NOTE if is_dense(t.model.sample) else ""),
        notes("Let the class describe direction, shape and stray points before any line is drawn."),
    ]


def residuals(t: Topic) -> Part:
    at = lessons.example_row(t.model)
    name, y = shortened(t.model.sample.names(at)[0], 24), t.model.sample.y[at].item()
    seen, guess, miss = worked(
        lambda a, b: a - b, y, y - t.model.rows.residual[at].item(), digits=3
    )
    return [
        heading(f"A line makes a guess for every {t.row}, and the residual is its miss"),
        formulas_beside(
            lessons.residual_example(t.model, HALF),
            formula(blue(r"\hat{y}_i = b_0 + b_1 x_i"), f"The line’s guess for {t.row} i"),
            formula(rf"{MISS} = y_i - {GUESS}", "The residual: seen minus guessed"),
            formula(f"{red(miss)} = {seen} - {blue(signed(guess))}", f"The residual of {name}"),
        ),
        drawn(t, t.legend),
        notes(
            f"Residuals are vertical, because the line is there to predict {t.y}. They are "
            "positive above the line and negative below it."
        ),
    ]


def squares(t: Topic) -> Part:
    return [
        heading("Least squares picks the line whose squares add up to the least"),
        formulas_beside(
            teaching.squares_plot(t.model, HALF).static(),
            formula(rf"Q = \sum {red('e_i^2')}", f"The area of the squares, one for each {t.row}"),
            ask(
                "One residual is three times as long as another. How much more does it count?",
                "Nine times as much, so the line works hardest to avoid large misses.",
            ),
        ),
        drawn(t, most=len(teaching.squared_rows(t.model))),
        notes("The data are fixed, so Q depends only on the intercept and slope that we choose."),
    ]


def guess(t: Topic) -> Part:
    return [
        heading("Guess the line, and see how small you can make Q"),
        drag_the_line(t.model),
        notes(
            "Let the class steer the line until they are content. Then press Least squares, which "
            f"reaches {number(t.model.q, 4)}. The map on the right shows every possible line as "
            "one point, and the best one at the bottom of a bowl."
        ),
    ]


def rivals(t: Topic) -> Part:
    return [
        heading("The squares tell these three lines apart"),
        words_beside(
            teaching.rival_plot(t.model, WIDE),
            ask(
                "Why not just make the residuals add up to zero?",
                "They do so for every line through the means, as misses above and below cancel.",
                "Squares cannot cancel.",
            ),
        ),
        drawn(t, "the diamond marks the means"),
        notes(
            "Absolute values would not cancel either, and give a more robust line. But squares "
            "give a formula, and with normal errors the most precise one."
        ),
    ]


def means(t: Topic) -> Part:
    miss = red("(y_i - b_0 - b_1 x_i)")
    return [
        heading("The best line passes through the point of the means"),
        formulas_beside(
            teaching.means_plot(t.model, HALF),
            formula(
                rf"\frac{{\partial Q}}{{\partial b_0}} = -2 \sum {miss} = 0",
                "At the bottom of the bowl, the residuals add up to zero",
            ),
            formula(f"b_0 = {Y_MEAN} - b_1 {X_MEAN}", "Divide by −2n, and the sums become means"),
        ),
        drawn(t),
        notes("This fixes the height of the line, and leaves it free to turn about the diamond."),
    ]


def tilt(t: Topic) -> Part:
    return [
        heading(f"Each {t.row} pulls on the slope with its two distances from the means"),
        formulas_beside(
            teaching.deviation_plot(t.model, HALF),
            formula(rf"Q = \sum \left({DY} - b_1 {DX}\right)^2", "With the intercept put in"),
            formula(
                rf"b_1 = \frac{{\sum {DX} {DY}}}{{\sum {DX}^2}}",
                "The slope at which the derivative of Q is zero",
            ),
        ),
        drawn(t, "the dashed lines are the means"),
        notes(
            f"Every {t.row} votes with blue times red: for a rise in the upper right and lower "
            "left quarters, and for a fall in the other two. Those far out have the most votes."
        ),
    ]


def sums(t: Topic) -> Part:
    model, (zero, unit) = t.model, t.scale
    at = np.arange(model.n if model.n <= MOST_WORKED else 5)
    x, y = (model.sample.x[at] - zero) / unit, model.sample.y[at]
    x_mean = (model.x_mean - zero) / unit
    dx, dy = x - x_mean, y - model.y_mean
    totals = [model.n * x_mean, model.n * model.y_mean, 0, 0, model.sxy / unit, model.sxx / unit**2]
    names = [shortened(name, 20) for name in model.sample.names(at)]
    rest = [f"the other {model.n - len(at):,}"] if model.n > len(at) else []
    cells = [[*names, *rest, "sum"]]
    spreads = [np.abs(v).max() for v in (dx, dy, dx, dy, dx * dy, dx * dx)]
    for values, total, spread in zip(
        (x, y, dx, dy, dx * dy, dx * dx), totals, spreads, strict=True
    ):
        column = np.r_[values, [total - values.sum()] * len(rest), total]
        places = max(3 - int(np.floor(np.log10(spread or 1))), 0)
        exact = (n for n in range(places) if np.allclose(column.round(n), column, 1e-12, 0))
        places = next(exact, places)
        cells.append([fixed(v, places) if places < 9 else number(v, 4) for v in column])
    header = [t.row, "x", "y", "x − mean", "y − mean", "product", "(x − mean)²"]
    return [
        heading(f"Two sums over the {t.count} are all that the slope needs"),
        Table(header, list(zip(*cells, strict=True)), "lrrrrrr"),
        footer(t.legend, f"one unit of x is {unit:.4g} days" if unit > 1 else ""),
        notes(
            f"The mean of x is {number(x_mean, 5)}, and that of y is {number(model.y_mean, 5)}. "
            "Work the first row aloud, and let the class check the second. The distances add up "
            "to zero, which is a check on the means."
        ),
    ]


def coefficients(t: Topic) -> Part:
    model, (zero, unit) = t.model, t.scale
    digits = shown_line(model)[2]
    sxy, sxx, b1 = worked(lambda a, b: a / b, model.sxy / unit, model.sxx / unit**2, digits=digits)
    terms = model.y_mean, model.slope * unit, (model.x_mean - zero) / unit
    y_mean, b, x_mean, b0 = worked(lambda y, b, x: y - b * x, *terms, digits=digits)
    line = f"{b0} {'-' if model.slope < 0 else '+'} {b1.removeprefix('−')} x"
    return [
        heading("The sums give the slope, and the means give the intercept"),
        formulas_beside(
            teaching.means_plot(model, HALF),
            formula(rf"b_1 = \frac{{{sxy}}}{{{sxx}}} = {b1}", "The products over the squares"),
            formula(
                rf"b_0 = {green(y_mean)} - {signed(b)} \cdot {green(signed(x_mean))}",
                "The height that takes the line through the means",
            ),
            formula(blue(rf"\hat{{y}} = {line}")),
        ),
        drawn(t, t.legend),
        notes("Ask what the intercept means.", _intercept(t, b0)),
    ]


def _intercept(t: Topic, b0: str) -> str:
    if units.clock(t.model):
        return f"It is the height of the line at the start, {b0}."
    return t.words.intercept or f"It is the line’s height at x = 0. Could any {t.row} lie there?"


def slope(t: Topic) -> Part:
    model, steps = t.model, lessons.steps_drawn(t.model)
    rise = model.slope * step(model).size * steps
    chart = lessons.terms_plot(
        model, slope=("+" if rise > 0 else "") + t.change(rise), run=f"+{t.run(steps)}", size=WIDE
    )
    twice = t.change(abs(2 * rise))
    if t.is_over_time:
        question = f"What change does the line expect over {t.run(2 * steps)}?"
        answer = f"A {'rise' if rise > 0 else 'fall'} of {twice}."
    else:
        question = f"Two {t.rows} lie {t.run(2 * steps)} apart in x. How will their y differ?"
        answer = f"{twice} {'more' if rise > 0 else 'less'} for the one on the right."
    return [
        heading(f"Along the line, {statement(model, model.guarded_slope, has_interval=False)}"),
        words_beside(
            chart,
            ask(question, answer, "That is an average, which one pair can miss."),
        ),
        drawn(t),
        notes(
            f"The slope compares different {t.rows}, and it has units.",
            opening(f"{statement(model, model.guarded_slope)}."),
            finding.caveats(model),
        ),
    ]


def r_squared(t: Topic) -> Part:
    model, size = t.model, (4.3, 5.0)
    q, total, share = worked(lambda a, b: 1 - a / b, model.q, model.syy, digits=_digits(t))
    removed = explained(model.r_squared)
    around_mean = green(r"\sum (y_i - \bar{y})^2")
    return [
        heading(f"A line on {t.x} removes {removed} of the squared error"),
        columns(
            [lead("Guess the mean"), lessons.misses_plot(model, True, size)],
            [lead("Use the line"), lessons.misses_plot(model, False, size)],
            [
                lead("Compare the squares"),
                formula(rf"R^2 = 1 - \frac{{{red('Q')}}}{{{around_mean}}}"),
                formula(rf"= 1 - \frac{{{red(q)}}}{{{green(total)}}}"),
                formula(f"= {share}", "0 is no help, and 1 a perfect fit"),
            ],
            widths=(34, 34, 32),
        ),
        drawn(t),
        notes(
            f"On the left we ignore {t.x}, and guess the mean for every {t.row}. R² is the share "
            "of those squares that the line removes. It does not say that a line is the right "
            "shape."
        ),
    ]


def _digits(t: Topic) -> int:
    """Enough to set R² apart from one."""
    return max(2, int(1 - np.log10(t.model.q / t.model.syy)))
