"""A template, filled in for one fit."""

import io
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any

import slrreport
from slrreport.analysis import Analysis
from slrreport.charts.live import with_stand_in
from slrreport.quarto.destination import Format
from slrreport.quarto.report import Report
from slrreport.quarto.sources import SETUP, parts, template, write
from slrreport.stats.model import Fit
from slrreport.text.markup import escape, for_metadata

TITLE = "A straight-line fit"


def front_matter(titles: dict[str, str], kind: Format, settings: str = "") -> str:
    # Escaped text holds no quotation mark, backslash or line break.
    lines = [f'{key}: "{for_metadata(text)}"' for key, text in ({"title": TITLE} | titles).items()]
    return "\n".join(["---", *lines, f"format: {kind.quarto_name}", f"{settings}---", "", ""])


SUBTITLE = """
::: {.slr-subtitle}
`{python} model.y.label` against `{python} model.x.label`
:::
"""


def project_source(naming: dict[str, str], kind: Format, settings: str) -> str:
    body = template(kind.template).replace(f"{SETUP}\n```\n", f"{SETUP}\n```\n{SUBTITLE}")
    return front_matter(naming, kind, settings) + body


@dataclass(frozen=True)
class Document:
    analysis: Analysis
    model: Fit
    kind: Format

    @property
    def titles(self) -> dict[str, str]:
        subject = f"{self.model.y.label} against {self.model.x.label}"
        return {"title": TITLE, "subtitle": subject} | self.analysis.naming

    @cached_property
    def report(self) -> Report:
        command = self.analysis.command(self.kind.name)
        return Report(self.model, **self.analysis.asking, command=command)

    def check(self) -> None:
        """What cannot be predicted fails now."""
        self.report.predictions()

    def chart(self, suffix: str) -> bytes:
        """The main chart alone, as ".png" or ".svg"."""
        buffer = io.BytesIO()
        slrreport.fit_plot(self.model).plotnine().save(buffer, suffix[1:], dpi=300, verbose=False)
        return buffer.getvalue()

    def output_of(self, cell: str) -> dict[str, Any]:
        """Running a cell here saves a kernel, and a second reading of the data.

        The cells are the package's own; users' text reaches them only as values.
        """
        result = eval(cell, {"slr": slrreport, "model": self.model, "report": self.report})
        if hasattr(result, "_repr_mimebundle_"):
            return result._repr_mimebundle_()
        return {"text/markdown": result._repr_markdown_()}

    def markdown(self, folder: Path) -> str:
        """The source for Quarto. Its pictures are written to `folder`."""
        pieces = [front_matter(self.titles, self.kind)]
        for number, (prose, cell) in enumerate(parts(self.kind.template)):
            output = self.output_of(cell) if cell else {"text/markdown": ""}
            if "text/markdown" not in output:
                write(folder / f"figure-{number}.svg", output["image/svg+xml"])
            pieces += [prose, output.get("text/markdown", f"![](figure-{number}.svg)"), "\n"]
        source = "".join(pieces)
        if self.kind.name == "pdf":
            from slrreport.charts.fonts import require_fonts

            require_fonts(source)
        return source

    def notebook(self) -> str:
        from slrreport.quarto.notebook import report_notebook

        name = self.analysis.file_name
        beside = [] if self.analysis.is_bundled else [f"To run it again, keep {name} beside it."]
        intro = "# " + "\n\n".join(map(escape, [*self.titles.values(), *beside]))
        setup = self.analysis.source(name)
        return report_notebook(intro, setup, lambda cell: with_stand_in(self.output_of(cell)))
