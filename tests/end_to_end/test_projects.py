"""Projects from `slrreport new`, and what people do to them."""

import re
import shutil
import subprocess
import time
import zipfile
from contextlib import suppress
from urllib.request import urlopen

import chromium
import psutil
import pytest
from documents import text_of
from support import ACTIVATED, DECKS, ROOT, run, slrreport

from slides import show_titled, walk

NAME = "y {{< env SLRREPORT_SECRET >}} '\"\\ ```"
ADDITIONS = """---
title: My own
format: revealjs
---

```{python}
import plotly.express as px
from IPython.display import HTML
from plotnine import aes, geom_boxplot, ggplot

import slrreport as slr

cars = slr.dataset("mtcars")
```

## Histogram

```{python}
px.histogram(cars, x="mpg").show()
```

## Boxes

```{python}
ggplot(cars, aes("factor(cyl)", "mpg")) + geom_boxplot()
```

## Described

```{python}
#| label: fig-own
#| fig-cap: A caption
#| fig-alt: My own words
(ggplot(cars, aes("factor(am)", "mpg")) + geom_boxplot()).show()
```

## Restyled

```{python}
slr.fit_plot(slr.fit(cars, "wt", "mpg")).plotly().update_layout(xaxis_title="Mass")
```

## Matplotlib

```{python}
cars.plot.scatter("wt", "mpg");
```

## Frame

```{python}
cars
```

## More

$$\\int_0^\\infty e^{-x^2} \\, dx = \\frac{\\sqrt{\\pi}}{2}$$ {#eq-gauss}

See @eq-gauss and @fig-own: $\\widehat{SE} = \\|e\\|^2 \\color{red}{|u|}$.

```{python}
HTML("<em>raw</em>")
```
"""


def write_data(path, slope):
    quoted = NAME.replace('"', '""')
    rows = "".join(f"{x},{slope * x + x % 3}\n" for x in range(30))
    path.write_text(f'x,"{quoted}"\n{rows}', encoding="utf-8")


@pytest.fixture
def project(tmp_path):
    write_data(tmp_path / "my data.csv", 2)
    slrreport("new", "first", "my data.csv", "--x", "x", "--y", NAME, "--title", NAME, cwd=tmp_path)
    (tmp_path / "my data.csv").unlink()
    folder = (tmp_path / "first").rename(tmp_path / ".moved here")
    yield folder
    for process in psutil.process_iter():  # Quarto's kernel would wait for five more minutes.
        with suppress(psutil.Error):
            if process.cwd().startswith(str(folder)):
                process.kill()


@pytest.fixture
def lectures(tmp_path):
    slrreport("new", tmp_path / "talks", "--lectures")
    return tmp_path / "talks"


def test_a_moved_project_renders(project, offline):
    assert not any(str(project.parent).encode() in p.read_bytes() for p in project.rglob("*.*"))
    run("quarto", "render", cwd=project)
    assert {path.name for path in (project / "_site").iterdir()} == {"slides.html", "report.html"}
    for page in (project / "_site").iterdir():
        assert (text := text_of(page, offline)).startswith(NAME)
        assert "2.009" in text
        assert b"leaked-value" not in page.read_bytes()
    run("jupyter", "execute", "explore.ipynb", cwd=project)


def test_a_warm_kernel_follows_data_options_and_format(project, offline):
    def rendered(kind, name):
        run("quarto", "render", "slides.qmd", "--to", kind, "--execute-daemon", "120", cwd=project)
        return project / "_site" / name

    def pictures(path):
        with zipfile.ZipFile(path) as archive:
            return {archive.read(name) for name in archive.namelist() if name.endswith(".png")}

    before = pictures(rendered("pptx", "slides.pptx"))
    write_data(project / "data/my data.csv", -3)
    assert "2.99" in text_of(rendered("revealjs", "slides.html"), offline)
    analysis = project / "analysis.py"
    analysis.write_text(analysis.read_text().replace("x='x'", "x='x', level=0.8"))
    after = rendered("pptx", "slides.pptx")
    assert "80% CI" in text_of(after, offline)
    assert len(pictures(after) - before) >= 2


def test_a_warm_kernel_follows_the_package_s_code(project, offline):
    shutil.copytree(ROOT / "slrreport", project / "slrreport")  # Found first, beside the document.
    words = project / "slrreport/document/provenance.py"
    for verb in ("Made with", "Built with"):
        words.write_bytes(words.read_bytes().replace(b"Made with", verb.encode()))
        command = "quarto", "render", "report.qmd", "--execute-daemon", "120"
        # When it restarts a kernel, Quarto sometimes connects to the one that is closing.
        if "ConnectionReset" in run(*command, cwd=project, check=False).stderr:
            run(*command, cwd=project)
        assert verb in text_of(project / "_site/report.html", offline)


