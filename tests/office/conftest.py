import shutil
from pathlib import Path

import pytest
from office_templates import picture
from support import run

from slrreport.quarto.project_files import write_theme

PICTURES = {"main": (920, 520), "small": (600, 220), "square": (560, 500)}


@pytest.fixture(scope="session")
def unmended(tmp_path_factory):
    """sample.qmd as Quarto leaves it, by suffix."""
    folder = tmp_path_factory.mktemp("sample")
    write_theme(folder)
    shutil.copy(Path(__file__).with_name("sample.qmd"), folder)
    for name, size in PICTURES.items():
        (folder / f"{name}.png").write_bytes(picture("#9cc3dd", size).read())
    rows = "".join(f"| Row {n} | {n}.5 |\n" for n in range(40))
    (folder / "rows.md").write_text(f"| Name | Value |\n|---|--:|\n{rows}")
    run("quarto", "render", "sample.qmd", cwd=folder)
    return lambda suffix: folder / f"sample{suffix}"
