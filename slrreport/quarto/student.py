"""The student version, which has no answers and no speaker notes. student.lua makes its pages."""

import json
import os
from pathlib import Path
from typing import Any

from slrreport.errors import SlrError

PROFILE = "student"
ANSWER = "answer"  # The tag of a notebook's cell.
EXERCISES = "exercises.ipynb"
SETTINGS = """\
# quarto render --profile student: no answers and no speaker notes, in a folder of its own.
project:
  output-dir: _student
"""


def is_rendering() -> bool:
    """Is Quarto making the student version?"""
    return PROFILE in os.environ.get("QUARTO_PROFILE", "").replace(",", " ").split()


def require_filter() -> None:
    """The theme that release 0.1.0 froze into a project would leave everything in."""
    project = Path(os.environ.get("QUARTO_PROJECT_DIR", "."))
    if is_rendering() and (project / "_theme/formats.yml").exists():
        raise SlrError("This project's theme has no student version. Run: slrreport update .")


def cells_of(notebook: Path) -> list[dict[str, Any]]:
    """Those that belong in the version that Quarto is making."""
    cells = json.loads(notebook.read_bytes())["cells"]
    return [c for c in cells if not (is_rendering() and ANSWER in c["metadata"].get("tags", ()))]


def hand_out(source: Path, copy: Path) -> None:
    """Without outputs, which may show the data of whoever ran the notebook last."""
    notebook = json.loads(source.read_bytes()) | {"cells": cells_of(source)}
    notebook["metadata"].pop("widgets", None)
    for cell in notebook["cells"]:
        if cell["cell_type"] == "code":
            cell |= {"outputs": [], "execution_count": None}
    copy.write_text(json.dumps(notebook, indent=1) + "\n", encoding="utf-8")
