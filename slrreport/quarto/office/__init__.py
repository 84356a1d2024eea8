"""What Pandoc leaves invalid or unfinished in a pptx or docx file, whatever its template."""

from pathlib import Path

lazy from slrreport.brand import Look
lazy from slrreport.quarto.office.archive import read_archive, write_archive
lazy from slrreport.quarto.office.repairs import repaired, well_formed
lazy from slrreport.quarto.office.slides.deck import arranged
lazy from slrreport.quarto.office.word.report import finished

SUFFIXES = (".pptx", ".docx")


def mend(path: Path, look: Look | None = None) -> None:
    """In place. A file of another kind is left alone, at no cost."""
    if path.suffix not in SUFFIXES:
        return
    if path.suffix == ".pptx":
        parts = arranged(well_formed(read_archive(path)), look or Look())
    else:
        parts = finished(read_archive(path), look or Look())
    write_archive(path, repaired(parts))
