"""`make slides` skips a document only while nothing that could change it has changed."""

import re
import shutil
import sys
from base64 import b64decode

import pytest
from support import ACTIVATED, SCRIPTS, checkout, fake, run

pytestmark = pytest.mark.posix

PAGE = """---
format: html
---

```{python}
from pathlib import Path

import slrreport.errors

print(Path("figures.csv").read_text(), getattr(slrreport.errors, "MARK", ""))
```
"""


@pytest.fixture(scope="module")
def project(tmp_path_factory):
    """Two small pages, on a copy of the package."""
    folder = checkout(tmp_path_factory.mktemp("rebuilt"))
    run("git", "rm", "-r", "slides", "notebooks/*.ipynb", cwd=folder)
    with (folder / "tools/site_examples.py").open("a") as script:
        script.write("EXAMPLES.clear()\n")
    (folder / "index.qmd").write_text(PAGE)
    (folder / "figures.csv").write_text("first-figures")
    (folder / "notebooks/other.qmd").write_text("---\nformat: html\n---\nfirst-words")
    assert build(folder) == {"index.qmd", "notebooks/other.qmd"}
    return folder


def build(folder, first_on_path=SCRIPTS):
    settings = {"PYTHONPATH": str(folder), "PATH": f"{first_on_path}:{ACTIVATED['PATH']}"}
    done = run(sys.executable, "tools/build_site.py", "_site", cwd=folder, env=ACTIVATED | settings)
    return {line[6:] for line in done.stdout.splitlines() if line.startswith("Built ")}


def test_only_the_edited_or_missing_page_is_built(project):
    assert build(project) == set()
    (project / "notebooks/other.qmd").write_text("---\nformat: html\n---\nother-words")
    assert build(project) == {"notebooks/other.qmd"}
    (project / "_site/notebooks/other.html").unlink()
    assert build(project) == {"notebooks/other.qmd"}
    assert "other-words" in (project / "_site/notebooks/other.html").read_text()
    (project / "notebooks/other.qmd").unlink()
    assert build(project) == set()
    assert not (project / "_site/notebooks/other.html").exists()


@pytest.mark.parametrize(
    ("name", "added", "shown"),
    [
        ("figures.csv", "other-figures", "other-figures"),
        ("slrreport/errors.py", 'MARK = "other-code"', "other-code"),
        ("_extensions/slrreport/page.css", ".other-theme { color: red }", "other-theme"),
        ("_brand.yml", 'color:\n  primary: "#7a1f3d"', "7a1f3d"),
    ],
)
def test_a_change_reaches_the_page(name, added, shown, project):
    assert shown not in (project / "_site/index.html").read_text()
    with (project / name).open("a") as file:
        file.write(f"\n{added}\n")
    build(project)
    assert shown in (project / "_site/index.html").read_text()


def test_another_quarto_builds_anew(project, tmp_path):
    assert build(project) == set()
    real = shutil.which("quarto", path=ACTIVATED["PATH"])
    fake(tmp_path, "quarto", f'[ "$1" = --version ] && echo 99.0.0 || exec "{real}" "$@"')
    assert "index.qmd" in build(project, tmp_path)


def test_a_chart_is_drawn_again_only_when_it_could_differ(project):
    model = 'slr.fit(slr.read_data("../rows.csv"), "x", "y")'
    cell = f"import slrreport as slr\nslr.fit_plot({model}).static()"
    source, rows = project / "notebooks/chart.qmd", "x,y\n1,2\n2,5\n3,5\n4,9\n"
    source.write_text(f"---\nformat: html\n---\n```{{python}}\n{cell}\n```\n")

    def drawn_after(name, added):
        with (project / name).open("a") as file:
            file.write(added)
        assert "notebooks/chart.qmd" in build(project)
        page = (project / "_site/notebooks/chart.html").read_text()
        return b64decode(re.search(r"data:image/svg\+xml;base64,([^\"]*)", page)[1]).decode()

    drawn_after("rows.csv", rows)
    (kept,) = project.glob(".quarto/slrreport-charts/*")
    kept.write_text(kept.read_text().replace("<title>", "<title>kept-mark"))
    assert "kept-mark" in drawn_after(source, "\nOne more sentence.\n")
    assert "5 rows" in drawn_after("rows.csv", "5,9\n")
    (project / "_brand.yml").unlink(missing_ok=True)
    assert "#1f7a3d" in drawn_after("_brand.yml", 'color:\n  primary: "#1f7a3d"\n')
    renderer = "slrreport/charts/renderers/to_plotnine.py"
    assert "stroke-width: 17.72" in drawn_after(renderer, "LINE_WIDTH = 10\n")
