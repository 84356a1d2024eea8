"""Data and commands that several test files use."""

import json
import os
import shutil
import subprocess
import sys
import sysconfig
from pathlib import Path

import numpy as np
import pandas as pd

ROOT = Path(__file__).parents[1]
ORACLE = ROOT / "tests/oracle"
CASES = json.loads((ORACLE / "reference.json").read_text())["cases"]
SCRIPTS = sysconfig.get_path("scripts")
DECKS = ("least-squares", "mtcars", "trusting-the-line")
ACTIVATED = os.environ | {"PATH": SCRIPTS + os.pathsep + os.environ["PATH"], "NO_COLOR": "1"}
ACTIVATED |= {"SLRREPORT_SECRET": "leaked-value"}

AWKWARD = [
    "Body mass (g)",
    "2024",
    "class",
    "cost $ per $1k",
    "50%_x",
    "</script><b>µ</b>",
    "{{< env SLRREPORT_SECRET >}}",
    "@ref",
    "#set",
    "back\\slash",
    "a \"quote\" and 'another' -- ...",
    "`{python} 1 + 1`",
    "Größe Ωμέγα Масса",
    "| a | *b* [c](d) &amp; %{x}",
]


def run(*command, cwd=None, check=True, env=ACTIVATED, **options):
    program = shutil.which(str(command[0]), path=env["PATH"]) or command[0]
    done = subprocess.run(
        [program, *map(str, command[1:])],
        cwd=cwd,
        env=env,
        capture_output=True,
        encoding="utf-8",
        errors="replace",
        timeout=900,
        **options,
    )
    assert not check or done.returncode == 0, done.stdout[-2000:] + done.stderr[-4000:]
    return done


def slrreport(*arguments, **options):
    return run(sys.executable, "-X", "utf8", "-m", "slrreport", *arguments, **options)


def fake(folder, name, script):
    folder.mkdir(parents=True, exist_ok=True)
    (folder / name).write_text(f"#!/bin/sh\n{script}\n")
    (folder / name).chmod(0o755)


def checkout(folder):
    """A committed copy of the project as it stands, without what git ignores."""
    names = run("git", "ls-files", "-z", "--cached", "--others", "--exclude-standard", cwd=ROOT)
    for name in filter(None, names.stdout.split("\0")):
        if (ROOT / name).is_file():
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copy(ROOT / name, folder / name)
    run("git", "init", "--quiet", cwd=folder)
    for setting in (("user.name", "tests"), ("user.email", "tests@example.invalid")):
        run("git", "config", *setting, cwd=folder)
    run("git", "add", "--all", cwd=folder)
    run("git", "commit", "--quiet", "--message", "Copy", cwd=folder)
    return folder


def autoregressive(rng, n, rho):
    noise = rng.normal(size=n + 100)
    for i in range(1, len(noise)):
        noise[i] += rho * noise[i - 1]
    return noise[100:]


def troubled():
    """Dated rows that fail all five checks."""
    weeks = np.arange(120)
    y = 10 + (weeks / 20) ** 2 + autoregressive(np.random.default_rng(3), 120, 0.8) * weeks / 60
    weeks[-1], y[-1] = 190, 10
    return pd.DataFrame({"x": pd.Timestamp("2020-01-01") + pd.to_timedelta(7 * weeks, "D"), "y": y})


def flat(text):
    return " ".join(text.split())
