"""Marks as a plotnine plot."""

from collections import UserList
from collections.abc import Iterator, Sequence
from typing import Any

import numpy as np
import pandas as pd
import plotnine as p9
from mizani.palettes import gradient_n_pal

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
from slrreport.charts.style.fonts import families
from slrreport.charts.style.theme import current
from slrreport.text.markup import for_matplotlib
from slrreport.text.names import shortened

LINE_WIDTH = 1.4
SHAPES = ("o", "^", "s", "D")


def _fonts(text: str, first: str | None = None) -> Any:
    """Given a list, plotnine would deal two fonts out to two tick labels."""
    return UserList(families(text, first))


def theme(size: tuple[float, float] = Picture.size, text: str = "", base: int = 19) -> p9.theme:
    """Large enough for the back row, in fonts that can show `text`."""
    look = current()
    return p9.theme_minimal(base_size=base) + p9.theme(
        figure_size=size,
        text=p9.element_text(family=_fonts(text), color=look.ink, linespacing=1.2),
        axis_title=p9.element_text(color=look.muted),
        axis_text=p9.element_text(size=base - 1, color=look.muted),
        axis_text_x=p9.element_text(va="top"),  # Or a J would lower its label.
        plot_subtitle=p9.element_text(size=base - 1, color=look.muted, ha="left"),
        strip_text=p9.element_text(size=base, color=look.ink, ha="left", x=0),
        legend_text=p9.element_text(size=base - 1),
        legend_position="bottom",
        legend_box="horizontal",
        legend_box_spacing=0.005,
        panel_grid_major=p9.element_line(color=look.grid, size=0.8),
        panel_grid_minor=p9.element_blank(),
        plot_background=p9.element_rect(fill=look.background, color=look.background),
    )


class geom_free_text(p9.geom_text):
    """Text that may stand outside the panel."""

    def draw_panel(self, data: Any, panel_params: Any, coord: Any, ax: Any) -> None:
        super().draw_panel(data, panel_params, coord, ax)
        for text in ax.texts:
            text.set_clip_on(False)


