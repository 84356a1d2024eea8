"""Write a Quarto project to edit."""

import os
import shutil
import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path

from slrreport.analysis import Analysis
from slrreport.errors import SlrError
from slrreport.quarto.destination import FORMATS
from slrreport.quarto.document import Document
from slrreport.quarto.notebook import report_notebook
from slrreport.quarto.report import Report
from slrreport.quarto.sources import HERE, SETUP, template, write, write_theme

IGNORED = "/_site/\n/.quarto/\n**/*.quarto_ipynb\n.ipynb_checkpoints/\n"
# A wheel carries the lectures inside the package; a checkout has them at its top.
LECTURES = HERE / "lectures" if (HERE / "lectures").is_dir() else HERE.parents[1] / "slides"


def new_project(folder: Path, analysis: Analysis) -> None:
    with _creating(folder) as draft:
        path = Path("data", analysis.file_name)
        if not analysis.is_bundled:
            _copy_data(analysis.data, draft / path)
            analysis = replace(analysis, data=str(draft / path))
        analysis, model = analysis.run()
        Report(model, **analysis.asking)  # What cannot be predicted fails now.
        write(draft / "analysis.py", analysis.source(path.as_posix()))
        for kind in (FORMATS["slides"], FORMATS["report"]):
            front_matter = Document(analysis, model, kind).front_matter
            write(draft / kind.template, front_matter + template(kind.template))
        intro = "# Explore the fit\n\nThe first cell gives `data`, `model` and `report`."
        write(draft / "explore.ipynb", report_notebook(intro, SETUP))
        write(draft / "README.md", template("README.md"))


def new_lectures(folder: Path, analysis: Analysis) -> None:
    with _creating(folder) as draft:
        for deck in LECTURES.glob("*.qmd"):
            shutil.copyfile(deck, draft / deck.name)


def _copy_data(source: str, copy: Path) -> None:
    if source != "-" and (not Path(source).exists() or Path(source).is_dir()):
        raise SlrError(f"There is no file {source}.")
    copy.parent.mkdir()
    with (
        copy.open("wb") as sink,
        sys.stdin.buffer if source == "-" else Path(source).open("rb") as data,
    ):
        shutil.copyfileobj(data, sink)


@contextmanager
def _creating(folder: Path) -> Iterator[Path]:
    """A scratch folder with the theme in it, whose files go to `folder` if the block succeeds."""
    if os.path.lexists(folder) and not (folder.is_dir() and not any(folder.iterdir())):
        raise SlrError(f"{folder} exists already, and nothing is overwritten. Choose a new folder.")
    nearest = next(place for place in (folder, *folder.absolute().parents) if place.exists())
    with tempfile.TemporaryDirectory(prefix=".slrreport-", dir=nearest) as name:
        draft = Path(name)
        write_theme(draft, output_dir="_site")
        write(draft / ".gitignore", IGNORED)
        yield draft
        folder.mkdir(parents=True, exist_ok=folder == nearest)
        for path in draft.iterdir():
            path.rename(folder / path.name)
