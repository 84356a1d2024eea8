"""The shapes that a lecture's slides share. Slides are 13.3 inches wide."""

from slrreport.charts.builders.teaching import MOST_SHOWN
from slrreport.charts.chart import Chart
from slrreport.document.blocks import Div, Part, columns, footer
from slrreport.document.lecture.topic import Topic
from slrreport.text.markup import Markdown

HALF, WIDE = (6.6, 5.8), (7.9, 5.8)


def formula(tex: str, meaning: str = "") -> Div:
    return Div(".slr-formula", [Markdown(f"$${tex}$$"), meaning])


def blue(tex: str) -> str:
    return rf"\textcolor{{blue}}{{{tex}}}"


def red(tex: str) -> str:
    return rf"\textcolor{{red}}{{{tex}}}"


def green(tex: str) -> str:
    return rf"\textcolor{{green}}{{{tex}}}"


def ask(question: str, *answer: str) -> Part:
    """The answer comes on a click, and the student version has none."""
    return [Div(".slr-question", [question]), Div(".fragment .answer", answer)]


def formulas_beside(chart: Chart, *formulas: Part) -> Part:
    return columns(formulas, chart, widths=(46, 54))


def words_beside(chart: Chart, *words: Part) -> Part:
    return columns(chart, words, widths=(64, 36))


def drawn(topic: Topic, *more: str, most: int = MOST_SHOWN) -> Part:
    """The footer of a picture that may not show every row."""
    some = f"{most} of the {topic.count} are drawn, and the numbers use them all"
    return footer(some if topic.model.n > most else topic.count, *more)
