"""slrreport against its peers, on the same work."""

import itertools
import shutil
import subprocess
import time
from contextlib import contextmanager

import chromium
import psutil
import statsmodels.api as sm
import statsmodels.formula.api as smf
from platformdirs import user_cache_path
from playwright.sync_api import sync_playwright

import slrreport as slr
from benchmarks.inputs import HERE, data_file, prepare_peers, rows
from benchmarks.measure import WORK, call, command, header, in_turn, row, shown
from slrreport.quarto.sources import write_theme

PEERS, DECK = WORK / "peers", WORK / "deck"


def compare(work, peer, target, results, outputs=(None, None)):
    ours, theirs = results
    row(work, peer, *map(shown, results, outputs), f"{ours[0] / theirs[0]:.3f}", target)


def r_markdown(name, **settings):
    return command("Rscript", "-e", f"rmarkdown::render('{name}')", cwd=PEERS, **settings)


def start():
    prepare_peers()
    header("Work", "Peer", "slrreport", "Peer's", "Ratio", "Target")


@contextmanager
def previewing():
    """A job that edits one sentence and waits until the preview has written the deck."""
    source, edits = (DECK / "deck.qmd").read_text(), itertools.count()

    def edit():
        mark = f"Edit{next(edits)}x"
        began = time.perf_counter()
        (DECK / "deck.qmd").write_text(source.replace("The slope is", f"{mark} slope is"))
        next(line for line in preview.stderr if "Output created" in line)
        seconds = time.perf_counter() - began
        assert mark in (DECK / "deck.html").read_text()
        return seconds, 0

    words = ["quarto", "preview", "deck.qmd", "--no-browser", "--execute-daemon", "300"]
    with subprocess.Popen(words, cwd=DECK, stderr=subprocess.PIPE, text=True) as preview:
        try:
            next(line for line in preview.stderr if "Watching files" in line)
            time.sleep(2)
            yield edit
        finally:
            for process in psutil.process_iter(["cwd"]):
                if process.info["cwd"] == str(DECK):
                    process.kill()


def ready_times(*decks):
    with sync_playwright() as playwright:
        browser = chromium.launch(playwright)

        def opening(deck):
            def job():
                page = browser.new_page()
                page.add_init_script("addEventListener('ready', () => self.at = performance.now())")
                page.goto(deck.as_uri(), wait_until="commit")
                seconds = page.wait_for_function("self.at").json_value() / 1000
                page.close()
                return seconds, 0

            return job

        return in_turn(*map(opening, decks))


def deck():
    shutil.rmtree(DECK, ignore_errors=True)
    DECK.mkdir()
    write_theme(DECK)
    shutil.copy(HERE / "deck.qmd", DECK)

    def forget():
        shutil.rmtree(user_cache_path("slrreport"), ignore_errors=True)

    cold = command("quarto", "render", "deck.qmd", cwd=DECK, before=forget)
    plain = command("quarto", "render", "quarto-python.qmd", cwd=PEERS)
    outputs = DECK / "deck.html", PEERS / "quarto-python.html"
    compare("Eight-slide deck, new kernel", "Quarto, Python", 0.5, in_turn(cold, plain), outputs)
    with previewing() as edit:
        compare(
            "The same after an edit", "ioslides", 0.5, in_turn(edit, r_markdown("ioslides.Rmd"))
        )
    command("quarto", "render", "quarto-r.qmd", cwd=PEERS)()
    decks = DECK / "deck.html", PEERS / "quarto-r.html"
    ours, theirs = (path.stat().st_size / 1e6 for path in decks)
    row("Its bytes", "Quarto, R", f"{ours:.2f} MB", f"{theirs:.2f} MB", f"{ours / theirs:.3f}", 0.4)
    compare("Its time until ready", "Quarto, R", 0.5, ready_times(*decks))


def rendering(n):
    return command("slrreport", "render", data_file(n), "--x", "x", "--y", "y", "-o", f"{n}.html")


def render():
    for n, target, rounds in ((1000, "1, aiming for 0.5", 5), (100_000, 0.25, 3), (10**6, 0.04, 1)):
        peer = r_markdown("own-data.Rmd", DATA=str(data_file(n)))
        results = in_turn(rendering(n), peer, rounds=rounds, warm_up=n == 1000)
        outputs = WORK / f"{n}.html", PEERS / "own-data.html"
        compare(f"`render`, {n:,} rows", "own-data.Rmd", target, results, outputs)
    results = in_turn(rendering(10**7), rendering(1000), rounds=3)
    outputs = WORK / f"{10**7}.html", WORK / "1000.html"
    compare("`render`, 10,000,000 rows", "our 1,000 rows", "3, under 2 GB", results, outputs)


def fit():
    def ours(frame):
        model = slr.fit(frame, x="x", y="y")
        return model.slope_estimate.std_error, model.intercept_estimate.std_error

    big, small = rows(10**7), rows(32)
    jobs = call(lambda: ours(big)), call(lambda: sm.OLS(big.y, sm.add_constant(big.x)).fit().bse)
    compare("`slr.fit`, 10,000,000 rows", "statsmodels OLS", 0.1, in_turn(*jobs))
    jobs = call(lambda: ours(small), 200), call(lambda: smf.ols("y ~ x", small).fit().bse, 200)
    compare("`slr.fit`, 32 rows", "statsmodels formula", 0.2, in_turn(*jobs))
    path = data_file(1000)
    jobs = command("slrreport", "fit", path), command("python", PEERS / "summary.py", path)
    compare(
        "`slrreport fit`, 1,000 rows", "statsmodels script", "1, aiming for 0.5", in_turn(*jobs)
    )
