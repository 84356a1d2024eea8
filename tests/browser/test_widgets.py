"""Real drags, with the numbers on screen held against Python's."""

import re

import numpy as np
import pytest
from playwright.sync_api import expect
from pytest import approx

import slrreport as slr
from slides import centre, drag, heading, show_titled, touch

SIZES = [(1024, 768), (1920, 1080)]


def widget(laptop, title, size=SIZES[0], **options):
    page = laptop(size, **options)
    return page, show_titled(page, title)


def numbers(slide):
    text = slide.locator("output").inner_text().replace("−", "-").replace(",", "")
    return [float(found) for found in re.findall(r"-?\d+\.?\d*", text)]


def screen_of(slide, cars):
    """Maps between data and screen, from where two cars are drawn."""
    dots = slide.locator("svg svg").first.locator("circle")
    data, screen = cars[["wt", "mpg"]].to_numpy()[[15, 19]], [centre(dots.nth(i)) for i in (15, 19)]
    scale = (screen[1] - screen[0]) / (data[1] - data[0])
    return (
        lambda at: screen[0] + (at - data[0]) * scale,
        lambda at: data[0] + (at - screen[0]) / scale,
    )


@pytest.mark.parametrize("size", SIZES)
def test_dragging_the_line_shows_its_q(size, laptop, cars, mileage):
    page, slide = widget(laptop, "Guess the line", size)
    to_screen, to_data = screen_of(slide, cars)
    grips, first = slide.locator("[tabindex]"), numbers(slide)
    xs = [to_data(centre(grips.nth(i)))[0] for i in (0, 1)]
    for i, y in enumerate((30, 12)):
        drag(page, centre(grips.nth(i)), to_screen(np.array([xs[i], y])))
    slope, intercept = np.polyfit(xs, (30, 12), 1)
    q, shown_intercept, shown_slope = numbers(slide)
    assert (shown_intercept, shown_slope) == approx((intercept, slope), abs=0.1)
    assert q == approx(((cars.mpg - shown_intercept - shown_slope * cars.wt) ** 2).sum(), rel=2e-3)
    sides = slide.locator("rect").evaluate_all(
        "all => all.map(r => [r.width, r.height].map(s => s.baseVal.value))"
    )
    residuals = np.abs(cars.mpg - shown_intercept - shown_slope * cars.wt).to_numpy()
    assert np.array(sides) / np.max(sides) == approx(
        np.c_[residuals, residuals] / residuals.max(), abs=0.01
    )

    slide.get_by_text("Least squares", exact=True).click()
    slide.get_by_text("the least possible").wait_for()
    assert numbers(slide) == approx([mileage.q, mileage.intercept, mileage.slope], rel=5e-4)
    slide.get_by_text("Reset").click()
    assert numbers(slide) == first


@pytest.mark.parametrize("size", SIZES)
def test_dragging_a_point_refits(size, laptop, cars):
    page, slide = widget(laptop, "Leverage", size)
    to_screen, _ = screen_of(slide, cars)
    drag(page, to_screen(cars.loc[18, ["wt", "mpg"]].to_numpy(float)), to_screen(np.array([6, 35])))
    cars.loc[18, ["wt", "mpg"]] = 6, 35
    moved = slr.fit(cars, "wt", "mpg")
    assert numbers(slide)[1::2] == approx(
        [moved.slope, moved.r_squared, moved.rows.leverage[17]], abs=0.02
    )


def test_keys_and_touch_move_the_line_and_not_the_deck(laptop):
    page, slide = widget(laptop, "Guess the line", has_touch=True)
    grip, seen = slide.locator("[tabindex]").first, [numbers(slide)[2]]
    touch(page, (centre(grip), (200, -60)))
    seen.append(numbers(slide)[2])
    grip.focus()
    for key in ("ArrowUp", "ArrowUp", "ArrowRight"):
        page.keyboard.press(key)
    seen.append(numbers(slide)[2])
    assert seen[0] > seen[1] > seen[2]
    assert heading(page) == "Guess the line"
    page.keyboard.press("PageDown")  # What a presenter's clicker sends.
    assert heading(page) == "Chart beside text"


def test_sampling_counts_python_s_coverage_at_once_under_reduced_motion(laptop, mileage):
    _, slide = widget(laptop, "Another sample", reduced_motion="reduce")
    slide.get_by_text("Draw 50").click()
    slide.get_by_text("Draw one").click()
    covering = sum(sample["covers"] for sample in slr.sampling_lines(mileage).spec["samples"][:51])
    assert numbers(slide) == [covering, 51, 95]
    assert slide.locator("rect").count() == 51


def test_quick_presses_add_up_and_the_last_sample_says_so(laptop):
    _, slide = widget(laptop, "Another sample")
    many = slide.get_by_text("Draw 50")
    many.dblclick()
    slide.get_by_text("Draw one").click()
    expect(slide.locator("output")).to_contain_text("of 101 samples", timeout=30_000)
    many.dblclick()
    expect(slide.locator("output")).to_contain_text("That is all", timeout=30_000)
    expect(many).to_be_disabled()
    slide.get_by_text("Reset").click()
    expect(many).to_be_enabled()


