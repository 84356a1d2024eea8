"""The sections of a calibration report. With groups, each is calibrated on its own standards."""

from typing import TYPE_CHECKING

from slrreport.charts.builders.calibration import (
    calibration_plot,
    is_wide,
    range_plot,
    recovery_plots,
)
from slrreport.document.answers import cut
from slrreport.document.blocks import (
    Part,
    before_and_after,
    caption,
    closing,
    columns,
    footer,
    heading,
    is_deck,
    key,
    notes,
)
from slrreport.stats.calibration import Calibration
from slrreport.text import calibration as words
from slrreport.text.equations import equation
from slrreport.text.names import joined, shortened, uncapitalised
from slrreport.text.numbers import counted
from slrreport.text.phrases import group_label
from slrreport.text.remedy import with_weights
from slrreport.text.summary import extent

if TYPE_CHECKING:
    from slrreport.document.report import Report

SLIDE_ROWS, MOST_STANDARDS = 9, 200


def _axes(calibration: Calibration) -> str:
    has_blank = (calibration.standards.x == 0).any()
    if not is_wide(calibration):
        return ""
    blank = ", without the blank" if has_blank else ""
    return f"log axes, on which a straight line can look bent{blank}"


def _chart(report: Report, group: str, size: tuple[float, float]) -> Part:
    own = [each for each in report.asked.unknowns if each.group == group]
    calibration = report.asked.calibrations[group]
    shown = "The standards, their line and the unknowns" if own else "The standards and their line"
    shown = joined(shown, _axes(calibration), by="; ")
    return [calibration_plot(calibration, own, size), caption("figure", f"{shown}.")]


def summary(report: Report) -> Part:
    asked, one = report.asked, report.asked.calibration
    title = heading(words.title(asked))
    if not one:
        table = words.overview(asked)
        spoken = notes(
            "Each group is calibrated on its own standards. Recovery is that of the levels."
        )
        return [
            title,
            caption("table", "Each group on its own standards."),
            cut(table, SLIDE_ROWS + 1) if is_deck() else table,
            spoken,
        ]
    keys = [key(*each) for each in words.keys(one)]
    if is_deck():
        chart = columns(_chart(report, "", (9.1, 5.2)), keys, widths=(74, 26))
        return [
            title,
            chart,
            footer(counted(one.model.n, "standard"), _axes(one)),
            notes(report.words.slope),
        ]
    return [
        title,
        columns(*keys),
        _chart(report, "", (12, 5.6)),
        equation(one.model),
        caption("table", "The figures of merit."),
        words.figures(one),
    ]


def _tables(calibration: Calibration) -> Part:
    levels = [
        caption("table", "Recovery and precision of each level."),
        cut(words.levels(calibration), MOST_STANDARDS, ""),
    ]
    each = [
        caption("table", "Each standard, read off the line."),
        cut(words.standards(calibration), MOST_STANDARDS, ""),
    ]
    return [levels, each] if calibration.is_replicated else each


def standards(report: Report) -> Part:
    if not report.asked.calibrations:
        return None
    one = report.asked.calibration
    title = heading("Each standard is read off the line as if it were unknown")
    if one and is_deck():
        chart = recovery_plots(one, [one.weighting], (5.4, 5.2)) if one.errors else None
        table = cut(words.levels(one) if one.is_replicated else words.standards(one), SLIDE_ROWS)
        spoken = notes("Recovery is the back-calculated value as a percentage of the nominal one.")
        return [title, columns(chart, table, widths=(44, 56)) if chart else table, spoken]
    if one:
        return [title, _tables(one)]
    if is_deck():
        return None
    return [_of_group(report, group) for group in report.asked.calibrations]


def _of_group(report: Report, group: str) -> Part:
    own, name = report.asked.calibrations[group], group_label(report.model, group, 40)
    return [
        heading(f"{shortened(name)}: {uncapitalised(words.line_title(own))}"),
        _chart(report, group, (12, 4.8)),
        equation(own.model),
        caption("table", f"The figures of merit for {name}."),
        words.figures(own),
        _tables(own),
        words.best_weights(own),
    ]


def weighting(report: Report) -> Part:
    """On slides, only where another one would be better."""
    one = report.asked.calibration
    if not (one and one.errors) or (
        is_deck() and (not one.better_weighting or report.asked.shows_remedy)
    ):
        return None
    title, adopt = heading(words.weighting_title(one)), words.adoption(one)
    pair = None
    if better := one.better_weighting:
        leads = f"As asked: {with_weights(one.weighting)}", f"Tried: {with_weights(better)}"
        pair = before_and_after(leads, recovery_plots(one, [one.weighting, better], (6.1, 4.6)))
    if is_deck():
        return [
            title,
            pair,
            footer(adopt),
            notes("Weights let the low standards count as much as the high ones."),
        ]
    return [
        title,
        pair and [pair, caption("figure", "The recovery of each standard.")],
        caption("table", "The weightings that were tried."),
        words.weightings(one),
        f"{adopt}. All other results use the line as asked." if adopt else None,
    ]


def limits(report: Report) -> list[str]:
    one = report.asked.calibration
    return [
        f"Anything outside the standards{f', {extent(one.model)}' if one else ''}.",
        "Accuracy in a real matrix, which takes spiked samples.",
        "Precision on another day or instrument, which takes another run.",
    ]


def takeaways(report: Report) -> Part:
    one, concerns = report.asked.calibration, report.words.concerns
    title = words.takeaway_title(report.asked)
    if not is_deck():
        return [heading(title), closing(concerns, limits(report))]
    points = [words.limits(one) if one and not concerns else "", *concerns[:3]]
    points.append("A flagged sample needs another reading, or a dilution into the range.")
    return [
        heading(title),
        range_plot(one, (12.3, 2.2)) if one else None,
        closing(points, limits(report)),
        notes(*concerns, "The appendix has the figures of merit."),
    ]


def numbers(report: Report) -> Part:
    """A report has them beside its chart."""
    if not (is_deck() and (one := report.asked.calibration)):
        return None
    title = heading("The figures of merit, each with its basis", is_appendix=True)
    return [title, words.figures(one), notes(f"The line is {equation(one.model)!r}.")]
