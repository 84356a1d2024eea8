import shutil
from pathlib import Path

import pytest
from PIL import Image
from support import run

from slrreport.quarto.project_files import write_theme


@pytest.fixture(scope="session")
def sample(tmp_path_factory):
    """Gives sample.qmd in a format. It has one slide of each kind."""
    folder = tmp_path_factory.mktemp("sample")
    write_theme(folder)
    shutil.copy(Path(__file__).with_name("sample.qmd"), folder)
    Image.new("RGB", (1800, 2400), "teal").save(folder / "own.png", dpi=(300, 300))

    def rendered(to):
        path = folder / f"{to}.{'pdf' if to == 'typst' else 'html'}"
        if not path.exists():
            run("quarto", "render", "sample.qmd", "--to", to, "--output", path.name, cwd=folder)
        return path

    return rendered


@pytest.fixture
def laptop(sample, offline):
    return lambda *size, **options: offline(sample("revealjs"), *size, **options)


@pytest.fixture
def phone(sample, offline):
    def open_(to="revealjs", size=(390, 844), **options):
        return offline(sample(to), size, is_mobile=True, has_touch=True, **options)

    return open_
