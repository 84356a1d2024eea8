"""From an analysis to one finished file."""

import shutil
import tempfile
from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING

from slrreport.analysis import Analysis
from slrreport.charts import target
from slrreport.quarto.destination import Format, destination, protect, replacing
from slrreport.quarto.office import mend
from slrreport.quarto.program import WAIT, find_quarto
from slrreport.quarto.seal import seal
from slrreport.quarto.sources import write, write_theme

if TYPE_CHECKING:
    from slrreport.quarto.document import Document


def render(
    analysis: Analysis, to: str | None, output: Path | None, progress: Callable[[str], None]
) -> Path:
    """Write the file, replacing an earlier one only once the new one is complete."""
    is_default_name = output is None
    kind, output = destination(analysis, to, output)
    if is_default_name:
        protect(output)

    def analysed() -> "Document":
        progress("Reading and fitting")
        # Imported here, so that the numeric libraries load while Quarto starts.
        from slrreport.quarto.document import Document

        document = Document(*analysis.run(), kind)
        progress("Checking and drawing")
        return document

    with replacing(output) as draft:
        if kind.name == "notebook":
            write(draft, analysed().notebook())
        else:
            _through_quarto(analysed, kind, draft, progress)
        seal(draft, kind.suffix)
        if is_default_name:  # It may have been saved over in the meantime.
            protect(output)
    return output


def _through_quarto(
    analysed: Callable[[], "Document"], kind: Format, draft: Path, progress: Callable[[str], None]
) -> None:
    # On Windows a virus scanner may still hold a file, which must not cost the finished render.
    with tempfile.TemporaryDirectory(prefix="slrreport-", ignore_cleanup_errors=True) as name:
        quarto, folder = find_quarto(), Path(name).resolve()
        source = folder / "document.qmd"
        write_theme(folder, pre_render=WAIT)
        with quarto.rendering(source), target.rendering(kind.quarto_name, quarto.share):
            write(source, analysed().markdown(folder))
            progress("Rendering with Quarto")
        result = source.with_suffix(kind.suffix)
        mend(result)
        shutil.copyfile(result, draft)
