"""A notebook as a page of the site, and as a download. Quarto would rewrite the notebook itself."""

import json
import shutil
from pathlib import Path

from course import own_files

from slrreport.quarto.student import cells_of, hand_out

FOLDER, NOTEBOOKS = Path("notebooks"), "notebooks/*.ipynb"


def page(notebook: Path) -> str:
    blocks = []
    for cell in cells_of(notebook):
        source = "".join(cell["source"])
        if cell["cell_type"] != "raw":
            blocks.append(
                f"```{{python}}\n{source}\n```" if cell["cell_type"] == "code" else source
            )
    title, body = notebook.stem, "\n\n".join(blocks)
    if body.startswith("# "):
        title, _, body = body[2:].partition("\n")
    header = {"title": title, "format": "html", "output-file": f"{notebook.stem}.html"}
    header["execute"] = {"echo": True}
    lines = [f"{key}: {json.dumps(value)}" for key, value in header.items()]
    return "\n".join(["---", *lines, "---", "", body, ""])


def copy_downloads(site: Path) -> None:
    (site / FOLDER).mkdir(exist_ok=True)
    for path in own_files("notebooks/*.csv"):
        shutil.copyfile(path, site / path)
    for path in own_files(NOTEBOOKS):
        hand_out(path, site / path)
