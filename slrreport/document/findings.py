"""The findings. Each heading is the point, over the picture that proves it."""

from typing import TYPE_CHECKING

from slrreport.charts import output_format
from slrreport.charts.builders.check_plots import check_plot
from slrreport.charts.builders.findings import finding_plot, remedy_plots, slopes_plot
from slrreport.charts.builders.scatter import DENSITY_NOTE, is_dense
from slrreport.charts.style.roles import ACCENT, INK, MOST_SERIES, MUTED, series
from slrreport.document.blocks import (
    Div,
    Part,
    Tone,
    caption,
    columns,
    footer,
    heading,
    is_deck,
    key,
    lead,
    notes,
)
from slrreport.stats.estimates import Estimate
from slrreport.stats.model import Fit
from slrreport.text import calibration, finding, fit_tables
from slrreport.text import remedy as remedy_words
from slrreport.text import summary as short
from slrreport.text.card import TITLES, card, set_aside
from slrreport.text.markup import bullets
from slrreport.text.notes import chart_key, rows_used, without_label
from slrreport.text.numbers import percent
from slrreport.text.phrases import group_label, spoken

if TYPE_CHECKING:
    from slrreport.document.report import Report

SIGNS = {"ok": "✓", "concern": "▲", "unsure": "?"}
TONES: dict[str, Tone] = {"ok": "ok", "concern": "concern", "unsure": "unknown"}


def title(report: "Report") -> Part:
    model = report.model
    if output_format.current().name == "notebook":
        return None
    source = model.sample.source.origin.source
    point = calibration.title(report.asked) if report.asked.is_calibration else report.words.title
    return [
        Div(".slr-title", [short.title(model, report.asked.is_calibration)]),
        Div(".slr-subtitle", [short.subtitle(model)]),
        Div(".slr-source", [f"Data: {source}"]) if source else None,
        notes(f"In one sentence: {point}."),
    ]


def _chart_key(model: Fit) -> list[str]:
    if not is_dense(model.sample):
        return chart_key(model)
    return [
        *chart_key(model),
        "a sample of the rows is drawn" if model.comparison else DENSITY_NOTE,
    ]


def summary(report: "Report") -> Part:
    model, words = report.model, report.words
    keys = [key(*each) for each in short.keys(model)]
    if is_deck():
        return [
            heading(words.title),
            columns(finding_plot(model, (9.1, 5.2)), keys, widths=(74, 26)),
            footer(rows_used(model), *_chart_key(model)),
            notes(words.headline, words.strength),
        ]
    shown = " ".join(
        f"{part[0].upper()}{part[1:]}." for part in (short.title(model), *_chart_key(model))
    )
    return [
        heading(words.title),
        columns(*keys),
        finding_plot(model, (12, 5.6)),
        caption("figure", shown),
        words.headline,
        finding.joined(words.strength, words.intercept),
    ]


def _group_slopes(model: Fit) -> list[tuple[str, Estimate, str]]:
    is_few = len(model.groups) <= MOST_SERIES
    found = [
        (group_label(model, name, 40), fit.guarded_slope, series(i) if is_few else ACCENT)
        for i, (name, fit) in enumerate(model.groups.items())
    ]
    return sorted(found, key=lambda each: -each[1].estimate)


def groups(report: "Report") -> Part:
    model = report.model
    if not (comparison := model.comparison):
        return None
    slopes, table = _group_slopes(model), fit_tables.group_slopes(model)
    if not comparison.slopes.differ:
        slopes.append(("common slope", comparison.slopes.common, MUTED))
    title = heading(finding.groups_title(model))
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


def checks(report: "Report") -> Part:
    model, entries = report.model, card(report.model)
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
    title, table = heading(short.checks_title(model)), fit_tables.report_card(model)
    aside = (
        "" if model.comparison else max((set_aside(model, c) for c in shown), key=len, default="")
    )
    remarks = [
        f"The other checks look at what is left apart from {aside}" if aside else "",
        f"Cannot be judged from these data: {', '.join(unknown)}" if unknown else "",
    ]
    if not is_deck():
        return [
            title,
            pictures,
            caption("figure", "The residuals that each check judged.") if shown else None,
            caption("table", "The checks. Each p is adjusted for the number of tests behind it."),
            table,
        ]
    return [
        title,
        pictures or table,
        footer(*remarks) if shown and any(remarks) else None,
        notes(*(f"{TITLES[name]}: {entry.words}" for name, entry in entries.items())),
    ]


def remedy(report: "Report") -> Part:
    model = report.model
    if not (found := model.assessment.remedy):
        return None
    asked, tried = remedy_plots(model, (6.1, 4.6))
    pair = columns(
        [lead("As asked", tone="unknown"), asked],
        [lead(f"Tried: {remedy_words.manner(model, found.change)}", tone="accent"), tried],
    )
    if is_deck():
        adopt = f"To adopt it, add {remedy_words.flags(model, found.change)}"
        return [heading(remedy_words.title(model)), pair, footer(adopt), notes(report.words.remedy)]
    shown = caption("figure", "The fit as asked, and the remedy. All other results use the first.")
    return [heading(remedy_words.title(model)), pair, shown, report.words.remedy]


def _rival_slopes(model: Fit) -> list[tuple[str, Estimate, str]]:
    seen = model.assessment
    if not seen.slope:
        return [
            each
            for each in _group_slopes(model)
            if each[0] in {group_label(model, g, 40) for g in finding.extremes(model)}
        ]
    if seen.rival:
        names = (
            ("with an intercept", "through the origin")
            if seen.finding == "misses_origin"
            else (without_label(model), "with all rows")
        )
        return [(names[0], seen.rival.guarded_slope, ACCENT), (names[1], seen.slope, INK)]
    if seen.lurking and seen.lurking.reverses and (within := seen.lurking.model.comparison):
        return [
            ("within a group", within.slopes.common, ACCENT),
            ("over all rows", seen.slope, INK),
        ]
    whole = model.with_excluded and model.with_excluded.assessment.slope
    if isinstance(whole, Estimate):
        return [("as reported", seen.slope, ACCENT), ("with excluded rows", whole, MUTED)]
    return [("", seen.slope, ACCENT)]


def takeaways(report: "Report") -> Part:
    model, words = report.model, report.words
    no_remedy = words.remedy if not model.assessment.remedy else ""
    title = heading(short.takeaway_title(model))
    if not is_deck():
        advice = bullets([*words.concerns, no_remedy])
        return [title, advice, lead("What this cannot show"), bullets(short.limits(model))]
    first = {"gap": words.gap, "hidden_reversal": words.lurking}.get(
        model.assessment.finding, words.slope
    )
    ahead = words.gap if model.comparison and model.comparison.lead else ""
    points = list(dict.fromkeys([ahead, first, *words.concerns, words.lurking, words.intervals]))
    shown: list[str] = []
    for point in filter(None, points):  # As many as the slide holds; the notes have them all.
        if not shown or sum(map(len, shown)) + len(point) < 330:
            shown.append(point)
    return [
        title,
        slopes_plot(model, _rival_slopes(model), (12.3, 2.1)) if model.sigma else None,
        columns(
            [lead("Take away", tone="accent"), *shown],
            [lead("What this cannot show", tone="unknown"), *short.limits(model)],
            widths=(56, 44),
        ),
        notes(*points, no_remedy, f"The data alone cannot say why {spoken(model.y.label)} varies."),
    ]
