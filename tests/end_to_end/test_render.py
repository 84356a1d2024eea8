"""`slrreport render`, in every format."""

import hashlib
import itertools
import re
import shlex

import nbclient
import nbformat
import numpy as np
import pandas as pd
import pptx
import pytest
from documents import content_of, faults_of, text_of
from support import ACTIVATED, AWKWARD, ORACLE, slrreport, troubled

import slrreport as slr
from slides import show
from slrreport.quarto.seal import is_untouched

OUTPUTS = {"slides": "a.html", "report": "a.html", "notebook": "a.ipynb"}
OUTPUTS |= {kind: f"a.{kind}" for kind in ("pdf", "pptx", "docx")}
X = "Date of sampling at the northern station </script><b>µ</b> {{< env SLRREPORT_SECRET >}}"
Y = 'Dissolved cost $ per $1k 50%_x @ref #set \\ "q" `t` Größe Масса and a\nline break (mg/L)'
TITLE = "Title {{< env SLRREPORT_SECRET >}} $x$ <i>'a'</i> \\ `b` }}}"


def squeezed(text):
    return re.sub(r"\s", "", text)


@pytest.mark.parametrize("kind", OUTPUTS)
def test_awkward_text_stays_text(kind, tmp_path, offline):
    frame = troubled().rename(columns={"x": X, "y": Y})
    frame["class"] = np.resize(AWKWARD, len(frame))
    frame["name"] = [f"{{{{< env SLRREPORT_SECRET >}}}}{i}" for i in frame.index]
    frame["unused"] = np.resize(["private-value", "private-too"], len(frame))
    frame.loc[5, Y] = None
    data = tmp_path / "my $data {{< env SLRREPORT_SECRET >}}.csv".translate({60: None, 62: None})
    frame.to_csv(data, index=False)
    output = tmp_path / OUTPUTS[kind]
    options = ["--x", X, "--y", Y, "--group", "class", "--label", "name", "--predict", "2030-01-01"]
    slrreport(
        "render",
        data,
        *options,
        "--title",
        TITLE,
        "--author",
        AWKWARD[6],
        "--to",
        kind,
        "-o",
        output,
    )

    text = squeezed(text_of(output, offline))
    digest = hashlib.sha256(data.read_bytes()).hexdigest()
    is_deck = kind in ("slides", "pptx")  # Whose tables are cut, and whose panels are pictures.
    wanted = [X, Y, TITLE, data.name, digest, "1 left out", "least squares"]
    wanted += AWKWARD[:5] if is_deck else [*AWKWARD, "extrapolation"]
    assert [part for part in wanted if squeezed(part) not in text] == []
    assert "leaked-value" not in text
    for secret in ("leaked-value", "private-value", tmp_path.name, "slrreport-"):
        assert secret.encode() not in content_of(output)
    assert {path.name for path in tmp_path.iterdir()} == {data.name, output.name}

    assert is_untouched(output, output.suffix)
    if kind in ("pptx", "docx"):
        assert faults_of(output) == []
        assert content_of(output).count(b"<m:oMath>") == 2
        assert re.search(rb"<[aw]:tbl>", content_of(output))
    if kind == "docx":  # LibreOffice draws an equation's alignment marks as errors.
        assert not re.search(rb"<m:t[^>]*>&amp;", content_of(output))
    if kind == "pptx":
        slides = list(pptx.Presentation(output).slides)
        assert all(slide.shapes.title.text for slide in slides)
        assert slides[1].element.xpath("//p:pic")
    if kind == "notebook":
        stored = nbformat.read(output, as_version=4)
        again = nbformat.read(output, as_version=4)
        nbclient.NotebookClient(again, resources={"metadata": {"path": tmp_path}}).execute()
        finding = [book.cells[2].outputs[0].data["text/markdown"] for book in (stored, again)]
        assert finding[0] == finding[1]


def test_every_concern_with_the_longest_names_fits_on_the_slides(tmp_path, offline):
    troubled().rename(columns={"x": X, "y": Y}).to_csv(tmp_path / "a.csv", index=False)
    slrreport("render", "a.csv", cwd=tmp_path)
    assert text_of(tmp_path / "a-slides.html", offline).count("▲") == len(
        slr.fit(troubled(), "x", "y").checks.concerns
    )


