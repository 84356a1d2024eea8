"""Around a whole render: each notebook is a .qmd meanwhile, as Quarto would rewrite it."""

import json
import os
import shutil
import sys
from pathlib import Path

from course import is_whole_site, own_files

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


def write_pages() -> None:
    for notebook in own_files(NOTEBOOKS):
        notebook.with_suffix(".page.qmd").write_text(page(notebook), encoding="utf-8")


def remove_pages() -> None:
    for path in FOLDER.glob("*.page.qmd"):
        path.unlink()


def copy_downloads(site: Path) -> None:
    (site / FOLDER).mkdir(exist_ok=True)
    for path in own_files("notebooks/*.csv"):
        shutil.copyfile(path, site / path)
    for path in own_files(NOTEBOOKS):
        hand_out(path, site / path)


if __name__ == "__main__" and is_whole_site():
    remove_pages()
    if sys.argv[1] == "before":
        write_pages()
    else:
        copy_downloads(Path(os.environ["QUARTO_PROJECT_OUTPUT_DIR"]))
