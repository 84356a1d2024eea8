"""What the widgets share. The browser works in fractions of the axes, which keeps every digit."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import numpy as np

from slrreport.charts import output_format
from slrreport.charts.builders.axes import Axis
from slrreport.charts.builders.teaching import sample_note, shown_rows
from slrreport.charts.chart import Bundle, Chart
from slrreport.charts.embedding import BROWSER, embedded, figure_html, image_html
from slrreport.stats.line import Line
from slrreport.stats.model import Fit
from slrreport.text.markup import one_line
from slrreport.text.names import shortened
from slrreport.text.units import slope_factor, slope_name

SIZE = (12.0, 5.0)
SHARED_SCRIPTS = ("arithmetic", "panel", "handles", "widget")


@dataclass(frozen=True, eq=False, repr=False)
class Widget:
    """Live in a browser. `on_paper` makes the chart that stands in for it on paper."""

    kind: str
    spec: dict[str, Any]
    alt: str
    on_paper: Callable[[], Chart]

    def __repr__(self) -> str:
        return f"<Widget: {self.alt}>"

    def _repr_mimebundle_(self, **_: Any) -> Bundle:
        where = output_format.current()
        html = figure_html(f"slr-widget slr-{self.kind}", self.spec, self.alt, SIZE)
        files = {name: BROWSER / f"{name}.js" for name in (*SHARED_SCRIPTS, self.kind)}
        if where.is_html:
            return {"text/markdown": embedded(html, files)}
        bundle = self.on_paper().static()._repr_mimebundle_()
        if where.name == "notebook":
            scripts = "\n".join(path.read_text(encoding="utf-8") for path in files.values())
            # An untrusted notebook shows the HTML without its scripts, which leaves this image.
            inside = html.removesuffix("</div>") + image_html(bundle["image/svg+xml"])
            bundle["text/html"] = f"{inside}</div><script>{scripts}</script>"
        return bundle


@dataclass(frozen=True)
class Panel:
    """Two axes, and the data and lines as fractions of them."""

    x: Axis
    y: Axis

    @property
    def height(self) -> float:
        return self.y.high - self.y.low

    @property
    def slope_unit(self) -> float:
        """The slope of the panel's diagonal."""
        return self.height / (self.x.high - self.x.low)

    def axes(self) -> dict[str, Any]:
        return {"x": _axis(self.x), "y": _axis(self.y)}

    def line(self, line: Line) -> dict[str, float]:
        """`start` is the height at the panel's left edge."""
        start = self.y.fraction(line.at(np.array([self.x.low]))).item()
        return {"start": start, "slope": line.slope / self.slope_unit}

    def path(self, x: Any, y: Any) -> list[list[float]]:
        return np.column_stack([self.x.fraction(x), self.y.fraction(y)]).round(4).tolist()

    def sums(self, line: Line) -> dict[str, Any]:
        """All that the browser needs to know of every row, shown or not."""
        centre = np.array([line.x_centre.value]), np.array([line.y_centre.value])
        return {
            "weight": line.total_weight,
            "x": self.x.fraction(centre[0]).item(),
            "y": self.y.fraction(centre[1]).item(),
            "xx": (line.x_norm / (self.x.high - self.x.low)) ** 2,
            "slope": line.slope / self.slope_unit,
            "q": (line.residual_norm / self.height) ** 2,
            "throughOrigin": not line.has_intercept,
        }

    def data(self, model: Fit) -> dict[str, Any]:
        """The part of a widget's description that every widget has."""
        at, sample = shown_rows(model), model.sample
        weights = np.ones(len(at)) if sample.weights is None else sample.weights[at]
        columns = self.x.fraction(sample.x[at]), self.y.fraction(sample.y[at]), weights
        note, pooled = sample_note(model), "All groups are pooled. " if model.groups else ""
        return {
            "axes": self.axes(),
            "points": [
                dict(zip("xyw", row, strict=True)) for row in np.transpose(columns).tolist()
            ],
            "best": self.line(model.line),
            "slopeUnit": self.slope_unit * slope_factor(model),
            "slopeName": slope_name(model),
            "note": (pooled + (note and f"Showing {note}; the numbers use them all.")).strip(),
        }


def names_shown(model: Fit) -> list[str]:
    return [shortened(name, 24) for name in model.sample.names(shown_rows(model))]


def _axis(axis: Axis) -> dict[str, Any]:
    values, labels = axis.ticks(6)
    ticks = zip(axis.fraction(values).tolist(), labels, strict=True)
    return {"title": one_line(axis.title), "ticks": list(ticks)}
