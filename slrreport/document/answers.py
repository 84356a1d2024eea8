"""The section on what was asked: y from x, and x from y."""

from dataclasses import replace
from typing import TYPE_CHECKING

from slrreport.charts import target
from slrreport.charts.findings import finding_plot, prediction_plot
from slrreport.document.blocks import Part, caption, footer, heading, notes
from slrreport.text import answers as words
from slrreport.text.numbers import counted, percent
from slrreport.text.tables import Table

if TYPE_CHECKING:
    from slrreport.document.report import Report

ROWS_UNDER_A_CHART = 3


def tables(report: "Report") -> list[Table]:
    model = report.model
    return [
        *([words.prediction_table(model, report.predicted)] if report.predicted else []),
        *([words.calibration_table(model, report.calibrated)] if report.calibrated else []),
    ]


def fits_under_chart(table: Table) -> bool:
    return sum(1 + len(row[-1]) // 40 for row in table.rows) <= ROWS_UNDER_A_CHART


def cut(table: Table, most: int) -> Table:
    """With a last row that counts the rest."""
    if len(table.rows) <= most:
        return table
    rest = f"… {counted(len(table.rows) - most + 1, 'more row')} in the report"
    return replace(table, rows=[*table.rows[: most - 1], (*[""] * (len(table.header) - 1), rest)])


def answers(report: "Report") -> Part:
    model, found = report.model, tables(report)
    if not found:
        return None
    bars = f"Bars are {percent(model.level, 6)} intervals for one new row"
    title = words.title(model, report.predicted, report.calibrated)
    if not target.current().is_slides:
        parts: list[Part] = [heading(title)]
        if report.predicted:
            parts += [
                prediction_plot(model, report.predicted, (12, 5.2)),
                caption("figure", f"The predictions. {bars}."),
                caption("table", "Predictions, with intervals for the mean and for one new row."),
                found[0],
            ]
        if report.calibrated:
            parts += [caption("table", "Values read off the line."), found[-1]]
        return parts
    has_table = fits_under_chart(found[0])
    size = (
        12.3,
        4.6 - 0.45 * sum(1 + len(row[-1]) // 40 for row in found[0].rows) if has_table else 5.2,
    )
    chart = (
        prediction_plot(model, report.predicted, size)
        if report.predicted
        else finding_plot(model, size)
    )
    return [
        heading(title),
        chart,
        found[0] if has_table else None,
        footer(
            bars if report.predicted else "",
            "" if has_table and not found[1:] else "the numbers are in the appendix",
        ),
        notes(
            "The interval for one new row is the one to plan with: it adds the scatter of the "
            "rows to the doubt about the line.",
            report.words.intervals,
        ),
    ]
