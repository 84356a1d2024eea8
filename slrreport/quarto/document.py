"""A template, filled in for one fit."""

from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any

import slrreport
from slrreport.analysis import Analysis
from slrreport.quarto.destination import Format
from slrreport.quarto.report import Report
from slrreport.quarto.sources import parts, write
from slrreport.stats.model import Fit
from slrreport.text.markup import escape, for_metadata


@dataclass(frozen=True)
class Document:
    analysis: Analysis
    model: Fit
    kind: Format

    @property
    def titles(self) -> dict[str, str]:
        subject = f"{self.model.y.label} against {self.model.x.label}"
        return {"title": "A straight-line fit", "subtitle": subject} | self.analysis.naming

    @property
    def front_matter(self) -> str:
        # Escaped text holds no quotation mark, backslash or line break.
        lines = [f'{key}: "{for_metadata(text)}"' for key, text in self.titles.items()]
        return "\n".join(["---", *lines, f"format: {self.kind.quarto_name}", "---", "", ""])

    @cached_property
    def report(self) -> Report:
        command = self.analysis.command(self.kind.name)
        return Report(self.model, **self.analysis.asking, command=command)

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
        pieces = [self.front_matter]
        for number, (prose, cell) in enumerate(parts(self.kind.template)):
            output = self.output_of(cell) if cell else {"text/markdown": ""}
            if "text/markdown" not in output:
                write(folder / f"figure-{number}.svg", output["image/svg+xml"])
            pieces += [prose, output.get("text/markdown", f"![](figure-{number}.svg)"), "\n"]
        return "".join(pieces)

    def notebook(self) -> str:
        from slrreport.quarto.notebook import report_notebook

        name = self.analysis.file_name
        beside = [] if self.analysis.is_bundled else [f"To run it again, keep {name} beside it."]
        intro = "# " + "\n\n".join(map(escape, [*self.titles.values(), *beside]))
        return report_notebook(intro, self.analysis.source(name), self.output_of)
