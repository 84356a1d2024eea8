"""Marks as a plotly figure, in plain dictionaries: a deck needs no more, and they cost no time."""

import math
from collections.abc import Iterator
from typing import Any

import numpy as np

from slrreport.charts.builders.axes import Axis, wrapped
from slrreport.charts.marks import (
    Band,
    Boxes,
    Curve,
    Density,
    Labels,
    Mark,
    Picture,
    Points,
    Segments,
)
from slrreport.charts.style.theme import current
from slrreport.stats.line import Floats
from slrreport.stats.variables import as_dates
from slrreport.text.markup import for_plotly
from slrreport.text.names import shortened

Json = dict[str, Any]

LINE_WIDTH = 3.5
SYMBOLS = ("circle", "triangle-up", "square", "diamond")
SMALL_TEXT = 17
CORNER = {"xanchor": "left", "yanchor": "bottom", "showarrow": False, "align": "left"}
TEXT_PLACES = {"left": "middle right", "center": "middle center", "right": "middle left"}


def template() -> Json:
    look = current()
    axis = {
        "gridcolor": look.grid,
        "zeroline": False,
        "automargin": True,
        "title": {"standoff": 10},
    }
    return {
        "layout": {
            "colorway": list(look.series),
            "font": {"family": f'"{look.font}", system-ui, sans-serif', "color": look.ink},
            "paper_bgcolor": look.background,
            "plot_bgcolor": look.background,
            "xaxis": axis,
            "yaxis": axis,
            "margin": {"l": 10, "r": 10, "b": 10, "t": 50},
            "hovermode": "closest",
            "modebar": {"orientation": "v", "bgcolor": "rgba(0,0,0,0)"},  # Clear of the caption.
        },
        "data": {
            "scatter": [{"marker": {"size": 10}}],
            "histogram": [{"marker": {"line": {"color": look.background, "width": 1}}}],
        },
    }


def to_plotly(picture: Picture) -> Json:
    width, height = picture.size
    above = wrapped(picture.caption or picture.y.title, width * (1.4 if picture.is_small else 1.1))
    line = 22 if picture.is_small else 30
    has_band = any(isinstance(mark, Band) and mark.name for mark in picture.marks)
    layout: Json = {
        "template": template(),
        "meta": {"alt": picture.alt, "size": [width, height]},
        "xaxis": _axis(picture.x, width - 1.5 - picture.label_room, picture),
        "yaxis": _axis(picture.y, height - 1.5, picture),
        "margin": {"t": 10 + line * (above.count("\n") + 1 + bool(picture.panels)) if above else 8},
        "showlegend": picture.legend_title is not None or has_band,
        "legend": {"title": {"text": for_plotly(picture.legend_title or "")}},
        "annotations": [_above(above, picture)] if above else [],
    }
    if not picture.caption:
        del layout["yaxis"]["title"]
    if picture.is_bare:
        layout["yaxis"]["visible"] = False
    if picture.is_small:
        layout["font"] = {"size": SMALL_TEXT}
    layout["legend"] |= {"orientation": "h", "yref": "container", "y": 0, "yanchor": "bottom"}
    layout["legend"] |= {"x": 0.5, "xanchor": "center", "traceorder": "normal"}
    traces, listed = [], set()
    for mark in picture.marks:
        name = getattr(mark, "name", "")
        named = {
            "name": for_plotly(shortened(name)),
            "showlegend": bool(name) and name not in listed,
        }
        traces.append(_trace(mark, picture) | named | ({"legendgroup": name} if name else {}))
        listed.add(name)
    if picture.end_labels:
        layout["yaxis2"] = _end_labels(picture, layout["yaxis"])
        traces.append(
            {"type": "scatter", "x": [None], "y": [None], "yaxis": "y2", "showlegend": False}
        )
    if picture.panels:
        traces += _panels(picture, layout)
        layout["meta"]["panels"] = len(picture.panels)
    return {"data": traces, "layout": layout}


def _end_labels(picture: Picture, first: Json) -> Json:
    """As the ticks of a second axis, for which plotly makes room at any size of text."""
    heights = np.array([label.y for label in picture.end_labels])
    return {
        **{key: first[key] for key in ("type", "range")},
        **{"overlaying": "y", "matches": "y", "side": "right", "showgrid": False},
        "tickvals": _values(picture.y, heights),
        "ticktext": [
            f'<span style="color:{current().color(color)}"><b>{for_plotly(text)}</b></span>'
            for _, text, color in picture.end_labels
        ],
    }


def _panels(picture: Picture, layout: Json) -> Iterator[Json]:
    panels, columns = picture.panels or {}, picture.panel_columns
    rows = math.ceil(len(panels) / columns)
    x_axis, y_axis = layout["xaxis"], layout["yaxis"]
    for i, (name, marks) in enumerate(panels.items()):
        row, column = divmod(i, columns)
        own = str(i + 1) if i else ""
        across = [(column + 0.04 * bool(column)) / columns, (column + 0.96) / columns]
        up = [(rows - row - 1) / (rows - 0.24), (rows - row - 0.24) / (rows - 0.24)]
        is_lowest = i + columns >= len(panels)
        layout[f"xaxis{own}"] = x_axis | {
            "domain": across,
            "anchor": f"y{own}",
            "showticklabels": is_lowest,
        }
        layout[f"yaxis{own}"] = y_axis | {
            "domain": up,
            "anchor": f"x{own}",
            "showticklabels": not column,
        }
        if (row, column) != (rows - 1, 0):
            layout[f"xaxis{own}"]["title"] = {}
        if column:
            layout[f"yaxis{own}"]["title"] = {}
        place = {"xref": f"x{own} domain", "yref": f"y{own} domain", "x": 0, "y": 1}
        text = f"<b>{for_plotly(shortened(name, 110 // columns))}</b>"
        layout["annotations"].append({"text": text, **place, **CORNER})
        for mark in marks:
            yield _trace(mark, picture) | {"xaxis": f"x{own}", "yaxis": f"y{own}", "name": ""}


