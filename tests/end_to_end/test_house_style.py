"""--brand, --template and the chart alone, from the command line."""

import io
import zipfile

import numpy as np
import pytest
from brands import dark_brand
from PIL import Image
from pptx import Presentation
from support import flat, run, slrreport

from slides import walk

FIT = ("mtcars", "--x", "wt", "--y", "mpg")
NIGHT, GOLD = (16, 24, 38), (255, 176, 0)


def has(picture, color):
    pixels = np.asarray(Image.open(picture).convert("RGB"))
    return (pixels == color).all(axis=2).any()


def test_a_branded_deck_is_offline_and_names_no_path(tmp_path, offline):
    brand = dark_brand(tmp_path / "private folder", "house.yml")
    done = slrreport("render", *FIT, "--brand", brand, "-o", tmp_path / "deck.html")
    assert "Lobster shows only where it is installed" in done.stderr
    page = offline(tmp_path / "deck.html")
    assert all(has(io.BytesIO(page.screenshot()), color) for color in (NIGHT, (255, 0, 255)))
    assert "--brand house.yml" in flat(" ".join(walk(page)))
    assert page.locator(".point").first.evaluate("p => p.style.fill") == f"rgb{GOLD}"
    assert "private folder" not in (tmp_path / "deck.html").read_text(encoding="utf-8")
    assert (tmp_path / "deck.html").stat().st_size < 3.5e6


@pytest.mark.parametrize(("kind", "part"), [("pptx", "ppt"), ("docx", "word")])
def test_an_office_file_has_the_brands_colours(tmp_path, kind, part):
    (tmp_path / "b.yml").write_text('color: {primary: "#7a1fa2"}')
    slrreport("render", *FIT, "--brand", "b.yml", "--to", kind, cwd=tmp_path)
    with zipfile.ZipFile(tmp_path / f"mtcars.{kind}") as file:
        assert b"7A1FA2" in file.read(f"{part}/theme/theme1.xml").upper()


@pytest.mark.posix
def test_a_warm_kernel_follows_the_brand_of_a_new_project(tmp_path):
    slrreport("new", project := tmp_path / "p", *FIT, "--brand", dark_brand(tmp_path, "h.yml"))
    cell = "import slrreport as slr\nslr.fit_plot(slr.fit(slr.dataset('mtcars'), x='wt', y='mpg'))"
    (project / "one.qmd").write_text(f"---\ntitle: One\n---\n\n```{{python}}\n{cell}\n```\n")

    def rendered(check=True):
        command = ("quarto", "render", "one.qmd", "--to", "html", "--execute-daemon", "15")
        log = run(*command, cwd=project, check=check).stderr
        return log, (project / "_site/one.html").read_text(encoding="utf-8")

    assert '"color":"#ffb000"' in rendered()[1].replace('": "', '":"')
    (project / "_brand.yml").write_text('color: {primary: "#7a1fa2"}')
    log, html = rendered()
    assert "Starting" not in log
    assert "#ffb000" not in html
    assert '"color":"#7a1fa2"' in html.replace('": "', '":"')
    (project / "_brand.yml").write_text("color: {primary: blurple}")
    log, kept = rendered(check=False)
    assert ('"blurple" is not a colour' in log, "Traceback" in log, kept) == (True, False, html)
    (project / "_brand.yml").unlink()
    assert "#7a1fa2" not in rendered()[1]


def test_a_project_takes_no_file_from_outside_the_brands_folder(tmp_path):
    dark_brand(tmp_path)
    (tmp_path / "in").mkdir()
    (tmp_path / "in/b.yml").write_text("logo: ../art/logo.png")
    done = slrreport("new", "p", *FIT, "--brand", "in/b.yml", cwd=tmp_path, check=False)
    assert "outside its folder" in done.stderr
    assert not (tmp_path / "p").exists()


def test_the_chart_alone_needs_no_quarto_and_replaces_only_itself(tmp_path):
    (tmp_path / "bare.py").write_text(
        "from slrreport import cli\nfrom slrreport.quarto import program\n"
        "program.candidates = lambda: []\nraise SystemExit(cli.main())"
    )
    command = ("python", "bare.py", "render", *FIT, "--brand", dark_brand(tmp_path), "--to")
    for kind in ("png", "png", "svg", "svg"):
        run(*command, kind, cwd=tmp_path)
    Image.open(png := tmp_path / "mtcars.png").verify()
    assert Image.open(png).size == (3000, 1800)
    assert has(png, NIGHT)
    assert "#ffb000" in (tmp_path / "mtcars.svg").read_text(encoding="utf-8")
    Image.open(png).rotate(90).save(png)
    assert "was changed" in run(*command, "png", cwd=tmp_path, check=False).stderr


@pytest.mark.parametrize("command", ["render", "new"])
def test_charts_take_the_colours_of_a_template(tmp_path, command):
    Presentation().save(buffer := io.BytesIO())
    with zipfile.ZipFile(buffer) as old, zipfile.ZipFile(tmp_path / "firm.pptx", "w") as new:
        for name in old.namelist():
            new.writestr(name, old.read(name).replace(b"4F81BD", b"7A1FA2"))
    if command == "render":
        slrreport("render", *FIT, "--template", "firm.pptx", cwd=tmp_path)
    else:
        slrreport("new", "p", *FIT, "--template", "firm.pptx", cwd=tmp_path)
        run("quarto", "render", "slides.qmd", "--to", "pptx", cwd=tmp_path / "p")
    output = tmp_path / ("mtcars.pptx" if command == "render" else "p/_site/slides.pptx")
    with zipfile.ZipFile(output) as deck:
        charts = [io.BytesIO(deck.read(name)) for name in deck.namelist() if name.endswith(".png")]
    assert any(has(chart, (122, 31, 162)) for chart in charts)


@pytest.mark.parametrize(
    ("options", "cause"),
    [(["-o", "firm.pptx"], "is the template"), (["--to", "pdf"], "only to pptx and docx")],
)
def test_a_template_is_never_replaced_or_ignored(tmp_path, options, cause):
    Presentation().save(tmp_path / "firm.pptx")
    before = (tmp_path / "firm.pptx").read_bytes()
    done = slrreport("render", *FIT, "--template", "firm.pptx", *options, cwd=tmp_path, check=False)
    assert cause in done.stderr
    assert [path.read_bytes() for path in tmp_path.iterdir()] == [before]
