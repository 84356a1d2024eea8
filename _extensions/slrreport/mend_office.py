"""After a render: mend what Pandoc leaves invalid in a pptx or docx file."""

import os
from pathlib import Path

from slrreport.quarto.office import mend

for name in os.environ.get("QUARTO_PROJECT_OUTPUT_FILES", "").splitlines():
    mend(Path(name))