def test_a_preview_follows_the_slides_the_data_and_the_analysis(project, tmp_path):
    log, slides, analysis = tmp_path / "log", project / "slides.qmd", project / "analysis.py"

    def after_render(number):
        for _ in range(240):
            time.sleep(0.5)
            text = log.read_text(encoding="utf-8")
            address = re.search(r"http://localhost\S+", text)
            if address and text.count("Watching files for changes") >= number:
                with suppress(OSError), urlopen(address[0]) as page:
                    return page.read().decode()
        pytest.fail(f"The preview did not render again: {text[-2000:]}")

    quarto = shutil.which("quarto", path=ACTIVATED["PATH"])
    command = [quarto, "preview", "slides.qmd", "--no-browser"]
    with (
        log.open("w") as output,
        subprocess.Popen(command, cwd=project, env=ACTIVATED, stderr=output) as preview,
    ):
        try:
            assert "7654.009" not in after_render(1)
            slides.write_bytes(slides.read_bytes() + b"\n## A new slide\n")
            assert "A new slide" in after_render(2)
            write_data(project / "data/my data.csv", 7654)
            assert "7654.009" in after_render(3)
            analysis.write_text(analysis.read_text().replace("x='x'", "x='x', x_label='dose'"))
            assert re.search(r"<h2>.*\bdose\b", after_render(4))
        finally:
            for process in [*psutil.Process(preview.pid).children(recursive=True), preview]:
                process.kill()


def test_new_never_overwrites_and_leaves_nothing_after_a_failure(project):
    before = sorted(project.parent.rglob("*"))
    assert "exists already" in slrreport("new", project, "--lectures", check=False).stderr
    failed = slrreport(
        "new", project.parent / "a/b", "mtcars", "--x", "no", "--y", "wt", check=False
    )
    assert failed.returncode == 2
    assert sorted(project.parent.rglob("*")) == before


def test_the_lectures_can_be_copied(lectures, offline):
    assert sorted(path.stem for path in lectures.glob("*.qmd")) == list(DECKS)
    run("quarto", "render", "mtcars.qmd", "--to", "revealjs", cwd=lectures)
    assert "Regression on mtcars" in text_of(lectures / "_site/mtcars.html", offline)


def test_the_lectures_take_a_title_and_an_author(tmp_path, offline):
    slrreport("new", tmp_path, "--lectures", "--title", NAME, "--author", "Dept. of *Maths*")
    run("quarto", "render", "mtcars.qmd", "--to", "revealjs", cwd=tmp_path)
    text = text_of(tmp_path / "_site/mtcars.html", offline)
    assert f"{NAME}: Regression on mtcars" in text
    assert "Dept. of *Maths*" in text
    refused = slrreport("new", tmp_path / "more", "--lectures", "--x", "wt", check=False)
    assert "only --title and --author" in refused.stderr


def test_a_project_s_readme_lists_only_what_it_has(project, tmp_path):
    slrreport("new", tmp_path / "bundled", "mtcars", "--x", "wt", "--y", "mpg")
    for folder in (project, tmp_path / "bundled"):
        listed = re.findall(r"^\| `(.*?)`", (folder / "README.md").read_text(), re.M)
        assert [name for name in listed if not (folder / name).exists()] == []
        assert ("data/" in listed) == (folder == project)


def test_a_lecturer_s_own_additions_keep_the_promises(lectures, offline, browser):
    (lectures / "own.qmd").write_text(ADDITIONS, encoding="utf-8")
    deck, builds = lectures / "_site/own.html", []
    for _ in range(2):
        log = run("quarto", "render", "own.qmd", cwd=lectures).stderr
        builds.append(deck.read_bytes())
    assert builds[0] == builds[1]
    assert len(builds[0]) < 3.5e6
    assert "Could not fetch" not in log
    page = offline(deck)
    text = " ".join(walk(page))
    assert all(part in text for part in ("Mass", "Mazda RX4", "20 more rows", "raw", "Figure\xa01"))
    assert show_titled(page, "Histogram").locator(".bars .point").count() > 3
    assert (
        show_titled(page, "Boxes").locator("img").get_attribute("alt")
        == "Plot of mpg against factor(cyl)"
    )
    assert show_titled(page, "Described").locator("img").get_attribute("alt") == "My own words"

    assert (
        show_titled(page, "Matplotlib").locator("img").get_attribute("alt")
        == "Plot of mpg against wt"
    )

    chrome = {"BROWSER_PATH": chromium.on_system() or browser.browser_type.executable_path}
    run("quarto", "render", "own.qmd", "--to", "typst", cwd=lectures, env=ACTIVATED | chrome)
    assert "rgb" not in text_of(lectures / "_site/own.pdf", offline)
    assert len(re.findall(rb"/S\s*/Figure", (lectures / "_site/own.pdf").read_bytes())) >= 4


@pytest.mark.parametrize(
    ("mistake", "message"),
    [
        ("$\\frac{1}{$ and $$\\nosuch{x}$$", "Cannot read the formula"),
        ("![](no-such-picture.png)", "Cannot fetch no-such-picture.png"),
        ("`{python} 1 + 1`", "did not run"),
        (
            "```{python}\nimport slrreport, plotly.express as px\npx.bar(title=r'$\\mu$')\n```",
            "needs a network",
        ),
        (
            "```{python}\nimport slrreport as slr\nslr.dataset('cars')\n```",
            'No bundled data set "cars"',
        ),
        ("```{python}\ndisplay({'a/b': 'c'}, raw=True)\n```", "cannot show"),
    ],
)
def test_a_mistake_fails_the_build_and_keeps_the_last_deck(mistake, message, lectures):
    (lectures / "_site").mkdir()
    (lectures / "_site/own.html").write_text("earlier")
    (lectures / "own.qmd").write_text(f"---\nformat: revealjs\n---\n\n## A\n\n{mistake}\n")
    done = run("quarto", "render", "own.qmd", cwd=lectures, check=False)
    assert done.returncode != 0
    assert message in done.stderr
    assert (lectures / "_site/own.html").read_text() == "earlier"
