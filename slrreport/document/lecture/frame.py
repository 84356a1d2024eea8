"""The slides that open and close a lecture."""

from slrreport.charts.builders.lessons import interval_plot, terms_plot
from slrreport.charts.builders.teaching import squares_plot
from slrreport.document.blocks import (
    Div,
    Part,
    columns,
    heading,
    is_deck,
    key,
    lead,
    notes,
    title_page,
)
from slrreport.document.lecture.layout import drawn
from slrreport.document.lecture.topic import Topic
from slrreport.document.provenance import sources as provenance
from slrreport.text import finding, points, summary
from slrreport.text.markup import bullets
from slrreport.text.names import listed
from slrreport.text.phrases import per_step, step


def titles(t: Topic) -> dict[str, str]:
    return {
        "title": summary.title(t.model),
        "subtitle": f"Simple linear regression, taught on {t.count}",
    }


def title(t: Topic) -> Part:
    page = title_page(t.model.sample.source.origin.source, **titles(t))
    if not is_deck():
        return page
    return [page, Div(".slr-title-picture", [squares_plot(t.model, (5.6, 5.4)).static()])]


def _habit(name: str, here: str) -> Part:
    if is_deck():
        return key(name, [here], "accent")
    return [lead(name, tone="accent"), here]


def takeaways(t: Topic) -> Part:
    model = t.model
    slope = per_step(model, model.guarded_slope)
    without = ""
    if rest := model.assessment.rival:
        odd = listed(model.checks.influence.rows, most=2, length=24)
        without = f" Without {odd}, it is {per_step(model, rest.guarded_slope).signed}."
    habits = {
        "Plot the data and the residuals": f"{points.of_checks(model)}.",
        "Give the slope with its interval": (
            f"{slope.signed} {step(model).per}, {slope.signed_interval}.{without}"
        ),
        "Predict only within the data": f"Ours run from {t.extent}.",
        "Say “goes with”, and not “causes”": f"The line does not tell why the {t.rows} differ.",
    }
    return [
        heading("Four habits keep a line honest"),
        columns(
            [_habit(name, here) for name, here in habits.items()],
            interval_plot(model, (6.1, 5.6)),
        ),
        drawn(t),
        notes("Let the class give each habit’s result for these data before you read it out."),
    ]


def sources(t: Topic) -> Part:
    return [
        heading("Every number here was computed from these data", is_appendix=True),
        columns(
            [provenance(t.model), bullets([*t.words.notes, finding.both_ways(t.model)])],
            terms_plot(t.model, size=(4.6, 5.2)),
            widths=(63, 37),
        ),
        drawn(t),
        notes("A new render computes all numbers and pictures again."),
    ]
