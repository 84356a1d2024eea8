"""The extension's own reference documents."""

from pathlib import Path

from slrreport.quarto.sources import EXTENSION

# Where a reference document holds a company's template. Pandoc copies files of such a name.
CARRIED = "ppt/media/image-template.pptx"


def own_reference(suffix: str) -> Path:
    return EXTENSION / f"reference{suffix}"
