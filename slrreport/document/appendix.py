"""The sections for those who want to check: equation, evidence, data, method and sources."""

from dataclasses import replace
from typing import TYPE_CHECKING

from slrreport.charts.builders.teaching import offset_plot
from slrreport.charts.chart import Chart
from slrreport.document import answers
from slrreport.document.blocks import Part, caption, columns, footer, heading, is_deck, lead, notes
from slrreport.document.provenance import sources as provenance
from slrreport.stats.model import Fit
from slrreport.text import equations, fit_tables
from slrreport.text import paper as apa
from slrreport.text.markup import Markdown, bullets, code, escape, led_by
from slrreport.text.notes import rows_used
from slrreport.text.numbers import percent
from slrreport.text.phrases import group_label

if TYPE_CHECKING:
    from slrreport.document.report import Report

TABLE_ROWS, NOTE_CHARACTERS = 11, 750


def numbers(report: Report) -> Part:
    model, tables = report.model, fit_tables.terms(report.model)
    title = "The lines have these equations" if model.comparison else "The line has this equation"
    statistics = f"{fit_tables.statistics(model)}."
    if not is_deck():
        captioned = [[caption("table", about), table] for about, table in tables.items()]
        return [heading(title), equations.equation(model), statistics, captioned]
    with_gaps = fit_tables.lines_and_gaps(model)
    table = with_gaps or next(iter(tables.values()))
    return [
        heading(title, is_appendix=True),
        equations.equation(model),
        answers.cut(table, 8 if len(model.lines) > equations.MOST_LINES else 6),
        None if model.comparison else fit_tables.measures(model),
        footer("Gaps are between lines with the common slope") if with_gaps else None,
        notes(statistics, report.words.intervals, report.words.intercept),
    ]


def details(report: Report) -> Part:
    """A report has these tables in their own sections."""
    if not is_deck():
        return None
    (spare, key), level = answers.spare_tables(report.asked), percent(report.model.level, 6)
    if spare:
        return [
            heading(f"Each answer comes with its {level} interval", is_appendix=True),
            [answers.cut(table, TABLE_ROWS // len(spare)) for table in spare],
            footer(key) if key else None,
            notes("An answer beyond the data assumes that the line stays straight there."),
        ]
    return [
        heading("Each verdict rests on a test and on the size of the fault", is_appendix=True),
        fit_tables.report_card(report.model),
        notes("A concern must be both real and large. Each p is adjusted for the tests behind it."),
    ]


def data(report: Report) -> Part:
    model, read = report.model, list[str](report.words.notes)
    title = f"The analysis uses {rows_used(model, ', with')}"
    table = fit_tables.variables(model)
    if not is_deck():
        return [heading(title), caption("table", "The variables."), table, bullets(read)]
    shown = [note for i, note in enumerate(read) if sum(map(len, read[: i + 1])) <= NOTE_CHARACTERS]
    if len(shown) < len(read):
        shown.append(f"The report has {len(read) - len(shown)} more notes.")
    return [
        heading(title, is_appendix=True),
        table,
        [lead("How the data were read"), bullets(shown)] if read else None,
        lead("Sources"),
        sources(report),
        notes("Every number was computed from these data when the deck was built.", *read),
    ]


def method(report: Report) -> Part:
    model, title = report.model, "The line is the one with the least sum of squares"
    explained = [equations.method(model), equations.formulas(model)]
    if not is_deck():
        return [heading(title), explained, heading("Sources"), sources(report)]
    return [
        heading(title, is_appendix=True),
        columns(explained, _offsets(model)),
        notes("Each offset from the line is squared, and no other line gives a smaller sum."),
    ]


def _offsets(model: Fit) -> Chart:
    """With groups, of the first one's own line."""
    picture = offset_plot(model.lines[0], size=(6, 5.2)).picture
    first = (
        f"As an example, {group_label(model, next(iter(model.groups)))}" if model.comparison else ""
    )
    return Chart(replace(picture, caption=first))


def paper(report: Report) -> Part:
    model = report.model
    if is_deck() or report.asked.is_calibration or not model.sigma:
        return None
    return [
        heading("For a paper, in APA 7 style"),
        Markdown(f"**Method.** {escape(apa.methods(model))}"),
        Markdown(f"**Results.** {apa.results(model).source}"),
        caption("table", "Descriptive statistics, and Pearson’s correlation."),
        apa.descriptives(model),
    ]


def sources(report: Report) -> Markdown:
    rebuild = f"{led_by('Rebuild with:', '').source} {code(report.command).source}"
    return Markdown(f"{provenance(report.model).source}\n- {rebuild}")
