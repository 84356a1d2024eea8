"""After a whole render: add a deck and a report made by `slrreport render` to the site."""

import os
import subprocess
import sys
from pathlib import Path

from course import is_whole_site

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


if __name__ == "__main__" and is_whole_site():
    for example in EXAMPLES:
        render(example, Path(os.environ["QUARTO_PROJECT_OUTPUT_DIR"]))
