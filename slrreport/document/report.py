"""A fit and what was asked of it, as the sections of a document."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from slrreport.document import answers, appendix, calibration, findings
from slrreport.document.blocks import Section, heading, section
from slrreport.stats.asked import Asked
from slrreport.stats.model import Fit
from slrreport.text import fit_tables
from slrreport.text.card import TITLES
from slrreport.text.markup import Markdown, bullets, led_by, paragraphs
from slrreport.text.sentences import Description, describe

Shown = Section | Markdown

# In the order of every document. Each is a method of Report, and may have nothing to show.
SECTIONS = (
    "title",
    "summary",
    "groups",
    "standards",
    "predictions",
    "checks",
    "remedy",
    "takeaways",
    "paper",
    "numbers",
    "details",
    "data",
    "method",
)


@dataclass(frozen=True)
class Report:
    """Each method gives a part of a document, set for the format that is being rendered.

    Under Quarto, its cell needs `#| output: asis`.
    """

    model: Fit
    predict: Sequence[Any] = ()
    calibrate: Any = ()
    command: str = "quarto render"
    ahead: int | None = None

    def __post_init__(self) -> None:
        self.asked.check()
        object.__setattr__(self, "model", self.asked.model)

    @cached_property
    def asked(self) -> Asked:
        return Asked(self.model, self.predict, self.calibrate, self.ahead)

    @cached_property
    def words(self) -> Description:
        return describe(self.model)

    @property
    def _is_calibration(self) -> bool:
        return self.asked.is_calibration

    def title(self) -> Shown:
        """The title, subtitle and source, for a document whose front matter has none."""
        return section(findings.title(self))

    def summary(self) -> Shown:
        """The finding, over its chart and its large figures."""
        return section((calibration if self._is_calibration else findings).summary(self))

    def groups(self) -> Shown:
        return section(None if self._is_calibration else findings.groups(self))

    def standards(self) -> Shown:
        """For a calibration: its standards, read off their own line."""
        return section(calibration.standards(self))

    def predictions(self) -> Shown:
        return section(answers.answers(self))

    def checks(self) -> Shown:
        return section(findings.checks(self.model))

    def remedy(self) -> Shown:
        return section(
            calibration.weighting(self), findings.remedy(self) if self.asked.shows_remedy else None
        )

    def takeaways(self) -> Shown:
        return section((calibration if self._is_calibration else findings).takeaways(self))

    def paper(self) -> Shown:
        """For a report: method, results and descriptive statistics in APA 7 style."""
        return section(appendix.paper(self))

    def numbers(self) -> Shown:
        """The equation and the coefficients."""
        return section((calibration if self._is_calibration else appendix).numbers(self))

    def details(self) -> Shown:
        """For a deck: the table that had no room on its slide."""
        return section(appendix.details(self))

    def data(self) -> Shown:
        return section(appendix.data(self))

    def method(self) -> Shown:
        """The method and the sources."""
        return section(appendix.method(self))

    # Words alone, to set beside figures of one's own.

    def finding(self) -> Markdown:
        return paragraphs(heading(self.words.title), self.words.headline)

    def statistics(self) -> Markdown:
        return paragraphs(f"{fit_tables.statistics(self.model)}.")

    def meaning(self) -> Markdown:
        cause = "This is an association in these data. By itself it does not show a cause."
        sentences = [
            self.words.slope,
            self.words.strength,
            self.words.intercept,
            "" if self._is_calibration else cause,
        ]
        return paragraphs(heading("What the slope means"), bullets(sentences))

    def evidence(self, *names: str) -> Markdown:
        """What the named checks saw."""
        return paragraphs(
            *(led_by(f"{TITLES[name]}?", self.words.evidence[name]) for name in names)
        )

    def advice(self) -> Markdown:
        advice = bullets([*self.words.concerns, self.words.remedy])
        return paragraphs(heading("What to do next"), advice) if advice.source else advice

    def sources(self) -> Markdown:
        return appendix.sources(self)
