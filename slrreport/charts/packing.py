"""Files of other packages that a deck carries with it."""

import hashlib
import os
import zlib
from importlib.util import find_spec
from pathlib import Path

from platformdirs import user_cache_path

VERSIONS_KEPT = 3


def computer_modern() -> Path:
    return _package("matplotlib") / "mpl-data/fonts/ttf/cmr10.ttf"


def packed_plotly() -> Path:
    """plotly.js, gzipped, in the user's cache under the hash of its source."""
    source = (_package("plotly") / "package_data/plotly.min.js").read_bytes()
    folder = user_cache_path("slrreport", ensure_exists=True)
    path = folder / f"plotly-{hashlib.sha256(source).hexdigest()[:16]}.bin"
    if not path.exists():
        for outdated in sorted(folder.glob("*.bin"), key=os.path.getmtime)[: 1 - VERSIONS_KEPT]:
            outdated.unlink(missing_ok=True)
        draft = path.with_suffix(f".{os.getpid()}")
        try:
            draft.write_bytes(zlib.compress(source, wbits=31))
            draft.replace(path)
        finally:
            draft.unlink(missing_ok=True)
    return path


def _package(name: str) -> Path:
    """A package's folder, without the cost of importing it."""
    spec = find_spec(name)
    assert spec and spec.origin
    return Path(spec.origin).parent
