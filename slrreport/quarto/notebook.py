"""The report as a Jupyter notebook."""

import nbformat
from nbformat import v4

from slrreport.document.blocks import bundles_of
from slrreport.document.report import SECTIONS, Report
from slrreport.text.markup import for_editing

KERNEL = {"name": "python3", "display_name": "Python 3", "language": "python"}
NEEDS = (
    "This notebook needs the slrreport package, which is not on PyPI. If it is missing, "
    "ask whoever "
    "gave you the notebook for the address of its repository, and run `%pip install git+URL` with "
    "that address as URL."
)
DECK_ONLY = ("title", "details")


def report_notebook(intro: str, setup: str, report: Report | None = None) -> str:
    """With the `report` that `setup` makes, the notebook is stored as executed."""
    cells = [v4.new_code_cell(setup.strip())]
    for name in (name for name in SECTIONS if name not in DECK_ONLY):
        bundles = bundles_of(getattr(report, name)()) if report else []
        if bundles or not report:
            outputs = [v4.new_output("display_data", bundle) for bundle in bundles]
            cells.append(v4.new_code_cell(f"report.{name}()", outputs=outputs))
    for count, cell in enumerate(cells if report else [], 1):
        cell.execution_count = count
    cells.insert(0, v4.new_markdown_cell(f"{intro}\n\n{NEEDS}"))
    return written(cells)


def written(cells: list[nbformat.NotebookNode]) -> str:
    for number, cell in enumerate(cells):
        cell.id = f"cell-{number}"
        if cell.cell_type == "markdown":
            cell.source = for_editing(cell.source)
    notebook = v4.new_notebook(cells=cells, metadata={"kernelspec": KERNEL})
    nbformat.validate(notebook)
    return nbformat.writes(notebook) + "\n"
