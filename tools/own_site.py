"""Build _site from a copy of the course's own files, so that no other can be read or published."""

import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

from course import own_files

with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as name:
    if not Path(".git").exists():
        sys.exit("Publishing needs a git clone, which knows the course's own files.")
    for path in own_files():
        Path(name, path).parent.mkdir(parents=True, exist_ok=True)
        shutil.copy(path, Path(name, path))
    if subprocess.run([shutil.which("quarto") or "quarto", "render"], cwd=name).returncode:
        sys.exit("The site was not built. It sees only files that git tracks: see git status.")
    shutil.rmtree("_site", ignore_errors=True)
    shutil.copytree(Path(name, "_site"), "_site")
