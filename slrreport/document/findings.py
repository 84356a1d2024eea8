"""The findings. Each heading is the point, over the picture that proves it."""

from collections.abc import Collection, Sequence
from typing import TYPE_CHECKING

from slrreport.charts.builders.check_plots import check_plot
from slrreport.charts.builders.findings import finding_plot, remedy_plots, slopes_plot
from slrreport.charts.builders.scatter import DENSITY_NOTE, is_dense
from slrreport.charts.style.roles import ACCENT, INK, MOST_SERIES, MUTED, series
from slrreport.document.blocks import (
    Part,
    Tone,
    before_and_after,
    caption,
    closing,
    columns,
    footer,
    heading,
    is_deck,
    is_notebook,
    key,
    lead,
    notes,
    title_page,
)
from slrreport.stats.estimates import Estimate
from slrreport.stats.model import Fit
from slrreport.text import calibration, finding, fit_tables, points
from slrreport.text import remedy as remedy_words
from slrreport.text import summary as short
from slrreport.text.card import TITLES, card, set_aside
from slrreport.text.names import capitalised, joined, listed
from slrreport.text.notes import chart_key, rows_used
from slrreport.text.numbers import percent
from slrreport.text.phrases import group_label, spoken

if TYPE_CHECKING:
    from slrreport.document.report import Report

TAKEAWAY_CHARACTERS = 330
SIGNS = {"ok": "✓", "concern": "▲", "unsure": "?"}
TONES: dict[str, Tone] = {"ok": "ok", "concern": "concern", "unsure": "unknown"}


def title(report: Report) -> Part:
    model = report.model
    if is_notebook():
        return None
    source = model.sample.source.origin.source
    point = calibration.title(report.asked) if report.asked.is_calibration else report.words.title
    return [
        title_page(source, **short.titles(report.asked)),
        notes(f"In one sentence: {point}."),
    ]


def _chart_key(model: Fit) -> list[str]:
    crowded = "a sample of the rows is drawn" if model.comparison else DENSITY_NOTE
    return chart_key(model) + ([crowded] if is_dense(model.sample) else [])


def summary(report: Report) -> Part:
    model, words = report.model, report.words
    keys = [key(*each) for each in short.keys(model)]
    if is_deck():
        return [
            heading(words.title),
            columns(finding_plot(model, (9.1, 5.2)), keys, widths=(74, 26)),
            footer(rows_used(model), *_chart_key(model)),
            notes(words.headline, words.strength),
        ]
    shown = " ".join(f"{capitalised(part)}." for part in (short.title(model), *_chart_key(model)))
    return [
        heading(words.title),
        columns(*keys),
        finding_plot(model, (12, 5.6)),
        caption("figure", shown),
        words.headline,
        joined(words.strength, words.intercept),
    ]


def _group_slopes(model: Fit, wanted: Collection[str]) -> list[tuple[str, Estimate, str]]:
    is_few = len(model.groups) <= MOST_SERIES
    found = [
        (group_label(model, name, 40), fit.guarded_slope, series(i) if is_few else ACCENT)
        for i, (name, fit) in enumerate(model.groups.items())
        if name in wanted
    ]
    return sorted(found, key=lambda each: -each[1].estimate)


def groups(report: Report) -> Part:
    model = report.model
    if not (comparison := model.comparison):
        return None
    slopes, table = _group_slopes(model, model.groups), fit_tables.group_slopes(model)
    if not comparison.slopes.differ:
        slopes.append(("common slope", comparison.slopes.common, MUTED))
    title = heading(points.of_groups(model))
    if not is_deck():
        return [
            title,
            slopes_plot(model, slopes, (12, min(1.4 + 0.42 * len(slopes), 7))),
            caption("figure", f"Each group’s slope, with its {percent(model.level, 6)} interval."),
            caption("table", "The groups’ own lines."),
            table,
        ]
    is_few = len(model.groups) <= 3
    return [
        title,
        slopes_plot(model, slopes, (12.3, 3.1 if is_few else 5.2)),
        table if is_few else None,
        footer(f"Bars are {percent(model.level, 6)} intervals", finding.groups_test(model)),
        notes(report.words.groups),
    ]