def rounded(figure: Json) -> Json:
    """Positions to a ten-millionth of their axis, which halves what a deck must carry."""
    for key in "xy":
        axis = figure["layout"][f"{key}axis"]
        if axis["type"] == "linear":
            decimals = 7 - math.floor(math.log10(axis["range"][1] - axis["range"][0]))
            for trace in figure["data"]:
                trace[key] = [value and round(value, decimals) for value in trace[key]]
    return figure


def _above(text: str, picture: Picture) -> Json:
    font = {"color": current().muted} | _font(picture, is_title=not picture.caption)
    place = {
        "xref": "paper",
        "yref": "paper",
        "x": 0,
        "y": 1,
        "yshift": 24 if picture.panels else 4,
    }
    return {"text": for_plotly(text), **place, **CORNER, "font": font}


def _font(picture: Picture, is_title: bool = True) -> Json:
    return {"family": f'"{picture.axis_font}", serif'} if picture.axis_font and is_title else {}


def _axis(axis: Axis, inches: float, picture: Picture) -> Json:
    ends = np.array([axis.low, axis.high])
    font = {"color": current().muted} | _font(picture)
    result = {
        "title": {
            "text": for_plotly(wrapped(axis.title, inches * (1.3 if picture.is_small else 1))),
            "font": font,
        },
        "tickfont": {"color": current().muted},
        "type": axis.scale,
        "range": (ends / np.log(10)).tolist() if axis.scale == "log" else _values(axis, ends),
    }
    most = picture.most_ticks(axis)
    if axis.scale == "linear" and not axis.period:
        return result | {"exponentformat": "power", "minexponent": 6, "nticks": most + 1}
    ticks, labels = axis.ticks(most)
    return result | {"tickvals": _values(axis, ticks), "ticktext": list(map(for_plotly, labels))}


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

    def strokes(xs: list[Floats], ys: list[Floats]) -> Json:
        path = at(np.column_stack(xs).ravel(), np.column_stack(ys).ravel())
        return path | {key: list(_in_runs(path[key], len(xs))) for key in "xy"}

    look = current()
    color = look.color(mark.color)
    quiet = {"mode": "lines", "hoverinfo": "skip"}
    match mark:
        case Points():
            symbol = SYMBOLS[mark.shape % len(SYMBOLS)] + ("-open" if mark.hollow else "")
            marker = {
                "color": color,
                "size": 12 * mark.size,
                "symbol": symbol,
                "opacity": 0.85,
            }
            hover = {"text": list(map(for_plotly, mark.labels)), "hoverinfo": "text+x+y"}
            return at(mark.x, mark.y) | {"mode": "markers", "marker": marker} | hover
        case Curve():
            width = mark.width or LINE_WIDTH / (1 + (mark.dashed or bool(picture.panels)))
            line = {"color": color, "width": width, "dash": "dash" if mark.dashed else "solid"}
            return at(mark.x, mark.y) | quiet | {"line": line}
        case Band():
            outline = at(np.r_[mark.x, mark.x[::-1]], np.r_[mark.lower, mark.upper[::-1]])
            return outline | quiet | _fill(color, mark.opacity) | {"legendrank": 2000}
        case Segments():
            line = {"color": color, "width": LINE_WIDTH * mark.weight}
            ends = strokes([mark.x, mark.x_end], [mark.y, mark.y_end])
            return ends | quiet | {"line": line, "opacity": mark.opacity}
        case Labels():
            text = {"text": list(map(for_plotly, mark.text)), "textfont": {"color": color}}
            place = {"mode": "text", "textposition": TEXT_PLACES[mark.align], "cliponaxis": False}
            return at(mark.x, mark.y) | quiet | text | place
        case Boxes():
            corners = strokes(
                [mark.x, mark.x_end, mark.x_end, mark.x, mark.x],
                [mark.y, mark.y, mark.y_end, mark.y_end, mark.y],
            )
            return corners | quiet | _fill(color, mark.opacity)
        case Density():
            shade = [
                [None if math.isnan(v) else v for v in row] for row in mark.shade.round(2).tolist()
            ]
            colors = {"colorscale": list(enumerate(mark.colors(look))), "zmin": 0, "zmax": 1}
            cells = {
                "type": "heatmap",
                "z": shade,
                "showscale": False,
                "hoverongaps": False,
            }
            return at(mark.x_edges, mark.y_edges) | cells | colors | {"hoverinfo": "x+y"}


def _in_runs(values: list[Any], length: int) -> Iterator[Any]:
    """plotly lifts the pen at None."""
    for start in range(0, len(values), length):
        yield from (*values[start : start + length], None)


def _fill(color: str, opacity: float) -> Json:
    red, green, blue = bytes.fromhex(color.removeprefix("#"))
    return {"mode": "none", "fill": "toself", "fillcolor": f"rgba({red},{green},{blue},{opacity})"}
