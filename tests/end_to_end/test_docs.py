"""The commands and examples of the docs, run as they are written."""

import argparse
import re
import shlex
import shutil

import pandas as pd
import pytest
from documents import text_of
from support import ORACLE, ROOT, run

import slrreport as slr
from slrreport.cli import parser

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
# Installing, building the site, previewing and publishing have tests of their own.
RUN_HERE = re.compile(r"cd |slrreport (fit|render|new|worksheets)|quarto (render|convert)")


def blocks(page, language):
    pattern = rf"^(`{{3,}}){language}\n(.*?)^\1$"
    return [code for _, code in re.findall(pattern, page.read_text(encoding="utf-8"), re.M | re.S)]


def write_files(folder):
    shutil.copy(ORACLE / "mtcars.csv", folder / "cars.csv")
    shutil.copy(ROOT / "notebooks/by-hand.ipynb", folder)
    for name in ("sales.csv", "assay.csv"):
        shutil.copy(ROOT / "tests/jobs" / name, folder)
    trial = {"dose": [1, 2, 3, 4], "response": [2, 4, 5, -999], "site": [*"abab"]}
    pd.DataFrame(trial).to_excel(folder / "trial.xlsx", index=False)


def run_commands(page, folder):
    write_files(folder)
    lines = "".join(blocks(page, "sh")).replace("\\\n", "").splitlines()
    for line in filter(RUN_HERE.match, lines):
        words = shlex.split(line, comments=True)
        if words[0] == "cd":
            folder /= words[1]
            write_files(folder)
        elif words != ["quarto", "render"] or page.name != "README.md":
            run(*words, cwd=folder)
    return folder


@pytest.mark.parametrize("name", ["README.md", "docs/command-line.md", "docs/your-data.md"])
def test_commands_succeed(name, tmp_path):
    assert blocks(ROOT / name, "sh")
    run_commands(ROOT / name, tmp_path)


@pytest.mark.parametrize(
    ("page", "output", "expected"),
    [
        ("analyst", "sales.pptx", ["Sales rise fastest for North", "to total 13,288 EUR"]),
        (
            "chemist",
            "assay.pdf",
            ["Both calibrations are linear", "0.4120, 0.4090 20.2 19.7 to 20.8"],
        ),
        ("student", "thesis.docx", ["b = −5.34, 95% CI [−6.49, −4.20], β = −.87, t(30) = −9.56"]),
    ],
)
def test_each_user_s_job(page, output, expected, tmp_path, offline):
    text = text_of(run_commands(ROOT / f"docs/{page}.md", tmp_path) / output, offline)
    assert [part for part in expected if part not in text] == []


def test_the_lecturer_s_job(tmp_path, offline):
    page = ROOT / "docs/editing.md"
    talks = run_commands(page, tmp_path)
    assert "b1 = -5.3445" in text_of(talks / "_site/by-hand-slides.html", offline)
    (talks / "mine.qmd").write_text(blocks(page, "markdown")[0], encoding="utf-8")
    run("quarto", "render", "mine.qmd", cwd=talks)
    assert "residual (mpg)" in text_of(talks / "_site/mine.html", offline)
    assert "3.05" in text_of(talks / "_site/mine.pdf", offline)


@pytest.mark.parametrize("page", [p for p in PAGES if blocks(p, "python")], ids=lambda p: p.name)
def test_python_examples_run(page, tmp_path, monkeypatch):
    write_files(tmp_path)
    monkeypatch.chdir(tmp_path)
    exec("\n".join(blocks(page, "python")), {"slr": slr})


def test_the_references_are_complete():
    python, commands = (
        (ROOT / f"docs/{n}.md").read_text("utf-8") for n in ("python", "command-line")
    )
    assert all(getattr(slr, name) for name in slr.__all__)
    assert set(slr.__all__) <= set(re.findall(r"`(?:slr\.)?(\w+)[(`]", python))
    (choice,) = (a for a in parser()._actions if isinstance(a, argparse._SubParsersAction))
    flags = {flag for c in choice.choices.values() for a in c._actions for flag in a.option_strings}
    first_cells = " ".join(re.findall(r"^\| (`-.*?) \|", commands, re.M))
    assert set(re.findall(r"`(--?[\w-]+)", first_cells)) == flags - {"-h", "--help"}


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    links = re.findall(r'(?:\]\(|src=")([\w./-]+)[)#"]', page.read_text(encoding="utf-8"))
    assert [link for link in links if not (page.parent / link).exists()] == []