def test_the_first_sample_is_never_a_miss(cars):
    model = slr.fit(cars, "wt", "mpg", level=0.6)
    assert all(slr.sampling_lines(model, seed).spec["samples"][0]["covers"] for seed in range(12))


def test_a_click_picks_the_dot_under_it(laptop, cars):
    page, slide = widget(laptop, "Leverage")
    dots, picked = slide.locator("svg svg circle"), []
    for i in range(len(cars)):
        page.mouse.click(*centre(dots.nth(i)))
        picked.append(slide.locator(".slr-label").text_content())
    assert picked == list(cars.model)


def test_the_line_names_the_row_with_the_largest_square(laptop, cars, mileage):
    _, slide = widget(laptop, "Guess the line", reduced_motion="reduce")
    names = cars.model.to_numpy()
    assert slide.locator(".slr-label").text_content() == names[cars.mpg.argmax()]
    slide.get_by_text("Least squares", exact=True).click()
    assert slide.locator(".slr-label").text_content() == names[np.abs(mileage.residuals).argmax()]


def test_a_notebook_shows_a_still_chart_only_where_scripts_do_not_run(mileage, offline, tmp_path):
    html = "<meta charset=utf-8>" + slr.drag_the_line(mileage)._repr_mimebundle_()["text/html"]
    (tmp_path / "trusted.html").write_text(html, encoding="utf-8")
    stripped = re.sub("<script.*?</script>", "", html, flags=re.DOTALL)
    (tmp_path / "untrusted.html").write_text(stripped, encoding="utf-8")
    assert offline(tmp_path / "untrusted.html").locator("img").evaluate("i => i.naturalWidth") > 500
    trusted = offline(tmp_path / "trusted.html")
    assert (trusted.locator("img").count(), trusted.locator("button").count()) == (0, 2)


def test_widgets_take_their_colours_from_the_page(laptop):
    page, slide = widget(laptop, "Guess the line")
    names = "ink", "muted", "accent", "contrast", "grid", "background"
    page.add_style_tag(content=f":root {{ {''.join(f'--slr-{n}: #010203;' for n in names)} }}")
    used = slide.locator("svg :is(text, circle, rect, path)").evaluate_all(
        """all => all.flatMap(node => ["fill", "stroke"].filter(part => node.hasAttribute(part))
            .map(part => getComputedStyle(node)[part]))"""
    )
    assert set(used) == {"rgb(1, 2, 3)"}


def test_simulated_samples_are_samples_of_the_model(mileage):
    spec = slr.sampling_lines(mileage).spec
    x = [point["x"] for point in spec["points"]]
    for sample in spec["samples"]:
        own = slr.fit(x, sample["y"])
        assert (own.slope, own.intercept) == approx((sample["slope"], sample["start"]), abs=2e-3)
    assert 180 <= sum(sample["covers"] for sample in spec["samples"]) < 200
    assert spec == slr.sampling_lines(mileage).spec


@pytest.mark.parametrize("intercept", [True, False])
def test_the_browser_s_arithmetic_holds_for_every_row_of_a_large_weighted_fit(
    intercept, offline, tmp_path
):
    rng = np.random.default_rng(0)
    x, w = rng.uniform(5, 9, (2, 50_000))
    y = 3 + x + rng.normal(size=len(x))
    model = slr.fit(x, y, weights=w, intercept=intercept)
    line, point = slr.drag_the_line(model), slr.drag_a_point(model)
    html = line._repr_mimebundle_()["text/html"] + point._repr_mimebundle_()["text/html"]
    assert len(re.sub("<img.*?>", "", html)) < 100_000
    (tmp_path / "lab.html").write_text(f"<meta charset=utf-8>{html}", encoding="utf-8")
    page = offline(tmp_path / "lab.html", reduced_motion="reduce")
    assert "150 of 50,000 rows" in page.locator(".slr-line").inner_text()
    q, _, slope = numbers(page.locator(".slr-line"))
    guess = np.average(y, weights=w) if intercept else model.slope / 2 * x
    assert (q, slope) == approx(
        ((w * (y - guess) ** 2).sum(), 0 if intercept else model.slope / 2), rel=1e-3
    )

    spec, row = point.spec, int(point.spec["names"][0].split()[1])
    home, other = spec["points"][:2]
    away = {
        "x": home["x"] + 30 * (other["x"] - home["x"]),
        "y": home["y"] - 90 * (other["y"] - home["y"]),
    }
    neighbour = int(spec["names"][1].split()[1])
    x[row], y[row] = x[row] + 30 * (x[neighbour] - x[row]), y[row] - 90 * (y[neighbour] - y[row])
    moved = slr.fit(x, y, weights=w, intercept=intercept)
    found = page.evaluate("given => slrArithmetic.refit(...given)", [spec["sums"], home, away])
    assert found["slope"] * spec["slopeUnit"] == approx(moved.slope, rel=1e-9)
    assert (found["rSquared"], found["leverage"]) == approx(
        (moved.r_squared, moved.rows.leverage[row]), rel=1e-9
    )
