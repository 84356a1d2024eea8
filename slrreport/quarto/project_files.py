"""The Quarto sources that `render` and `new` share: the theme and the templates."""

import json
import shutil
from pathlib import Path
from typing import Any

from slrreport.text.markup import for_metadata

HERE = Path(__file__).parent
IN_PROJECT = "_extensions/slrreport"
OWN_LOOK = "_theme"  # In a project: what the user adds to the extension.
# A wheel carries the extension inside the package; a checkout has it at its top.
EXTENSION = HERE / "extension" if (HERE / "extension").is_dir() else HERE.parents[1] / IN_PROJECT
SETUP = "%run analysis.py"


def write_theme(
    project: Path, formats: dict[str, Any] | None = None, **settings: str | list[str]
) -> None:
    """Give a folder its `_quarto.yml` and its own copy of the extension."""
    copy_extension(project / IN_PROJECT)
    # Without a render list, Quarto ignores all settings below a folder named with a dot.
    lines = ["project:", "  type: slrreport", '  render: ["*.qmd"]']
    lines += [f"  {key.replace('_', '-')}: {json.dumps(value)}" for key, value in settings.items()]
    for name, options in (formats or {}).items():
        lines += ["format:", f"  {name}:", *(f"    {key}: {options[key]}" for key in options)]
    write(project / "_quarto.yml", "\n".join([*lines, ""]))


def copy_extension(folder: Path) -> None:
    folder.mkdir(parents=True)
    for path in EXTENSION.glob("*.*"):
        shutil.copyfile(path, folder / path.name)


def front_matter(naming: dict[str, str], formats: str, settings: str = "") -> str:
    # Escaped text holds no quotation mark, backslash or line break.
    texts = {key: for_metadata(text) for key, text in naming.items() if key != "row_name"}
    if texts.get("title") == "auto":  # In a span, the filter takes it for the word itself.
        texts["title"] = "[auto]{}"
    lines = [f'{key}: "{text}"' for key, text in texts.items()]
    if "title" not in naming:  # Given none, Quarto would take the first heading for the title.
        lines.insert(0, "title: auto # Made from the data. Write your own in its place.")
    return "\n".join(["---", *lines, f"format: {formats}", f"{settings}---", "", ""])


def write(path: Path, text: str) -> None:
    path.write_text(text, encoding="utf-8", newline="\n")


def template(name: str) -> str:
    return (HERE / "templates" / name).read_text(encoding="utf-8")
