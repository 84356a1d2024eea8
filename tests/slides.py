"""Walk a deck in the browser, as an audience would see it."""

import numpy as np

GO_TO = """index => {
  const { h, v } = Reveal.getIndices(Reveal.getSlides()[index]);
  Reveal.slide(h, v, 99);
}"""
DRAWN = """() => {
  const all = (selector) => [...Reveal.getCurrentSlide().querySelectorAll(selector)];
  return all(".plotly-graph-div").every((figure) => figure.querySelector(".point, .js-line, image"))
    && all(".fragment").every((answer) => getComputedStyle(answer).opacity == 1);
}"""
FAULTS = r"""() => {
  const slide = Reveal.getCurrentSlide(), faults = [];
  const shown = (selector) => [...slide.querySelectorAll(selector)].filter((e) => e.checkVisibility());
  const frame = document.querySelector(".slides").getBoundingClientRect();
  for (const e of shown("h1, h2, p, li, table, pre, .slr-figure, .slr-math, .g-xtitle, .g-ytitle, .legend")) {
    const box = e.getBoundingClientRect();
    if (box.width && (box.bottom > frame.bottom + 3 || box.right > frame.right + 3 || box.left < frame.left - 3))
      faults.push(`${e.tagName} is cut off`);
  }
  for (const e of shown("pre code")) if (e.scrollWidth > e.clientWidth + 2) faults.push("code is cut off");
  for (const e of shown(".slr-figure, .slr-math, img"))
    if (!(e.alt || e.ariaLabel)) faults.push(`${e.tagName} has no text alternative`);
  for (const e of shown("img")) if (!e.naturalWidth) faults.push("an image does not show");
  const leftover = slide.innerText.match(/\\(frac|sum|beta|hat|bar)|np\.float|\bnan\b|Unable to display/i);
  return leftover ? [...faults, leftover[0]] : faults;
}"""


def show(page, index):
    page.evaluate(GO_TO, index)
    page.wait_for_function(DRAWN)
    return page.locator("section.present:not(.stack)")


def show_titled(page, title):
    titles = page.evaluate("Reveal.getSlides().map(s => s.querySelector('h1, h2')?.textContent)")
    return show(page, next(i for i, text in enumerate(titles) if title in text))


def walk(page):
    """The text of every slide. Fails on a slide with a fault."""
    texts = []
    for index in range(page.evaluate("Reveal.getSlides().length")):
        texts.append(show(page, index).inner_text())
        assert page.evaluate(FAULTS) == [], texts[-1]
    return texts


def heading(page):
    return page.evaluate("Reveal.getCurrentSlide().querySelector('h1, h2').textContent")


def centre(locator):
    box = locator.bounding_box()
    return np.array([box["x"] + box["width"] / 2, box["y"] + box["height"] / 2])


def drag(page, start, end):
    page.mouse.move(*start)
    page.mouse.down()
    page.mouse.move(*end, steps=4)
    page.mouse.up()


def touch(page, *fingers):
    """Each finger is a start and a movement."""
    session = page.context.new_cdp_session(page)
    for kind, t in [("Start", 0), *(("Move", step / 8) for step in range(1, 9)), ("End", None)]:
        places = [] if t is None else [np.add(start, np.multiply(t, by)) for start, by in fingers]
        points = [{"x": float(x), "y": float(y), "id": i} for i, (x, y) in enumerate(places)]
        session.send("Input.dispatchTouchEvent", {"type": f"touch{kind}", "touchPoints": points})
        page.evaluate("new Promise(requestAnimationFrame)")
