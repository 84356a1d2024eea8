"""The finished deck, by the places, sizes and colours of its shapes."""

import io
import shutil
from itertools import combinations

import office_templates as templates
import pptx
import pytest
from documents import content_of, faults_of
from PIL import Image
from pptx.opc.constants import RELATIONSHIP_TYPE as LINK
from support import flat, slrreport

from slrreport import brand
from slrreport.quarto.office import mend
from slrreport.quarto.office.archive import read_archive, write_archive
from slrreport.quarto.office.own import CARRIED
from slrreport.quarto.office.slides.layouts import Box
from slrreport.quarto.office.template import prepare

TEMPLATES = [templates.german, templates.dark, templates.banded]


@pytest.fixture(scope="module", params=[None, *TEMPLATES])
def any_deck(request, unmended, tmp_path_factory):
    folder = tmp_path_factory.mktemp("deck")
    parts = read_archive(unmended(".pptx"))
    if request.param:
        prepare(request.param(folder), folder / "reference.pptx")
        parts[CARRIED] = read_archive(folder / "reference.pptx")[CARRIED]
    write_archive(path := folder / "deck.pptx", parts)
    mend(path)
    return path


@pytest.fixture(scope="module")
def deck(unmended, tmp_path_factory):
    path = tmp_path_factory.mktemp("deck") / "deck.pptx"
    shutil.copy(unmended(".pptx"), path)
    mend(path)
    return pptx.Presentation(path)


def titled(deck, start):
    return next(slide for slide in deck.slides if slide.shapes.title.text.startswith(start))


def named(slide, name):
    return [shape for shape in slide.shapes if shape.name == name]


def words(slide):
    return flat(" ".join(text.text or "" for text in slide.element.xpath("//a:t")))


def boxes(slide):
    """Also of the shapes that hold equations."""
    found = [Box.of(shape) for shape in slide.shapes]
    for place in slide.element.xpath("//*[local-name()='Choice']/*/descendant::*[a:off][1]"):
        found.append(Box(*(int(n) / 12700 for part in place for n in part.attrib.values())))
    return found


def test_each_heading_is_one_slide_unless_its_table_is_too_long(deck):
    titles = [slide.shapes.title.text[:10] for slide in deck.slides]
    assert titles == [
        *("Consumptio", "Consumptio", "Checks", "Formulas", "Long names", "A section"),
        *("Own slide", "Steps", "Many rows", "Many rows", "Notes"),
    ]
    tables = [s.table for slide in list(deck.slides)[8:10] for s in slide.shapes if s.has_table]
    names = [row.cells[0].text for table in tables for row in table.rows]
    assert names == [
        name for n in (0, 20) for name in ("Name", *(f"Row {n + i}" for i in range(20)))
    ]


def test_shapes_stay_on_the_slide_and_apart(any_deck):
    deck = pptx.Presentation(any_deck)
    page = Box(0, 0, deck.slide_width.pt, deck.slide_height.pt)
    for slide in deck.slides:
        assert all(box.shared(page) == pytest.approx(box.area) for box in boxes(slide))
        assert [pair for pair in combinations(boxes(slide), 2) if Box.shared(*pair) > 1] == []
        assert all(holder.text_frame.text for holder in slide.placeholders)


def test_a_deck_is_valid_and_holds_no_working_marks(any_deck):
    # PowerPoint itself colours a part of an equation so, but the validator knows only Word's way.
    assert set(faults_of(any_deck)) <= {"Unexpected element 'rPr' found"}
    for leftover in (b"bmk=", templates.SECRET.encode(), "\u2063".encode(), b"image-template"):
        assert leftover not in content_of(any_deck)
    before = any_deck.read_bytes()
    mend(any_deck)
    assert any_deck.read_bytes() == before


def test_numbers_fit_their_cells(any_deck):
    narrow = dict.fromkeys(" ,.t", 0.278) | dict.fromkeys("⁻⁷", 0.333)  # Arial's, in ems.
    (table,) = titled(pptx.Presentation(any_deck), "Long names").element.xpath("//a:tbl[1]")[:1]
    for row in table.tr_lst[1:]:
        for cell, column in list(zip(row.tc_lst, table.tblGrid, strict=True))[2:5]:
            ems = sum(narrow.get(mark, 0.584 if mark in "−×<" else 0.556) for mark in cell.text)
            size = int(cell.xpath(".//a:rPr/@sz")[0]) / 100
            assert size >= 8
            assert ems * size * 12700 <= column.w - cell.marL - cell.marR


def test_the_title_slide_has_its_credits_picture_and_notes(deck):
    slide = deck.slides[0]
    assert words(slide).endswith("show A. Author, B. Writer · 2026-03-01 Data: beer.csv")
    assert slide.element.xpath("//p:pic//@descr") == ["The title's chart"]
    assert slide.notes_slide.notes_text_frame.text == "Notes on the title."