def test_panels_and_titles_have_room_on_a_phone(tmp_path, offline):
    x, store = np.tile(np.arange(12), 10), np.repeat(np.arange(10), 12)
    y = 1e5 + 900 * x * store + np.random.default_rng(0).normal(size=120) * 999
    names = [f"Montgomery County {i}" for i in store]
    frame = pd.DataFrame({"Age (years)": x, "Median asking price ($)": y, "Town": names})
    frame.to_csv(tmp_path / "a.csv", index=False)
    slrreport("render", "a.csv", "--x", "1", "--y", "2", "--group", "Town", cwd=tmp_path)
    page = offline(tmp_path / "a-slides.html", (390, 844), is_mobile=True, has_touch=True)

    def boxes(slide, selector):
        found = show(page, slide).locator(selector)
        found.first.wait_for()
        return found.evaluate_all("all => all.map((each) => each.getBoundingClientRect().toJSON())")

    titles = boxes(1, ".annotation-text:has-text('Montgomery')")
    assert len(titles) == 10
    for one, other in itertools.combinations(titles, 2):
        assert one["right"] <= other["left"] or one["bottom"] <= other["top"]
    (chart,), (title,) = boxes(2, ".slr-figure"), boxes(2, ".xtitle")
    assert chart["left"] <= title["left"]


@pytest.mark.parametrize("kind", ["slides", "report"])
def test_the_printed_command_rebuilds_the_same_bytes(kind, tmp_path, offline):
    options = "--x speed --y dist --weights weight --no-intercept --level 0.9 --calibrate -5 40"
    slrreport("render", ORACLE / "cars.csv", *options.split(), "--to", kind, cwd=tmp_path)
    (first,) = tmp_path.iterdir()
    command = text_of(first, offline).partition("Rebuild with: slrreport ")[2]
    command = "".join(command.partition(f"--to {kind}")[:2])
    slrreport(*shlex.split(command), "-o", tmp_path / "again.html", cwd=ORACLE)
    assert first.read_bytes() == (tmp_path / "again.html").read_bytes()


@pytest.mark.parametrize("n", [3000, 300_000])
def test_a_deck_stays_small_at_any_size(n, tmp_path, offline):
    x, noise = np.random.default_rng(0).normal(size=(2, n))
    pd.DataFrame({"x": x, "y": x + noise}).to_parquet(tmp_path / "big.parquet")
    slrreport("render", "big.parquet", cwd=tmp_path)
    assert (tmp_path / "big-slides.html").stat().st_size < 3.5e6
    text = text_of(tmp_path / "big-slides.html", offline)
    assert f"{n:,} rows" in text
    assert ("darker cells" in text) == (n > 3000)


@pytest.mark.parametrize("rows", ["1,5\n2,5\n3,5\n", "1,2\n2,4\n3,6\n"])
def test_degenerate_data_from_standard_input(rows, tmp_path, offline):
    slrreport("render", "-", input=f"x,y\n{rows}", cwd=tmp_path)
    assert "cannot be computed" in text_of(tmp_path / "data-slides.html", offline)


@pytest.mark.posix
def test_folders_may_have_any_name(tmp_path, offline):
    odd = tmp_path / "Zoë K #1 100%"
    odd.mkdir()
    (scratch := tmp_path / "Zoë K").mkdir()
    places = {"XDG_CACHE_HOME": str(odd), "TMPDIR": str(scratch)}
    slrreport(
        "render",
        "orange",
        "--x",
        "age",
        "--y",
        "circumference",
        "--to",
        "report",
        cwd=odd,
        env=ACTIVATED | places,
    )
    offline(odd / "orange-report.html").locator(".js-plotly-plot .point").first.wait_for()
    assert tmp_path.name.encode() not in content_of(odd / "orange-report.html")


def test_the_title_auto_is_a_title(tmp_path, offline):
    options = "--x wt --y mpg --title auto -o a.html"
    slrreport("render", "mtcars", *options.split(), cwd=tmp_path)
    assert offline(tmp_path / "a.html").locator("h1.title").inner_text() == "auto"


@pytest.mark.parametrize(("kind", "suffix"), [("report", "html"), ("pdf", "pdf"), ("docx", "docx")])
def test_a_long_table_keeps_every_row(kind, suffix, tmp_path, offline):
    names = [f"S--{i:03}]#<i>&\\" for i in range(250)]
    standards = [f"std,{x},{x / 10 + (-1) ** x / 100}" for x in range(1, 11)]
    rows = ["sample,x,y", *standards, *(f"{name},,0.5" for name in names)]
    (tmp_path / "a.csv").write_text("\n".join(rows))
    options = f"--x x --y y --label sample --calibrate --to {kind} -o a.{suffix}"
    slrreport("render", "a.csv", *options.split(), cwd=tmp_path)
    text = text_of(tmp_path / f"a.{suffix}", offline)
    assert [name for name in names if f"{name} 0.5" not in text] == []
