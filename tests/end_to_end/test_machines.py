"""Setting up on machines unlike this one. Scripts stand in for their programs."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import pandas as pd
import pytest
from matplotlib import font_manager
from support import ROOT, fake, run

from slrreport import SlrError
from slrreport.analysis import Analysis
from slrreport.quarto import install, program
from slrreport.quarto.program import Quarto
from slrreport.quarto.rendering import render

SAYS_ITS_PYTHON = '[ "$1" = --version ] && echo 1.9.38 || echo "$QUARTO_PYTHON"'


@pytest.fixture
def scripts(tmp_path, monkeypatch):
    """The folder of an environment's commands, on a machine with no Quarto."""
    (folder := tmp_path / "Zoë K/bin").mkdir(parents=True)
    for module in (install, program):
        monkeypatch.setattr(module, "SCRIPTS", folder)
    monkeypatch.setattr(install, "OWN_PREFIX", folder.parent / "quarto")
    monkeypatch.setattr(os, "get_exec_path", lambda *_: [])
    return folder


@pytest.mark.posix
def test_pypi_s_quarto_gets_this_python(scripts, tmp_path, monkeypatch):
    fake(scripts, "quarto", f"# from quarto_cli.quarto import run\n{SAYS_ITS_PYTHON}")
    fake(tmp_path / "quarto_cli/bin", "quarto", SAYS_ITS_PYTHON)
    monkeypatch.syspath_prepend(tmp_path)
    install.setup()
    assert run(scripts / "quarto", "render").stdout.strip() == sys.executable


@pytest.mark.posix
@pytest.mark.parametrize(
    ("system", "home"),
    [
        ("linux", "opt/quarto"),
        ("darwin", "Applications/quarto"),
        ("darwin", "Applications/RStudio.app/Contents/Resources/app/quarto"),
        ("darwin", "Applications/Positron.app/Contents/Resources/app/quarto"),
    ],
)
def test_a_quarto_that_is_not_on_path_is_found(system, home, scripts, tmp_path, monkeypatch):
    fake(tmp_path / home / "bin", "quarto", SAYS_ITS_PYTHON)
    monkeypatch.setenv("HOME", str(tmp_path))
    monkeypatch.setattr(sys, "platform", system)
    assert program.find_quarto().path == tmp_path / home / "bin/quarto"


@pytest.mark.parametrize(
    ("is_windows", "manager", "prefix", "ending"),
    [
        (False, None, "a b", ["pip", "install", "quarto-cli>=1.9"]),
        (False, "conda", "a b", ["conda-forge", "quarto>=1.9"]),
        (True, "conda.bat", "ab", ["conda-forge", "quarto"]),
        (True, "conda.bat", "a b", ["pip", "install", "quarto-cli>=1.9"]),
    ],
)
def test_the_command_that_installs(is_windows, manager, prefix, ending, tmp_path, monkeypatch):
    commands, found = [], iter([None, Quarto(install.SCRIPTS / "quarto")])
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(install, "IS_WINDOWS", is_windows)
    monkeypatch.setattr(install, "OWN_PREFIX", Path(prefix))
    monkeypatch.setattr(shutil, "which", lambda _: manager)
    monkeypatch.setattr(install, "_usable", lambda: next(found))
    monkeypatch.setattr(
        subprocess, "run", lambda c: commands.append(c) or subprocess.CompletedProcess(c, 0)
    )
    install.setup()
    assert [command[-len(ending) :] for command in commands] == [ending]


def test_the_windows_launcher_puts_the_code_page_back(scripts, monkeypatch):
    (scripts / "quarto.exe").write_bytes(b"MZ from quarto_cli.quarto import run")
    monkeypatch.setattr(install, "IS_WINDOWS", True)
    monkeypatch.setattr(install, "_usable", lambda: Quarto(Path("Zoë 100%", "quarto.exe")))
    install.setup()
    (launcher,) = scripts.iterdir()
    before, _, rest = launcher.read_text(encoding="utf-8").partition("chcp 65001 >nul\n")
    in_utf8, _, after = rest.partition("chcp %SLR_PAGE% >nul\n")
    assert before.isascii()
    assert "in ('chcp') do set \"SLR_PAGE=" in before
    assert "Zoë 100%%" in in_utf8
    assert after == '"%SLR_QUARTO%" %*\n'


@pytest.mark.posix
def test_an_unmarked_error_is_reported_as_it_is(tmp_path):
    """As Pandoc 3.10 and newer write them."""
    log = "pandoc \n  to: docx\n  \nmetadata\n  lang: en\n  \nCould not parse it\nWARN: Error\n"
    fake(tmp_path, "quarto", f"printf '{log}'; exit 1")
    with (
        pytest.raises(SlrError, match=r"^Quarto failed\. Could not parse it$"),
        Quarto(tmp_path / "quarto").rendering(tmp_path / "a.qmd"),
    ):
        pass


@pytest.mark.parametrize(
    ("kind", "fitting", "naming"),
    [("pptx", {"x_label": "体重"}, {}), ("pdf", {}, {"title": "体重"})],
)
def test_a_missing_font_is_named(kind, fitting, naming, tmp_path, monkeypatch):
    monkeypatch.setattr(font_manager, "findSystemFonts", list)
    pd.DataFrame({"x": [1, 2, 3, 4], "y": [2, 4, 5, 9]}).to_csv(tmp_path / "a.csv", index=False)
    analysis = Analysis(str(tmp_path / "a.csv"), fitting=fitting, naming=naming)
    with pytest.raises(SlrError, match=r'"体重".*fonts-noto-cjk'):
        render(analysis, kind, tmp_path / f"a.{kind}", print)


@pytest.fixture
def made(tmp_path):
    """A clone whose environment is complete, and was made by the Python `first`."""
    clone = tmp_path / "Zoë K"
    for folder, name in [(clone, "first"), (clone, "second"), (clone / ".venv/bin", "python")]:
        fake(folder, name, f"echo {name.replace('python', 'first')}")
    for name in ("Makefile", "pins.txt", "pyproject.toml"):
        shutil.copy(ROOT / name, clone)
    for name in ("with-slrreport", "with-lab"):
        (clone / ".venv" / name).touch()
    return clone


def make(*arguments, cwd):
    outer = ("MAKEFLAGS", "MFLAGS", "PYTHON")
    return run(
        "make", *arguments, cwd=cwd, env={k: v for k, v in os.environ.items() if k not in outer}
    ).stdout


@pytest.mark.posix
@pytest.mark.parametrize("python", [None, "first", "second"])
def test_only_another_python_makes_a_new_environment(python, made):
    steps = make("--dry-run", "slides", *([f"PYTHON={made / python}"] if python else []), cwd=made)
    assert ("-m venv --clear" in steps) == ("pip install" in steps) == (python == "second")


@pytest.mark.posix
@pytest.mark.parametrize(
    ("goal", "command"), [("lab", "lab/bin/jupyter-lab"), ("slides", "bin/python")]
)
def test_make_activates_the_environment(goal, command, made):
    fake(made / ".venv/bin", "slrreport", "")
    program = made / ".venv" / command
    fake(program.parent, program.name, "command -v slrreport")
    assert str(made.resolve() / ".venv/bin/slrreport") in make(goal, cwd=made)
