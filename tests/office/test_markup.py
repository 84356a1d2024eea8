"""The theme's markup and a brand, all the way into Office files."""

import io
import shutil

import docx
import office_templates as templates
import pptx
from PIL import Image
from support import run, slrreport

from slrreport.quarto.office import mend
from slrreport.quarto.office.archive import read_archive
from slrreport.quarto.project_files import write_theme


def test_a_formula_keeps_its_colours_on_a_slide(unmended, tmp_path):
    mend(path := shutil.copy(unmended(".pptx"), tmp_path / "a.pptx"))
    slide = pptx.Presentation(path).slides[3]
    painted = slide.element.xpath("//*[local-name()='oMath']//a:schemeClr/@val")
    assert set(painted) == {"accent1", "accent2"}
    picture = slide.element.xpath("//*[local-name()='Fallback']/p:pic")[0]
    image = Image.open(io.BytesIO(slide.part.related_part(picture.blip_rId).blob))
    assert (0, 0x72, 0xB2) in [color[:3] for _, color in image.getcolors(10_000)]


def test_a_report_sets_keys_leads_columns_and_captions(unmended, tmp_path):
    mend(path := shutil.copy(unmended(".docx"), tmp_path / "a.docx"))
    document = docx.Document(path)
    styles = {paragraph.text: paragraph.style.name for paragraph in document.paragraphs}
    assert styles["Data: beer.csv"] == styles["365 rows · beer.csv"] == "Small Note"
    assert styles["Figure\xa01. The finding."] == "Image Caption"
    assert styles["Table\xa01. The groups."] == "Table Caption"
    chart, keys = document.tables[0].rows[0].cells
    assert document.inline_shapes[0].width < chart.width
    assert chart.paragraphs[0].paragraph_format.keep_with_next
    value = keys.paragraphs[0]
    assert (value.style.name, value.runs[0].style.name) == ("Key Figure", "Accent Text")
    leads = [cell.paragraphs[0].text for cell in document.tables[2].rows[0].cells]
    assert leads == ["✓ Normal residuals\n", "? Unclear \nToo few rows"]


def test_render_passes_its_brand_on(tmp_path):
    options = "--x", "wt", "--y", "mpg", "--brand", templates.dark_brand(tmp_path)
    slrreport("render", "mtcars", *options, "-o", path := tmp_path / "a.pptx")
    assert b'lt1><a:srgbClr val="101820"' in read_archive(path)["ppt/theme/theme1.xml"]


def test_numbered_tables_and_panels_reach_their_slide(tmp_path):
    write_theme(tmp_path)
    (tmp_path / "a.png").write_bytes(templates.picture("red").read())
    (tmp_path / "a.qmd").write_text(
        "---\ntoc: true\n---\n\n## Both\n\n::: {layout-ncol=2}\n![One](a.png)\n\n"
        "![Two](a.png)\n:::\n\n"
        "| a | b |\n|---|---|\n| 1 | 2 |\n\n: Counts {#tbl-a}\n"
    )
    run("quarto", "render", "a.qmd", "--to", "pptx", cwd=tmp_path)
    mend(tmp_path / "a.pptx")
    contents, slide = pptx.Presentation(tmp_path / "a.pptx").slides
    assert contents.element.xpath("//a:t/text()").count("Both") == 1
    assert len(slide.element.xpath("//p:pic | //a:tbl")) == 3
    captions = [shape.text for shape in slide.shapes if shape.name == "Caption"]
    assert captions == ["One", "Two", "Table\xa01: Counts"]
