"""A fit as plain text for a terminal."""

import textwrap
from collections.abc import Sequence
from typing import Any

from slrreport.stats.model import Fit
from slrreport.text import answers, results
from slrreport.text.equations import equation
from slrreport.text.markup import one_line
from slrreport.text.sentences import describe


def terminal_summary(
    model: Fit, width: int, predict: Sequence[Any] = (), calibrate: Any = ()
) -> str:
    def wrap(text: str, lead: str = "") -> str:
        indents = {"initial_indent": lead, "subsequent_indent": " " * len(lead)}
        return textwrap.fill(one_line(text), max(width, 60), **indents)  # type: ignore[arg-type]

    words = describe(model)
    card = (
        wrap(seen, f"{name:18}{verdict:9}")
        for name, verdict, seen in results.report_card(model).rows
    )
    blocks = [
        wrap(" ".join([words.headline, words.strength, words.intercept])),
        one_line(repr(equation(model))),
        repr(results.coefficients(model)),
        wrap(results.statistics(model)),
        repr(results.group_slopes(model)) if model.groups else "",
        repr(answers.predicted(model, predict)) if predict else "",
        repr(answers.calibrated(model, calibrate)) if calibrate else "",
        "\n".join(card),
        "\n".join(wrap(concern, "Next: ") for concern in words.concerns),
        wrap(words.remedy, "Tried: ") if words.remedy else "",
        "\n".join(wrap(note, "Note: ") for note in words.notes),
    ]
    return "\n\n".join(filter(None, blocks))
