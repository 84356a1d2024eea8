"""Where a render goes, and how it gets there whole or not at all."""

import os
import shutil
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path

from slrreport.analysis import Analysis
from slrreport.errors import SlrError
from slrreport.quarto.seal import is_untouched
from slrreport.shell import shell_word


@dataclass(frozen=True)
class Format:
    """Without a template, it is the main chart alone."""

    name: str
    quarto_name: str
    template: str
    suffix: str


FORMATS = {
    kind.name: kind
    for kind in (
        Format("slides", "revealjs", "slides.qmd", ".html"),
        Format("lecture", "revealjs", "lecture.qmd", ".html"),
        Format("report", "html", "report.qmd", ".html"),
        Format("pdf", "typst", "report.qmd", ".pdf"),
        Format("pptx", "pptx", "slides.qmd", ".pptx"),
        Format("docx", "docx", "report.qmd", ".docx"),
        Format("notebook", "notebook", "report.qmd", ".ipynb"),
        Format("png", "png", "", ".png"),
        Format("svg", "svg", "", ".svg"),
    )
}


# By the output's ending, a lecture is also its handout or its exercises.
OF_LECTURE = {
    ".pdf": Format("lecture", "typst", "lecture.qmd", ".pdf"),
    ".ipynb": Format("lecture", "notebook", "lecture.qmd", ".ipynb"),
}


def destination(
    analysis: Analysis, to: str | None, output: Path | None, is_student: bool = False
) -> tuple[Format, Path]:
    """Either of the two settles the other. Neither means slides, named after the data."""
    matching = (f for f in FORMATS.values() if output and f.suffix == output.suffix.lower())
    kind = FORMATS[to] if to else next(matching, FORMATS["slides"])
    if to == "lecture" and output:
        kind = OF_LECTURE.get(output.suffix.lower(), kind)
    tag = f"-{kind.name}" if kind.suffix == ".html" else ""
    tag += "-student" if is_student else ""
    output = output or Path(Path(analysis.file_name).stem + tag + kind.suffix)
    if output.is_dir():
        raise SlrError(f"{output} is a folder. Name a file with -o.")
    if _is_input(output, analysis.data):
        raise SlrError(f"{output} is the data file. Choose another output with -o.")
    if output.suffix.lower() not in (kind.suffix, ""):
        endings = " or ".join([kind.suffix, *(OF_LECTURE if to == "lecture" else ())])
        raise SlrError(
            f"A file made with --to {kind.name} must end in {endings}, unlike {output.name}."
        )
    if output.exists() and not output.is_file():
        raise SlrError(f"{output} is not an ordinary file. Choose another output with -o.")
    if output.exists() and not (os.access(output, os.W_OK) and output.stat().st_mode & 0o200):
        raise SlrError(f"{output} is read-only. Make it writable, or choose another with -o.")
    return kind, output


def _is_input(output: Path, data: str) -> bool:
    with suppress(OSError, ValueError):  # One of the two is no file.
        source = os.fstat(sys.stdin.fileno()) if data == "-" else Path(data).stat()
        return os.path.samestat(source, output.stat())
    return False


def protect(output: Path) -> None:
    """A name that the user did not choose may only replace slrreport's own, untouched output."""
    if output.exists() and not is_untouched(output, output.suffix):
        raise SlrError(
            f"{output} exists, and was changed or not written by slrreport. Choose another name "
            f"with -o, or replace it with: -o {shell_word(str(output))}"
        )


@contextmanager
def replacing(output: Path) -> Iterator[Path]:
    """A scratch file that becomes `output` if the block succeeds."""
    real = output.resolve()
    if not (real.parent.is_dir() and os.access(real.parent, os.W_OK)):
        raise SlrError(f"Cannot write in the folder {output.parent}. Choose another with -o.")
    draft = real.with_name(f".slrreport-{os.getpid()}.part")
    try:
        yield draft
        if real.exists():
            shutil.copymode(real, draft)
        try:
            draft.replace(real)
        except PermissionError:
            raise SlrError(
                f"Cannot replace {output}. Close the program that has it open."
            ) from None
    finally:
        draft.unlink(missing_ok=True)


@contextmanager
def creating(folder: Path) -> Iterator[Path]:
    """A scratch folder, whose content goes to the new or empty `folder` if the block succeeds."""
    nearest = next(place for place in (folder, *folder.absolute().parents) if place.exists())
    # Not tempfile's: on Windows, files that are moved out of its folders stay owner-only.
    draft = nearest / f".slrreport-{os.urandom(4).hex()}"

    def check() -> None:
        if os.path.lexists(folder) and not (folder.is_dir() and set(folder.iterdir()) <= {draft}):
            raise SlrError(
                f"{folder} exists already, and nothing is overwritten. Choose a new folder."
            )

    check()
    if not (nearest.is_dir() and os.access(nearest, os.W_OK)):
        raise SlrError(f"Cannot write in {nearest}. Choose another folder.")
    draft.mkdir()
    try:
        yield draft
        check()
        folder.mkdir(parents=True, exist_ok=True)
        for path in draft.iterdir():
            path.rename(folder / path.name)
    finally:
        shutil.rmtree(draft, ignore_errors=True)
