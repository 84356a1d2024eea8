"""The site's deck and report made by `slrreport render`."""

import subprocess
import sys
from pathlib import Path

from slrreport.quarto import student

EXAMPLES = {
    "slides": "orange --x age --y circumference --predict 1000 2000",
    "report": "mtcars --x wt --y mpg --predict 2.5 3.5 6",
}

FOLDER = Path("examples")


def render(kind: str, site: Path) -> None:
    (site / FOLDER).mkdir(parents=True, exist_ok=True)
    options = [*EXAMPLES[kind].split(), "--to", kind, "-o", str(site / FOLDER / f"{kind}.html")]
    options += ["--student"] if student.is_rendering() else []
    done = subprocess.run(
        [sys.executable, "-m", "slrreport", "render", *options], capture_output=True
    )
    if done.returncode:
        sys.exit(done.stderr.decode(errors="replace"))
