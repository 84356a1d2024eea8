"""Find Quarto and run it with this Python. No other module starts Quarto."""

import os
import re
import shutil
import signal
import subprocess
import sys
import sysconfig
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from importlib.util import find_spec
from pathlib import Path

from slrreport.errors import SlrError
from slrreport.quarto import head_start

OLDEST = (1, 9)
SCRIPTS = Path(sysconfig.get_path("scripts"))
SETTING = re.compile(
    r'^\s*(?:export|@?set) +"?(QUARTO_\w+|DENO_DOM_PLUGIN)="?([^"\r\n]*)', re.I | re.M
)
CHATTER = re.compile(
    r"^(?:(?:pandoc .*|metadata)\n(?: .*\n)*|(?:Running script|WARN|\[WARNING\]|\[typst\]).*)", re.M
)
# Where the official installer, Positron and RStudio keep a Quarto that is often not on PATH.
HOMES = {
    "win32": (
        ("%LOCALAPPDATA%/Programs", "%PROGRAMFILES%"),
        ("Quarto", "Positron/resources/app/quarto", "RStudio/resources/app/bin/quarto"),
    ),
    "darwin": (
        ("~/Applications", "/Applications"),
        ("quarto", *(f"{a}.app/Contents/Resources/app/quarto" for a in ("Positron", "RStudio"))),
    ),
    "linux": (
        ("~/opt", "/opt", "/usr/share", "/usr/lib"),
        (
            "quarto",
            "positron/resources/app/quarto",
            "rstudio/resources/app/bin/quarto",
            "rstudio-server/bin/quarto",
        ),
    ),
}


@dataclass(frozen=True)
class Quarto:
    path: Path

    @property
    def settings(self) -> dict[str, str]:
        """The environment in which this Quarto works, and uses this Python and its kernel."""
        found: dict[str, str] = {}
        for prefix in self.path.resolve().parents[1:3]:  # conda-forge's needs its activation.
            for name in ("deno_dom", "quarto"):
                script = (
                    prefix / "etc/conda/activate.d" / f"{name}.{'bat' if os.name == 'nt' else 'sh'}"
                )
                if script.exists():
                    found |= dict(SETTING.findall(script.read_text(encoding="utf-8")))
        if plugin := found.pop("DENO_DOM_PLUGIN", None):  # Without it, Quarto parses HTML slowly.
            found["QUARTO_DENO_DOM"] = plugin
        kernels = Path(sys.prefix, "share", "jupyter")
        return found | {"QUARTO_PYTHON": sys.executable, "JUPYTER_PATH": str(kernels)}

    def ask(self, option: str) -> str:
        try:
            command, env = [str(self.path), option], os.environ | self.settings
            return subprocess.run(command, env=env, capture_output=True, check=True).stdout.decode()
        except OSError, subprocess.CalledProcessError:
            return ""

    @property
    def version(self) -> tuple[int, ...]:
        """Empty for a Quarto that does not start."""
        return tuple(map(int, re.findall(r"\d+", self.ask("--version"))[:3]))

    @property
    def share(self) -> Path:
        return Path(self.ask("--paths").splitlines()[-1])

    def typeset(self, source: Path, *options: str, suffix: str = ".pdf") -> Path:
        """The PDF or PNG that Quarto's own Typst makes of a .typ file."""
        output = source.with_suffix(suffix)
        process = subprocess.Popen(
            [str(self.path), "typst", "compile", *options, source.name, output.name],
            cwd=source.parent,
            env=os.environ | self.settings | {"NO_COLOR": "1"},
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            start_new_session=True,
        )
        try:
            log = process.communicate()[1].decode(errors="replace")
        finally:
            _stop(process)
        if process.returncode:
            raise SlrError(f"Typst failed. {_cause(log)}")
        return output

    @contextmanager
    def rendering(self, document: Path) -> Iterator[None]:
        """Render a document in a scratch project. Quarto's standard input ends with the block.

        However the block ends, none of Quarto's processes is left.
        """
        folder = document.parent
        log, scratch = folder / "quarto.log", folder / ".tmp"
        scratch.mkdir()
        outer_render = ("QUARTO_PRO", "QUARTO_EXE")
        env = {k: v for k, v in os.environ.items() if not k.startswith(outer_render)}
        env |= self.settings | dict.fromkeys(("TMPDIR", "TEMP", "TMP"), str(scratch))
        env |= {"NO_COLOR": "1", head_start.VARIABLE: ""}  # The document has no cells.
        env.setdefault("SOURCE_DATE_EPOCH", "315532800")  # The earliest date of a zip file.
        with log.open("wb") as output:
            process = subprocess.Popen(
                [str(self.path), "render", document.name],
                cwd=folder,
                env=env,
                stdin=subprocess.PIPE,
                stdout=output,
                stderr=output,
                start_new_session=True,
            )
        try:
            yield
            process.communicate()
        finally:
            _stop(process)
        if process.returncode:
            raise SlrError(f"Quarto failed. {_cause(log.read_text('utf-8', errors='replace'))}")


def _stop(process: subprocess.Popen[bytes]) -> None:
    if sys.platform != "win32":
        with suppress(ProcessLookupError, PermissionError):
            os.killpg(process.pid, signal.SIGKILL)
    elif process.poll() is None:
        subprocess.run(["taskkill", "/F", "/T", "/PID", str(process.pid)], capture_output=True)
    process.communicate()


def _cause(log: str) -> str:
    """A marked error, or else what follows Quarto's chatter: Pandoc 3.10 marks none."""
    found = re.search(r"^(?:ERROR|error|Error|pandoc:)[:\s]+(\S.*(?:\n.+)?)", log, re.MULTILINE)
    message = (found[1] if found else CHATTER.sub("", log)).partition("Stack trace")[0]
    return " ".join(message.split())[:500] or "It was stopped, or the disk is full."


def dotted(version: tuple[int, ...]) -> str:
    return ".".join(map(str, version))


def candidates() -> Iterator[Quarto]:
    """This environment's own first, whether or not it is activated."""
    for folder in (SCRIPTS, *_from_pypi(), *os.get_exec_path(), *_homes(sys.platform)):
        if found := shutil.which("quarto", path=str(folder)):
            yield Quarto(Path(found).absolute())


def _from_pypi() -> list[Path]:
    package = find_spec("quarto_cli")
    return [Path(p, "bin") for p in package.submodule_search_locations or []] if package else []


def _homes(system: str) -> list[Path]:
    tops, programs = HOMES.get(system, HOMES["linux"])
    return [Path(os.path.expandvars(t), p, "bin").expanduser() for t in tops for p in programs]


def find_quarto() -> Quarto:
    problem = ""
    for quarto in candidates():
        version = quarto.version
        if version >= OLDEST:
            return quarto
        old = f"Quarto {dotted(version)} is too old: {dotted(OLDEST)} or newer is needed."
        problem = problem or (old if version else f"The Quarto at {quarto.path} does not start.")
    raise SlrError(f"{problem or 'Quarto is not installed.'} Run: slrreport setup")