def to_plotnine(picture: Picture) -> p9.ggplot:
    (width, height), look = picture.size, current()
    has_legend = picture.legend_title is not None
    series = {m.name: m for m in picture.marks if isinstance(m, Curve) and m.name and has_legend}
    points = {m.name: m for m in picture.marks if isinstance(m, Points) and m.name and has_legend}
    colors = {name: look.color(mark.color) for name, mark in (points | series).items()}
    bands = {m.name: look.color(m.color) for m in picture.marks if isinstance(m, Band) and m.name}
    room = 1.3 if picture.is_small else 1.0
    titles = {
        "x": wrapped(picture.x.title, (width - 1.5 - picture.label_room) * room),
        "y": wrapped(picture.y.title, (height - 1.5) * room) if picture.caption else "",
        "subtitle": wrapped(
            picture.caption or picture.y.title, (width - (1.3 if picture.is_small else 2.4)) * room
        ),
    }
    words = [*titles.values(), picture.legend_title or "", *colors, *(picture.panels or ())]
    text = "".join(words)

    parts = [
        *(_layer([mark], picture) for mark in picture.marks),
        *_panels(picture),
        _scale(p9.scale_x_continuous, picture.x, picture),
        _scale(p9.scale_y_continuous, picture.y, picture),
        p9.coord_cartesian(picture.x.shown_ends, picture.y.shown_ends, expand=False),
        p9.labs(
            **{key: for_matplotlib(title) for key, title in titles.items() if title or key in "xy"}
        ),
        theme(picture.size, text, 14 if picture.is_small else 19),
        p9.theme(plot_margin_right=0.25 / width),  # Room for half of the last tick's label.
        *_end_labels(picture),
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
    blank = [
        *([] if picture.legend_title else ["legend_title"]),
        *(["axis_text_y", "panel_grid_major_y"] if picture.is_bare else []),
    ]
    parts.append(p9.theme(**{name: p9.element_blank() for name in blank}))
    if bands:
        parts.append(_legend(p9.scale_fill_manual, bands, " "))
    if picture.axis_font:
        font = p9.element_text(family=_fonts(text, picture.axis_font))
        parts.append(p9.theme(axis_title=font, plot_subtitle=None if picture.caption else font))
    plot = p9.ggplot()
    plot += parts
    plot.alt = picture.alt  # type: ignore[attr-defined]
    return plot


def _end_labels(picture: Picture) -> Iterator[Any]:
    edge = np.array([picture.x.high + 0.008 * (picture.x.high - picture.x.low)])
    for y, text, color in picture.end_labels:
        yield _layer([Labels(edge, np.array([y]), [text], color, "left")], picture)
    if picture.end_labels:
        yield p9.theme(plot_margin_right=picture.label_room / picture.size[0])


def _panels(picture: Picture) -> Iterator[Any]:
    """Marks that look alike are drawn as one layer, which is many times faster."""
    alike: dict[tuple[Any, ...], list[tuple[int, Mark]]] = {}
    for place, marks in enumerate((picture.panels or {}).values()):
        for mark in marks:
            looks = [value for value in vars(mark).values() if isinstance(value, str | bool)]
            alike.setdefault((type(mark), *looks), []).append((place, mark))
    for found in alike.values():
        places, marks = zip(*found, strict=True)
        yield _layer(marks, picture, places)
    if picture.panels:
        columns = picture.panel_columns
        names = [for_matplotlib(shortened(name, 100 // columns)) for name in picture.panels]
        labeller: Any = {str(place): name for place, name in enumerate(names)}
        yield p9.facet_wrap("panel", ncol=columns, labeller=labeller)


def _scale(make: Any, axis: Axis, picture: Picture) -> Any:
    ticks, labels = axis.ticks(picture.most_ticks(axis))
    trans = "log10" if axis.scale == "log" else "identity"
    return make(breaks=list(axis.shown(ticks)), minor_breaks=[], labels=labels, trans=trans)


def _legend(make: Any, colors: dict[str, str], title: str) -> Any:
    labels = [for_matplotlib(shortened(name)) for name in colors]
    return make(values=colors, limits=list(colors), labels=labels, name=title)


def _layer(marks: Sequence[Any], picture: Picture, panels: Sequence[int] = ()) -> Any:
    """Marks of one kind and look, each in its panel if there are any."""
    mark: Mark = marks[0]
    color = current().color(mark.color)

    def draw(geom: Any, fields: dict[str, str], **looks: Any) -> Any:
        """`fields` names the marks' positions. A listed colour goes through the legend."""
        axes = {"x": picture.x, "y": picture.y}
        data: dict[str, Any] = {
            name: axes[name[0]].shown(np.concatenate([getattr(each, field) for each in marks]))
            for name, field in fields.items()
        }
        key, name = "fill" if isinstance(mark, Band) else "color", getattr(mark, "name", "")
        if name and (key == "fill" or picture.legend_title is not None):
            del looks[key]
            data[key] = name
        sizes = [len(each.x) for each in marks]
        if panels:
            data["group"] = np.arange(len(marks)).repeat(sizes)
        frame = pd.DataFrame(data | ({"panel": np.repeat(panels, sizes)} if panels else {}))
        return geom(p9.aes(**{name: name for name in data}), frame, **looks)

    place = {"x": "x", "y": "y"}
    corners = {"xmin": "x", "ymin": "y", "xmax": "x_end", "ymax": "y_end"}
    match mark:
        case Points():
            looks: dict[str, Any] = {"size": 4.5 * mark.size, "alpha": 0.85, "stroke": 0}
            looks |= {"fill": "none", "stroke": 1, "size": 3.5 * mark.size} if mark.hollow else {}
            shape = SHAPES[mark.shape % len(SHAPES)]
            return draw(p9.geom_point, place, color=color, shape=shape, **looks)
        case Curve():
            width = mark.width or LINE_WIDTH / (1 + (mark.dashed or bool(picture.panels)))
            looks = {"size": width, "linetype": "dashed" if mark.dashed else "solid"}
            return draw(p9.geom_path, place, color=color, **looks)
        case Band():
            edges = {"x": "x", "ymin": "lower", "ymax": "upper"}
            return draw(p9.geom_ribbon, edges, fill=color, alpha=mark.opacity)
        case Segments():
            looks = {"size": LINE_WIDTH * mark.weight, "alpha": mark.opacity}
            return draw(
                p9.geom_segment, place | {"xend": "x_end", "yend": "y_end"}, color=color, **looks
            )
        case Labels():
            text = [for_matplotlib(label) for each in marks for label in each.text]
            looks = {
                "label": text,
                "family": [families("".join(text))] * len(text),
                "ha": mark.align,
            }
            return draw(
                geom_free_text, place, color=color, size=13 if picture.is_small else 17, **looks
            )
        case Boxes():
            return draw(p9.geom_rect, corners, fill=color, alpha=mark.opacity)
        case Density():
            row, column = np.nonzero(mark.counts)
            x, y = mark.x_edges, mark.y_edges
            marks = [Boxes(x[column], y[row], x[column + 1], y[row + 1])]
            fill = gradient_n_pal(mark.colors(current()))(mark.shade[row, column].round(2))
            return draw(p9.geom_rect, corners, fill=fill)
