"""From an analysis to one finished file."""

import os
import shutil
import tempfile
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from slrreport.analysis import Analysis
from slrreport.charts import target
from slrreport.errors import SlrError
from slrreport.quarto.program import find_quarto
from slrreport.quarto.sources import front_matter, parts, write, write_theme


@dataclass(frozen=True)
class Format:
    quarto_name: str
    template: str
    ending: str


FORMATS = {
    "slides": Format("revealjs", "slides.qmd", "-slides.html"),
    "report": Format("html", "report.qmd", "-report.html"),
    "pdf": Format("typst", "report.qmd", ".pdf"),
    "pptx": Format("pptx", "slides.qmd", ".pptx"),
    "docx": Format("docx", "report.qmd", ".docx"),
    "notebook": Format("notebook", "report.qmd", ".ipynb"),
}


def render(
    analysis: Analysis,
    to: str | None = None,
    output: Path | None = None,
    title: str | None = None,
    author: str | None = None,
    progress: Callable[[str], None] = lambda _: None,
) -> Path:
    """Write the file, replacing an earlier one only once the new one is complete."""
    to, output = _destination(analysis, to, output)
    kind = FORMATS[to]
    quarto = None if to == "notebook" else find_quarto()
    with _replacing(output) as draft, tempfile.TemporaryDirectory(prefix="slrreport-") as name:
        folder = Path(name).resolve()
        with target.rendering(target.Target(kind.quarto_name, folder, quarto and quarto.share)):
            progress("Reading and fitting")
            analysis, model = analysis.run()
            show = _cell_runner(
                analysis, model, analysis.command(title=title, author=author, to=to)
            )
            texts = titles(model, title, author)
            progress("Checking and drawing")
            if quarto is None:
                write(draft, _notebook(analysis, texts, show))
                return output
            body = "".join(
                f"{prose}{_markdown(show(code), folder / f'figure-{i}.svg') if code else ''}\n"
                for i, (prose, code) in enumerate(parts(kind.template))
            )
        progress("Rendering with Quarto")
        write_theme(folder)
        write(folder / "document.qmd", front_matter(kind.quarto_name, **texts) + body)
        with quarto.running(["render", "document.qmd"], folder):
            pass
        shutil.copyfile(folder / f"document{Path('x' + kind.ending).suffix}", draft)
    return output


def titles(model: Any, title: str | None, author: str | None) -> dict[str, str | None]:
    subject = f"{model.y.label} against {model.x.label}"
    default = "A straight-line fit"
    return {"title": title or default, "subtitle": subject, "author": author}


def _destination(analysis: Analysis, to: str | None, output: Path | None) -> tuple[str, Path]:
    suffixes = {name: Path("x" + kind.ending).suffix for name, kind in FORMATS.items()}
    fitting = [name for name in FORMATS if output and suffixes[name] == output.suffix.lower()]
    to = to or next(iter(fitting), "slides")
    output = output or Path(analysis.stem + FORMATS[to].ending)
    if output.is_dir():
        raise SlrError(f"{output} is a folder. Name a file with -o.")
    if output.exists() and Path(analysis.data).exists() and output.samefile(analysis.data):
        raise SlrError(f"{output} is the data file. Choose another output with -o.")
    if output.suffix.lower() not in (suffixes[to], ".htm" if suffixes[to] == ".html" else None):
        raise SlrError(
            f"A file made with --to {to} must end in {suffixes[to]}, unlike {output.name}."
        )
    if output.exists() and not (os.access(output, os.W_OK) and output.stat().st_mode & 0o200):
        raise SlrError(
            f"{output} is read-only. Make it writable, or choose another output with -o."
        )
    return to, output


@contextmanager
def _replacing(output: Path) -> Iterator[Path]:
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


def _cell_runner(analysis: Analysis, model: Any, command: str) -> Callable[[str], dict[str, Any]]:
    """Run a template's cells here, which saves a kernel and a second reading of the data.

    The cells are the package's own; users' text reaches them only as values.
    """
    import slrreport as slr

    names = {
        "slr": slr,
        "model": model,
        "report": slr.Report(model, **analysis.asking, command=command),
    }

    def show(code: str) -> dict[str, Any]:
        result = eval(code, names)
        if hasattr(result, "_repr_mimebundle_"):
            return result._repr_mimebundle_()
        return {"text/markdown": result._repr_markdown_()}

    return show


def _markdown(bundle: dict[str, Any], image: Path) -> str:
    if "text/markdown" in bundle:
        return bundle["text/markdown"]
    write(image, bundle["image/svg+xml"])
    return f"![]({image.name})"


def _notebook(analysis: Analysis, texts: dict[str, str | None], show: Any) -> str:
    from slrreport.quarto.notebook import report_notebook
    from slrreport.text.markup import escape

    name = "data.csv" if analysis.data == "-" else Path(analysis.data).name
    beside = "" if analysis.is_bundled else f"To run the cells again, keep {name} beside this file."
    intro = "# " + "\n\n".join(escape(text) for text in (*texts.values(), beside) if text)
    return report_notebook(intro, analysis.source(name), show)
