"""From an analysis to one finished file."""

import shutil
import sys
import tempfile
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any

from slrreport.analysis import Analysis
from slrreport.brand import Look
from slrreport.charts import output_format
from slrreport.charts.style import theme
from slrreport.errors import SlrError
from slrreport.quarto.destination import Format, destination, protect, replacing
from slrreport.quarto.house_style import PLAIN, HouseStyle
from slrreport.quarto.look import as_json
from slrreport.quarto.office import mend
from slrreport.quarto.program import find_quarto
from slrreport.quarto.project_files import IN_PROJECT, front_matter, write, write_theme
from slrreport.quarto.seal import seal
lazy from slrreport.quarto.document import Document
lazy from slrreport.quarto.lecture import LectureDocument
lazy from slrreport.text.terminal import label_hint

Progress = Callable[[str], None]
# Quarto starts on the front matter alone, and start.lua waits for the body.
SOURCE, BODY = "document.qmd", "_body.md"


def render(
    analysis: Analysis,
    to: str | None,
    output: Path | None,
    progress: Progress,
    style: HouseStyle = PLAIN,
    is_student: bool = False,
) -> Path:
    """Write the file, replacing an earlier one only once the new one is complete."""
    is_default_name = output is None
    kind, output = destination(analysis, to, output, is_student)
    for flag, path in style.given.items():
        if path.exists() and output.exists() and output.samefile(path):
            raise SlrError(f"{output} is the {flag[2:]}. Choose another output with -o.")
    if is_default_name:
        protect(output)

    def analysed() -> Document:
        progress("Reading and fitting")
        # The first use of Document loads the numeric libraries, while Quarto starts.
        make = LectureDocument if kind.name == "lecture" else Document
        document = make(*analysis.run(), kind, style.words, is_student)
        progress("Checking and drawing")
        if hint := label_hint(document.report.model):
            print(f"Hint: {hint}", file=sys.stderr)
        return document

    # On Windows a virus scanner may still hold a file, which must not cost the finished render.
    scratch = tempfile.TemporaryDirectory(prefix="slrreport-", ignore_cleanup_errors=True)
    with scratch as name, replacing(output) as draft:
        folder = Path(name).resolve()
        look, formats = style.look(kind.suffix, folder)
        with theme.using(look.theme):
            if kind.suffix == ".ipynb":
                write(draft, analysed().notebook())
            elif not kind.template:
                with output_format.rendering(kind.name, _share_if_installed()):
                    draft.write_bytes(analysed().chart(kind.suffix))
            else:
                settings = "slr-awaited: true\n" + ("slr-student: true\n" if is_student else "")
                head = front_matter(analysis.naming, kind.quarto_name, settings)
                _set_up(folder, look, formats, head)
                result = _through_quarto(analysed, kind, folder, progress)
                mend(result, look)
                shutil.copyfile(result, draft)
        seal(draft, kind.suffix)
        if is_default_name:  # It may have been saved over in the meantime.
            protect(output)
    return output


def _share_if_installed() -> Path | None:
    """A chart needs no Quarto, but takes the decks' font from one that is there."""
    with suppress(SlrError):
        return find_quarto().share
    return None


def _set_up(folder: Path, look: Look, formats: dict[str, Any], head: str) -> None:
    write_theme(folder, formats)
    write(folder / SOURCE, head)
    write(folder / IN_PROJECT / "look.json", as_json(look))


def _through_quarto(
    analysed: Callable[[], Document], kind: Format, folder: Path, progress: Progress
) -> Path:
    quarto, source = find_quarto(), folder / SOURCE
    with quarto.rendering(source), output_format.rendering(kind.quarto_name, quarto.share):
        write(folder / BODY, analysed().markdown(folder))
        progress("Rendering with Quarto")
    return source.with_suffix(kind.suffix)
