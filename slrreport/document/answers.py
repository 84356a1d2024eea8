"""The section on what was asked: y from x, the periods ahead, and x from y."""

from dataclasses import replace
from typing import TYPE_CHECKING

from slrreport.charts.builders.calibration import calibration_plot
from slrreport.charts.builders.findings import finding_plot, prediction_plot
from slrreport.document.blocks import Part, caption, footer, heading, is_deck, notes
from slrreport.stats.asked import Asked
from slrreport.text import predictions as words
from slrreport.text import unknowns
from slrreport.text.numbers import counted, percent
from slrreport.text.phrases import opening
from slrreport.text.tables import Table

if TYPE_CHECKING:
    from slrreport.document.report import Report

LINES_UNDER_A_CHART, SLIDE_LINES = 4, 10
SLIDE_CHARACTERS, NARROWEST_NOTE = 105, 44


def _lines(table: Table) -> list[int]:
    """The last column wraps, in the room that the others leave."""
    others = sum(max(map(len, column)) + 3 for column in list(zip(*table.rows, strict=True))[:-1])
    room = max(SLIDE_CHARACTERS - others, NARROWEST_NOTE)
    return [1 + len(row[-1]) // room for row in table.rows]


def cut(table: Table, lines: int, rest: str = " in the report") -> Table:
    """To so many lines, with a last row that counts the others."""
    needed = _lines(table)
    if sum(needed) <= lines:
        return table
    count = max(sum(sum(needed[: i + 1]) < lines for i in range(min(lines, len(needed)))), 1)
    last = f"… {counted(len(table.rows) - count, 'more row')}{rest}"
    blanks = [""] * (len(table.header) - 1)
    return replace(
        table,
        rows=[*table.rows[:count], (*blanks, last) if table.align[0] == "r" else (last, *blanks)],
    )


def spare_tables(asked: Asked) -> tuple[list[Table], str]:
    """Those that the deck's slide has no room for, and the key to their marks."""
    if not asked.predictions:
        return [], ""
    brief, key = words.prediction_table(asked, is_brief=True), ""
    spare = [unknowns.table(asked)] if asked.unknowns else []
    if sum(_lines(brief)) <= LINES_UNDER_A_CHART:
        return spare, key
    if len(asked.predictions) > 1 and sum(_lines(words.prediction_table(asked))) > SLIDE_LINES:
        brief, key = words.side_by_side(asked) or (brief, key)
    return [brief, *spare], key


def answers(report: Report) -> Part:
    asked = report.asked
    shows_unknowns = asked.unknowns and not (is_deck() and asked.predictions)
    return [
        _predictions(report) if asked.predictions else None,
        _unknowns(report) if shows_unknowns else None,
    ]


def _predictions(report: Report) -> Part:
    asked, table = report.asked, words.prediction_table(report.asked, is_deck())
    bars = f"Bars are {percent(asked.model.level, 6)} intervals for one new row"
    title, season = heading(words.title(asked)), words.season(asked)
    if not is_deck():
        return [
            title,
            prediction_plot(asked.model, asked.predictions, (12, 5.2)),
            caption("figure", f"The predictions. {bars}."),
            caption("table", "Predictions, with intervals for the mean and for one new row."),
            table,
            season,
        ]
    lines = sum(_lines(table))
    fits = lines <= LINES_UNDER_A_CHART
    has_more = asked.unknowns or not fits
    return [
        title,
        prediction_plot(
            asked.model, asked.predictions, (12.3, 4.7 - 0.42 * lines if fits else 5.2)
        ),
        table if fits else None,
        footer(season.rstrip(".") or bars, "the numbers are in the appendix" if has_more else ""),
        notes(
            "The interval for one new row is the one to plan with: it adds the scatter of the "
            "rows to the doubt about the line.",
            report.words.intervals,
        ),
    ]


def _unknowns(report: Report) -> Part:
    asked, title = report.asked, heading(unknowns.title(report.asked))
    about = "Each interval allows for the scatter of the standards and of the readings"
    flagged = [each for each in asked.unknowns if each.needs_care]
    rest = [each for each in asked.unknowns if not each.needs_care]
    is_long, counts = len(asked.unknowns) > SLIDE_LINES, unknowns.flag_counts(asked)
    table = unknowns.table(asked, [*flagged, *rest] if is_long else asked.unknowns)
    if not is_deck() and is_long and flagged and rest:
        return [
            title,
            caption("table", f"Those that need care{f' ({counts})' if counts else ''}. {about}."),
            replace(table, rows=table.rows[: len(flagged)]),
            caption("table", "Those in range."),
            replace(table, rows=table.rows[len(flagged) :]),
        ]
    if not is_deck():
        return [title, caption("table", f"Values read off the line. {about}."), table]
    lines, chart = sum(_lines(table)), None
    if lines <= LINES_UNDER_A_CHART + 1:
        size, one = (12.3, 4.7 - 0.42 * lines), asked.calibration
        chart = (
            calibration_plot(one, asked.unknowns, size) if one else finding_plot(asked.model, size)
        )
    return [
        title,
        chart,
        cut(table, SLIDE_LINES),
        footer(opening(counts) if is_long and counts else about),
        notes(f"{about}.", report.words.intervals),
    ]
