"""The text and the parts of finished files."""

import html
import re
import zipfile

import docx
import nbformat
import pptx
from pypdf import PdfReader
from support import flat

from slides import walk


def text_of(path, offline):
    match path.suffix:
        case ".html":
            page = offline(path)
            is_deck = page.evaluate("!!window.Reveal")
            parts = walk(page) if is_deck else [page.locator("body").inner_text()]
        case ".pdf":
            parts = [page.extract_text() for page in PdfReader(path).pages]
        case ".docx":
            parts = [p.text for p in docx.Document(path).element.xpath("//w:p")]
        case ".pptx":
            slides = pptx.Presentation(path).slides
            parts = [p.text for slide in slides for p in slide.element.xpath("//a:p")]
        case ".ipynb":
            parts = [html.unescape(re.sub("</?span>", "", text)) for text in _markdown(path)]
    return flat(" ".join(parts))


def _markdown(path):
    for cell in nbformat.read(path, as_version=4).cells:
        yield cell.source if cell.cell_type == "markdown" else ""
        yield from (output.data.get("text/markdown", "") for output in cell.get("outputs", []))


def content_of(path):
    """All bytes, unpacked where the file is an archive."""
    if not zipfile.is_zipfile(path):
        return path.read_bytes()
    with zipfile.ZipFile(path) as archive:
        return b"".join(map(archive.read, archive.namelist()))


def faults_of(path):
    """What the Open XML schemas and Office's own rules forbid."""
    import openxml_audit  # Slow to load, and few tests need it.

    return [error.description for error in openxml_audit.OpenXmlValidator().validate(path).errors]
