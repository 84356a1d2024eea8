"""Marks as a plotnine plot."""

from typing import Any

import numpy as np
import pandas as pd
import plotnine as p9
from mizani.palettes import gradient_n_pal

from slrreport.charts.axes import Axis, wrapped
from slrreport.charts.fonts import families
from slrreport.charts.marks import Band, Curve, Density, Labels, Mark, Picture, Points, Segments
from slrreport.charts.palette import GRID, INK, MUTED
from slrreport.stats.line import Floats
from slrreport.text.markup import for_matplotlib
from slrreport.text.names import shortened

LINE_WIDTH = 1.4
SHAPES = ("o", "^", "s", "D")


def theme(size: tuple[float, float] = Picture.size, text: str = "") -> p9.theme:
    """Large enough for the back row, in fonts that can show `text`."""
    return p9.theme_minimal(base_size=19) + p9.theme(
        figure_size=size,
        text=p9.element_text(family=families(text), color=INK, linespacing=1.2),
        axis_text=p9.element_text(size=18, color=INK),
        axis_text_x=p9.element_text(va="top"),  # Or a J would lower its label.
        plot_subtitle=p9.element_text(size=18, color=MUTED, ha="left"),
        legend_text=p9.element_text(size=18),
        legend_position="bottom",
        legend_box="horizontal",
        legend_box_spacing=0.005,
        panel_grid_major=p9.element_line(color=GRID, size=0.8),
        panel_grid_minor=p9.element_blank(),
        plot_background=p9.element_rect(fill="white", color="white"),
    )


def to_plotnine(picture: Picture) -> p9.ggplot:
    width, height = picture.size
    has_legend = picture.legend_title is not None
    series = {m.name: m for m in picture.marks if isinstance(m, Curve) and m.name and has_legend}
    points = {m.name: m for m in picture.marks if isinstance(m, Points) and m.name and has_legend}
    colors = {name: mark.color for name, mark in (points | series).items()}
    bands = {m.name: m.color for m in picture.marks if isinstance(m, Band) and m.name}
    titles = {
        "x": wrapped(picture.x.title, width - 1.5),
        "y": wrapped(picture.y.title, height - 1.5),
        "subtitle": wrapped(picture.caption, width),
    }
    words = [*titles.values(), picture.legend_title or "", *colors]
    words += [text for mark in picture.marks if isinstance(mark, Labels) for text in mark.text]

    parts = [
        *(_layer(mark, picture) for mark in picture.marks),
        _scale(p9.scale_x_continuous, picture.x, most=int(width * 0.8)),
        _scale(p9.scale_y_continuous, picture.y, most=int(height * 1.5)),
        p9.coord_cartesian(picture.x.shown_ends, picture.y.shown_ends, expand=False),
        p9.labs(
            **{key: for_matplotlib(text) for key, text in titles.items() if text or key in "xy"}
        ),
        theme(picture.size, "".join(words)),
    ]
    if colors:
        title = for_matplotlib(picture.legend_title or " ")
        parts.append(_legend(p9.scale_color_manual, colors, title))
        columns = max(int(width * 5) // (len(shortened(max(colors, key=len))) + 4), 1)
        guide: dict[str, Any] = {"ncol": min(columns, len(colors)), "byrow": True}
        if points:
            guide["override_aes"] = {
                "shape": [SHAPES[m.shape % len(SHAPES)] for m in points.values()]
            }
        parts.append(p9.guides(color=p9.guide_legend(**guide)))
    if not picture.legend_title:
        parts.append(p9.theme(legend_title=p9.element_blank()))
    if bands:
        parts.append(_legend(p9.scale_fill_manual, bands, " "))
    if picture.axis_font:
        font = families("".join(words), first=picture.axis_font)
        parts.append(p9.theme(axis_title=p9.element_text(family=font)))
    plot = p9.ggplot() + parts
    plot.alt = picture.alt  # type: ignore[attr-defined]
    return plot


def _scale(make: Any, axis: Axis, most: int) -> Any:
    ticks, labels = axis.ticks(max(most, 4))
    trans = "log10" if axis.scale == "log" else "identity"
    return make(breaks=list(axis.shown(ticks)), labels=labels, trans=trans)


def _legend(make: Any, colors: dict[str, str], title: str) -> Any:
    labels = [for_matplotlib(shortened(name)) for name in colors]
    return make(values=colors, limits=list(colors), labels=labels, name=title)


def _layer(mark: Mark, picture: Picture) -> Any:
    def draw(geom: Any, columns: dict[str, Floats], **looks: Any) -> Any:
        """Columns named x… or y… are positions. A listed colour goes through the legend."""
        axes = {"x": picture.x, "y": picture.y}
        data: dict[str, Any] = {
            name: axes[name[0]].shown(values) for name, values in columns.items()
        }
        key, name = "fill" if isinstance(mark, Band) else "color", getattr(mark, "name", "")
        if name and (key == "fill" or picture.legend_title is not None):
            del looks[key]
            data[key] = name
        return geom(p9.aes(**{name: name for name in data}), pd.DataFrame(data), **looks)

    match mark:
        case Points():
            shape = SHAPES[mark.shape % len(SHAPES)]
            looks = {"size": 4.5 * mark.size, "shape": shape, "alpha": 0.85, "stroke": 0}
            return draw(p9.geom_point, {"x": mark.x, "y": mark.y}, color=mark.color, **looks)
        case Curve():
            width = mark.width or LINE_WIDTH / (1 + mark.dashed)
            looks = {"size": width, "linetype": "dashed" if mark.dashed else "solid"}
            return draw(p9.geom_path, {"x": mark.x, "y": mark.y}, color=mark.color, **looks)
        case Band():
            edges = {"x": mark.x, "ymin": mark.lower, "ymax": mark.upper}
            return draw(p9.geom_ribbon, edges, fill=mark.color, alpha=mark.opacity)
        case Segments():
            ends = {"x": mark.x, "y": mark.y, "xend": mark.x_end, "yend": mark.y_end}
            looks = {"size": LINE_WIDTH * mark.weight, "alpha": mark.opacity}
            return draw(p9.geom_segment, ends, color=mark.color, **looks)
        case Labels():
            text = [for_matplotlib(label) for label in mark.text]
            looks = {"label": text, "size": 17, "family": [families("".join(text))] * len(text)}
            return draw(p9.geom_text, {"x": mark.x, "y": mark.y}, color=mark.color, **looks)
        case Density():
            row, column = np.nonzero(mark.counts)
            cells = {"xmin": mark.x_edges[column], "xmax": mark.x_edges[column + 1]}
            cells |= {"ymin": mark.y_edges[row], "ymax": mark.y_edges[row + 1]}
            fill = gradient_n_pal(mark.colors)(mark.shade[row, column].round(2))
            return draw(p9.geom_rect, cells, fill=fill)
