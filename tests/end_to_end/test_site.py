"""The whole project, built in a fresh copy."""

import re

import nbclient
import nbformat
import pytest
import yaml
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


@pytest.mark.parametrize("name", DECKS)
def test_a_handout_has_every_figure_and_no_notes(name, site, offline):
    handout = site / f"slides/{name}.pdf"
    text = flat(" ".join(page.extract_text() for page in PdfReader(handout).pages))
    assert "Made with" in text
    assert "A new render computes" not in text and "goes through the four" not in text  # Notes.
    described = re.findall(rb"/S\s*/Figure.{0,300}?/Alt", handout.read_bytes(), re.DOTALL)
    figures = offline(handout.with_suffix(".html")).locator(".slr-figure").count()
    assert len(described) == figures - 1 > 0  # All but the picture on the title slide.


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
    assert any("application/vnd.plotly.v1+json" in kinds for kinds in shown)
    figures = [output.data for output in outputs if "image/svg+xml" in output.get("data", {})]
    assert all("<img " in figure["text/html"] for figure in figures)  # Even if untrusted.


@pytest.mark.parametrize("path", NOTEBOOKS, ids=lambda path: path.stem)
def test_a_notebook_is_published_with_outputs(path, site, offline):
    page = offline(site / f"notebooks/{path.stem}.html")
    page.locator(".js-plotly-plot .point").first.wait_for()
    assert page.locator("table").count() > 0


def test_a_build_leaves_no_pages_among_the_notebooks(site):
    assert list(site.parent.glob("notebooks/*.qmd")) == []


@pytest.mark.parametrize("path", NOTEBOOKS, ids=lambda path: path.stem)
def test_a_downloaded_notebook_says_how_to_get_the_package(path, site):
    assert "pip install" in nbformat.read(site / "notebooks" / path.name, 4).cells[0].source


def write_notebook(path, code, **stored):
    cells = [nbformat.v4.new_code_cell(code, **stored)]
    cells.append(nbformat.v4.new_markdown_cell("the-solution", metadata={"tags": ["answer"]}))
    nbformat.write(nbformat.v4.new_notebook(cells=cells), path)


def empty_course(folder):
    project = checkout(folder)
    run("git", "rm", "-r", "slides", "notebooks/*.ipynb", cwd=project)  # For speed.
    (project / "tools/site_examples.py").write_text("EXAMPLES = FOLDER = {}")
    return project


def test_a_notebook_may_read_a_file_outside_the_clone(tmp_path):
    project = empty_course(tmp_path / "clone")
    (project / "index.qmd").write_text("---\nformat: html\n---\nHome")
    write_notebook(project / "notebooks/own.ipynb", "print(open('../../marks.csv').read())")
    run("git", "add", "notebooks/own.ipynb", cwd=project)
    for marks in ("first-marks", "second-marks"):
        (tmp_path / "marks.csv").write_text(marks)
        run("python", "tools/build_site.py", "_site", cwd=project)
        assert marks in (project / "_site/notebooks/own.html").read_text(encoding="utf-8")


@pytest.mark.posix
def test_only_the_course_s_own_files_are_published(tmp_path):
    project, remote = empty_course(tmp_path / "Zoë K"), tmp_path / "remote.git"
    run("git", "init", "--quiet", "--bare", remote)
    run("git", "remote", "add", "origin", remote, cwd=project)
    output = nbformat.v4.new_output("stream", text="private-value")
    write_notebook(project / "notebooks/own.ipynb", "6 * 7", outputs=[output])
    run("git", "add", "notebooks/own.ipynb", cwd=project)
    (project / "notebooks/grades.csv").write_text("private-value")
    write_notebook(project / "notebooks/scratch.ipynb", "1 / 0")
    run("quarto", "render", cwd=project)
    built = {path.name for path in project.glob("_site/notebooks/*")}
    assert built == {"own.ipynb", "own.html", "stopping.csv"}

    (project / "notebooks/draft.qmd").write_text("private-value")
    (project / "_site/stale.html").write_text("private-value")
    (project / ".venv").mkdir()
    (project / ".venv/bin").symlink_to(SCRIPTS)
    publish = "make", "--old-file=quarto", "--old-file=.venv/with-publish", "publish"
    for version in ("first", "second"):
        (project / "index.qmd").write_text(f"---\nformat: html\n---\n{version} version")
        run(*publish, cwd=project)
        assert f"{version} version" in run("git", "show", "gh-pages:index.html", cwd=remote).stdout
    published = run("git", "ls-tree", "-r", "--name-only", "gh-pages", cwd=remote).stdout.split()
    assert set(published) == {".nojekyll", "index.html", *(f"notebooks/{n}" for n in built)}
    assert run("git", "grep", "private-value", "gh-pages", cwd=remote, check=False).returncode == 1

    def with_answers():
        return run("git", "grep", "-l", "the-solution", "gh-pages", cwd=remote, check=False).stdout

    assert len(with_answers().split()) == 2  # The notebook and its page.
    run(*publish, "FOR=students", cwd=project)
    assert with_answers() == ""

    write_notebook(project / "notebooks/own.ipynb", "print(open('grades.csv').read())")
    assert "git tracks" in run(*publish, cwd=project, check=False).stderr


def test_the_front_page_shows_each_deck_by_a_linked_picture(site, offline):
    pictures = offline(site / "index.html").locator(".slr-gallery a > img")
    drawn = "all => all.filter(i => i.naturalWidth).map(i => i.parentNode.getAttribute('href'))"
    assert pictures.evaluate_all(drawn)[:3] == [f"slides/{name}.html" for name in DECKS]


def test_the_workflow_deploys_the_site_that_it_built():
    jobs = yaml.safe_load((ROOT / ".github/workflows/site.yml").read_bytes())["jobs"]
    steps = [step.get("run") or step["uses"].partition("@")[0] for step in jobs["publish"]["steps"]]
    assert steps[-3:] == ["make slides", "actions/upload-pages-artifact", "actions/deploy-pages"]
    assert jobs["publish"]["permissions"] == {
        "contents": "read",
        "pages": "write",
        "id-token": "write",
    }


def test_no_step_before_a_render_costs_a_preview_its_kernel():
    assert "pre-render" not in yaml.safe_load((ROOT / "_quarto.yml").read_bytes())["project"]
