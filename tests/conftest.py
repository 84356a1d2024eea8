from pathlib import Path

import chromium
import pytest
from hypothesis import is_hypothesis_test, settings
from playwright.sync_api import sync_playwright
from support import checkout, run

import slrreport as slr

settings.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=60)
settings.load_profile("seeded")

RENDERING = ("browser", "end_to_end", "office", "worksheets")


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    """Tests that share a costly build run in one worker. Those that render or fuzz are slow."""
    for item in items:
        fixtures = getattr(item, "fixturenames", ())
        item.add_marker(pytest.mark.xdist_group("site" if "site" in fixtures else item.path.stem))
        fuzzes = is_hypothesis_test(getattr(item, "function", None))
        if fuzzes or item.path.parent.name in RENDERING or "browser" in fixtures:
            item.add_marker(pytest.mark.slow)


@pytest.fixture
def cars():
    return slr.dataset("mtcars")


@pytest.fixture
def mileage(cars):
    return slr.fit(cars, x="wt", y="mpg")


@pytest.fixture(scope="session")
def site(tmp_path_factory):
    project = checkout(tmp_path_factory.mktemp("a checkout"))
    log = run("quarto", "render", cwd=project).stderr
    assert "Could not fetch" not in log
    return project / "_site"


@pytest.fixture(scope="module")
def browser():
    with sync_playwright() as playwright:
        yield chromium.launch(playwright)


@pytest.fixture
def offline(browser):
    """Opens a file with the network blocked. Any request or script error fails the test."""
    faults, contexts = [], []

    def open_(path: Path, size=(1280, 720), query="", **options):
        url = path.as_uri()
        viewport = {"width": size[0], "height": size[1]}
        contexts.append(context := browser.new_context(viewport=viewport, **options))

        def guard(route):
            if route.request.url.startswith((url, "data:", "blob:")):
                return route.continue_()
            faults.append(route.request.url)
            return route.abort()

        context.route("**/*", guard)
        page = context.new_page()
        page.on("pageerror", lambda error: faults.append(error.message))
        page.goto(url + query)
        page.wait_for_function("!window.Reveal || Reveal.isReady()")
        return page

    yield open_
    for context in contexts:
        context.close()
    assert faults == []
