"""An Office file as its parts, by name."""

import io
import zipfile
from pathlib import Path
from typing import Any

Parts = dict[str, bytes]


def read_archive(path: Path | io.BytesIO) -> Parts:
    with zipfile.ZipFile(path) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def parts_of(document: Any) -> Parts:
    """Of a python-pptx or python-docx object."""
    document.save(saved := io.BytesIO())
    return read_archive(saved)


def packed(parts: Parts, is_compressed: bool = True) -> bytes:
    """Without dates, so that the same parts give the same bytes."""
    method = zipfile.ZIP_DEFLATED if is_compressed else zipfile.ZIP_STORED
    with zipfile.ZipFile(file := io.BytesIO(), "w") as archive:
        for name, content in parts.items():
            archive.writestr(zipfile.ZipInfo(name), content, method)
    return file.getvalue()


def write_archive(path: Path, parts: Parts) -> None:
    """Whole or not at all."""
    draft = path.with_name(f"{path.name}.part")
    try:
        draft.write_bytes(packed(parts))
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)
