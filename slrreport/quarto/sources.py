"""The Quarto sources that `render` and `new` share: the theme and the templates."""

import json
import re
import shutil
from collections.abc import Iterator
from pathlib import Path

HERE = Path(__file__).parent
CELL = re.compile(r"^```\{python\}\n(?:#\|.*\n)*(.*)\n```\n", re.MULTILINE)
SETUP = "%run analysis.py"


def write_theme(project: Path, settings: str = "") -> None:
    """Give a folder its `_quarto.yml` and its own copy of the theme."""
    theme = project / "_theme"
    theme.mkdir()
    for path in (HERE / "theme").iterdir():
        shutil.copyfile(path, theme / path.name)
    formats = (theme / "formats.yml").read_text(encoding="utf-8")
    write(theme / "formats.yml", formats.replace("slrreport/quarto/theme/", "_theme/"))
    write(project / "_quarto.yml", f"{settings}metadata-files: [_theme/formats.yml]\n")


def write(path: Path, text: str) -> None:
    path.write_text(text, encoding="utf-8", newline="\n")


def template(name: str) -> str:
    return (HERE / "templates" / name).read_text(encoding="utf-8")


def front_matter(quarto_format: str, **texts: str | None) -> str:
    from slrreport.text.markup import for_metadata

    fields = {key: for_metadata(text) for key, text in texts.items() if text}
    lines = [f"{key}: {json.dumps(text, ensure_ascii=False)}" for key, text in fields.items()]
    return "\n".join(["---", *lines, f"format: {quarto_format}", "---", "", ""])


def parts(name: str) -> Iterator[tuple[str, str]]:
    """A template as pairs of prose and the one-line cell after it, which may be empty."""
    pieces = CELL.split(template(name))
    for prose, code in zip(pieces[::2], [*pieces[1::2], ""], strict=True):
        yield prose, "" if code == SETUP else code
