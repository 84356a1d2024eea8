"""Presenting: the keys, and the speaker view."""

import pytest
from playwright.sync_api import expect

from slides import centre, drag, heading, show_titled


@pytest.mark.parametrize("part", ["button", "[tabindex]"])
def test_keys_turn_slides_after_a_click_on_a_widget(part, laptop):
    page = laptop()
    for key, reached in [
        ("ArrowRight", "Chart beside text"),
        ("Space", "Chart beside text"),
        ("ArrowLeft", "Words"),
    ]:
        show_titled(page, "Guess the line").locator(part).first.click()
        page.keyboard.press(key)
        assert heading(page) == reached


def test_tab_stays_on_the_slide_that_shows(laptop):
    page = laptop()
    slide = show_titled(page, "Another sample")
    reached = set()
    for _ in range(10):
        page.keyboard.press("Tab")
        reached.add(
            page.evaluate(
                "document.activeElement.closest('section') && document.activeElement.textContent"
            )
        )
    assert reached - {None} == {"Draw one", "Draw 50", "Reset"}
    slide.get_by_text("Draw one").focus()
    page.keyboard.press("Space")
    assert slide.locator("rect").count() == 1
    page.keyboard.press("ArrowRight")
    page.keyboard.press("Space")  # The button has gone with its slide.
    assert heading(page) == "Part two"


def test_the_overview_still_opens_a_slide(laptop):
    page = laptop()
    page.keyboard.press("o")
    page.mouse.click(*centre(page.locator("#guess-the-line")))
    assert heading(page) == "Guess the line"


def speaker_view(page):
    with page.expect_popup() as opened:
        page.keyboard.press("s")
    frame = opened.value.frame_locator("#current-slide iframe")
    return opened.value, frame.locator("section.present:not(.stack)")


def test_widgets_in_the_speaker_view_and_on_the_projector_stay_in_step(laptop):
    page = laptop(reduced_motion="reduce")
    projected = show_titled(page, "Another sample")
    projected.get_by_text("Draw one").click()
    speaker, own = speaker_view(page)
    expect(own.locator("rect")).to_have_count(1, timeout=30_000)
    own.get_by_text("Draw 50").click()
    expect(projected.locator("rect")).to_have_count(51)
    projected.get_by_text("Draw one").click()
    expect(own.locator("rect")).to_have_count(52)

    speaker.keyboard.press("ArrowRight")
    expect(projected.locator("h2")).to_have_text("Leverage")
    ring = centre(own.locator("[tabindex]"))
    drag(speaker, ring, (ring[0] - 30, ring[1] - 90))
    expect(projected.locator("output")).to_contain_text("→")
    expect(projected.locator("output")).to_have_text(own.locator("output").inner_text())


def test_a_zoom_in_the_speaker_view_shows_on_the_projector(laptop):
    page = laptop()
    projected = show_titled(page, "Chart beside text")
    ticks = projected.locator(".xtick").all_text_contents()
    speaker, own = speaker_view(page)
    middle = centre(own.locator(".nsewdrag"))
    drag(speaker, middle - 40, middle + 40)
    expect(own.locator(".xtick")).not_to_have_text(ticks)
    expect(projected.locator(".xtick")).not_to_have_text(ticks)
    there, here = (sorted(s.locator(".xtick").all_text_contents()) for s in (projected, own))
    assert there == here
