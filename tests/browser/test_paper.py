"""Printed decks and handouts, read back from the PDF."""

import io

import numpy as np
import pytest
from pypdf import PdfReader
from pytest import approx

from slides import heading, show_titled, walk

# In the order of the slides: words that stand last on each, or that only its figure has.
EXPECTED = [
    "One of each",
    "The answer comes later.",
    "the least possible",
    "weight (1000 lb)",
    "endofline",
    "Datsun 710",
    "of 200 samples",
    "leverage",
    "Part two",
    "A sentence under the picture.",
    "Item 14",
    "Concern",
    "weight (1000 lb)",
    "Only if asked.",
]


def texts_on(page):
    """Each piece of text, with its place and size as shares of the page, and its colour."""
    found, fill = [], [()]
    size = np.array([page.mediabox.width, page.mediabox.height], dtype=float)

    def on_operator(operator, operands, *_):
        if operator in (b"rg", b"sc", b"scn"):
            fill[0] = tuple(operands)
        if operator in (b"Tj", b"TJ"):
            fill.append(fill[0])

    def on_text(text, cm, tm, _font, points):
        outer, inner = (np.c_[np.reshape(m, (3, 2)), [0, 0, 1]] for m in (cm, tm))
        matrix = inner @ outer
        if text.strip():
            share = points * np.hypot(*matrix[0, :2]) / size[0]
            found.append({"text": text, "at": matrix[2, :2] / size, "size": share, "rgb": fill[-1]})

    page.extract_text(visitor_operand_before=on_operator, visitor_text=on_text)
    return found


def printed(page):
    return PdfReader(io.BytesIO(page.pdf(prefer_css_page_size=True))).pages


def squeezed(text):
    return "".join(text.split())


@pytest.mark.parametrize("query", ["", "?print-pdf"])
@pytest.mark.parametrize("device", ["laptop", "phone"])
def test_a_freshly_opened_deck_prints_one_whole_slide_per_page(device, query, request):
    page = request.getfixturevalue(device)(query=query)
    if query:
        page.wait_for_selector(".pdf-page")
    sheets = printed(page)
    for sheet, words in zip(sheets, EXPECTED, strict=True):
        texts = texts_on(sheet)
        assert squeezed(words) in squeezed(sheet.extract_text())
        assert "Reset" not in sheet.extract_text()
        assert [t for t in texts if not all(0 < share < 1 for share in t["at"])] == []
    answer = next(t for t in texts_on(sheets[1]) if "comes" in t["text"])
    assert answer["size"] == approx(1.12 * 32 / 1382, rel=0.02)  # As large as on the screen.
    assert len(sheets[9].images) == 1


def test_the_deck_is_as_it_was_after_printing(laptop):
    page = laptop()
    slide = show_titled(page, "Another sample")
    slide.get_by_text("Draw one").click()
    before = slide.screenshot()
    printed(page)
    assert slide.screenshot() == before
    page.keyboard.press("ArrowRight")
    assert heading(page) == "Leverage"
    assert len(walk(page)) == len(EXPECTED) - 1  # The last is not counted.


def test_a_printed_report_has_all_its_figures(sample, offline):
    sheets = PdfReader(io.BytesIO(offline(sample("html")).pdf(format="A4"))).pages
    assert squeezed("".join(s.extract_text() for s in sheets)).count("weight(1000lb)") == 5


def test_a_handout_keeps_the_colours_that_its_text_points_to(sample):
    texts = [text for sheet in PdfReader(sample("typst")).pages for text in texts_on(sheet)]
    for word, colour in [("across", "0072b2"), ("upwards", "b34f00"), ("Concern", "b34f00")]:
        rgb = next(text["rgb"] for text in texts if word in text["text"])
        assert bytes(round(255 * part) for part in rgb).hex() == colour


def test_a_large_picture_shrinks_and_the_text_does_not(laptop):
    page = laptop(query="#/größe-of-a-picture")
    slide = show_titled(page, "of a picture")
    picture, words = (slide.locator(part).last.bounding_box() for part in ("img", "p"))
    assert picture["height"] > 400
    assert picture["width"] / picture["height"] == approx(1800 / 2400, rel=0.01)
    assert picture["y"] + picture["height"] <= words["y"] < 720 - words["height"]
    assert slide.locator("p").last.evaluate("p => getComputedStyle(p).fontSize") == "32px"
