"""What `prepare` reads from a company's template, and what it refuses."""

import zipfile

import office_templates as templates
import pptx
import pytest
from documents import content_of

from slrreport.errors import SlrError
from slrreport.quarto.office import template
from slrreport.quarto.office.archive import read_archive, write_archive
from slrreport.quarto.office.own import CARRIED
from slrreport.quarto.office.template import prepare


@pytest.mark.parametrize(
    ("make", "suffix", "look"),
    [
        (templates.german, ".pptx", ("#ffffff", "#000000", "#b5122e", "Times New Roman")),
        (templates.dark, ".pptx", ("#1f497d", "#ffffff", "#ffc000", "Arial")),
        (templates.banded, ".pptx", ("#ffffff", "#000000", "#00695c", "Verdana")),
        (templates.letterhead, ".docx", ("#ffffff", "#000000", "#7a1f5c", "Times New Roman")),
    ],
)
def test_a_template_gives_its_look_and_none_of_its_content(make, suffix, look, tmp_path):
    brand = prepare(make(tmp_path), reference := tmp_path / f"reference{suffix}")
    colors, font = brand["color"], brand["typography"]["base"]["family"]
    assert (colors["background"], colors["foreground"], colors["primary"], font) == look
    if suffix == ".pptx":
        reference.write_bytes(read_archive(reference)[CARRIED])
    assert templates.SECRET.encode() not in content_of(reference)


def untitled(path):
    deck = pptx.Presentation()
    for layout in list(deck.slide_layouts):
        if layout.name != "Blank":
            deck.slide_layouts.remove(layout)
    deck.save(path)


def changed(name, content):
    def write(path):
        write_archive(path, read_archive(templates.dark(path.parent)) | {name: content})

    return write


@pytest.mark.parametrize(
    ("write", "reason"),
    [
        (lambda path: None, "no such file"),
        (lambda path: path.write_text("x,y"), "not a whole PowerPoint file"),
        (lambda path: path.write_bytes(b"\xd0\xcf\x11\xe0"), "encrypted or in an old format"),
        (lambda path: zipfile.ZipFile(path, "w").close(), "not a PowerPoint file"),
        (lambda path: templates.letterhead(path.parent).rename(path), "it is a Word file"),
        (changed("ppt/presentation.xml", b"<broken"), "missing or damaged"),
        (changed("_rels/.rels", b"http://purl.oclc.org/ooxml"), "Strict Open XML"),
        (changed("ppt/media/film.mp4", bytes(2_000_000)), "more than 1 MB"),
        (untitled, "none of its layouts has a title"),
    ],
)
def test_a_file_that_cannot_serve_is_told_why(write, reason, tmp_path, monkeypatch):
    monkeypatch.setattr(template, "LARGEST", 1_000_000)
    write(path := tmp_path / "firm.pptx")
    with pytest.raises(SlrError, match=f"Cannot use firm.pptx as a template: .*{reason}"):
        prepare(path, tmp_path / "reference.pptx")
    assert not (tmp_path / "reference.pptx").exists()
