"""A document's sections, as a source for Quarto: filled in for one fit, or as cells to edit."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from slrreport.analysis import Analysis
from slrreport.charts.builders.fitted import fit_plot
from slrreport.document.blocks import Section, bundles_of
from slrreport.document.report import SECTIONS, Report
from slrreport.errors import SlrError
from slrreport.quarto.destination import Format
from slrreport.quarto.project_files import SETUP, front_matter, write
from slrreport.shell import shell_word
from slrreport.stats.model import Fit
from slrreport.text import summary
from slrreport.text.markup import Markdown, escape
lazy from slrreport.charts.renderers.to_image import png_of_plot, svg_of_plot
lazy from slrreport.charts.style.fonts import require_fonts
lazy from slrreport.quarto.notebook import report_notebook

PRINT_DPI = 300


def refuse_row_name(analysis: Analysis) -> None:
    if "row_name" in analysis.naming:
        raise SlrError(
            "--row-name is for teaching with your data: render DATA --to lecture, or "
            "new DIR DATA --lectures."
        )


def project_source(
    naming: dict[str, str], formats: str, settings: str, calls: Iterable[str]
) -> str:
    cells = [
        f"#| include: false\n{SETUP}",
        *(f"#| output: asis\n{call}()" for call in calls),
    ]
    return front_matter(naming, formats, settings) + "\n".join(
        f"```{{python}}\n{c}\n```\n" for c in cells
    )


def markdown_of_sections(sections: Iterable[Section | Markdown], folder: Path) -> str:
    """Their pictures are written to `folder`."""
    pieces = []
    for number, bundle in enumerate(each for shown in sections for each in bundles_of(shown)):
        if "text/markdown" not in bundle:
            write(folder / f"figure-{number}.svg", bundle["image/svg+xml"])
        pieces.append(bundle.get("text/markdown", f"![](figure-{number}.svg)"))
    return "\n\n".join(pieces) + "\n"


@dataclass(frozen=True)
class Document:
    """`more_options` are words for the rebuild command that the analysis does not hold."""

    analysis: Analysis
    model: Fit
    kind: Format
    more_options: tuple[str, ...] = ()
    is_student: bool = False

    def __post_init__(self) -> None:
        refuse_row_name(self.analysis)

    @property
    def titles(self) -> dict[str, str]:
        return summary.titles(self.report.asked) | self.analysis.naming

    @cached_property
    def report(self) -> Report:
        words = [self.analysis.command(self.kind.name), *map(shell_word, self.more_options)]
        return Report(self.model, **self.analysis.asking, command=" ".join(words))

    def check(self) -> None:
        """What cannot be predicted fails now."""
        _ = self.report

    def chart(self, suffix: str) -> bytes:
        """The main chart alone, as ".png" or ".svg"."""
        plot = fit_plot(self.model, size=(10, 6)).plotnine()
        return svg_of_plot(plot).encode() if suffix == ".svg" else png_of_plot(plot, PRINT_DPI)

    def sections(self) -> list[Section | Markdown]:
        return [getattr(self.report, name)() for name in SECTIONS]

    def markdown(self, folder: Path) -> str:
        """The body for Quarto. Calling the sections here saves a kernel, and a second reading."""
        source = markdown_of_sections(self.sections(), folder)
        if self.kind.suffix == ".pdf":
            require_fonts("".join([source, *self.analysis.naming.values()]))
        return source

    def notebook(self) -> str:
        name = self.analysis.file_name
        beside = [] if self.analysis.is_bundled else [f"To run it again, keep {name} beside it."]
        intro = "# " + "\n\n".join(map(escape, [*self.titles.values(), *beside]))
        return report_notebook(intro, self.analysis.source(name), self.report)
