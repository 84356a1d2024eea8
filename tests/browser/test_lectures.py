"""The built lectures in a browser without a network."""

import io
import re

import numpy as np
import pytest
from axe_playwright_python.sync_playwright import Axe
from pypdf import PdfReader
from pytest import approx
from support import DECKS, ROOT, flat

import slrreport as slr
from slides import show, show_titled, walk


def deck(site, name):
    return site / "slides" / f"{name}.html"


@pytest.mark.parametrize("size", [(1024, 768), (1920, 1080)])
@pytest.mark.parametrize("name", DECKS)
def test_every_slide_is_whole(name, size, site, offline):
    assert deck(site, name).stat().st_size < 3.5e6
    page = offline(deck(site, name), size)
    texts = walk(page)
    assert "Made with" in texts[-1]
    assert page.locator("#title-slide .slr-title-picture img").count() == 1
    assert page.locator("section.slide:has(.slr-display):not(:has(.slr-figure))").count() == 0
    assert page.locator("section.slide:has(aside.notes)").count() == len(texts) - 1
    fits = page.evaluate(
        "Reveal.getSlides().map(s => Number(s.style.getPropertyValue('--fit') || 1))"
    )
    assert min(fits) > 0.8  # Still readable from the back row.


@pytest.mark.parametrize(
    ("name", "expected"),
    [
        ("least-squares", ["is negative", "19 of the 35 points", "5 trees, each measured 7 times"]),
        ("mtcars", ["y-intercept", "not proportional", "−131 cu in (p = 0.0009)", "wikipedia.org"]),
        ("trusting-the-line", ["−5.47 mpg", "23.8% lower", "slope is −3.21"]),
    ],
)
def test_computed_claims(name, expected, site, offline):
    text = flat(" ".join(walk(offline(deck(site, name)))))
    assert [claim for claim in expected if claim not in text] == []


def test_formulas_are_drawn_and_spoken(site, offline):
    slide = show_titled(offline(deck(site, "mtcars")), "The two estimators")
    formula = slide.locator(".slr-display").first
    assert formula.get_attribute("aria-label") == "alpha hat = y bar - beta hat x bar"
    assert (
        formula.evaluate("svg => [...svg.querySelectorAll('use')].map(u => u.getBBox().width > 0)")
        == [True] * 10
    )


@pytest.mark.parametrize("size", [(1024, 768), (1920, 1080)])
def test_plotly_hovers_and_zooms(size, site, offline, cars):
    page = offline(deck(site, "least-squares"), size)
    slide = show_titled(page, "Heavier cars go fewer")
    figure = slide.locator(".plotly-graph-div")
    assert figure.evaluate("g => [g.layout.yaxis.range, g.data.map(t => t.name)]") == [
        [0, 35],
        ["data", "fitted"],
    ]
    assert "Computer Modern" in slide.locator(".xtitle").evaluate("t => t.style.fontFamily")
    assert page.evaluate("[...document.fonts].every(font => font.status == 'loaded')")
    assert slide.locator(".modebar-btn--logo").count() == 0

    box = slide.locator(".point").nth(list(cars.model).index("Maserati Bora")).bounding_box()
    x, y = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
    page.mouse.move(x, y, steps=3)
    slide.locator(".hovertext", has_text="Maserati Bora").wait_for()
    page.mouse.down()
    page.mouse.move(x + 150, y - 100, steps=5)
    page.mouse.up()
    page.wait_for_function("g => g.layout.xaxis.range[0] > 3", arg=figure.element_handle())
    assert figure.evaluate("g => g.layout.xaxis.range[0]") == approx(3.57, abs=0.03)


def test_speaker_view_shows_the_notes(site, offline):
    page = offline(deck(site, "mtcars"))
    show_titled(page, "The general form")
    with page.expect_popup() as opened:
        page.keyboard.press("s")
    notes = opened.value.locator(".speaker-controls-notes .value")
    notes.get_by_text("Alpha is where").wait_for()
    # Found and measured in one step, since reveal.js writes the notes anew on every message.
    assert notes.evaluate("notes => notes.querySelector('use').getBBox().width") > 0


@pytest.mark.parametrize("name", DECKS)
def test_a_lecture_prints_a_page_per_slide_with_every_chart(name, site, offline):
    page = offline(deck(site, name))
    sheets = PdfReader(io.BytesIO(page.pdf(prefer_css_page_size=True))).pages
    titles = page.evaluate(
        "Reveal.getSlides().map(s => [...s.querySelectorAll('.xtitle')].map(t => t.textContent))"
    )
    assert page.locator(".plotly-graph-div:not(.js-plotly-plot)").count() == 0
    for sheet, own in zip(sheets, titles, strict=True):
        assert all("".join(title.split()) in "".join(sheet.extract_text().split()) for title in own)


def serious_findings(page):
    found = Axe().run(page).response["violations"]
    serious = (v for v in found if v["impact"] in ("serious", "critical"))
    return [(v["id"], v["nodes"][0]["html"][:200]) for v in serious]


def test_axe_finds_nothing_serious(site, offline):
    for name in ("index", "examples/report", "notebooks/exercises"):
        page = offline(site / f"{name}.html")
        page.wait_for_function("!document.querySelector('.plotly-graph-div:not(.js-plotly-plot)')")
        assert serious_findings(page) == []
    for name, slides in (
        ("least-squares", (0, 3, 6, 9, 14)),
        ("trusting-the-line", (2, 8, 13, 14)),
    ):
        page = offline(deck(site, name))
        for index in slides:
            show(page, index)
            assert serious_findings(page) == []


@pytest.mark.parametrize(
    ("name", "fits"),
    [
        (
            "least-squares",
            [("orange", "age", "circumference", 0.99), ("mtcars", "wt", "mpg", 0.95)],
        ),
        ("mtcars", [("mtcars", "wt", y, 0.95) for y in ("mpg", "mpg", "disp")]),
    ],
)
def test_the_code_slides_draw_the_fits_of_the_figure_slides(name, fits):
    source = (ROOT / f"slides/{name}.qmd").read_text(encoding="utf-8")
    names = {"slr": slr}
    cells = re.findall(r"#\| echo: true\n(.*?)```", source, re.DOTALL)
    for code, (data, x, y, level) in zip(cells, fits, strict=True):
        exec(code, names)
        model = slr.fit(slr.dataset(data), x, y, level=level)
        if "go.Figure" in code:
            assert np.asarray(names["figure"].data[1].y) == approx(model.fitted)
        else:
            band = names["plot"].draw().axes[0].collections[1].get_paths()[0].vertices
            edge = model.predict(band[:, 0])
            gaps = np.abs(edge[["confidence_lower", "confidence_upper"]].to_numpy() - band[:, 1:])
            assert gaps.min(axis=1).max() < 1e-8
