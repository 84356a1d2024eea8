"""Static charts, each drawn once: a render after an edit draws only those that changed."""

import hashlib
import os
import pickle
from contextlib import suppress
from functools import cache, lru_cache
from importlib.util import find_spec
from pathlib import Path

from matplotlib import rcParams

from slrreport.charts import output_format
from slrreport.charts.cache import keep
from slrreport.charts.marks import Picture
from slrreport.charts.style import theme
from slrreport.charts.style.fonts import families
lazy from slrreport.charts.renderers.to_image import svg_of_plot
lazy from slrreport.charts.renderers.to_plotnine import to_plotnine

MOST_FILES = 300


def svg_of_picture(picture: Picture) -> str:
    style = (
        dict.items(rcParams),
        theme.current(),
        families(repr(picture)),
        output_format.current().share,
    )
    return _remembered(pickle.dumps(picture), repr(style), output_format.chart_folder())


@lru_cache(maxsize=64)
def _remembered(picture: bytes, style: str, folder: Path | None) -> str:
    if not folder:
        return _drawn(picture)
    key = hashlib.sha256(picture + (style + _drawing_code_stamp()).encode())
    path = folder / f"{key.hexdigest()}.svg"
    with suppress(OSError):
        os.utime(path)
        return path.read_text(encoding="utf-8")
    svg = _drawn(picture)
    with suppress(OSError):  # The folder may be read-only, or another render may be at work in it.
        keep(svg.encode(), path, MOST_FILES)
    return svg


def _drawn(picture: bytes) -> str:
    return svg_of_plot(to_plotnine(pickle.loads(picture)))


@cache
def _drawing_code_stamp() -> str:
    """Quarto starts a new kernel when any of these files changes."""
    libraries = [find_spec(name) for name in ("matplotlib", "mizani", "plotnine")]
    files = [Path(spec.origin) for spec in libraries if spec and spec.origin]
    files += sorted(Path(__file__).parents[1].rglob("*.py"))
    files += sorted(
        Path(output_format.current().share or "", output_format.DECK_FONTS).glob("*.ttf")
    )
    return repr([(path, path.stat().st_size, path.stat().st_ctime_ns) for path in files])
