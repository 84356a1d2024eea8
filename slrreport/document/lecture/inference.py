"""The second part: how sure the line is, and what it predicts."""

import numpy as np

from slrreport.charts.builders import lessons, lines
from slrreport.charts.widgets.sampling import sampling_lines
from slrreport.document.blocks import Part, heading, notes
from slrreport.document.lecture.layout import (
    HALF,
    WIDE,
    ask,
    blue,
    drawn,
    formula,
    formulas_beside,
    red,
    words_beside,
)
from slrreport.document.lecture.topic import Topic, worked
from slrreport.stats.estimates import t_quantile
from slrreport.text.numbers import alike, number, percent
from slrreport.text.phrases import amount, does, opening

ASSUMED = "The formula assumes independent rows with even scatter, which is in doubt here."


def _doubt(t: Topic) -> str:
    return "" if t.model.assessment.way == "usual" else ASSUMED


def _too_thin(t: Topic, shape: str) -> str:
    """With many rows or little scatter, the line hides what surrounds it."""
    reach = t.model.guarded_slope.width * np.ptp(t.model.line.x_range)
    is_hidden = reach < 0.04 * np.ptp(t.model.sample.y)
    return f"the {shape} is as thin as the line" if is_hidden else ""


def sampling(t: Topic) -> Part:
    return [
        heading("Another sample would give another line"),
        sampling_lines(t.model),
        notes(
            f"Take the fitted line as the truth, and draw new {t.rows} with independent errors. "
            "Draw a few one by one, then fifty at a time. The lines pile up into the dashed band. "
            "A red sample is one whose interval misses the true slope, which should happen in "
            f"about {percent(1 - t.model.level)} of them."
        ),
    ]


def standard_error(t: Topic) -> Part:
    model = t.model
    terms = model.sigma, model.sxx / t.scale[1] ** 2
    s, sxx, error = worked(lambda s, sxx: s / sxx**0.5, *terms, digits=3)
    spread = blue(r"\sum (x_i - \bar{x})^2")
    question = f"You may add ten {t.rows}. Which ones would pin the slope best?"
    ends = "The earliest and the latest" if t.is_over_time else "Those far left and far right"
    return [
        heading("The standard error says how far the slope varies between samples"),
        formulas_beside(
            lessons.precision_plot(model, HALF),
            formula(
                rf"\mathrm{{SE}} = \frac{{{red('s')}}}{{\sqrt{{{spread}}}}}",
                "The typical residual over the spread of x",
            ),
            formula(rf"= {red(s)} / \sqrt{{{blue(sxx)}}} = {error}"),
            ask(question, f"{ends}: they add most to the spread."),
        ),
        drawn(t),
        notes(
            "Here s is the root of Q / (n − 2). The ends pin the slope best, but only the middle "
            "can show that the line is straight.",
            _doubt(t),
        ),
    ]


def interval(t: Topic) -> Part:
    model, unit, level = t.model, t.scale[1], percent(t.model.level, 6)

    def limits(*values: float) -> str:
        return r"\text{{{} to {}}}".format(*alike([unit * value for value in values])[1:])

    usual, honest = (limits(e.estimate, *e.ci) for e in (model.slope_estimate, model.guarded_slope))
    multiple = number(t_quantile(model.level, model.line.df))
    title = {
        "positive": "The whole interval lies above zero, so the line clearly rises",
        "negative": "The whole interval lies below zero, so the line clearly falls",
        "unclear": "The interval includes zero, so the direction is still open",
    }[model.assessment.direction]
    if _doubt(t):
        results = [
            formula(usual, "If the rows were independent and scattered evenly"),
            formula(blue(honest), f"The blue fan. {t.words.intervals}"),
        ]
    else:
        results = [
            formula(blue(honest), "The slopes that fit these data: the blue fan"),
            ask(
                f"Does it hold the slopes of {level} of the {t.rows}?",
                f"No: in {level} of samples, it holds the one true slope.",
            ),
        ]
    return [
        heading(title),
        formulas_beside(
            lessons.interval_plot(model, HALF),
            formula(rf"b_1 \pm {multiple} \cdot \mathrm{{SE}}", f"The usual {level} interval"),
            results,
        ),
        drawn(t, _too_thin(t, "fan") or t.legend),
        notes(
            f"The multiple comes from the t distribution with {model.line.df:,} degrees of "
            "freedom. Ask whether the flat line lies in the fan. If it does, that leaves the "
            "question open, and does not show that there is no relation."
        ),
    ]


def prediction(t: Topic) -> Part:
    model, x, level = t.model, t.usual_x, percent(t.model.level, 6)
    guess = model.line.at(np.array([x])).item()

    def limits(kind: str) -> str:
        band = lines.band(model, kind, np.array([x]), "")
        _, low, high = alike([guess, band.lower.item(), band.upper.item()])
        return f"{amount(low, model.y.unit)} to {amount(high, model.y.unit)}"

    return [
        heading(f"The mean is easier to predict than one more {t.row}"),
        words_beside(
            lessons.bands_plot(model, x, WIDE),
            f"The line says {t.height(guess)} {t.where(x)}.",
            ask(
                f"Which band is for one more {t.row}?",
                f"The wide one: {limits('prediction')}.",
                f"The mean lies in the narrow one: {limits('confidence')}.",
            ),
        ),
        drawn(t, f"{level} bands", _too_thin(t, "narrow one")),
        notes(
            "The confidence band is for the mean, and shrinks as data accumulate. The prediction "
            f"band is for one new {t.row}, and never shrinks below the scatter.",
            t.words.intervals,
            "Both assume a straight line, which the checks will question."
            if model.checks.linearity.status == "concern"
            else "",
        ),
    ]


def extrapolation(t: Topic) -> Part:
    model, x = t.model, t.far_x
    guess = model.line.at(np.array([x])).item()
    doubt = f"No {t.row} here can show that the line holds so far out."
    if guess < 0 <= model.sample.y.min():
        doubt = opening(f"{does(model.y, 'be')} never below zero here, so the line must fail.")
    return [
        heading("The line goes on where the data stop"),
        words_beside(
            lessons.beyond_plot(model, x, WIDE),
            ask(
                f"What does the line predict {t.where(x)}? Would you believe it?",
                f"It says {t.height(guess)}.",
                doubt,
            ),
        ),
        drawn(t, f"the data run from {t.extent}"),
        notes(
            "The widening band looks like due caution, but it covers only our doubt about the "
            "line, not the chance that there is no line out there."
        ),
    ]
