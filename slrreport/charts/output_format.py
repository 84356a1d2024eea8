"""Which format is being rendered. No other module asks Quarto."""

import json
import os
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from slrreport.errors import SlrError

# Below Quarto's share folder.
DECK_FONTS = "formats/revealjs/reveal/dist/theme/fonts/source-sans-pro"
CHARTS = ".quarto/slrreport-charts"  # Below a project.


@dataclass(frozen=True)
class OutputFormat:
    """`share` is the folder of Quarto's own files."""

    name: str = "notebook"
    share: Path | None = None

    @property
    def is_html(self) -> bool:
        return self.name in ("revealjs", "html")

    @property
    def is_slides(self) -> bool:
        return self.name in ("revealjs", "pptx")


_chosen: ContextVar[OutputFormat | None] = ContextVar("format", default=None)
_announced: dict[str, Any] = {}


@contextmanager
def rendering(name: str, share: Path | None = None) -> Iterator[None]:
    """Make output for a format without running in Quarto's kernel."""
    token = _chosen.set(OutputFormat(name, share))
    try:
        yield
    finally:
        _chosen.reset(token)


def under_quarto() -> bool:
    return "QUARTO_EXECUTE_INFO" in os.environ


def chart_folder() -> Path | None:
    """Where a project keeps its drawn charts: among Quarto's own files, which git ignores."""
    project = Path(os.environ.get("QUARTO_PROJECT_DIR", "."))
    return project / CHARTS if under_quarto() and (project / "_quarto.yml").exists() else None


def announce(options: dict[str, Any]) -> None:
    """Take the options that Quarto sends to a kernel before each render.

    A reused kernel keeps the environment of its first render, which is then out of date.
    """
    _announced.update(options)


def announced_format() -> dict[str, Any]:
    """Quarto's settings for the document that this kernel is running."""
    current()
    return _announced["format"]


def is_embedding() -> bool:
    """Will Pandoc put linked files into the page? A document may turn that off."""
    if _chosen.get() or not under_quarto():
        return True
    return bool(announced_format()["pandoc"].get("embed-resources"))


def current() -> OutputFormat:
    if chosen := _chosen.get():
        return chosen
    if not under_quarto():
        return OutputFormat()
    if not _announced:
        try:
            announce(json.loads(Path(os.environ["QUARTO_EXECUTE_INFO"]).read_bytes()))
        except FileNotFoundError:
            raise SlrError(
                "This kernel began before slrreport was imported. Render again."
            ) from None
    share = Path(os.environ["QUARTO_SHARE_PATH"])
    return OutputFormat(_announced["format"]["identifier"]["base-format"], share)
