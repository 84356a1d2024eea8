"""The package in a new environment, away from the checkout, with nothing activated."""

import json
import os
import shutil
import sys
from zipfile import ZipFile

import pytest
from support import DECKS, ROOT, checkout, fake, run

from slrreport.quarto import install

ORANGE = ["orange", "--x", "age", "--y", "circumference"]

pytestmark = pytest.mark.posix


@pytest.mark.parametrize("origin", ["wheel", "git"])
def test_install_set_up_and_render(origin, tmp_path):
    source, environment = checkout(tmp_path / "source"), tmp_path / "new env"
    wanted = f"git+{source.as_uri()}"
    if origin == "wheel":
        run(sys.executable, "-m", "pip", "wheel", "--no-deps", "--wheel-dir", tmp_path, source)
        (wanted,) = tmp_path.glob("*.whl")
    run(sys.executable, "-m", "venv", environment)
    run(
        environment / "bin/python",
        "-m",
        "pip",
        "install",
        "--no-compile",
        "--constraint",
        ROOT / "pins.txt",
        wanted,
    )
    shutil.rmtree(source)

    stray = tmp_path / "jupyter/kernels/python3"
    stray.mkdir(parents=True)
    kernel = {"argv": ["/no/such/python"], "language": "python", "display_name": "Stray"}
    (stray / "kernel.json").write_text(json.dumps(kernel))
    folders = [folder for folder in os.get_exec_path() if not shutil.which("quarto", path=folder)]
    bare = {key: value for key, value in os.environ.items() if key != "VIRTUAL_ENV"}
    bare |= {"PATH": os.pathsep.join(folders), "JUPYTER_PATH": str(tmp_path / "jupyter")}
    work = tmp_path / "read only"
    work.mkdir(mode=0o555)

    def command(*arguments, **options):
        return run(environment / "bin/slrreport", *arguments, cwd=work, env=bare, **options)

    deck = tmp_path / "my deck.html"
    assert "0.107" in command("fit", *ORANGE).stdout
    assert (
        "not installed. Run: slrreport setup"
        in command("render", *ORANGE, "-o", deck, check=False).stderr
    )
    fake(tmp_path / "old", "quarto", "echo 1.4.550")
    bare["PATH"] += os.pathsep + str(tmp_path / "old")
    assert "1.4.550 is too old" in command("render", *ORANGE, "-o", deck, check=False).stderr

    if origin == "git":  # A Quarto on PATH, which for conda-forge's means not activated.
        bare["PATH"] += os.pathsep + str(install._usable().path.parent)
    assert ("Installing" in command("setup").stderr) == (origin == "wheel")
    command("render", *ORANGE, "-o", deck)
    assert b"circumference" in deck.read_bytes()
    command("render", *ORANGE, "--to", "lecture", "-o", tmp_path / "lecture.html")
    assert b"Residual" in (tmp_path / "lecture.html").read_bytes()
    (tmp_path / "brand.yml").write_text('color:\n  primary: "#7a1f3d"\n')
    command("render", *ORANGE, "--brand", tmp_path / "brand.yml", "-o", tmp_path / "talk.pptx")
    assert b"7A1F3D" in ZipFile(tmp_path / "talk.pptx").read("ppt/theme/theme1.xml").upper()
    command(
        "worksheets", "mtcars", "--x", "wt", "--y", "mpg", "--students", 2, "-o", tmp_path / "w"
    )
    assert len(list(tmp_path.glob("w/students/*.pdf"))) == 2
    assert list(work.iterdir()) == []

    command("new", tmp_path / "talks", "--lectures")
    assert sorted(path.stem for path in (tmp_path / "talks").glob("*.qmd")) == list(DECKS)
    command("new", tmp_path / "mine", *ORANGE)
    run(environment / "bin/quarto", "render", "report.qmd", cwd=tmp_path / "mine", env=bare)
    assert b"0.107" in (tmp_path / "mine/_site/report.html").read_bytes()
