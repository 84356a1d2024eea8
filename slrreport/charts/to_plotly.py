"""Marks as a plotly figure, in plain dictionaries: a deck needs no more, and they cost no time."""

import math
from collections.abc import Iterator
from typing import Any

import numpy as np

from slrreport.charts.axes import Axis, wrapped
from slrreport.charts.marks import Band, Curve, Density, Labels, Mark, Picture, Points, Segments
from slrreport.charts.palette import GRID, INK, MUTED, SERIES
from slrreport.stats.line import Floats
from slrreport.stats.variables import as_dates
from slrreport.text.markup import for_plotly
from slrreport.text.names import shortened

Json = dict[str, Any]

LINE_WIDTH = 3.5
SYMBOLS = ("circle", "triangle-up", "square", "diamond")
AXIS = {"gridcolor": GRID, "zeroline": False, "automargin": True, "title": {"standoff": 12}}
TEMPLATE = {
    "layout": {
        "colorway": list(SERIES),
        "font": {"family": '"Source Sans Pro", system-ui, sans-serif', "color": INK},
        "xaxis": AXIS,
        "yaxis": AXIS,
        "margin": {"l": 10, "r": 10, "b": 10, "t": 50},
        "hovermode": "closest",
        "modebar": {"orientation": "v", "bgcolor": "rgba(0,0,0,0)"},  # Clear of the caption.
    },
    "data": {
        "scatter": [{"marker": {"size": 10}}],
        "histogram": [{"marker": {"line": {"color": "white", "width": 1}}}],
    },
}


def to_plotly(picture: Picture) -> Json:
    width, height = picture.size
    caption = wrapped(picture.caption, width * 1.2)
    # A small chart has no room to say that dots are data and the line is fitted.
    named = (Band, Curve) if height >= 4 else (Band,)
    layout: Json = {
        "template": TEMPLATE,
        "meta": {"alt": picture.alt, "size": [width, height]},
        "xaxis": _axis(picture.x, width - 1.5, picture.axis_font),
        "yaxis": _axis(picture.y, height - 1.5, picture.axis_font),
        "margin": {"t": 46 + 30 * caption.count("\n") if caption else 12},
        "showlegend": picture.legend_title is not None
        or any(isinstance(mark, named) and mark.name for mark in picture.marks),
        "legend": {"title": {"text": for_plotly(picture.legend_title or "")}},
        "annotations": [_caption(caption)] if caption else [],
    }
    layout["legend"] |= {"orientation": "h", "yref": "container", "y": 0, "yanchor": "bottom"}
    layout["legend"] |= {"x": 0.5, "xanchor": "center", "traceorder": "normal"}
    traces, listed = [], set()
    for mark in picture.marks:
        trace = _trace(mark, picture)
        name = getattr(mark, "name", "")
        trace |= {
            "name": for_plotly(shortened(name)),
            "showlegend": bool(name) and name not in listed,
        }
        traces.append(trace | ({"legendgroup": name} if name else {}))
        listed.add(name)
    return {"data": traces, "layout": layout}


def rounded(figure: Json) -> Json:
    """Positions to a ten-millionth of their axis, which halves what a deck must carry."""
    for key in "xy":
        axis = figure["layout"][f"{key}axis"]
        if axis["type"] == "linear":
            decimals = 7 - math.floor(math.log10(axis["range"][1] - axis["range"][0]))
            for trace in figure["data"]:
                trace[key] = [value and round(value, decimals) for value in trace[key]]
    return figure


def _caption(text: str) -> Json:
    place = {
        "xref": "paper",
        "yref": "paper",
        "x": 0,
        "y": 1,
        "xanchor": "left",
        "yanchor": "bottom",
    }
    looks = {"showarrow": False, "align": "left", "font": {"color": MUTED}, "yshift": 6}
    return {"text": for_plotly(text), **place, **looks}


def _axis(axis: Axis, inches: float, font: str | None) -> Json:
    ends = np.array([axis.low, axis.high])
    title: Json = {"text": for_plotly(wrapped(axis.title, inches))}
    if font:
        title["font"] = {"family": f'"{font}", serif'}
    result = {"title": title, "type": axis.scale, "range": _values(axis, ends)}
    if axis.scale == "log":
        ticks, labels = axis.ticks()
        result["range"] = (ends / np.log(10)).tolist()
        return result | {"tickvals": _values(axis, ticks), "ticktext": labels}
    return result | (
        {"exponentformat": "power", "minexponent": 6} if axis.scale == "linear" else {}
    )


def _values(axis: Axis, values: Floats) -> list[Any]:
    # As text, because plotly would shift a count of milliseconds into the viewer's time zone.
    return (
        as_dates(values).astype(str).tolist()
        if axis.scale == "date"
        else axis.shown(values).tolist()
    )


def _trace(mark: Mark, picture: Picture) -> Json:
    def at(x: Floats, y: Floats) -> Json:
        return {"type": "scatter", "x": _values(picture.x, x), "y": _values(picture.y, y)}

    quiet = {"mode": "lines", "hoverinfo": "skip"}
    match mark:
        case Points():
            symbol = SYMBOLS[mark.shape % len(SYMBOLS)]
            marker = {
                "color": mark.color,
                "size": 12 * mark.size,
                "symbol": symbol,
                "opacity": 0.85,
            }
            hover = {"text": list(map(for_plotly, mark.labels)), "hoverinfo": "text+x+y"}
            return at(mark.x, mark.y) | {"mode": "markers", "marker": marker} | hover
        case Curve():
            width = mark.width or LINE_WIDTH / (1 + mark.dashed)
            line = {"color": mark.color, "width": width, "dash": "dash" if mark.dashed else "solid"}
            return at(mark.x, mark.y) | quiet | {"line": line}
        case Band():
            outline = at(np.r_[mark.x, mark.x[::-1]], np.r_[mark.lower, mark.upper[::-1]])
            fill = {"fill": "toself", "fillcolor": _rgba(mark.color, mark.opacity)}
            return outline | quiet | fill | {"mode": "none", "legendrank": 2000}
        case Segments():
            starts, ends = at(mark.x, mark.y), at(mark.x_end, mark.y_end)
            path = {key: list(_with_gaps(starts[key], ends[key])) for key in "xy"}
            line = {"color": mark.color, "width": LINE_WIDTH * mark.weight}
            return starts | path | quiet | {"line": line, "opacity": mark.opacity}
        case Labels():
            text = {"text": list(map(for_plotly, mark.text)), "textfont": {"color": mark.color}}
            return at(mark.x, mark.y) | quiet | text | {"mode": "text"}
        case Density():
            shade = [
                [None if math.isnan(v) else v for v in row] for row in mark.shade.round(2).tolist()
            ]
            colors = {"colorscale": list(enumerate(mark.colors)), "zmin": 0, "zmax": 1}
            cells = {
                "type": "heatmap",
                "z": shade,
                "showscale": False,
                "hoverongaps": False,
            }
            return at(mark.x_edges, mark.y_edges) | cells | colors | {"hoverinfo": "x+y"}


def _with_gaps(starts: list[Any], ends: list[Any]) -> Iterator[Any]:
    for start, end in zip(starts, ends, strict=True):
        yield from (start, end, None)


def _rgba(color: str, opacity: float) -> str:
    red, green, blue = bytes.fromhex(color.removeprefix("#"))
    return f"rgba({red},{green},{blue},{opacity})"
