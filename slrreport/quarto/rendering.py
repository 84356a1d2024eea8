"""From an analysis to one finished file."""

import shutil
import tempfile
from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING

from slrreport.analysis import Analysis
from slrreport.charts import target
from slrreport.quarto.destination import destination, replacing
from slrreport.quarto.program import WAIT, find_quarto
from slrreport.quarto.sources import write, write_theme

if TYPE_CHECKING:
    from slrreport.quarto.document import Document


def render(
    analysis: Analysis, to: str | None, output: Path | None, progress: Callable[[str], None]
) -> Path:
    """Write the file, replacing an earlier one only once the new one is complete."""
    kind, output = destination(analysis, to, output)

    def analysed() -> "Document":
        progress("Reading and fitting")
        # Imported here, so that the numeric libraries load while Quarto starts.
        from slrreport.quarto.document import Document

        document = Document(*analysis.run(), kind)
        progress("Checking and drawing")
        return document

    with replacing(output) as draft, tempfile.TemporaryDirectory(prefix="slrreport-") as name:
        if kind.name == "notebook":
            write(draft, analysed().notebook())
            return output
        quarto, folder = find_quarto(), Path(name).resolve()
        source = folder / "document.qmd"
        write_theme(folder, pre_render=WAIT)
        with quarto.rendering(source), target.rendering(kind.quarto_name, quarto.share):
            write(source, analysed().markdown(folder))
            progress("Rendering with Quarto")
        shutil.copyfile(source.with_suffix(kind.suffix), draft)
    return output
