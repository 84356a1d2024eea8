"""A lecturer's own cells and prose, in a project's plain `quarto render`."""

import re

import nbformat
import pptx
import pytest
from documents import content_of, faults_of, text_of
from platformdirs import user_cache_path
from support import run, slrreport

from slides import show_titled
from slrreport.quarto.project_files import write_theme

DECK = r"""---
title: My own
format: revealjs
---

```{python}
import matplotlib.pyplot as plt
import plotnine as p9

before = dict(vars(p9.ggplot))
import slrreport as slr

cars = slr.dataset("mtcars")
plt.rcParams["font.size"] = 23
```

## Values

Largest `{python} cars["disp"].max()`, share `{python} slr.percent(0.2157)`, `{python} "*a* <i>b"`.
Unpatched: `{python} dict(vars(p9.ggplot)) == before`.

A [link](https://example.org) and a note.[^1]

> A quote

[^1]: The note.

## Formulas

$a = `{python} slr.percent(0.2157)`$ and $`{python} slr.p_value(1e-9)`$ and
$`{python} f"{-5.344:.2f}"`$ and $`{python} slr.number(1234567.8)`$ and
$`{python} slr.number(3e-6)`$ and $\frac{x_{1,2}}{n - 1}$

## Figure

```{python}
figure, axes = plt.subplots()
axes.set(xlabel=f"size {plt.rcParams['font.size']:g}", ylabel="y")
figure
```

After the figure.

::: notes
Notes on the figure.
:::

## Table

```{python}
cars.iloc[:3, :4]
```

- After the table
- and more
- and more still

::: notes
Notes on the table.
:::

## Two

```{python}
#| label: fig-own
#| fig-cap: A caption
#| echo: true
p9.ggplot(cars, p9.aes("wt", "mpg")) + p9.geom_point()
```

::: columns
::: column
Left
:::
::: column
Right
:::
:::

After the columns.
"""


@pytest.fixture(scope="module")
def built(tmp_path_factory):
    folder = tmp_path_factory.mktemp("talks")
    slrreport("new", folder, "--lectures")
    (folder / "own.qmd").write_text(DECK, encoding="utf-8")
    run("quarto", "render", "own.qmd", "--to", "revealjs,pptx,docx,typst", cwd=folder)
    return lambda suffix: folder / f"_site/own.{suffix}"


@pytest.mark.parametrize("suffix", ["html", "pptx", "docx", "pdf"])
def test_inline_values_read_as_values(suffix, built, offline):
    assert "Largest 472.0, share 21.6%, *a* <i>b." in text_of(built(suffix), offline)


def test_no_other_library_is_patched(built, offline):
    assert "Unpatched: True" in text_of(built("html"), offline)


def test_values_work_inside_formulas(built, offline):
    formulas = show_titled(offline(built("html")), "Formulas").locator(".slr-math")
    spoken = formulas.evaluate_all("all => all.map(one => one.getAttribute('aria-label'))")
    assert spoken[1:3] == ["p < 0.0001", "-5.34"]
    assert spoken[4] == "3.00 × 10 to the -6"
    assert "<m:t>1,234,568</m:t>" in content_of(built("docx")).decode(errors="ignore")  # One piece.


def test_a_matplotlib_figure_shows_once_and_with_an_earlier_cell_s_settings(built, offline):
    (picture,) = show_titled(offline(built("html")), "Figure").locator("img").all()
    assert picture.get_attribute("alt") == "Plot of y against size 23"


@pytest.mark.parametrize("suffix", ["pptx", "docx"])
def test_office_files_are_valid(suffix, built):
    assert faults_of(built(suffix)) == []


def test_a_project_s_slides_are_set_after_the_render(built):
    slides = list(pptx.Presentation(built("pptx")).slides)
    titles = [slide.shapes.title.text for slide in slides]
    assert titles == ["My own", "Values", "Formulas", "Figure", "Table", "Two", "Notes"]
    assert slides[3].element.xpath("//p:pic//@descr") == ["Plot of y against size 23"]
    assert slides[4].notes_slide.notes_text_frame.text == "Notes on the table."


