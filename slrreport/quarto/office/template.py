"""A company's PowerPoint or Word file, made into a reference document for Pandoc."""

import io
import re
import zipfile
import zlib
from pathlib import Path
from typing import Any

lazy from pptx import Presentation

from slrreport.errors import SlrError
from slrreport.quarto.office.archive import Parts, packed, parts_of, read_archive, write_archive
from slrreport.quarto.office.own import CARRIED, own_reference
lazy from slrreport.quarto.office.slides.layouts import choose, empty
lazy from slrreport.quarto.office.word.stationery import brand_of, emptied

TYPES = "[Content_Types].xml"
OPEN_XML = b"application/vnd.openxmlformats-officedocument."
# By suffix: the program, its usual files, the folder of its parts and the type of the main one.
KINDS = {
    ".pptx": ("PowerPoint", "pptx or potx", "ppt/", b"presentationml.presentation"),
    ".docx": ("Word", "docx or dotx", "word/", b"wordprocessingml.document"),
}
LARGEST = 300_000_000  # Bytes, unpacked.


class Unfit(Exception):
    """Why a template cannot serve, as the end of a sentence."""


def prepare(template: Path, into: Path) -> dict[str, Any]:
    """Write the reference document, without the template's own slides or text.

    Gives the template's colours and fonts, as in a _brand.yml.
    """
    suffix = into.suffix
    try:
        if suffix not in KINDS:
            raise Unfit("it applies only to pptx and docx output")
        parts = _checked(template, suffix)
        reference, brand = _slides(parts) if suffix == ".pptx" else _pages(parts)
    except Unfit as reason:
        raise SlrError(f"Cannot use {template.name} as a template: {reason}.") from None
    except KeyError, ValueError, AttributeError, SyntaxError, zlib.error, zipfile.BadZipFile:
        raise SlrError(
            f"Cannot use {template.name} as a template: a part of it is missing or damaged. "
            f"Open it in {KINDS[suffix][0]} and save it again."
        ) from None
    write_archive(into, reference)
    return brand


def _checked(template: Path, suffix: str) -> Parts:
    program, usual, folder, main = KINDS[suffix]
    try:
        with template.open("rb") as file:
            is_compound = file.read(4) == b"\xd0\xcf\x11\xe0"
    except OSError as error:
        raise Unfit(str(error.strerror).lower()) from None
    if is_compound:
        raise Unfit(f"it is encrypted or in an old format. Save it as {usual}, without a password")
    if not zipfile.is_zipfile(template):
        raise Unfit(f"it is not a whole {program} file. Give a {usual} file")
    with zipfile.ZipFile(template) as archive:
        if sum(part.file_size for part in archive.infolist()) > LARGEST:
            raise Unfit(f"it holds more than {LARGEST // 10**6} MB. Delete its slides or pages")
        folders = {name.partition("/")[0] + "/" for name in archive.namelist()}
    if folder not in folders:
        other = next((f"a {k[0]}" for k in KINDS.values() if k[2] in folders), f"not a {program}")
        raise Unfit(f"it is {other} file, and {suffix[1:]} output needs a {usual} file")
    parts = read_archive(template)
    if b"purl.oclc.org/ooxml" in parts["_rels/.rels"]:
        raise Unfit(f"it is in the Strict Open XML format. Save it as a plain {usual} file")
    parts[TYPES] = re.sub(rb'[^"]+(?=\.main\+xml")', OPEN_XML + main, parts[TYPES])
    return parts


def _slides(parts: Parts) -> tuple[Parts, dict[str, Any]]:
    """Pandoc keeps one master and needs layouts of its own, so it only carries the template."""
    deck = Presentation(io.BytesIO(packed(parts)))
    if not (layouts := choose(deck)):
        raise Unfit(
            "none of its layouts has a title at the top with room below it. "
            "Add one under View, Slide Master"
        )
    empty(deck)
    reference = read_archive(own_reference(".pptx")) | {CARRIED: packed(parts_of(deck))}
    known = b'<Default Extension="pptx" ContentType="%b"/><Default ' % (
        OPEN_XML + KINDS[".pptx"][3]
    )
    reference[TYPES] = reference[TYPES].replace(b"<Default ", known, 1)
    return reference, layouts.content.brand()


def _pages(parts: Parts) -> tuple[Parts, dict[str, Any]]:
    reference = emptied(parts)
    return reference, brand_of(reference)
