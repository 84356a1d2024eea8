"""The course's own files: those that git tracks. Students keep theirs in the same folders."""

import subprocess
from pathlib import Path


def own_files(pattern: str = "**/*") -> list[Path]:
    """A download or an export has no git, and then every file counts."""
    if not Path(".git").exists():
        return sorted(Path().glob(pattern))
    listed = subprocess.check_output(
        ["git", "ls-files", "-z", f":(glob){pattern}"], encoding="utf-8"
    )
    return [path for path in map(Path, listed.split("\0")) if path.is_file()]