def own_deck(folder, front_matter, body):
    if not (folder / "_quarto.yml").exists():
        write_theme(folder)
    setup = "import matplotlib.pyplot as plt, slrreport as slr\ncars = slr.dataset('mtcars')"
    source = f"---\n{front_matter}\n---\n\n```{{python}}\n{setup}\n```\n\n## One\n\n{body}\n"
    (folder / "talk.qmd").write_text(source)
    run("quarto", "render", "talk.qmd", "--to", "revealjs", "--execute-daemon", "20", cwd=folder)
    return folder / "talk.html"


def cell(code):
    return f"```{{python}}\n{code}\n```"


def test_a_deck_without_any_titles(tmp_path, offline):
    page = offline(own_deck(tmp_path, "title: auto\nauthor: Me", cell("plt.plot([1, 2]);")))
    assert page.title() == "talk"
    assert page.locator("#title-slide").inner_text().split() == ["talk", "Me"]
    assert show_titled(page, "One").locator("img").get_attribute("alt") == "Figure: One"


def test_a_deck_with_its_files_beside_it_draws_its_charts(tmp_path, browser):
    chart = cell("slr.fit_plot(slr.fit(cars, x='wt', y='mpg'))")
    deck = own_deck(tmp_path, "title: Mine\nembed-resources: false", chart)
    assert (tmp_path / "talk_files").is_dir()
    assert user_cache_path().as_uri() not in deck.read_text(encoding="utf-8")
    with browser.new_page(offline=True) as page:
        page.goto(f"{deck.as_uri()}#/1")
        page.locator(".js-plotly-plot .point").first.wait_for()


SETTINGS = """import os, plotly.io as pio, plotnine as p9
{code}
print("State", os.getpid(), plt.rcParams["lines.linewidth"], pio.templates.default == "ggplot2",
      type(p9.options.current_theme) is p9.theme_dark,
      pio.renderers["notebook"] is pio.renderers["json"])"""
OWN_SETTINGS = """plt.rcParams["lines.linewidth"] = 9
pio.templates.default = "ggplot2"
p9.theme_set(p9.theme_dark())
pio.renderers["notebook"] = pio.renderers["json"]"""


def test_a_warm_kernel_forgets_a_deleted_setting(tmp_path):
    def state(code):
        deck = own_deck(tmp_path, "title: Mine", cell(SETTINGS.format(code=code)))
        return re.search(r"State ([\w. ]+)", deck.read_text(encoding="utf-8"))[1].split()

    kernel, *own = state(OWN_SETTINGS)
    assert own == ["9.0", "True", "True", "True"]
    assert state("") == [kernel, "1.5", "False", "False", "False"]


@pytest.mark.parametrize(
    ("last", "shown"), [(["one", "", "two"], "td p + p"), (["Concern"], ".slr-concern")]
)
def test_a_long_table_keeps_what_is_more_than_words(last, shown, tmp_path, offline):
    rule = "+---------+"
    rows = [f"| {i:<7} |\n{rule}" for i in range(250)]
    table = "\n".join([rule, *rows, *(f"| {line:7} |" for line in last), rule])
    page = offline(own_deck(tmp_path, "title: Mine", table))
    assert page.locator("tr").count() == 251
    assert page.locator(f"tr:last-child {shown}").count() == 1


def test_an_untrusted_notebook_shows_every_figure(tmp_path, offline):
    slrreport("render", "mtcars", "--x", "wt", "--y", "mpg", "-o", tmp_path / "a.ipynb")
    cells = nbformat.read(tmp_path / "a.ipynb", as_version=4).cells
    shown = [output.data for cell in cells for output in cell.get("outputs", [])]
    figures = [data["text/html"] for data in shown if "image/svg+xml" in data]
    html = re.sub(r"<script.*?</script>", "", "".join(figures), flags=re.S)  # As Jupyter does.
    (tmp_path / "a.html").write_text(html, encoding="utf-8")
    drawn = offline(tmp_path / "a.html").evaluate("[...document.images].map(i => i.naturalWidth)")
    assert len(drawn) == len(figures) > 0
    assert all(drawn)
