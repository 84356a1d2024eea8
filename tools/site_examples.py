"""After a whole render: add a deck and a report made by `slrreport render` to the site."""

import os
import subprocess
import sys
from pathlib import Path

from slrreport.quarto import student

EXAMPLES = {
    "slides": "orange --x age --y circumference --predict 1000 2000",
    "report": "mtcars --x wt --y mpg --predict 2.5 3.5 6",
}

if os.environ.get("QUARTO_PROJECT_RENDER_ALL"):
    folder = Path(os.environ["QUARTO_PROJECT_OUTPUT_DIR"], "examples")
    folder.mkdir(exist_ok=True)
    for kind, arguments in EXAMPLES.items():
        output = ["--to", kind, "-o", str(folder / f"{kind}.html")]
        output += ["--student"] if student.is_rendering() else []
        subprocess.run(
            [sys.executable, "-m", "slrreport", "render", *arguments.split(), *output], check=True
        )
