"""HTML for figures that a browser draws, with the files that they need."""

import re
from base64 import b64encode
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

from slrreport.charts import output_format
from slrreport.charts.assets import computer_modern, packed_plotly
from slrreport.charts.style import theme
from slrreport.text.markup import for_html, inert_json

BROWSER = Path(__file__).with_name("browser")


def figure_html(classes: str, spec: Any, alt: str, size: Sequence[float]) -> str:
    shape = f"--width:{size[0]:g};--height:{size[1]:g}"
    if output_format.current().name == "notebook" and (look := theme.current()) != theme.Theme():
        shape += "".join(f";--slr-{role}:{look.color(role)}" for role in theme.ROLES)
    return (
        f'<div class="slr-figure {classes}" role="figure" aria-label="{for_html(alt)}" '
        f'style="{shape}"><script type="application/json">{inert_json(spec)}</script></div>'
    )


def embedded(html: str, files: Mapping[str, object]) -> str:
    """Markdown that the theme's filter turns into this HTML, adding each file once.

    A file is the path of a script or a font, or the URI of anything else.

    Projects keep their own copy of that filter, so this block's form must not change.
    """
    block = {"html": html, "files": [[name, str(path)] for name, path in files.items()]}
    return f"```{{.slr-embed}}\n{inert_json(block)}\n```"


def with_stand_in(bundle: dict[str, Any]) -> dict[str, Any]:
    """A notebook that is not yet trusted runs no script and shows no SVG, but shows an <img>."""
    if "text/html" in bundle or not (svg := bundle.get("image/svg+xml")):
        return bundle
    return bundle | {"text/html": image_html(svg)}


def image_html(svg: str) -> str:
    title = re.search(r"<title>(.*?)</title>", svg)
    alt = title[1].replace('"', "&quot;") if title else ""
    return f'<img alt="{alt}" src="data:image/svg+xml;base64,{b64encode(svg.encode()).decode()}">'


def plotly_markdown(figure: dict[str, Any]) -> str:
    html = figure_html("plotly-graph-div", figure, plotly_alt(figure), plotly_size(figure))
    files = {"plotly": packed_plotly(), "figures": BROWSER / "figures.js"}
    if "Computer Modern" in html:
        files["computer-modern"] = computer_modern()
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
