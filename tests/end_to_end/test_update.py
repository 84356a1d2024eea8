"""A project as release 0.1.0 made it: project-0.1.0.zip is its `slrreport new DIR mtcars ...`."""

import os
import shutil
import zipfile
from itertools import count
from pathlib import Path

import pytest
import yaml
from support import run, slrreport

from slides import walk
from slrreport.errors import SlrError
from slrreport.quarto.update import styles, update

OWN_SLIDE = "\n## My own slide\n\nWith [words]{.blue} in my colour, and [a mark]{.wide}.\n"


def edit(path, old, new):
    text = path.read_text(encoding="utf-8")
    assert old in text
    path.write_text(text.replace(old, new, 1), encoding="utf-8")


def contents(folder, skipping=("_before-update", ".")):
    files = {path.relative_to(folder): path for path in folder.rglob("*") if path.is_file()}
    return {
        name.as_posix(): path.read_bytes()
        for name, path in files.items()
        if not any(part.startswith(skipping) for part in name.parts)
    }


def settings(project):
    return yaml.safe_load((project / "_quarto.yml").read_bytes())


@pytest.fixture
def released(tmp_path):
    with zipfile.ZipFile(Path(__file__).with_name("project-0.1.0.zip")) as archive:
        archive.extractall(tmp_path / "old project")
    return tmp_path / "old project"


@pytest.fixture
def edited(released):
    sheet = released / "_theme/slides.scss"
    edit(sheet, "$accent: #0072b2;", "$accent: #7a1fa2;")
    edit(sheet, "$presentation-heading-color: #0a3d5f;", "$presentation-heading-color: $alert;")
    edit(sheet, "  .blue {", "  .wide { letter-spacing: 3px; } // Mine; {really}.\n  .blue {")
    edit(released / "_theme/formats.yml", "slide-number: c/t", "slide-number: c\n    footer: Dept")
    edit(released / "_quarto.yml", "project:", "# My comment\nproject:")
    with (released / "slides.qmd").open("a", encoding="utf-8") as deck:
        deck.write(OWN_SLIDE)
    return released


def style(page, selector, name):
    return page.locator(selector).last.evaluate(f"node => getComputedStyle(node).{name}")


def test_an_old_project_renders_as_it_is_even_beside_a_brand(released, offline):
    (released / "_brand.yml").write_text('color: {primary: "#7a1fa2"}')
    run("quarto", "render", cwd=released)
    assert len(walk(offline(released / "_site/slides.html"))) > 8
    assert "5.34" in offline(released / "_site/report.html").inner_text("body")


def test_an_updated_project_has_its_slides_its_changes_and_the_new_look(edited, offline):
    before = contents(edited)
    assert "_theme/custom.scss" in slrreport("update", edited).stdout
    for name in ("slides.qmd", "report.qmd", "analysis.py", "explore.ipynb"):
        assert (edited / name).read_bytes() == before[name]
    for name in filter(lambda name: name.startswith("_theme/"), before):
        assert (edited / "_before-update" / name).read_bytes() == before[name]
    assert [path.name for path in (edited / "_theme").iterdir()] == ["custom.scss"]
    assert "# My comment" in (edited / "_quarto.yml").read_text()

    run("quarto", "render", "slides.qmd", cwd=edited)
    page = offline(edited / "_site/slides.html")
    assert "My own slide" in walk(page)[-1]
    assert style(page, ".blue", "color") == "rgb(122, 31, 162)"
    assert style(page, "h2", "color") == "rgb(179, 71, 0)"
    assert style(page, ".wide", "letterSpacing") == "3px"
    assert page.locator(".footer").first.text_content().strip() == "Dept"
    assert style(page, "h2", "borderBottomWidth") == "0px"
    assert page.url.endswith("#/my-own-slide")
    assert page.evaluate("Reveal.getConfig().slideNumber") == "c"

    done = contents(edited)
    assert update(edited) == [f"{edited} is up to date."]
    assert contents(edited) == done


