"""What Pandoc leaves invalid or unfinished in a pptx or docx file, whatever its template."""

from pathlib import Path
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from slrreport.brand import Look

SUFFIXES = (".pptx", ".docx")


def mend(path: Path, look: Look | None = None) -> None:
    """In place. A file of another kind is left alone, at no cost."""
    if path.suffix not in SUFFIXES:
        return
    from slrreport.brand import Look
    from slrreport.quarto.office.archive import read_archive, write_archive
    from slrreport.quarto.office.repairs import repaired, well_formed

    if path.suffix == ".pptx":
        from slrreport.quarto.office.slides.deck import arranged

        parts = arranged(well_formed(read_archive(path)), look or Look())
    else:
        from slrreport.quarto.office.word.report import finished

        parts = finished(read_archive(path), look or Look())
    write_archive(path, repaired(parts))
