"""After a whole `quarto render`: add the notebooks and the examples.

Not before it: with any pre-render step, a preview starts a new kernel after each edit.
"""

import os
from pathlib import Path

from course import is_whole_site

if is_whole_site():
    from build_site import add_the_rest

    site = Path(os.environ["QUARTO_PROJECT_OUTPUT_DIR"]).resolve()
    for name in [name for name in os.environ if name.startswith(("QUARTO_PROJ", "QUARTO_EXE"))]:
        del os.environ[name]
    add_the_rest(site)
