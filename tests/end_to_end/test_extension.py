"""The extension in someone's own project, without the package."""

import shutil

import pytest
from pypdf import PdfReader
from support import ROOT, run

from slides import walk

TALK = "---\ntitle: A talk\n---\n\n## One point\n\nThe slope is $b_1$.\n"


@pytest.fixture
def project(tmp_path):
    archive = shutil.make_archive(tmp_path / "slrreport", "zip", ROOT, "_extensions")
    (folder := tmp_path / "own").mkdir()
    (folder / "talk.qmd").write_text(TALK)
    run("quarto", "add", archive, "--no-prompt", cwd=folder)
    return folder


@pytest.mark.parametrize(
    ("config", "to"),
    [
        ("", "slrreport-revealjs"),
        ("project: {type: slrreport}", "revealjs"),
        ("project: {type: slrreport}", "slrreport-revealjs"),
    ],
)
def test_quarto_add_gives_an_offline_deck_in_the_look(project, offline, config, to):
    if config:
        (project / "_quarto.yml").write_text(config)
    run("quarto", "render", "talk.qmd", "--to", to, cwd=project)
    page = offline(project / "talk.html")
    assert len(walk(page)) == 2
    assert page.locator("svg.slr-math").count() == 1
    assert (project / "talk.html").read_text(encoding="utf-8").count("function fit(") == 1


def test_a_pdf_outside_any_project_has_the_font_of_the_figures(project):
    run("quarto", "render", "talk.qmd", "--to", "slrreport-typst", cwd=project)
    fonts = PdfReader(project / "talk.pdf").pages[0]["/Resources"]["/Font"].values()
    assert any("SourceSansPro-Regular" in font["/BaseFont"] for font in fonts)


def test_a_formula_stays_on_the_page_of_the_words_that_explain_it(project):
    fillers = ("Filler.\n\n" * (i % 5) for i in range(120))
    (project / "talk.qmd").write_text(
        "".join(f"{filler}$$y = 77 x$$ where x is the dose\n\n" for filler in fillers)
    )
    run("quarto", "render", "talk.qmd", "--to", "slrreport-typst", cwd=project)
    pages = [page.extract_text() for page in PdfReader(project / "talk.pdf").pages]
    formulas = [page.count("77") for page in pages]
    assert formulas == [page.count("the dose") for page in pages]
    assert sum(formulas) == 120
