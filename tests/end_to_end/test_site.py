"""The whole project, built in a fresh copy."""

import re
import shutil

import nbclient
import nbformat
import pytest
from pypdf import PdfReader
from support import DECKS, ROOT, SCRIPTS, checkout, flat, run

NOTEBOOKS = sorted((ROOT / "notebooks").glob("*.ipynb"))


def test_a_build_leaves_git_clean(site):
    assert run("git", "status", "--porcelain", cwd=site.parent).stdout == ""


def test_the_front_page_reaches_every_page_by_a_relative_link(site):
    links = set(re.findall(r'<a href="([^"]+)"', (site / "index.html").read_text(encoding="utf-8")))
    files = {path.relative_to(site).as_posix() for path in site.rglob("*") if path.is_file()}
    assert links == files - {"index.html"}


@pytest.mark.parametrize("name", DECKS)
def test_another_folder_gives_the_same_bytes(name, site, tmp_path):
    run("quarto", "render", f"slides/{name}.qmd", "--to", "revealjs", cwd=checkout(tmp_path))
    first, second = (
        (top / f"slides/{name}.html").read_bytes() for top in (site, tmp_path / "_site")
    )
    assert first == second
    assert str(tmp_path).encode() not in second


@pytest.mark.parametrize(("name", "figures"), list(zip(DECKS, (5, 3, 20), strict=True)))
def test_a_handout_has_every_figure_and_no_notes(name, figures, site):
    handout = site / f"slides/{name}.pdf"
    text = flat(" ".join(page.extract_text() for page in PdfReader(handout).pages))
    assert "Made with" in text
    assert "was computed from" not in text  # Each deck's last note.
    described = re.findall(rb"/S\s*/Figure.{0,300}?/Alt", handout.read_bytes(), re.DOTALL)
    assert len(described) == figures


@pytest.mark.parametrize("path", NOTEBOOKS, ids=lambda path: path.stem)
def test_a_notebook_is_stored_clean_and_shows_well(path):
    notebook = nbformat.read(path, as_version=4)
    nbformat.validate(notebook)
    assert not any(cell.get("outputs") or cell.get("execution_count") for cell in notebook.cells)
    nbclient.NotebookClient(notebook, resources={"metadata": {"path": path.parent}}).execute()
    outputs = [output for cell in notebook.cells for output in cell.get("outputs", [])]
    assert not any(output.get("name") == "stderr" for output in outputs)
    shown = [set(output.data) for output in outputs if "data" in output]
    assert all(kinds - {"text/plain"} for kinds in shown)
    assert {"text/plain", "image/svg+xml", "application/vnd.plotly.v1+json"} in shown


@pytest.mark.parametrize("path", NOTEBOOKS, ids=lambda path: path.stem)
def test_a_notebook_is_published_with_outputs(path, site, offline):
    page = offline(site / f"notebooks/{path.stem}.html")
    page.locator(".js-plotly-plot .point").first.wait_for()
    assert page.locator("table").count() > 0


@pytest.mark.posix
def test_publishing_works_the_first_time_and_again(site, tmp_path):
    project, remote = checkout(tmp_path / "project"), tmp_path / "remote.git"
    run("git", "init", "--quiet", "--bare", remote)
    run("git", "remote", "add", "origin", remote, cwd=project)
    shutil.copytree(site, project / "_site")
    steps = run("make", "--dry-run", "publish", cwd=project).stdout
    assert steps.index("rm -rf _site") < steps.index("quarto render") < steps.index("ghp-import")
    built = [f"--old-file={step}" for step in ("clean", "slides", ".venv/with-publish")]
    for version in ("first", "second"):
        (project / "_site/version.txt").write_text(version)
        run("make", *built, "publish", f"BIN={SCRIPTS}", cwd=project)
        assert run("git", "show", "gh-pages:version.txt", cwd=remote).stdout == version
    published = run("git", "ls-tree", "-r", "--name-only", "gh-pages", cwd=remote).stdout.split()
    assert {".nojekyll", "index.html", "slides/mtcars.html"} <= set(published)