def checks(model: Fit, has_captions: bool = True) -> Part:
    entries = card(model)
    shown = [check for check in model.checks if check.status != "unknown"]
    unknown = [TITLES[check.name].lower() for check in model.checks if check.status == "unknown"]
    half = (len(shown) + 1) // 2
    rows = [shown[:half], shown[half:]] if len(shown) > 3 else [shown]
    pictures = []
    for row in filter(None, rows):
        size = 12.2 / len(row), 2.35 if len(rows) == 2 else 4.7 if is_deck() else 3.2
        cells = []
        for check in row:
            entry = entries[check.name]
            aside = entry.brief if len(row) < 3 else ""
            verdict = lead(f"{SIGNS[check.status]} {entry.label}", aside, TONES[check.status])
            cells.append([verdict, check_plot(model, check, size)])
        pictures.append(columns(*cells) if len(cells) > 1 else cells)
    title, table = heading(points.of_checks(model)), fit_tables.report_card(model)
    aside = (
        "" if model.comparison else max((set_aside(model, c) for c in shown), key=len, default="")
    )
    remarks = [
        f"The other checks look at what is left apart from {aside}" if aside else "",
        f"Cannot be judged from these data: {', '.join(unknown)}" if unknown else "",
    ]
    if not is_deck():
        captions = [
            caption("figure", "The residuals that each check judged.") if shown else None,
            caption("table", "The checks. Each p is adjusted for the number of tests behind it."),
        ]
        return [title, pictures, captions if has_captions else None, table]
    return [
        title,
        pictures or table,
        footer(*remarks) if shown and any(remarks) else None,
        notes(*(f"{TITLES[name]}: {entry.words}" for name, entry in entries.items())),
    ]


def remedy(report: Report) -> Part:
    model = report.model
    if not (found := model.assessment.remedy):
        return None
    leads = "As asked", f"Tried: {remedy_words.manner(model, found.change)}"
    pair = before_and_after(leads, remedy_plots(model, (6.1, 4.6)))
    if is_deck():
        adopt = f"To adopt it, add {remedy_words.flags(model, found.change)}"
        below = footer(adopt, remedy_words.loss(model))
        return [heading(remedy_words.title(model)), pair, below, notes(report.words.remedy)]
    shown = caption("figure", "The fit as asked, and the remedy. All other results use the first.")
    return [heading(remedy_words.title(model)), pair, shown, report.words.remedy]


def _slopes_to_take_away(model: Fit) -> list[tuple[str, Estimate, str]]:
    if not (slope := model.assessment.slope):
        return _group_slopes(model, finding.extremes(model))
    if rivals := short.rival_slopes(model, is_brief=True):
        return list(zip(rivals, rivals.values(), (ACCENT, INK), strict=True))
    if model.with_excluded and (whole := model.with_excluded.assessment.slope):
        return [("as reported", slope, ACCENT), ("with excluded rows", whole, MUTED)]
    return [("", slope, ACCENT)]


def _with_room(shown: Sequence[str], more: Sequence[str]) -> list[str]:
    """As many more points as the slide holds. Its notes have them all."""
    kept = list(shown)
    for point in filter(None, more):
        if point not in kept and (not kept or sum(map(len, [*kept, point])) < TAKEAWAY_CHARACTERS):
            kept.append(point)
    return kept


def takeaways(report: Report) -> Part:
    model, words = report.model, report.words
    no_remedy = words.remedy if not model.assessment.remedy else ""
    title = heading(points.of_takeaway(model))
    if not is_deck():
        return [title, closing([*words.concerns, no_remedy], short.limits(model))]
    first = {"gap": words.gap, "hidden_reversal": words.lurking}.get(
        model.assessment.finding, words.slope
    )
    ahead = words.gap if model.comparison and model.comparison.lead else ""
    main, extra = [ahead, first, *words.concerns], [words.lurking, words.intervals]
    shown = _with_room([], main)
    entries = [entry for entry in card(model).values() if entry.status == "concern"]
    if left_out := [entry.clause for entry in entries if entry.advice not in shown]:
        also = " also" if len(left_out) < len(entries) else ""
        shown.append(f"The checks{also} find that {listed(left_out, most=5, length=200)}.")
    shown, said = _with_room(shown, extra), dict.fromkeys([*main, *extra])
    return [
        title,
        slopes_plot(model, _slopes_to_take_away(model), (12.3, 2.1)) if model.sigma else None,
        closing(shown, short.limits(model)),
        notes(*said, no_remedy, f"The data alone cannot say why {spoken(model.y.label)} varies."),
    ]
