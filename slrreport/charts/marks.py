"""The few things that a chart is made of. Builders choose; renderers only translate."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from slrreport.charts.axes import Axis
from slrreport.charts.palette import BLUE, INK, MUTED
from slrreport.stats.line import Floats


@dataclass(frozen=True)
class Points:
    """`labels` name the points on hover; `shape` tells series apart without colour."""

    x: Floats
    y: Floats
    color: str = BLUE
    name: str = "data"
    labels: Sequence[str] = ()
    shape: int = 0

    @property
    def size(self) -> float:
        """From 1 down to 0.4 as the points crowd."""
        return float(np.clip((100 / max(len(self.x), 1)) ** 0.3, 0.4, 1.0))


@dataclass(frozen=True)
class Curve:
    """`width` is in the drawing library's own unit, and None is the theme's."""

    x: Floats
    y: Floats
    color: str = INK
    name: str = "fitted"
    width: float | None = None
    dashed: bool = False


@dataclass(frozen=True)
class Band:
    x: Floats
    lower: Floats
    upper: Floats
    color: str = MUTED
    name: str = ""
    opacity: float = 0.25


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
    """Text centred on each position."""

    x: Floats
    y: Floats
    text: Sequence[str]
    color: str = INK


@dataclass(frozen=True)
class Density:
    """Rows per cell, indexed [y, x]."""

    x_edges: Floats
    y_edges: Floats
    counts: Floats
    color: str = BLUE

    @property
    def colors(self) -> tuple[str, str]:
        """The two ends of the scale, both light enough for a line to show on top."""
        parts = bytes.fromhex(self.color.removeprefix("#"))
        light, dark = (bytes(round(255 - (255 - p) * ink) for p in parts) for ink in (0.35, 0.8))
        return f"#{light.hex()}", f"#{dark.hex()}"

    @property
    def shade(self) -> Floats:
        """From 0 for a lone row, which stays visible, to 1. NaN where there is no row."""
        logs = np.log(np.where(self.counts > 0, self.counts, np.nan))
        return logs / np.log(max(self.counts.max(), 2))


Mark = Points | Curve | Band | Segments | Labels | Density


@dataclass(frozen=True)
class Picture:
    """One chart, complete. With a `legend_title`, the legend tells points and curves apart."""

    marks: Sequence[Mark]
    x: Axis
    y: Axis
    alt: str
    caption: str = ""
    legend_title: str | None = None
    axis_font: str | None = None
    size: tuple[float, float] = (11.5, 5.4)  # Inches on a slide that is 13.3 wide.
