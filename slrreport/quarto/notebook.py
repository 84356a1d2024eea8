"""The report as a Jupyter notebook."""

from collections.abc import Callable
from typing import Any

import nbformat
from nbformat import v4

from slrreport.quarto.sources import parts

KERNEL = {"name": "python3", "display_name": "Python 3", "language": "python"}
NEEDS = (
    "This notebook needs the slrreport package, which is not on PyPI. Get it from its repository: "
    "run `%pip install git+URL` with that address, or `pip install .` in a clone."
)


def report_notebook(
    intro: str, setup: str, show: Callable[[str], dict[str, Any]] | None = None
) -> str:
    """With `show`, which gives a cell's output, the notebook is stored as executed."""
    cells = [v4.new_markdown_cell(f"{intro}\n\n{NEEDS}"), v4.new_code_cell(setup.strip())]
    for prose, code in parts("report.qmd"):
        cells += [v4.new_markdown_cell(prose.strip())] if prose.strip() else []
        cells += [v4.new_code_cell(code)] if code else []
    for number, cell in enumerate(cells):
        cell.id = f"cell-{number}"
    code_cells = [cell for cell in cells if cell.cell_type == "code"]
    for count, cell in enumerate(code_cells if show else [], 1):
        cell.execution_count = count
        if show and count > 1:
            cell.outputs = [
                v4.new_output("execute_result", show(cell.source), execution_count=count)
            ]
    notebook = v4.new_notebook(cells=cells, metadata={"kernelspec": KERNEL})
    nbformat.validate(notebook)
    return nbformat.writes(notebook) + "\n"
