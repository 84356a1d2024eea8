"""After a render: set the slides of a pptx file, and finish a docx file."""

import os
from pathlib import Path

from slrreport.quarto.office import SUFFIXES, mend

for name in os.environ.get("QUARTO_PROJECT_OUTPUT_FILES", "").splitlines():
    if name.endswith(SUFFIXES):
        from slrreport.brand import of_project

        mend(Path(name), of_project(Path.cwd()))
