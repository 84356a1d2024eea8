"""Write a Quarto project to edit."""

import json
import re
import shutil
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path

from slrreport.analysis import Analysis
from slrreport.document.lecture import SLIDES
from slrreport.document.report import SECTIONS
from slrreport.errors import SlrError
from slrreport.quarto import student
from slrreport.quarto.destination import FORMATS, creating
from slrreport.quarto.document import Document, project_source, refuse_row_name
from slrreport.quarto.house_style import PLAIN, HouseStyle
from slrreport.quarto.lecture import LectureDocument
from slrreport.quarto.notebook import report_notebook
from slrreport.quarto.project_files import HERE, IN_PROJECT, SETUP, template, write, write_theme
from slrreport.text.markup import for_metadata

IGNORED = "/_site/\n/_student/\n/.quarto/\n**/*.quarto_ipynb\n.ipynb_checkpoints/\n"
WATCHED = """\
# A preview renders again when one of these files changes. Quarto only watches them.
ipynb-filters: {}
"""
# A wheel carries the lectures inside the package; a checkout has them at its top.
LECTURES = HERE / "lectures" if (HERE / "lectures").is_dir() else HERE.parents[1] / "slides"


def new_project(folder: Path, analysis: Analysis, style: HouseStyle = PLAIN) -> None:
    with _creating(folder, style) as draft:
        analysis, path = _with_own_data(analysis, draft)
        analysis, model = analysis.run()
        Document(analysis, model, FORMATS["slides"]).check()
        write(draft / "analysis.py", analysis.source(path))
        settings, calls = _watching(analysis, path, style), [f"report.{n}" for n in SECTIONS]
        for kind in (FORMATS["slides"], FORMATS["report"]):
            source = project_source(analysis.naming, kind.quarto_name, settings, calls)
            write(draft / kind.template, source)
        intro = "# Explore the fit\n\nThe first cell gives `data`, `model` and `report`."
        write(draft / "explore.ipynb", report_notebook(intro, SETUP))
        write(draft / "README.md", _readme("README.md", analysis))


def new_lecture(folder: Path, analysis: Analysis, style: HouseStyle = PLAIN) -> None:
    """The lecture on these data, with its exercises."""
    with _creating(folder, style, "hand_out.py") as draft:
        analysis, path = _with_own_data(analysis, draft)
        document = LectureDocument(*analysis.run(), FORMATS["lecture"])
        write(draft / student.EXERCISES, document.notebook(path))
        write(draft / "analysis.py", document.setup(path))
        settings, calls = _watching(analysis, path, style), [f"lecture.{n}" for n in SLIDES]
        formats = "{revealjs: default, typst: default}"
        write(draft / "lecture.qmd", project_source(analysis.naming, formats, settings, calls))
        write(draft / "README.md", _readme("lecture.md", analysis))


def _with_own_data(analysis: Analysis, project: Path) -> tuple[Analysis, str]:
    """The analysis of the project's copy of the data, and the path of that copy."""
    path = f"data/{analysis.file_name}"
    if analysis.is_bundled:
        return analysis, path
    _copy_data(analysis.data, project / path)
    return replace(analysis, data=str(project / path)), path


def _watching(analysis: Analysis, path: str, style: HouseStyle) -> str:
    watched = ["analysis.py"] if analysis.is_bundled else ["analysis.py", path]
    watched += ["_brand.yml"] if style.brand else []
    return WATCHED.format(json.dumps(watched, ensure_ascii=False))


def _readme(name: str, analysis: Analysis) -> str:
    about_data = r"\| `data/`.*\n|\nThe exercises read.*\n"
    return re.sub(about_data, "", template(name)) if analysis.is_bundled else template(name)


def new_lectures(folder: Path, analysis: Analysis, style: HouseStyle = PLAIN) -> None:
    refuse_row_name(analysis)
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
def _creating(folder: Path, style: HouseStyle, *steps: str) -> Iterator[Path]:
    """A new folder with the theme in it."""
    with creating(folder) as draft:
        write_theme(
            draft,
            style.copy_into(draft),
            output_dir="_site",
            post_render=[f"{IN_PROJECT}/{name}" for name in ("mend_office.py", *steps)],
        )
        write(draft / f"_quarto-{student.PROFILE}.yml", student.SETTINGS)
        write(draft / ".gitignore", IGNORED)
        yield draft
