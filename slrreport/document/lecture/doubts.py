"""The third part: when a line misleads. It teaches the faults that these data have."""

from dataclasses import replace

from slrreport.charts.builders import lessons
from slrreport.charts.builders.check_plots import check_plot
from slrreport.charts.builders.findings import finding_plot, remedy_plots
from slrreport.charts.chart import Chart
from slrreport.charts.widgets.point import drag_a_point
from slrreport.data.bundled import dataset
from slrreport.document import findings
from slrreport.document.blocks import (
    Part,
    before_and_after,
    columns,
    footer,
    heading,
    lead,
    notes,
)
from slrreport.document.lecture.layout import WIDE, ask, drawn, words_beside
from slrreport.document.lecture.topic import Topic
from slrreport.stats.checks.check import Check
from slrreport.stats.fitting import fit
from slrreport.stats.remedies import Change
from slrreport.text import remedy as remedy_words
from slrreport.text.card import card
from slrreport.text.check_words import WORDS
from slrreport.text.names import capitalised, listed
from slrreport.text.numbers import number
from slrreport.text.phrases import per_step, step

QUARTET = ("A line fits", "A curve", "One stray point", "One point sets the slope")


def leverage(t: Topic) -> Part:
    title = f"Leverage lets one {t.row} at the edge turn the whole line"
    if t.model.rows.leverage.max() < 0.02:
        title = f"Among {t.count}, even one at the edge has little leverage"
    return [
        heading(title),
        drag_a_point(t.model),
        notes(
            f"Drag the marked {t.row} up and down. Then drag one in the middle just as far, and "
            "compare what the slope does. Leverage depends on x alone. Influence takes both "
            "leverage and a large residual."
        ),
    ]


def checks(t: Topic) -> Part:
    """The findings' own slide. Numbered captions would make a report of the handout."""
    return findings.checks(t.model, has_captions=False)


def faults(t: Topic) -> Part:
    """A slide for each concern, and one for the remedy. Data without any borrow Anscombe's."""
    concerns = t.model.checks.concerns
    found = [_odd_rows(t) if c.name == "influence" else _pattern(t, c) for c in concerns]
    return [found or quartet(t), _remedy(t)]


def _odd_rows(t: Topic) -> Part:
    model, rest = t.model, t.model.assessment.rival
    rows = model.checks.influence.rows
    without = per_step(model, rest.guarded_slope).signed if rest else ""
    both = (
        f"The slope is {per_step(model, model.guarded_slope).signed} {step(model).per} with all "
        f"{t.rows}, and {without} without {listed(rows, most=2, length=24)}."
    )
    is_one = len(rows) == 1
    return [
        heading(
            f"One {t.row} stands apart from the rest"
            if is_one
            else f"Of the {t.count}, {len(rows)} stand apart from the rest"
        ),
        words_beside(
            finding_plot(model, WIDE),
            both if rest else f"Without {listed(rows, most=2)}, there is no line.",
            ask(
                f"May we delete {'it' if is_one else 'them'}?",
                "Only for a known error. Otherwise, report both lines.",
            ),
        ),
        footer(t.count),
        notes(t.words.evidence["influence"]),
    ]


def _pattern(t: Topic, check: Check) -> Part:
    entry, naming = card(t.model)[check.name], WORDS[check.name]
    picture = check_plot(t.model, check, WIDE).picture
    return [
        heading(f"The residuals show that {entry.clause}"),
        words_beside(Chart(replace(picture, is_small=False)), ask(naming.question, entry.advice)),
        footer(entry.brief),
        notes(naming.to_point_out, entry.words),
    ]


def _remedy(t: Topic) -> Part:
    model, found = t.model, t.model.assessment.remedy
    if not found or found.change == Change(exclude=found.change.exclude):
        return None  # The slide on odd rows has both lines already.
    leads = "The plain line", capitalised(remedy_words.manner(model, found.change))
    return [
        heading(remedy_words.title(model)),
        before_and_after(leads, remedy_plots(model, (6.1, 4.6))),
        notes("It is still least squares. Ask what the new slope means.", t.words.remedy),
    ]


def quartet(_: Topic) -> Part:
    data = dataset("anscombe")
    fits = [fit(data, f"x{i}", f"y{i}") for i in "1234"]
    cells = [
        [
            lead(story, f"slope {number(one.slope, 2)}, R² {number(one.r_squared, 2)}"),
            lessons.quartet_plot(one, (6.1, 2.3)),
        ]
        for story, one in zip(QUARTET, fits, strict=True)
    ]
    return [
        heading("Four data sets share one line, and only the first deserves it"),
        columns(*cells[:2]),
        columns(*cells[2:]),
        footer("Anscombe (1973), Graphs in statistical analysis, The American Statistician 27"),
        notes(
            "Slope and R² cannot tell Anscombe’s four sets apart, but a plot can. Ask which check "
            "would catch each of the last three."
        ),
    ]


def cause(t: Topic) -> Part:
    if t.is_over_time:
        title = "A trend says what happened, and not why"
        question = f"What else changed in this time that could move {t.y}?"
        answer = "Anything that drifts with time would fit as well, so the line cannot choose."
    else:
        title = "A line shows what goes together, and not what causes what"
        question = f"If we changed {t.x} for one {t.row}, would {t.y} follow the line?"
        answer = f"These data cannot say: the {t.rows} may differ in other ways too."
    return [
        heading(title),
        words_beside(lessons.terms_plot(t.model, size=WIDE), ask(question, answer)),
        drawn(t),
        notes(
            f"Collect other things that could move {t.y}. Only an experiment that assigns x at "
            "random rules them all out.",
            t.words.lurking,
        ),
    ]
