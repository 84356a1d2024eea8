"""A figure as an SVG that is small, repeatable and has a text alternative."""

import io
import re
import warnings
from base64 import b64encode
from collections.abc import Iterator
from contextlib import contextmanager
from importlib.util import find_spec
from typing import Any

import matplotlib as mpl
import pandas as pd
from matplotlib.figure import Figure
from matplotlib.text import Text
lazy import kaleido
lazy from kaleido.errors import ChromeNotFoundError

from slrreport.charts.embedding import alt_from_titles, plotly_alt, plotly_size
from slrreport.charts.style.fonts import families, require_fonts
from slrreport.charts.style.theme import current
from slrreport.text.markup import for_html, one_line

# Past this many shapes a layer becomes pixels; axes and text stay sharp.
MOST_SHAPES = 600


def svg_of(figure: Figure, alt: str = "") -> str:
    for axes in figure.axes:
        shapes = [max(len(c.get_offsets()), len(c.get_paths())) for c in axes.collections]  # type: ignore[arg-type]
        if sum(shapes) > MOST_SHAPES:
            for collection, count in zip(axes.collections, shapes, strict=True):
                collection.set_rasterized(count > 20)
    buffer = io.StringIO()
    metadata = {"Date": None, "Creator": None} | ({"Title": one_line(alt)} if alt else {})
    _add_fonts(figure)
    with (
        mpl.rc_context({"svg.hashsalt": "slrreport", "svg.fonttype": "path"}),
        _no_glyph_warnings(),
    ):
        figure.savefig(buffer, format="svg", dpi=170, metadata=metadata)
    return re.sub(r' (?:d|x|y|transform)="[^"]*"', _shortened, buffer.getvalue())


def _add_fonts(figure: Figure) -> None:
    """A user's own figure may hold any script."""
    texts = [text for text in figure.findobj(Text) if not text.get_text().isascii()]
    words = "".join(text.get_text() for text in texts)
    require_fonts(words)
    needed = families(words)
    for text in texts:
        text.set_fontfamily(list(dict.fromkeys([*text.get_fontfamily(), *needed])))


@contextmanager
def _no_glyph_warnings() -> Iterator[None]:
    """`require_fonts` says it once, with the remedy."""
    with warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Glyph .* missing")
        yield


def _shortened(attribute: re.Match[str]) -> str:
    """Positions to a hundredth of a point, on one line."""
    rounded = re.sub(r"(?<![\d.])([1-9]\d*\.\d\d)\d+", r"\1", attribute[0])
    return re.sub(r"\s+", " ", rounded)


def _drawn(plot: Any) -> tuple[Figure, str]:
    """Without an `alt` attribute, the text alternative is made from the plot's labels."""
    alt = getattr(plot, "alt", "")
    # plotnine makes hundreds of tiny tables, whose column names are slow in Arrow.
    with _no_glyph_warnings(), pd.option_context("mode.string_storage", "python"):
        figure = plot.draw()
    figure.patch.set_facecolor(current().background)  # Or its edge shows on a dark page.
    return figure, alt or alt_from_titles(plot.labels.title, plot.labels.y, plot.labels.x)


def svg_of_plot(plot: Any) -> str:
    """Drawing changes a plot. Give a copy of one that may be used again."""
    return svg_of(*_drawn(plot))


def png_of_plot(plot: Any, dpi: int) -> bytes:
    (figure, alt), buffer = _drawn(plot), io.BytesIO()
    _add_fonts(figure)
    with _no_glyph_warnings():
        figure.savefig(buffer, format="png", dpi=dpi, metadata={"Software": None, "Title": alt})
    return buffer.getvalue()


def svg_of_own(figure: Figure) -> str:
    """A user's matplotlib figure."""
    if figure.get_layout_engine() is None:
        figure.set_layout_engine("tight")
    titles = [(a.get_title(), a.get_ylabel(), a.get_xlabel()) for a in figure.axes]
    return svg_of(figure, "; ".join(filter(None, (alt_from_titles(*each) for each in titles))))


def svg_of_plotly(figure: dict[str, Any]) -> str | None:
    """A user's own plotly figure for paper. None without the package kaleido and a Chrome."""
    if not find_spec("kaleido"):
        return None
    width, height = (round(96 * inches) for inches in plotly_size(figure))
    layout = figure.get("layout", {})
    figure = figure | {"layout": layout | {"font": {"size": 21} | layout.get("font", {})}}
    try:
        png = kaleido.calc_fig_sync(
            figure,
            opts={"format": "png", "width": width, "height": height, "scale": 2},
            kopts={"mathjax": False},  # Which it would fetch from the network.
        )
    except ChromeNotFoundError:
        return None
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{0.75 * width}pt" '
        f'height="{0.75 * height}pt" viewBox="0 0 {width} {height}">'
        f"<title>{for_html(plotly_alt(figure))}</title>"
        f'<image width="{width}" height="{height}" '
        f'href="data:image/png;base64,{b64encode(png).decode()}"/></svg>'
    )
