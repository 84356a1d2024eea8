"""What Pandoc leaves invalid or unfinished in a pptx or docx file, whatever its template."""

from pathlib import Path


def mend(path: Path) -> None:
    """In place. A file of another kind is left alone, at no cost."""
    if path.suffix in (".pptx", ".docx"):
        from slrreport.quarto.office.archive import read_archive, write_archive
        from slrreport.quarto.office.repairs import repaired

        write_archive(path, repaired(read_archive(path)))
