"""Writing to a cache folder that has a bound, and that other renders may be reading."""

import os
from pathlib import Path


def keep(content: bytes, path: Path, most: int, among: str = "*") -> None:
    """The oldest files that match `among` make room, so that `most` remain with this one."""
    path.parent.mkdir(parents=True, exist_ok=True)
    for old in sorted(path.parent.glob(among), key=os.path.getmtime, reverse=True)[most - 1 :]:
        old.unlink(missing_ok=True)
    draft = path.with_suffix(f".{os.getpid()}")
    try:
        draft.write_bytes(content)
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)