def test_an_untouched_theme_leaves_nothing_behind_whatever_its_line_ends(released):
    for path in (released / "_theme").glob("*"):
        if path.suffix not in (".pptx", ".docx"):
            path.write_bytes(path.read_bytes().replace(b"\n", b"\r\n"))
    assert len(update(released)) == 1
    assert not (released / "_theme").exists()
    assert list(settings(released)) == ["project"]


def test_other_changes_stay_in_use_or_are_named(released):
    theme = released / "_theme"
    (theme / "logo.png").write_bytes(b"mine")
    (theme / "reference.pptx").write_bytes(b"my slides")
    edit(theme / "typst-show.typ", "22pt", "30pt")
    edit(theme / "page.css", "max-width: 50rem", "max-width: 70rem")
    edit(theme / "layout.lua", "-- ", "-- Mine. ")
    edit(released / "report.qmd", "format: html", "format: html\ncss: _theme/page.css")
    notes = "\n".join(update(released))
    assert settings(released)["format"] == {
        "html": {"css": ["_theme/custom.css"]},
        "pptx": {"reference-doc": "_theme/reference.pptx"},
        "typst": {"template-partials": ["_theme/typst-show.typ"]},
    }
    assert (theme / "custom.css").read_text() == "body {\n  max-width: 70rem;\n}\n"
    assert {"logo.png", "reference.pptx", "page.css"} < {path.name for path in theme.iterdir()}
    assert "_theme/layout.lua no longer apply" in notes
    run("quarto", "render", "report.qmd", "--to", "typst", "-M", "keep-typ:true", cwd=released)
    assert "size: 30pt" in next(released.rglob("report.typ")).read_text(encoding="utf-8")


def test_stopped_at_any_step_it_loses_nothing_and_finishes_later(edited, tmp_path, monkeypatch):
    before = contents(edited)
    update(whole := shutil.copytree(edited, tmp_path / "whole"))
    for stop in count():
        project, steps = shutil.copytree(edited, tmp_path / str(stop)), count()

        def stopping(real, stop=stop, steps=steps):
            def step(*arguments, **options):
                if next(steps) >= stop:  # No cleaning up either, as after a power cut.
                    raise KeyboardInterrupt
                return real(*arguments, **options)

            return step

        with monkeypatch.context() as patch:
            for name in ("rename", "replace", "unlink", "mkdir", "rmdir"):
                patch.setattr(os, name, stopping(getattr(os, name)))
            try:
                update(project)
                break
            except KeyboardInterrupt:
                pass
        assert set(before.values()) <= set(contents(project, skipping=()).values())
        is_switched = "type" in settings(project)["project"]
        needed = contents(whole) if is_switched else before
        assert needed.items() <= contents(project).items()
        update(project)
        assert contents(project) == contents(whole)
    assert stop > 15


def test_a_changed_extension_is_replaced_and_kept_in_the_backup(released):
    update(released)
    sheet = released / "_extensions/slrreport/slides.scss"
    original = sheet.read_text(encoding="utf-8")
    sheet.write_text("older")
    assert "only in the backup" in update(released)[0]
    assert sheet.read_text(encoding="utf-8") == original
    assert (released / "_before-update-2/slrreport/slides.scss").read_text() == "older"


@pytest.mark.parametrize(
    ("config", "cause"),
    [(None, "no _quarto.yml"), ("a: [", "not valid YAML"), ("project: {type: book}", "is a book")],
)
def test_what_cannot_be_updated_is_left_alone(released, config, cause):
    (released / "_quarto.yml").unlink()
    if config:
        (released / "_quarto.yml").write_text(config)
    before = contents(released, skipping=())
    with pytest.raises(SlrError, match=cause):
        update(released)
    assert contents(released, skipping=()) == before


def test_only_what_changed_in_a_sheet_is_carried():
    old = "a { color: red; margin: 0; }\nb { top: 0; }"
    new = 'a {\n color:  red }\n@media print { i { content: "a;}"; background: url(//x/y;z) } }'
    sheet, deleted = styles.changes(old, new)
    expected = (
        'a { margin: unset; } @media print { i { content: "a;}"; background: url(//x/y;z); } }'
    )
    assert " ".join(sheet.split()) == expected
    assert deleted == ["b"]
