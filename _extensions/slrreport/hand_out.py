"""After a render: put the exercises beside the pages, for students without their answers."""

import os
from pathlib import Path

from slrreport.quarto.student import EXERCISES, hand_out

if Path(EXERCISES).is_file():
    hand_out(Path(EXERCISES), Path(os.environ["QUARTO_PROJECT_OUTPUT_DIR"], EXERCISES))
