"""Build a site from a copy of the course's own files, so that no other can be read or published.

The argument is its folder: _site, or _student for the student version.
"""

import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

from course import own_files

site = sys.argv[1]
render = [shutil.which("quarto") or "quarto", "render"]
render += ["--profile", "student"] if site == "_student" else []

with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as name:
    if not Path(".git").exists():
        sys.exit("Publishing needs a git clone, which knows the course's own files.")
    for path in own_files():
        Path(name, path).parent.mkdir(parents=True, exist_ok=True)
        shutil.copy(path, Path(name, path))
    if subprocess.run(render, cwd=name).returncode:
        sys.exit("The site was not built. It sees only files that git tracks: see git status.")
    shutil.rmtree(site, ignore_errors=True)
    shutil.copytree(Path(name, site), site)
