"""A fit as plain text for a terminal."""

import textwrap
from typing import Any

from slrreport.shell import shell_word
from slrreport.stats.asked import Asked
from slrreport.stats.model import Fit
from slrreport.text import calibration, fit_tables, predictions, unknowns
from slrreport.text.equations import MOST_LINES, equation
from slrreport.text.markup import one_line
from slrreport.text.names import joined
from slrreport.text.sentences import describe


def terminal_summary(model: Fit, width: int, **asking: Any) -> str:
    def wrap(text: str, lead: str = "") -> str:
        indents = {"initial_indent": lead, "subsequent_indent": " " * len(lead)}
        return textwrap.fill(one_line(text), max(width, 60), **indents)  # type: ignore[arg-type]

    asked = Asked(model, **asking)
    asked.check()
    model = asked.model
    words = describe(model)
    card = (
        wrap(seen, f"{name:18}{verdict:9}")
        for name, verdict, seen in fit_tables.report_card(model).rows
    )
    has_terms = model.assessment.slope or len(model.lines) > MOST_LINES
    fit = [
        wrap(" ".join([words.headline, words.strength, words.intercept])),
        one_line(repr(equation(model))),
        *map(repr, fit_tables.terms(model).values() if has_terms else []),
        wrap(fit_tables.statistics(model)),
        repr(fit_tables.group_slopes(model)) if model.groups else "",
    ]
    tried = words.remedy if asked.shows_remedy else ""
    if one := asked.calibration:
        tables = calibration.figures(one), calibration.levels(one)
        fit = [wrap(f"{calibration.title(asked)}."), *fit[:2], *map(repr, tables)]
        tried = joined(calibration.best_weights(one), tried)
    elif asked.calibrations:
        fit = [wrap(f"{calibration.title(asked)}."), repr(calibration.overview(asked))]
    blocks = [
        *fit,
        repr(predictions.prediction_table(asked)) if asked.predictions else "",
        wrap(predictions.season(asked)),
        repr(unknowns.table(asked)) if asked.unknowns else "",
        "\n".join(card),
        "\n".join(wrap(concern, "Next: ") for concern in words.concerns),
        wrap(tried, "Tried: "),
        "\n".join(wrap(note, "Note: ") for note in words.notes),
        wrap(label_hint(model), "Hint: "),
    ]
    return "\n\n".join(filter(None, blocks))


def label_hint(model: Fit) -> str:
    """For the terminal alone: names reach a document only when they are asked for."""
    sample = model.sample
    names = sample.source.origin.name_columns
    if sample.labels is not None or not names or not any(check.rows for check in model.checks):
        return ""
    return (
        "Rows are named by their number. To name them by a column, add --label "
        f"{shell_word(names[0])}"
    )
