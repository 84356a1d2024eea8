"""The lecture on a user's file, and the student version of everything."""

import html
import re

import nbclient
import nbformat
import pytest
from pypdf import PdfReader
from support import ROOT, flat, run, slrreport

import slrreport as slr
from slides import walk
from slrreport.quarto.project_files import write_theme

ANSWER, NOTE = "Nine times as much", "The data are fixed"
ROW = "{{< env HOME >}} *$a$*"
OWN = """---
title: Own
title-slide-attributes: {data-notes: withheld-1}
format: {revealjs: default, pptx: default}
---

## Asked {data-notes="withheld-2"}

Shown [withheld-3]{.answer}

::: {.callout-tip .answer}
withheld-4
:::

::: notes
withheld-5
:::

## Solved {.answer}

withheld-6

## Last
"""


@pytest.fixture
def flats(tmp_path):
    cars = slr.dataset("mtcars")
    frame = cars.assign(area=30 * cars.wt, rent=4 * cars.disp, owner="private-" + cars.model)
    frame[["area", "rent", "owner"]].to_csv(tmp_path / "flats.csv", index=False)
    return tmp_path / "flats.csv"


def source_of(path):
    if path.suffix == ".pdf":
        return flat(" ".join(page.extract_text() for page in PdfReader(path).pages))
    return flat(html.unescape(path.read_text(encoding="utf-8")))


def test_a_lecture_is_whole_and_its_student_version_has_no_answers(flats, offline):
    for more in ([], ["--student"]):
        slrreport("render", flats, "--to", "lecture", "--row-name", ROW, *more, cwd=flats.parent)
    own, student = (flats.with_name(f"flats-lecture{tag}.html") for tag in ("", "-student"))
    page = offline(own)
    text = flat(" ".join(walk(page)))
    assert f"Each point is one {ROW}, placed by area and rent" in text and ANSWER in text
    assert page.locator(".slr-widget").count() == 3
    assert own.stat().st_size < 3.5e6 and NOTE in source_of(own)
    assert "private-" not in source_of(own)
    assert not re.search(f'{ANSWER}|{NOTE}|<aside class="notes"', source_of(student))
    assert "How much more does it count?" in source_of(student)


def test_a_project_renders_either_version(flats, tmp_path):
    project = tmp_path / "course"
    slrreport("new", project, flats, "--lectures", "--row-name", "flat")
    kept = ("title()", "squares()", "import", "%run", "---")  # For speed.
    cells = (project / "lecture.qmd").read_text().split("\n```\n")
    short = "".join(f"{cell}\n```\n" for cell in cells if any(word in cell for word in kept))
    added = "\n## Solution {.answer}\n\nA withheld sum.\n\n## My own slide\n"
    (project / "lecture.qmd").write_text(short + added)
    (project / "own.qmd").write_text(OWN)
    run("quarto", "render", cwd=project)
    run("quarto", "render", "--profile", "student", cwd=project)

    for name, answer in (
        ("lecture.html", ANSWER),
        ("lecture.pdf", ANSWER),
        ("own.html", "withheld"),
    ):
        assert answer in source_of(project / "_site" / name)
        assert answer not in source_of(project / "_student" / name)
    assert "one for each flat" in source_of(project / "_student/lecture.pdf")
    handed_out = source_of(project / "_student/lecture.html")
    assert "withheld" not in handed_out and "Solution" not in handed_out
    assert "<h2>My own slide" in handed_out
    assert re.search("<title>[^<]*rent", handed_out, re.IGNORECASE)
    assert "Last" in source_of(project / "_student/own.html")
    made = {path.name for path in (project / "_student").iterdir()}
    assert made == {"lecture.html", "lecture.pdf", "exercises.ipynb", "own.html", "own.pptx"}

    own, student = (
        nbformat.read(project / top / "exercises.ipynb", 4) for top in ("_site", "_student")
    )
    assert "&#44;" not in str(student) and "&#46; " not in str(student)
    assert "b1 =" in str(own) and "Answer" in str(own)
    assert "b1 =" not in str(student) and "Answer" not in str(student)
    nbclient.NotebookClient(student, resources={"metadata": {"path": project}}).execute()


def test_the_exercises_come_alone_too(flats):
    output = flats.with_suffix(".ipynb")
    slrreport("render", flats, "--to", "lecture", "--student", "-o", output)
    assert "Compute it" in output.read_text() and "b1 =" not in output.read_text()


@pytest.mark.parametrize(
    ("raw", "is_refused"),
    [
        ('<aside class="notes">withheld</aside>', True),
        ("```{=html}\n<details class='wide answer'>withheld</details>\n```", True),
        ('<!-- withheld -->\n\n<b class="my-notes">kept</b> <!-- withheld -->', False),
    ],
)
def test_raw_html_gives_students_no_answer(raw, is_refused, tmp_path):
    write_theme(tmp_path)
    (tmp_path / "a.qmd").write_text(f"---\nformat: revealjs\nslr-student: true\n---\n\n{raw}\n")
    done = run("quarto", "render", cwd=tmp_path, check=not is_refused)
    if is_refused:
        assert "Write it as ::: notes" in done.stderr and not (tmp_path / "a.html").exists()
    else:
        source = source_of(tmp_path / "a.html")
        assert ">kept<" in source and "withheld" not in source


def test_an_answer_that_quarto_took_for_the_title_stops_the_student_version(tmp_path):
    write_theme(tmp_path)
    body = "```{python}\n1\n```\n\n## Solution {.answer}\n\nwithheld\n"
    (tmp_path / "a.qmd").write_text(f"---\nformat: revealjs\nslr-student: true\n---\n\n{body}")
    assert "without a title" in run("quarto", "render", cwd=tmp_path, check=False).stderr
    assert not (tmp_path / "a.html").exists()


def test_the_findings_deck_has_a_student_version(tmp_path):
    slrreport("render", "mtcars", "--x", "wt", "--y", "mpg", "--student", cwd=tmp_path)
    source = source_of(tmp_path / "mtcars-slides-student.html")
    assert "Three checks pass" in source and "In one sentence" not in source
    assert '<aside class="notes"' not in source


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("render flats.csv --to lecture --predict 50", "cannot take --predict"),
        ("render flats.csv --to lecture -o a.pptx", ".html or .pdf or .ipynb"),
        ("render flats.csv --row-name flat", "--to lecture"),
        ("new course flats.csv --lectures --log-y", "cannot take --log-y"),
        ("new course flats.csv --lectures --row-name=", "short noun"),
    ],
)
def test_a_refusal_writes_nothing(arguments, message, flats):
    done = slrreport(*arguments.split(), cwd=flats.parent, check=False)
    assert done.returncode == 2 and message in done.stderr
    assert list(flats.parent.iterdir()) == [flats]


def test_the_course_s_exercises_mark_their_answers():
    cells = nbformat.read(ROOT / "notebooks/exercises.ipynb", 4).cells
    answers = [cell for cell in cells if cell.source.startswith("**Answer")]
    assert answers and all(cell.metadata.tags == ["answer"] for cell in answers)


def test_a_released_project_stops_rather_than_give_students_its_notes(tmp_path):
    (tmp_path / "_theme").mkdir()
    (tmp_path / "_theme/formats.yml").touch()
    (tmp_path / "_quarto.yml").write_text("project: {type: default}")
    (tmp_path / "slides.qmd").write_text("```{python}\nimport slrreport\n```\n")
    done = run("quarto", "render", "--profile", "student", cwd=tmp_path, check=False)
    assert done.returncode and "slrreport update" in done.stderr
