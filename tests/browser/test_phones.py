"""Decks and reports under a finger, at 390 by 844."""

import pytest
from pytest import approx

from slides import centre, heading, show, show_titled, touch

# The size on the glass of each piece of text, and whether it is within the screen's width.
TEXTS = """root => {
  const walker = document.createTreeWalker(root, NodeFilter.SHOW_TEXT), found = [];
  while (walker.nextNode()) {
    const node = walker.currentNode, parent = node.parentElement, range = new Range();
    range.selectNode(node);
    const box = range.getBoundingClientRect();
    if (!node.data.trim() || !box.width || !parent.checkVisibility()) continue;
    const matrix = parent.getScreenCTM?.();
    const scale = matrix ? Math.hypot(matrix.a, matrix.b) : window.Reveal?.getScale() ?? 1;
    const size = scale * parseFloat(getComputedStyle(parent).fontSize);
    const right = parent.closest(".main-svg")?.getBoundingClientRect().right ?? 390;
    found.push({ text: node.data, size, isInside: box.left >= -2 && box.right <= right + 1 });
  }
  return found;
}"""


def unreadable(locator):
    texts = locator.evaluate(TEXTS)
    assert texts
    return [text for text in texts if text["size"] < 13 or not text["isInside"]]


@pytest.mark.parametrize("device", ["phone", "laptop"])
def test_links_open_their_slide(device, request):
    open_ = request.getfixturevalue(device)
    for link, title in [
        ("#/4", "Code"),
        ("#/another-sample", "Another sample"),
        ("#gr%C3%B6%C3%9Fe-of-a-picture", "Größe of a picture"),
    ]:
        page = open_(query=link)
        assert heading(page) == title
        assert 0 <= page.get_by_role("heading", name=title).bounding_box()["y"] < 100
    show_titled(page, "Words").get_by_text("the table").click()
    page.get_by_role("heading", name="A wide table").wait_for()


def test_all_text_is_readable_and_on_the_screen(phone):
    page = phone()
    for index in range(page.evaluate("Reveal.getSlides().length")):
        assert unreadable(show(page, index)) == []
    slide = show_titled(page, "Chart beside text")
    chart, words = (slide.locator(each).bounding_box() for each in (".slr-figure", ".column > p"))
    assert chart["width"] > 340
    assert words["y"] >= chart["y"] + chart["height"]


def test_a_report_fits_and_its_tables_name_each_value(phone):
    page = phone("html")
    assert unreadable(page.locator("main")) == []
    assert page.evaluate("document.documentElement.scrollWidth") == 390
    wide, small = page.locator("table").all()
    assert wide.locator("td", has_text="16.46").inner_text().split() == ["qsec", "16.46"]
    assert small.locator("th").first.is_visible()


def test_a_long_slide_scrolls_to_its_end(phone):
    page = phone(size=(390, 520))
    last = show_titled(page, "A long list").locator("li").last
    assert centre(last)[1] > 520
    for _ in range(2):
        touch(page, ((200, 400), (10, -300)))
    assert centre(last)[1] < 470
    assert heading(page) == "A long list"


@pytest.mark.parametrize("size", [(390, 844), (844, 390)])
def test_a_swipe_turns_one_slide_wherever_it_starts(size, phone):
    page = phone(size=size)
    for title, part, by, reached in [
        ("Chart beside text", ".nsewdrag", -150, "Code"),
        ("Code", "pre", 150, "Chart beside text"),
        ("A wide table", "tbody tr", -150, "Another sample"),
        ("Another sample", ".slr-widget", -150, "Leverage"),
    ]:
        touch(page, (centre(show_titled(page, title).locator(part).first), (by, 10)))
        assert heading(page) == reached


@pytest.mark.parametrize("title", ["Code", "Chart beside text"])
def test_a_pinch_magnifies_and_turns_nothing(title, phone):
    page = phone()
    show_titled(page, title)
    touch(page, ((170, 250), (-120, 0)), ((220, 250), (120, 0)))
    assert page.evaluate("visualViewport.scale") > 1.5
    touch(page, ((150, 150), (-100, 0)))
    assert heading(page) == title


def test_a_tap_names_a_point_of_a_chart(phone):
    page = phone()
    slide = show_titled(page, "The last chart")
    page.touchscreen.tap(*centre(slide.locator(".point").nth(19)))
    slide.locator(".hovertext", has_text="Toyota Corolla").wait_for()


@pytest.mark.parametrize("size", [(390, 844), (844, 390)])
@pytest.mark.parametrize("title", ["Guess the line", "Leverage"])
def test_handles_and_buttons_fit_a_finger(title, size, phone):
    page = phone(size=size)
    slide = show_titled(page, title)
    for control in slide.locator("[tabindex], button").all():
        box = control.bounding_box()
        assert min(box["width"], box["height"]) > 43.5
    ring, first = slide.locator("[tabindex]").first, slide.locator("output").inner_text()
    was = centre(ring)
    touch(page, (was + [12, 14], (-60, -50)))  # noqa: RUF005
    assert centre(ring)[1] == approx(was[1] - 50, abs=2)
    assert slide.locator("output").inner_text() != first
    assert heading(page) == title
    slide.get_by_text("Reset").tap()
    assert slide.locator("output").inner_text() == first


def test_turning_the_phone_keeps_the_slide_and_the_widget(phone):
    page = phone(reduced_motion="reduce")
    slide = show_titled(page, "Another sample")
    slide.get_by_text("Draw 50").tap()
    page.set_viewport_size({"width": 844, "height": 390})
    page.wait_for_function("Reveal.getScale() < 0.6")
    box = slide.locator(".slr-widget").bounding_box()
    assert box["width"] > 500
    assert box["y"] + box["height"] < 390
    assert slide.locator("rect").count() == 50
