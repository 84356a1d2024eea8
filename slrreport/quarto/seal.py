"""A hash inside each output, by which a later render knows that nothing in it would be lost.

It travels with the file, so it also holds in another folder and on another machine.
"""

import hashlib
import re
import zipfile
import zlib
from pathlib import Path

from slrreport.quarto.office.archive import read_archive, write_archive

SEAL = re.compile(rb"slrreport:sha256:[0-9a-f]{64}")
BLANK = b"slrreport:sha256:" + b"0" * 64
PNG_CHUNK = re.compile(rb"(tEXtComment\0%b)...." % SEAL.pattern, re.DOTALL)  # Ends in a checksum.
OFFICE_PART = "docProps/core.xml"
# By suffix: the last such bytes in the file, and what goes before them.
PLACES = {
    ".html": (b"</html>", b"<!-- %b -->"),
    ".pdf": (b"startxref", b"%% %b\n"),
    ".ipynb": (b'\n },\n "nbformat"', b',\n  "slrreport": "%b"'),
    ".svg": (b"</svg>", b"<!-- %b -->"),
    ".png": (b"\0\0\0\0IEND", (8 + len(BLANK)).to_bytes(4) + b"tEXtComment\0%b\0\0\0\0"),
    ".docx": (b"</cp:coreProperties>", b"<cp:version>%b</cp:version>"),
    ".pptx": (b"</cp:coreProperties>", b"<cp:version>%b</cp:version>"),
}


def seal(path: Path, suffix: str) -> None:
    parts = _parts(path, suffix)
    name = OFFICE_PART if OFFICE_PART in parts else ""
    anchor, form = PLACES[suffix]
    head, _, tail = parts[name].rpartition(anchor)
    parts[name] = head + form % BLANK + anchor + tail
    parts[name] = head + form % _digest(parts) + anchor + tail
    if name:
        write_archive(path, parts)
    elif suffix == ".png":
        path.write_bytes(PNG_CHUNK.sub(lambda c: c[1] + zlib.crc32(c[1]).to_bytes(4), parts[name]))
    else:
        path.write_bytes(parts[name])


def is_untouched(path: Path, suffix: str) -> bool:
    """Whether this is an output of slrreport, as it was written."""
    try:
        parts = _parts(path, suffix)
    except zipfile.BadZipFile:
        return False
    return _digest(parts) in parts.get(OFFICE_PART, parts.get("", b""))


def _parts(path: Path, suffix: str) -> dict[str, bytes]:
    if suffix in (".docx", ".pptx"):
        return read_archive(path)
    if suffix == ".png":
        return {"": PNG_CHUNK.sub(lambda chunk: chunk[1] + bytes(4), path.read_bytes())}
    return {"": path.read_bytes()}


def _digest(parts: dict[str, bytes]) -> bytes:
    digest = hashlib.sha256()
    for name in sorted(parts):
        digest.update(name.encode() + SEAL.sub(BLANK, parts[name]))
    return BLANK[:-64] + digest.hexdigest().encode()
