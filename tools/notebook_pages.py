"""Before a render: copy each notebook into a .qmd, which Quarto can run without rewriting it."""

import json
from pathlib import Path

FOLDER = Path("notebooks")


def page(notebook: Path) -> str:
    cells = json.loads(notebook.read_bytes())["cells"]
    blocks = []
    for cell in cells:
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


pages = {path.with_suffix(".page.qmd"): page(path) for path in FOLDER.glob("*.ipynb")}
for outdated in set(FOLDER.glob("*.page.qmd")) - set(pages):
    outdated.unlink()
for path, text in pages.items():
    # A preview renders again whenever a file is written.
    if not path.exists() or path.read_text(encoding="utf-8") != text:
        path.write_text(text, encoding="utf-8")
