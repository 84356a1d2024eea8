"""Files of other packages that a deck carries with it."""

import hashlib
import zlib
from base64 import b64encode
from functools import cache
from importlib.util import find_spec
from pathlib import Path

from platformdirs import user_cache_path

from slrreport.charts import output_format
from slrreport.charts.cache import keep

VERSIONS_KEPT = 3
ADD_LINK = (
    b'document.head.append(Object.assign(document.createElement("link"),'
    b'{rel:"slr-plotly",href:"data:application/octet-stream;base64,%b"}))'
)


def computer_modern() -> Path:
    return _package("matplotlib") / "mpl-data/fonts/ttf/cmr10.ttf"


def packed_plotly() -> str:
    """plotly.js, gzipped, in the user's cache under the hash of its source.

    Pandoc embeds a file's URI fastest, but finds none that needs escapes, as a space does.
    Then, or if Pandoc embeds nothing, this is the path of a script that adds the same link.
    """
    folder = user_cache_path("slrreport", ensure_exists=True)
    is_linkable = output_format.is_embedding() and "%" not in folder.as_uri()
    suffix = ".bin" if is_linkable else ".js"
    path = folder / f"plotly-{_plotly_hash()}{suffix}"
    if not path.exists():
        packed = zlib.compress(_plotly_source(), wbits=31)
        content = packed if is_linkable else ADD_LINK % b64encode(packed)
        keep(content, path, VERSIONS_KEPT, among=f"*{suffix}")
    return path.as_uri() if is_linkable else str(path)


def _plotly_source() -> bytes:
    return (_package("plotly") / "package_data/plotly.min.js").read_bytes()


@cache
def _plotly_hash() -> str:
    return hashlib.sha256(_plotly_source()).hexdigest()[:16]


def _package(name: str) -> Path:
    """A package's folder, without the cost of importing it."""
    spec = find_spec(name)
    assert spec and spec.origin
    return Path(spec.origin).parent
