"""What is being built: the whole course or one document, and from which files."""

import os
import subprocess
from pathlib import Path

# Quarto takes the only document in a copy of the project for the whole site.
ONE_DOCUMENT = "SLRREPORT_ONE_DOCUMENT"


def is_whole_site() -> bool:
    return bool(os.environ.get("QUARTO_PROJECT_RENDER_ALL")) and ONE_DOCUMENT not in os.environ


def own_files(pattern: str = "**/*") -> list[Path]:
    """Those that git tracks, as students keep theirs in the same folders. Without git, all."""
    if not Path(".git").exists():
        return sorted(Path().glob(pattern))
    listed = subprocess.check_output(
        ["git", "ls-files", "-z", f":(glob){pattern}"], encoding="utf-8"
    )
    return [path for path in map(Path, listed.split("\0")) if path.is_file()]
