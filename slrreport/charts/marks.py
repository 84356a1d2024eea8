"""The few things that a chart is made of. Builders choose; renderers only translate."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Literal, NamedTuple

import numpy as np

from slrreport.charts.builders.axes import Axis
from slrreport.charts.style.roles import ACCENT, INK, MUTED
from slrreport.charts.style.shades import mixed
from slrreport.charts.style.theme import Theme
from slrreport.stats.line import Floats
from slrreport.text.names import width_of


@dataclass(frozen=True)
class Points:
    """`labels` name the points on hover; `shape` tells series apart without colour."""

    x: Floats
    y: Floats
    color: str = ACCENT
    labels: Sequence[str] = ()
    shape: int = 0
    name: str = ""
    hollow: bool = False
    scale: float = 1.0

    @property
    def size(self) -> float:
        return self.scale * point_size(len(self.x))


def point_size(count: int) -> float:
    """From 1 down to 0.4 as the points crowd."""
    return float(np.clip((100 / max(count, 1)) ** 0.3, 0.4, 1.0))


@dataclass(frozen=True)
class Curve:
    """`width` is in the drawing library's own unit, and None is the theme's."""

    x: Floats
    y: Floats
    color: str = INK
    width: float | None = None
    name: str = ""
    dashed: bool = False


@dataclass(frozen=True)
class Band:
    x: Floats
    lower: Floats
    upper: Floats
    color: str = MUTED
    opacity: float = 0.25
    name: str = ""


@dataclass(frozen=True)
class Segments:
    """Offsets, guides and leader lines. `weight` is relative to the fitted line's width."""

    x: Floats
    y: Floats
    x_end: Floats
    y_end: Floats
    color: str = MUTED
    weight: float = 0.4
    opacity: float = 1.0


@dataclass(frozen=True)
class Labels:
    """Text at each position: centred on it, or starting or ending there."""

    x: Floats
    y: Floats
    text: Sequence[str]
    color: str = INK
    align: Literal["left", "center", "right"] = "center"


@dataclass(frozen=True)
class Boxes:
    """Shaded rectangles, from one corner to the opposite one."""

    x: Floats
    y: Floats
    x_end: Floats
    y_end: Floats
    color: str = MUTED
    opacity: float = 0.18


@dataclass(frozen=True)
class Density:
    """Rows per cell, indexed [y, x]."""

    x_edges: Floats
    y_edges: Floats
    counts: Floats
    color: str = ACCENT

    def colors(self, theme: Theme) -> tuple[str, str]:
        """The two ends of the scale, both faint enough for a line to show on top."""
        paper, ink = theme.background, theme.color(self.color)
        return mixed(paper, ink, 0.35), mixed(paper, ink, 0.8)

    @property
    def shade(self) -> Floats:
        """From 0 for a lone row, which stays visible, to 1. NaN where there is no row."""
        logs = np.log(np.where(self.counts > 0, self.counts, np.nan))
        return logs / np.log(max(self.counts.max(), 2))


Mark = Points | Curve | Band | Segments | Labels | Boxes | Density


class EndLabel(NamedTuple):
    """A line's name, beside the panel at the height where the line ends."""

    y: float
    text: str
    color: str


@dataclass(frozen=True)
class Picture:
    """One chart, complete. With a `legend_title`, the legend tells points and curves apart.

    Without a caption, the y title lies flat in its place. With `panels`, each has its own marks
    on the same axes. A small chart has smaller text, and a bare one no y axis.
    """

    marks: Sequence[Mark]
    x: Axis
    y: Axis
    alt: str
    caption: str = ""
    legend_title: str | None = None
    axis_font: str | None = None
    size: tuple[float, float] = (11.5, 5.4)  # Inches on a slide that is 13.3 wide.
    end_labels: Sequence[EndLabel] = ()
    panels: Mapping[str, Sequence[Mark]] | None = None
    is_small: bool = False
    is_bare: bool = False

    @property
    def panel_columns(self) -> int:
        count = len(self.panels or ())
        return 3 if count == 9 else 4 if count <= 12 else 5

    @property
    def label_room(self) -> float:
        """The inches that the end labels take from the panel."""
        return max((0.2 + 0.135 * width_of(label.text) for label in self.end_labels), default=0)

    def most_ticks(self, axis: Axis) -> int:
        if self.panels:
            return 3 if axis is self.x and axis.scale == "date" else 4
        return max(int(self.size[0] * 0.75 if axis is self.x else self.size[1] * 1.4), 4)
