"""The finished Word report."""

import re
import shutil
import uuid

import docx
import office_templates as templates
import pytest
from documents import content_of, faults_of
from support import slrreport

from slrreport import brand
from slrreport.quarto.office import mend
from slrreport.quarto.office.archive import read_archive, write_archive
from slrreport.quarto.office.word.fonts import PLAIN_FACES


@pytest.fixture
def path(unmended, tmp_path):
    mend(copy := shutil.copy(unmended(".docx"), tmp_path / "a.docx"))
    return copy


def used_and_defined_styles(path):
    parts = read_archive(path)
    body = parts["word/document.xml"] + parts["word/footnotes.xml"]
    used = set(re.findall(rb'<w:(?:p|r|tbl)Style w:val="(\w+)"', body))
    return used, set(re.findall(rb'w:styleId="(\w+)"', parts["word/styles.xml"]))


def footer_fields(document):
    return document.sections[0].footer._element.xpath(".//w:fldSimple/@w:instr")


def test_a_word_file_is_valid_current_and_numbered(path):
    assert faults_of(path) == []
    document = docx.Document(path)
    settings = document.settings.element
    assert settings.xpath('//w:compatSetting[@w:name="compatibilityMode"]/@w:val') == ["15"]
    assert footer_fields(document) == ["PAGE"]
    used, defined = used_and_defined_styles(path)
    assert {b"Hyperlink", b"FootnoteText", b"FootnoteReference", b"BlockText"} <= used <= defined


def test_tables_stay_within_the_page(path):
    document = docx.Document(path)
    page = document.sections[0]
    room = page.page_width - page.left_margin - page.right_margin
    table = next(table for table in document.tables if len(table.columns) == 6)
    assert sum(column.width for column in table.columns) == pytest.approx(room, rel=0.01)
    (size,) = set(table._tbl.xpath(".//w:sz/@w:val"))
    assert table.columns[3].width.pt > 0.45 * len("−2,345,678.9 to −123,456.7") * int(size) / 2


def test_the_charts_font_is_inside(path):
    parts = read_archive(path)
    key = re.search(rb'embedRegular[^>]*fontKey="([^"]+)"', parts["word/fontTable.xml"])[1]
    mask, stored = 2 * uuid.UUID(key.decode()).bytes[::-1], parts["word/fonts/font1.odttf"]
    font = bytes(a ^ b for a, b in zip(stored, mask, strict=False)) + stored[32:]
    assert font == PLAIN_FACES[0].read_bytes()


def test_what_a_user_s_template_lacks_is_mended(path):
    parts, links = read_archive(path), "word/_rels/document.xml.rels"
    dead = b'<Relationship Id="x" Type="a" Target="printer.bin"/></Relationships>'
    parts[links] = parts[links].replace(b"</Relationships>", dead)
    parts["word/styles.xml"] = parts["word/styles.xml"].replace(b'"Hyperlink"', b'"Other"')
    write_archive(path, parts)
    mend(path)
    assert faults_of(path) == []
    assert b"Hyperlink" in used_and_defined_styles(path)[1]
    assert footer_fields(docx.Document(path)) == ["PAGE"]


def test_a_dark_brand_sets_paper_type_and_logo(unmended, tmp_path):
    path = shutil.copy(unmended(".docx"), tmp_path / "a.docx")
    mend(path, brand.read(templates.dark_brand(tmp_path)))
    assert faults_of(path) == []
    document = docx.Document(path)
    assert document.element.xpath("w:background/@w:color") == ["101820"]
    colors = [str(document.styles[name].font.color.rgb) for name in ("Normal", "Accent Text")]
    assert colors == ["F2F2F2", "FFB81C"]
    assert set(document.element.xpath("//w:p[m:oMathPara]//w:pStyle/@w:val")) == {"EquationStrip"}
    assert document.styles.element.xpath("w:docDefaults//@w:ascii") == ["Georgia"]
    assert document.sections[0].header._element.xpath(".//wp:docPr/@descr") == ["Acme"]


def test_a_template_works_from_the_command_line(tmp_path):
    options = "--x", "wt", "--y", "mpg", "--template", templates.letterhead(tmp_path)
    slrreport("render", "mtcars", *options, "-o", path := tmp_path / "a.docx")
    assert faults_of(path) == []
    assert templates.SECRET.encode() not in content_of(path)
    document = docx.Document(path)
    assert "Acme Laboratories" in document.sections[0].header.paragraphs[0].text
    assert footer_fields(document) == ["PAGE"]
    assert max(picture.width.inches for picture in document.inline_shapes) <= 6
    used, defined = used_and_defined_styles(path)
    assert b"berschrift2" in used <= defined
