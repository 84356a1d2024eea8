"""HTML for figures that a browser draws, with the files that they need."""

import hashlib
import os
import zlib
from collections.abc import Sequence
from importlib.util import find_spec
from pathlib import Path
from typing import Any

from slrreport.charts import target
from slrreport.text.markup import for_html, inert_json

BROWSER = Path(__file__).with_name("browser")


def figure_html(classes: str, spec: Any, alt: str, size: Sequence[float]) -> str:
    shape = f"--width:{size[0]:g};--height:{size[1]:g}"
    return (
        f'<div class="slr-figure {classes}" role="figure" aria-label="{for_html(alt)}" '
        f'style="{shape}"><script type="application/json">{inert_json(spec)}</script></div>'
    )


def embedded(html: str, files: dict[str, Path]) -> str:
    """Markdown that the theme's filter turns into this HTML, adding each file once.

    Projects keep their own copy of that filter, so this block's form must not change.
    """
    block = {"html": html, "files": [[name, str(path)] for name, path in files.items()]}
    return f"```{{.slr-embed}}\n{inert_json(block)}\n```"


def plotly_markdown(figure: dict[str, Any]) -> str:
    html = figure_html("plotly-graph-div", figure, plotly_alt(figure), plotly_size(figure))
    files = {"plotly": packed_plotly(target.current().project), "figures": BROWSER / "figures.js"}
    if "Computer Modern" in html:
        files["computer-modern"] = _package("matplotlib") / "mpl-data/fonts/ttf/cmr10.ttf"
    return embedded(html, files)


def _meta(figure: dict[str, Any], key: str) -> Any:
    meta = figure.get("layout", {}).get("meta")
    return meta.get(key) if isinstance(meta, dict) else None


def plotly_size(figure: dict[str, Any]) -> Sequence[float]:
    """In inches."""
    layout = figure.get("layout", {})
    return _meta(figure, "size") or (layout.get("width", 1056) / 96, layout.get("height", 500) / 96)


def plotly_alt(figure: dict[str, Any]) -> str:
    """`layout.meta.alt`, or else the figure's titles."""
    layout = figure.get("layout", {})
    parts = layout, layout.get("yaxis", {}), layout.get("xaxis", {})
    title, y, x = (part.get("title", {}).get("text") for part in parts)
    return _meta(figure, "alt") or alt_from_titles(title, y, x) or "Interactive plot"


def alt_from_titles(title: str | None, y: str | None, x: str | None) -> str:
    axes = " against ".join(filter(None, [y, x]))
    return ". ".join(filter(None, [title, axes and f"Plot of {axes}"]))


def packed_plotly(project: Path) -> Path:
    """plotly.js, gzipped. The project keeps one copy, named by the hash of its source."""
    source = (_package("plotly") / "package_data/plotly.min.js").read_bytes()
    folder = project / ".quarto" / "slrreport"
    path = folder / f"plotly-{hashlib.sha256(source).hexdigest()[:16]}.bin"
    if not path.exists():
        folder.mkdir(parents=True, exist_ok=True)
        for outdated in set(folder.glob("plotly-*.bin")) - {path}:
            outdated.unlink(missing_ok=True)
        draft = path.with_suffix(f".{os.getpid()}")
        draft.write_bytes(zlib.compress(source, wbits=31))
        draft.replace(path)
    return path


def _package(name: str) -> Path:
    """A package's folder, without the cost of importing it."""
    spec = find_spec(name)
    assert spec and spec.origin
    return Path(spec.origin).parent
