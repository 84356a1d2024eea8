"""A render never costs users a file."""

import os
import shutil
import stat
from pathlib import Path

import docx
import nbformat
import pytest
from support import ORACLE, slrreport

from slrreport import SlrError
from slrreport.analysis import Analysis
from slrreport.quarto import project
from slrreport.quarto.rendering import render

CARS = Analysis("mtcars", fitting={"x": "wt", "y": "mpg"})
NAMES = {"slides": "mtcars-slides.html", "report": "mtcars-report.html", "notebook": "mtcars.ipynb"}
NAMES |= {kind: f"mtcars.{kind}" for kind in ("pdf", "pptx", "docx")}


@pytest.fixture(autouse=True)
def _in_a_new_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def rendered(kind, output=None, progress=lambda _: None):
    return render(CARS, kind, output, progress)


@pytest.mark.parametrize("kind", NAMES)
def test_a_default_name_spares_the_user_s_own_file(kind):
    Path(NAMES[kind]).write_text("mine")
    with pytest.raises(SlrError, match=f"replace it with: -o {NAMES[kind]}"):
        rendered(kind)
    assert Path(NAMES[kind]).read_text() == "mine"


def edit_notebook(path):
    notebook = nbformat.read(path, as_version=4)
    nbformat.validate(notebook)
    notebook.cells[0].source += " My remark."
    nbformat.write(notebook, path)


def edit_document(path):
    document = docx.Document(path)
    document.add_paragraph("My remark.")
    document.save(path)


@pytest.mark.parametrize(("kind", "edit"), [("notebook", edit_notebook), ("docx", edit_document)])
def test_an_output_is_replaced_until_it_is_edited(kind, edit):
    output = rendered(kind)
    rendered(kind)
    edit(output)
    edited = output.read_bytes()
    with pytest.raises(SlrError, match="was changed"):
        rendered(kind)
    assert output.read_bytes() == edited
    assert rendered(kind, output).read_bytes() != edited


def test_a_file_saved_during_the_render_is_spared():
    with pytest.raises(SlrError, match="exists"):
        rendered("notebook", progress=lambda _: Path("mtcars.ipynb").write_text("mine"))
    assert [path.read_text() for path in Path().iterdir()] == ["mine"]


def test_standard_input_is_never_the_output():
    shutil.copy(ORACLE / "cars.csv", "f")
    with Path("f").open("rb") as data:
        done = slrreport("render", "-", "--x", "1", "--y", "2", "-o", "f", stdin=data, check=False)
    assert "is the data file" in done.stderr
    assert Path("f").read_bytes() == (ORACLE / "cars.csv").read_bytes()


def test_a_locked_temporary_file_does_not_cost_the_render(tmp_path, monkeypatch):
    unlink = os.unlink

    def locked(path, **options):
        if str(path).endswith("quarto.log"):
            raise OSError("In use by another process")
        unlink(path, **options)

    monkeypatch.setattr("tempfile.tempdir", str(tmp_path))
    monkeypatch.setattr(os, "unlink", locked)
    assert rendered("report").stat().st_size > 0


@pytest.mark.posix
def test_a_project_is_not_drafted_in_an_owner_only_folder(monkeypatch):
    """On Windows its files would keep that folder's rights."""
    modes = []
    monkeypatch.setattr(project, "write_theme", lambda draft, *_, **__: modes.append(draft.stat()))
    before = os.umask(0o022)
    try:
        project.new_lectures(Path("talks"), Analysis(""))
    finally:
        os.umask(before)
    assert stat.S_IMODE(modes[0].st_mode) == 0o755
