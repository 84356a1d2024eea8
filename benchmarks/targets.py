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
from slrreport.charts.output_format import CHARTS
from slrreport.quarto import head_start

CLONE, PEERS, DECK = HERE.parent, WORK / "peers", WORK / "deck"
AS_INSTALLED = {head_start.VARIABLE: ""}  # Quarto without our launcher's head start.


def compare(work, peer, target, results, outputs=(None, None)):
    ours, theirs = results
    row(
        work,
        peer,
        *map(shown, results, outputs, strict=True),
        f"{ours[0] / theirs[0]:.3f}",
        target,
    )


def r_markdown(name, **settings):
    return command(
        WORK / "r/bin/Rscript", "-e", f"rmarkdown::render('{name}')", cwd=PEERS, **settings
    )


def start():
    prepare_peers()
    header("Work", "Peer", "slrreport", "Peer's", "Ratio", "Target")


@contextmanager
def previewing(lecture):
    """A job that edits one sentence of a copy, and waits until the preview has written the deck."""
    source, edits = lecture.read_text(), itertools.count()
    copy, output = lecture.with_name("edited.qmd"), CLONE / "_site/slides/edited.html"

    def edit():
        mark = f"Edit{next(edits)}x"
        began = time.perf_counter()
        copy.write_text(f"{source}\n{mark} is one more sentence.\n")
        next(line for line in preview.stderr if "Output created" in line)
        seconds = time.perf_counter() - began
        assert mark in output.read_text()
        return seconds, 0

    copy.write_text(source)
    words = ["quarto", "preview", copy, "--no-browser", "--execute-daemon", "300"]
    with subprocess.Popen(words, cwd=CLONE, stderr=subprocess.PIPE, text=True) as preview:
        try:
            next(line for line in preview.stderr if "Watching files" in line)
            time.sleep(2)
            yield edit
        finally:
            started = psutil.Process(preview.pid)
            for process in (*started.children(recursive=True), started):
                process.kill()
            for path in copy.parent.glob("edited.*"):
                path.unlink()
            output.unlink(missing_ok=True)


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


def forget():
    for cache in (user_cache_path("slrreport"), DECK / CHARTS):
        shutil.rmtree(cache, ignore_errors=True)


def forget_charts():
    shutil.rmtree(CLONE / CHARTS, ignore_errors=True)


def against_ioslides(work, target, job, **options):
    compare(work, "ioslides", target, in_turn(job, r_markdown("ioslides.Rmd"), **options))


def lectures():
    """In this clone, as the README sets it up."""
    words = "quarto", "render", "slides/mtcars.qmd", "--to", "revealjs", "--no-execute-daemon"
    for work, job in {
        "first render": command(*words, cwd=CLONE, before=forget_charts),
        "rendered before": command(*words, cwd=CLONE),
        "first render, no head start": command(
            *words, cwd=CLONE, before=forget_charts, **AS_INSTALLED
        ),
    }.items():
        against_ioslides(f"`slides/mtcars.qmd`, new kernel, {work}", 1.6, job)
    for lecture in sorted(CLONE.glob("slides/[!_]*.qmd")):
        with previewing(lecture) as edit:
            against_ioslides(f"`{lecture.name}` after an edit", 0.5, edit, rounds=3)
    clean = command("make", "clean", cwd=CLONE)
    for work, before in {
        "in a new clone": lambda: (clean(), forget_charts()),
        "after `make clean`": clean,
    }.items():
        whole = command("make", "slides", cwd=CLONE, before=before)
        against_ioslides(f"`make slides` {work}", 8, whole, rounds=3, warm_up=False)
    against_ioslides("`make slides`, nothing changed", 0.5, command("make", "slides", cwd=CLONE))


def project():
    folder = WORK / "project"
    shutil.rmtree(folder, ignore_errors=True)
    command("slrreport", "new", folder, data_file(1000))()
    job = command("quarto", "render", cwd=folder)
    against_ioslides("`quarto render` of a new project", 2, job, rounds=3)


def deck():
    shutil.rmtree(DECK, ignore_errors=True)
    command("slrreport", "new", DECK, data_file(1000))()
    shutil.copy(HERE / "deck.qmd", DECK)
    words = "quarto", "render", "deck.qmd", "--no-execute-daemon"
    cold = command(*words, cwd=DECK, before=forget)
    against_ioslides("The peers' deck, new kernel", "1.25, aiming for 1", cold)
    plain = command("quarto", "render", "quarto-python.qmd", cwd=PEERS, **AS_INSTALLED)
    decks = DECK / "_site/deck.html", PEERS / "quarto-python.html"
    compare("The same", "Quarto, Python", 0.5, in_turn(cold, plain, rounds=3, warm_up=False), decks)
    command("quarto", "render", "quarto-r.qmd", cwd=PEERS, **AS_INSTALLED)()
    decks = decks[0], PEERS / "quarto-r.html"
    ours, theirs = (path.stat().st_size / 1e6 for path in decks)
    row("Its bytes", "Quarto, R", f"{ours:.2f} MB", f"{theirs:.2f} MB", f"{ours / theirs:.3f}", 0.4)
    compare("Its time until ready", "Quarto, R", 0.5, ready_times(*decks))


def rendering(n):
    return command("slrreport", "render", data_file(n), "--x", "x", "--y", "y", "-o", f"{n}.html")


def render():
    for n, target, rounds in ((1000, "0.7, aiming for 0.5", 5), (10**6, 0.015, 1)):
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
