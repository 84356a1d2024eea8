"""The section on what was asked: y from x, the periods ahead, and x from y."""

from collections.abc import Sequence
from dataclasses import replace
from typing import TYPE_CHECKING

from slrreport.charts.builders.calibration import calibration_plot
from slrreport.charts.builders.findings import finding_plot, prediction_plot
from slrreport.document.blocks import Part, caption, footer, heading, is_deck, notes
from slrreport.text import calibration
from slrreport.text import predictions as words
from slrreport.text.numbers import counted, percent
from slrreport.text.phrases import opening
from slrreport.text.tables import Table

if TYPE_CHECKING:
    from slrreport.document.report import Report

LINES_UNDER_A_CHART, SLIDE_LINES = 4, 10
SLIDE_CHARACTERS, NARROWEST_NOTE = 105, 44
DOUBT = "▲"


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


def _is_plain(row: Sequence[str]) -> bool:
    """Does its note only say where a prediction lies, or what a total sums?"""
    return row[-1] in ("in range", "extrapolation") or (row[-3] == "" and ";" not in row[-1])


def doubts(tables: list[Table]) -> Part:
    is_marked = any(cell.startswith(DOUBT) for t in tables for row in t.rows for cell in row[1:])
    key = f"{DOUBT} Not to be relied on, since a line behind it fails a check"
    return footer(key) if is_marked else None


def _for_slide(table: Table) -> Table:
    """Without the interval for the mean, and without notes that only say where a row lies."""
    is_plain = all(map(_is_plain, table.rows))
    kept = [
        i
        for i in range(len(table.header))
        if i - len(table.header) not in (-3, -1 if is_plain else -3)
    ]
    header, *rows = ([row[i] for i in kept] for row in (table.header, *table.rows))
    return Table(header, rows, "".join(table.align[i] for i in kept))


def spare_tables(report: "Report") -> list[Table]:
    """Those that the deck's slide has no room for."""
    asked = report.asked
    if not asked.predictions:
        return []
    table = words.prediction_table(asked)
    fits = sum(_lines(_for_slide(table))) <= LINES_UNDER_A_CHART
    is_long = len(asked.predictions) > 1 and sum(_lines(table)) > SLIDE_LINES
    spare = [] if fits else [(_side_by_side(table) if is_long else None) or _for_slide(table)]
    return [*spare, *([calibration.unknowns(asked)] if asked.unknowns else [])]


def _side_by_side(table: Table) -> Table | None:
    """A row per group and a column per x. Of many x, the first and the last two."""
    cells = {
        (row[0], row[1]): f"{'' if _is_plain(row) else DOUBT + ' '}{row[2]} ({row[4]})"
        for row in table.rows
    }
    groups, places = (list(dict.fromkeys(each)) for each in zip(*cells, strict=True))
    if len(places) == 1:
        return None
    if len(places) > 4 or len(places) * max(map(len, cells.values())) > 100:
        places = list(dict.fromkeys([places[0], *places[-2:]]))
    rows = [(group, *(cells.get((group, place), "") for place in places)) for group in groups]
    return Table(
        [f"{table.header[2]}, by {table.header[0]}", *places], rows, "l" + "r" * len(places)
    )


def answers(report: "Report") -> Part:
    asked = report.asked
    shows_unknowns = asked.unknowns and not (is_deck() and asked.predictions)
    return [
        _predictions(report) if asked.predictions else None,
        _unknowns(report) if shows_unknowns else None,
    ]


def _predictions(report: "Report") -> Part:
    asked, table = report.asked, words.prediction_table(report.asked)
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
    table = _for_slide(table)
    lines = sum(_lines(table))
    fits = lines <= LINES_UNDER_A_CHART
    return [
        title,
        prediction_plot(
            asked.model, asked.predictions, (12.3, 4.7 - 0.42 * lines if fits else 5.2)
        ),
        table if fits else None,
        footer(
            season.rstrip(".") or bars,
            "the numbers are in the appendix" if spare_tables(report) else "",
        ),
        notes(
            "The interval for one new row is the one to plan with: it adds the scatter of the "
            "rows to the doubt about the line.",
            report.words.intervals,
        ),
    ]


def _unknowns(report: "Report") -> Part:
    asked, table = report.asked, calibration.unknowns(report.asked)
    about = "Each interval allows for the scatter of the standards and of the readings"
    title = heading(calibration.unknowns_title(asked))
    flagged, rest = calibration.flagged_and_rest(table)
    is_long, counts = len(table.rows) > SLIDE_LINES, calibration.flag_counts(asked)
    if not is_deck() and is_long and flagged.rows and rest.rows:
        return [
            title,
            caption("table", f"Those that need care{f' ({counts})' if counts else ''}. {about}."),
            flagged,
            caption("table", "Those in range."),
            rest,
        ]
    if not is_deck():
        return [title, caption("table", f"Values read off the line. {about}."), table]
    if is_long:
        table = replace(table, rows=[*flagged.rows, *rest.rows])
    lines, chart = sum(_lines(table)), None
    if lines <= LINES_UNDER_A_CHART + 1:
        size = 12.3, 4.7 - 0.42 * lines
        one = asked.calibrations.get("")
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
