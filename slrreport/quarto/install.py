"""Make Quarto available to the current Python environment."""

import json
import os
import shlex
import shutil
import subprocess
import sys
from pathlib import Path

from slrreport.errors import SlrError
from slrreport.quarto import head_start
from slrreport.quarto.program import OLDEST, SCRIPTS, Quarto, candidates, dotted

MARK = "Written by slrreport setup"
IS_WINDOWS = os.name == "nt"
OWN_PREFIX = Path(sys.prefix, "quarto")
OWN_KERNELS = Path(sys.prefix, "share", "slrreport")
HEAD_START = """\
if [ "$1" = render ] && [ -f {script} ]; then
  if [ -z "${{{variable}+set}}" ] && {variable}=$(mktemp -d); then
    export {variable}
    "$QUARTO_PYTHON" {script} serve $$ </dev/null >/dev/null 2>&1 &
  fi
  JUPYTER_PATH={kernels}:$JUPYTER_PATH
fi"""


def setup() -> Quarto:
    """Use a Quarto that is here, or install one; then put a launcher beside this Python."""
    quarto = _usable() or _install()
    if quarto.path.parent != SCRIPTS:  # A conda environment's own is set up by its activation.
        for name in ("quarto", "quarto.cmd", "quarto.exe"):
            if (path := SCRIPTS / name).exists() and not _only_starts_another(path):
                raise SlrError(f"An older Quarto is in the way. Remove {path}, and run this again.")
        (SCRIPTS / "quarto.exe").unlink(missing_ok=True)  # Windows would prefer it.
        launcher = SCRIPTS / ("quarto.cmd" if IS_WINDOWS else "quarto")
        script = _batch_file(quarto) if IS_WINDOWS else _shell_script(quarto)
        launcher.write_text(script, encoding="utf-8")
        launcher.chmod(0o755)
    return quarto


def _only_starts_another(path: Path) -> bool:
    """Our launcher, or that of PyPI's quarto-cli, which leaves Quarto to pick any Python."""
    content = path.read_bytes()
    return MARK.encode() in content or b"from quarto_cli" in content


def _usable() -> Quarto | None:
    own = os.pathsep.join(str(OWN_PREFIX / folder) for folder in ("bin", "Library/bin"))
    installed = [Quarto(Path(path))] if (path := shutil.which("quarto", path=own)) else []
    real = (q for q in (*candidates(), *installed) if not _only_starts_another(q.path))
    return next((quarto for quarto in real if quarto.version >= OLDEST), None)


def _install() -> Quarto:
    oldest = dotted(OLDEST)
    manager = next(filter(None, map(shutil.which, ("micromamba", "mamba", "conda"))), None)
    # On Windows, conda-forge's quarto.cmd does not quote its own path.
    if manager and not (IS_WINDOWS and " " in str(OWN_PREFIX)):
        channel = ["--override-channels", "--channel", "conda-forge"]
        shutil.rmtree(OWN_PREFIX, ignore_errors=True)  # What an interrupted install left.
        command = [manager, "create", "--yes", "--quiet", "--prefix", str(OWN_PREFIX), *channel]
        # conda.bat would take the > for a redirection, so Windows gets the newest.
        command.append("quarto" if IS_WINDOWS else f"quarto>={oldest}")
    else:
        command = [sys.executable, "-m", "pip", "install", f"quarto-cli>={oldest}"]
    print(f"Installing Quarto: {shlex.join(command)}", file=sys.stderr)
    if subprocess.run(command).returncode == 0 and (quarto := _usable()):
        return quarto
    raise SlrError(
        f"Quarto could not be installed. Get version {oldest} or newer from "
        "https://quarto.org/docs/get-started/, and run this again."
    )


def _shell_script(quarto: Quarto) -> str:
    lines = [f"export {name}={shlex.quote(value)}" for name, value in quarto.settings.items()]
    start = f'exec {shlex.quote(str(quarto.path))} "$@"'
    return "\n".join(["#!/bin/sh", f"# {MARK}", *lines, _head_start(), start, ""])


def _head_start() -> str:
    """Writes the kernel's description, and gives the launcher's lines that use it."""
    claim = [sys.executable, "-S", "-P", head_start.__file__, "claim", "-f", "{connection_file}"]
    kernel = {"argv": claim, "display_name": "Python 3 (ipykernel)", "language": "python"}
    (OWN_KERNELS / "kernels/python3").mkdir(parents=True, exist_ok=True)
    (OWN_KERNELS / "kernels/python3/kernel.json").write_text(json.dumps(kernel))
    script, kernels = shlex.quote(head_start.__file__), shlex.quote(str(OWN_KERNELS))
    return HEAD_START.format(variable=head_start.VARIABLE, script=script, kernels=kernels)


def _batch_file(quarto: Quarto) -> str:
    """The paths are read as UTF-8. The code page is put back before Ctrl-C can end the file."""
    settings = quarto.settings | {"SLR_QUARTO": str(quarto.path)}
    lines = [
        "@echo off",
        f"rem {MARK}",
        "setlocal",
        """for /f "tokens=2 delims=:." %%p in ('chcp') do set "SLR_PAGE=%%p\"""",
        "chcp 65001 >nul",
        *(f'set "{name}={value.replace("%", "%%")}"' for name, value in settings.items()),
        "chcp %SLR_PAGE% >nul",
        '"%SLR_QUARTO%" %*',
    ]
    return "\n".join([*lines, ""])