def test_keys_stand_large_beside_a_chart_that_fills_its_room(deck):
    slide = deck.slides[1]
    (chart,), keys = named(slide, "Chart"), named(slide, "Key")
    assert chart.width > 0.62 * deck.slide_width
    assert chart.width / chart.height == pytest.approx(920 / 520, rel=0.01)
    assert all(key.left > chart.left + chart.width for key in keys)
    values = [key.text_frame.paragraphs[0].runs[0].font for key in keys]
    assert values[0].size == values[1].size > keys[0].text_frame.paragraphs[1].runs[0].font.size
    assert [font.color.theme_color.name for font in values] == ["ACCENT_1", "ACCENT_2"]
    assert words(slide).endswith("The finding.")
    assert "365 rows · beer.csv" in [s.text for s in slide.placeholders if s.top.pt > 500]
    assert slide.notes_slide.notes_text_frame.text == "Notes with x₁ and a link."


def test_rows_of_columns_line_up(deck):
    charts = named(titled(deck, "Checks"), "Chart")
    assert len(charts) == 4
    assert len({c.left for c in charts}) == len({c.top for c in charts}) == 2
    assert len({(c.width, c.height) for c in charts}) == 1


def test_a_formula_is_native_with_a_picture_in_its_own_proportions(deck):
    slide = titled(deck, "Formulas")
    assert len(slide.element.xpath("//*[local-name()='Choice']//*[local-name()='oMath']")) == 4
    picture = slide.element.xpath("//*[local-name()='Fallback']/p:pic")[0]
    image = Image.open(io.BytesIO(slide.part.related_part(picture.blip_rId).blob))
    assert picture.cx / picture.cy == pytest.approx(image.width / image.height, rel=0.01)
    text = "".join(slide.element.xpath("//*[local-name()='Fallback']//a:t/text()"))
    assert flat(text) == "With a = 21.6% and (x_(1,2)) / (n − 1)"


def test_an_appendix_slide_is_tagged_and_quieter(deck):
    slides = titled(deck, "Long names"), titled(deck, "Checks")
    quiet, usual = (s.shapes.title.text_frame.paragraphs[0].runs[0].font.size for s in slides)
    assert quiet < usual
    assert [[tag.text for tag in named(slide, "Tag")] for slide in slides] == [["Appendix"], []]


def test_own_content_keeps_its_order_links_and_clicks(deck):
    slide = titled(deck, "Own slide")
    content = [shape for shape in slide.shapes if not shape.is_placeholder]
    assert [s.name for s in content] == ["Body", "Chart", "Caption", "Body", "Code", "Answer"]
    assert [s.top for s in content] == sorted(s.top for s in content)
    links = [slide.part.rels[name] for name in slide.element.xpath("//a:hlinkClick/@r:id")]
    assert links[0].target_ref == "https://example.org"
    assert [link.target_part.slide.shapes.title.text for link in links[1:]] == ["Checks", "Notes"]
    assert slide.element.xpath("//p:spTgt/@spid") == [str(content[-1].shape_id)]
    assert titled(deck, "Steps").element.xpath("//p:pRg/@st") == ["0", "1", "2"]


def test_a_brand_reaches_the_theme_and_the_layouts(unmended, tmp_path):
    path = shutil.copy(unmended(".pptx"), tmp_path / "a.pptx")
    mend(path, brand.read(templates.dark_brand(tmp_path)))
    deck = pptx.Presentation(path)
    theme = deck.slide_master.part.part_related_by(LINK.THEME).blob.decode()
    for setting in ('lt1><a:srgbClr val="101820"', 'accent1><a:srgbClr val="FFB81C"', '"Georgia"'):
        assert setting in theme
    for slide in list(deck.slides)[:2]:
        assert slide.slide_layout.element.xpath("//p:pic//@descr") == ["Acme"]


def test_a_template_works_from_the_command_line(tmp_path):
    options = "--x", "wt", "--y", "mpg", "--template", templates.banded(tmp_path)
    slrreport("render", "mtcars", *options, "-o", path := tmp_path / "a.pptx")
    assert faults_of(path) == []
    cover, finding, *_ = pptx.Presentation(path).slides
    assert cover.slide_layout.slide_master is not finding.slide_layout.slide_master
    chart = Image.open(io.BytesIO(named(finding, "Chart")[0].image.blob)).convert("RGB")
    colors = [color for _, color in chart.getcolors(1_000_000)]
    assert any(green > red + 60 and green > blue for red, green, blue in colors)
    assert not any(blue > red + 60 and blue > green + 20 for red, green, blue in colors)
