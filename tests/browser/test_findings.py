"""The theme's own constructs, from findings.qmd: plain, and in a dark brand."""

import io
import shutil
from itertools import pairwise
from pathlib import Path

import pytest
from axe_playwright_python.sync_playwright import Axe
from brands import dark_brand
from pypdf import PdfReader
from support import flat, run

from slides import show, walk
from slrreport.quarto.project_files import write_theme


@pytest.fixture(scope="module", params=["plain", "dark"])
def findings(request, tmp_path_factory):
    folder = tmp_path_factory.mktemp(request.param)
    write_theme(folder)
    shutil.copy(Path(__file__).with_name("findings.qmd"), folder)
    if request.param == "dark":
        dark_brand(folder)

    def rendered(to):
        path = folder / f"{to}.{'pdf' if to == 'typst' else 'html'}"
        if not path.exists():
            run("quarto", "render", "findings.qmd", "--to", to, "--output", path.name, cwd=folder)
        return path

    rendered.is_dark = request.param == "dark"
    return rendered


def bottom(locator):
    box = locator.bounding_box()
    return box["y"] + box["height"]


def faint_text(page):
    found = Axe().run(page, options={"runOnly": ["color-contrast"]}).response["violations"]
    return [node["html"] for fault in found for node in fault["nodes"]]


def test_the_title_slide_is_made_of_the_divs_before_the_first_heading(findings, offline):
    page = offline(findings("revealjs"))
    texts = walk(page)
    assert len(texts) == 5
    assert page.title() == "Fuel economy against weight"
    assert flat(texts[0]).endswith("fewer miles on a gallon Data: Motor Trend, 1974")
    cover = show(page, 0)
    assert cover.locator("img").bounding_box()["x"] > 640
    assert page.evaluate("Reveal.getSlideNotes()").count("Welcome them.") == 1


def test_a_chart_fills_the_room_between_heading_and_footer(findings, offline):
    slide = show(offline(findings("revealjs")), 1)
    chart, footer = slide.locator(".slr-figure"), slide.locator(".slr-footer").bounding_box()
    assert 0 < chart.bounding_box()["y"] - bottom(slide.locator("h2")) < 40
    assert 0 < footer["y"] - bottom(slide.locator(".slr-caption")) < 40
    assert footer["y"] > 660
    assert slide.locator("h2").bounding_box()["height"] < 100  # Two lines, also in a wide font.


def test_all_text_can_be_read_and_formulas_match_the_widgets(findings, offline):
    page = offline(findings("revealjs"))
    page.evaluate("Reveal.configure({transition: 'none'})")
    for index in range(5):
        show(page, index)
        assert faint_text(page) == []
    accent = "rgb(255, 176, 0)" if findings.is_dark else "rgb(0, 114, 178)"
    for selector in (".slr-math use", ".slr-widget [fill*=accent]"):
        assert page.locator(selector).first.evaluate("n => getComputedStyle(n).fill") == accent
    assert faint_text(offline(findings("html"))) == []


@pytest.mark.parametrize("to", ["revealjs", "html"])
def test_on_a_phone_everything_stands_in_one_column(findings, offline, to):
    page = offline(findings(to), (390, 844), is_mobile=True, has_touch=True)
    part = show(page, 1) if to == "revealjs" else page
    order = [part.locator(name).first for name in (".slr-figure", ".slr-key", ".slr-footer")]
    for upper, lower in pairwise(order):
        assert bottom(upper) <= lower.bounding_box()["y"]
    assert order[0].bounding_box()["width"] > 330
    assert page.evaluate("document.documentElement.scrollWidth") <= 390


def test_a_printed_deck_keeps_each_footer_on_its_slide(findings, offline):
    printed = offline(findings("revealjs")).pdf(prefer_css_page_size=True)
    texts = ["".join(page.extract_text().split()) for page in PdfReader(io.BytesIO(printed)).pages]
    assert ["showsnocause" in text for text in texts] == [False, True, False, False, False]


def test_reports_number_their_captions_and_pages(findings, offline):
    pages = PdfReader(findings("typst")).pages
    paper = flat(" ".join(page.extract_text() for page in pages))
    for text in (paper, flat(offline(findings("html")).inner_text("body"))):
        assert "Motor Trend" in text
        assert "Welcome them" not in text
        for caption in ("Figure 1. The cars", "Figure 2. The checks", "Table 1. The verdicts"):
            assert caption in text
    assert f"2 / {len(pages)}" in paper
    fonts = " ".join(font["/BaseFont"] for font in pages[0]["/Resources"]["/Font"].values())
    assert ("AcmeSerif-Regular" if findings.is_dark else "SourceSansPro-Regular") in fonts
