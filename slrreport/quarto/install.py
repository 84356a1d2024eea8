"""Make Quarto available to the current Python environment."""

import os
import shlex
import shutil
import subprocess
import sys
from pathlib import Path

from slrreport.errors import SlrError
from slrreport.quarto.program import OLDEST, SCRIPTS, Quarto, candidates, dotted

MARK = "Written by slrreport setup"
LAUNCHER = SCRIPTS / ("quarto.cmd" if os.name == "nt" else "quarto")
OWN_PREFIX = Path(sys.prefix, "quarto")


def setup() -> Quarto:
    """Use a Quarto that is here, or install one; then put a launcher beside this Python."""
    quarto = _usable() or _install()
    if quarto.path.parent != SCRIPTS:  # One that lives here already finds this Python.
        if LAUNCHER.exists() and not _is_launcher(LAUNCHER):
            raise SlrError(f"An older Quarto is in the way. Remove {LAUNCHER}, and run this again.")
        LAUNCHER.write_text(_launcher(quarto), encoding="utf-8")
        LAUNCHER.chmod(0o755)
    return quarto


def _is_launcher(path: Path) -> bool:
    with path.open("rb") as file:
        return MARK.encode() in file.read(200)


def _usable() -> Quarto | None:
    own = os.pathsep.join(str(OWN_PREFIX / folder) for folder in ("bin", "Library/bin"))
    installed = [Quarto(Path(path))] if (path := shutil.which("quarto", path=own)) else []
    real = (q for q in (*candidates(), *installed) if not _is_launcher(q.path))
    return next((quarto for quarto in real if quarto.version >= OLDEST), None)


def _install() -> Quarto:
    oldest = dotted(OLDEST)
    if manager := next(filter(None, map(shutil.which, ("micromamba", "mamba", "conda"))), None):
        channel = ["--override-channels", "--channel", "conda-forge"]
        shutil.rmtree(OWN_PREFIX, ignore_errors=True)  # What an interrupted install left.
        command = [manager, "create", "--yes", "--quiet", "--prefix", str(OWN_PREFIX), *channel]
        command.append(f"quarto>={oldest}")
    else:
        command = [sys.executable, "-m", "pip", "install", f"quarto-cli>={oldest}"]
    print(f"Installing Quarto: {shlex.join(command)}", file=sys.stderr)
    if subprocess.run(command).returncode == 0 and (quarto := _usable()):
        return quarto
    raise SlrError(
        f"Quarto could not be installed. Get version {oldest} or newer from "
        "https://quarto.org/docs/get-started/, and run this again."
    )


def _launcher(quarto: Quarto) -> str:
    settings = quarto.settings
    if os.name == "nt":
        lines = ["@echo off", f"rem {MARK}", "chcp 65001 >nul", "setlocal"]
        lines += [f'set "{name}={value}"' for name, value in settings.items()]
        return "\n".join([*lines, f'"{quarto.path}" %*', ""])
    lines = [f"export {name}={shlex.quote(value)}" for name, value in settings.items()]
    start = f'exec {shlex.quote(str(quarto.path))} "$@"'
    return "\n".join(["#!/bin/sh", f"# {MARK}", *lines, start, ""])
