"""Everything that could change a document of the site, as one hash."""

import hashlib
import os
import subprocess
import sys
import sysconfig
from collections.abc import Iterator
from functools import cache, cached_property
from pathlib import Path

import slrreport

# Of these, and of the other documents, a document depends only on what it names.
APART = ("benchmarks", "docs", "tests", "slrreport", "README.md", "CHANGELOG.md")
NEVER = ("__pycache__", "_site", "_student")
LARGE = 5_000_000


def stamp(path: Path) -> list[int] | None:
    if not path.exists():
        return None
    found = path.stat()
    return [found.st_size, found.st_mtime_ns, found.st_ctime_ns]


def _files(top: Path) -> Iterator[Path]:
    """Without hidden folders and Python environments."""
    for folder, folders, names in os.walk(top, followlinks=True):
        kept = (name for name in sorted(folders) if name[0] != "." and name not in NEVER)
        folders[:] = [name for name in kept if not Path(folder, name, "pyvenv.cfg").exists()]
        paths = (Path(folder, name) for name in sorted(names))
        yield from (path for path in paths if path.is_file())


@cache
def _digest(path: Path) -> str:
    is_large = path.stat().st_size > LARGE
    return str(stamp(path)) if is_large else hashlib.sha256(path.read_bytes()).hexdigest()


class Inputs:
    def __init__(self, documents: list[Path], quarto: str) -> None:
        self.documents, self.files, self.quarto = documents, list(_files(Path())), quarto

    @cached_property
    def machine(self) -> list:
        package = _files(Path(slrreport.__file__).parent)
        return [
            sys.version,
            sorted(Path(sysconfig.get_path("purelib")).iterdir()),  # Named with their versions.
            subprocess.run([self.quarto, "--version"], capture_output=True).stdout,
            sorted(item for item in os.environ.items() if item[0].startswith(("QUARTO", "SOURCE"))),
            [(path, _digest(path)) for path in package],
        ]

    def text_of(self, document: Path) -> str:
        """With all that it could include or import."""
        parts = [
            path
            for path in self.files
            if path.suffix in (".qmd", ".py")
            and path.parts[0] not in (*APART, "tools", "_extensions")
        ]
        own = [document] if document.exists() else []
        shared = (path for path in parts if path not in self.documents)
        return "".join(path.read_text("utf-8", errors="replace") for path in (*own, *shared))

    def of(self, document: Path) -> list[Path]:
        text = self.text_of(document)

        def is_needed(path: Path) -> bool:
            if path.parts[0] in APART:
                return f"{path.parts[0]}/" in text or path.name in text
            return path == document or path not in self.documents or path.name in text

        return list(filter(is_needed, self.files))

    def fingerprint(self, document: Path) -> str:
        whole = self.machine, [(path, _digest(path)) for path in self.of(document)]
        return hashlib.sha256(repr(whole).encode()).hexdigest()
