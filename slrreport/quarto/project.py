"""Write a Quarto project to edit."""

import json
import os
import re
import shutil
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path

from slrreport.analysis import Analysis
from slrreport.errors import SlrError
from slrreport.quarto.destination import FORMATS
from slrreport.quarto.document import Document, project_source
from slrreport.quarto.house_style import PLAIN, HouseStyle
from slrreport.quarto.notebook import report_notebook
from slrreport.quarto.sources import HERE, IN_PROJECT, SETUP, template, write, write_theme
from slrreport.text.markup import for_metadata

IGNORED = "/_site/\n/.quarto/\n**/*.quarto_ipynb\n.ipynb_checkpoints/\n"
WATCHED = """\
# A preview renders again when one of these files changes. Quarto only watches them.
ipynb-filters: {}
"""
# A wheel carries the lectures inside the package; a checkout has them at its top.
LECTURES = HERE / "lectures" if (HERE / "lectures").is_dir() else HERE.parents[1] / "slides"


def new_project(folder: Path, analysis: Analysis, style: HouseStyle = PLAIN) -> None:
    with _creating(folder, style) as draft:
        path = Path("data", analysis.file_name)
        if not analysis.is_bundled:
            _copy_data(analysis.data, draft / path)
            analysis = replace(analysis, data=str(draft / path))
        analysis, model = analysis.run()
        Document(analysis, model, FORMATS["slides"]).check()
        write(draft / "analysis.py", analysis.source(path.as_posix()))
        watched = ["analysis.py"] if analysis.is_bundled else ["analysis.py", path.as_posix()]
        watched += ["_brand.yml"] if style.brand else []
        settings = WATCHED.format(json.dumps(watched, ensure_ascii=False))
        for kind in (FORMATS["slides"], FORMATS["report"]):
            write(draft / kind.template, project_source(analysis.naming, kind, settings))
        intro = "# Explore the fit\n\nThe first cell gives `data`, `model` and `report`."
        write(draft / "explore.ipynb", report_notebook(intro, SETUP))
        readme = template("README.md")
        if analysis.is_bundled:
            readme = re.sub(r"\| `data/`.*\n", "", readme)
        write(draft / "README.md", readme)


def new_lectures(folder: Path, analysis: Analysis, style: HouseStyle = PLAIN) -> None:
    if analysis.fitting or analysis.reading or analysis.asking:
        raise SlrError(
            "The lectures bring their own data. They take only --title and --author, "
            "--brand and --template."
        )
    with _creating(folder, style) as draft:
        for deck in LECTURES.glob("*.qmd"):
            write(draft / deck.name, _named(deck.read_text(encoding="utf-8"), **analysis.naming))


def _named(deck: str, title: str = "", author: str = "") -> str:
    """The title is that of the course, and goes before each lecture's own."""

    def lines(own: re.Match[str]) -> str:
        whole = f"title: {json.dumps(f'{for_metadata(title)}: {own[1]}')}" if title else own[0]
        return f'{whole}\nauthor: "{for_metadata(author)}"' if author else whole

    return re.sub(r'^title: "?(.*?)"?$', lines, deck, count=1, flags=re.MULTILINE)


def _copy_data(source: str, copy: Path) -> None:
    if source != "-" and (not Path(source).exists() or Path(source).is_dir()):
        raise SlrError(f"There is no file {source}.")
    copy.parent.mkdir(exist_ok=True)
    with (
        copy.open("wb") as sink,
        sys.stdin.buffer if source == "-" else Path(source).open("rb") as data,
    ):
        shutil.copyfileobj(data, sink)


@contextmanager
def _creating(folder: Path, style: HouseStyle) -> Iterator[Path]:
    """A scratch folder with the theme in it, whose files go to `folder` if the block succeeds."""
    if os.path.lexists(folder) and not (folder.is_dir() and not any(folder.iterdir())):
        raise SlrError(f"{folder} exists already, and nothing is overwritten. Choose a new folder.")
    nearest = next(place for place in (folder, *folder.absolute().parents) if place.exists())
    # Not tempfile's: on Windows, files that are moved out of its folders stay owner-only.
    draft = nearest / f".slrreport-{os.urandom(4).hex()}"
    draft.mkdir()
    try:
        write_theme(
            draft,
            style.copy_into(draft),
            output_dir="_site",
            post_render=f"{IN_PROJECT}/mend_office.py",
        )
        write(draft / ".gitignore", IGNORED)
        yield draft
        folder.mkdir(parents=True, exist_ok=folder == nearest)
        for path in draft.iterdir():
            path.rename(folder / path.name)
    finally:
        shutil.rmtree(draft, ignore_errors=True)
