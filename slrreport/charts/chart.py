"""A chart that shows itself rightly in every format, or hands over a native figure."""

import pickle
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import TYPE_CHECKING, Any

from slrreport.charts import target
from slrreport.charts.live import plotly_markdown
from slrreport.charts.marks import Picture
from slrreport.charts.renderers.to_plotly import rounded, to_plotly
from slrreport.charts.style import theme

if TYPE_CHECKING:
    from plotly.graph_objects import Figure
    from plotnine import ggplot

Size = tuple[float, float]
Bundle = dict[str, Any]


@dataclass(frozen=True, eq=False, repr=False)
class Chart:
    """Drawn by plotly where a browser shows it, and by plotnine everywhere else."""

    picture: Picture
    is_static: bool = False

    def plotnine(self) -> "ggplot":
        from slrreport.charts.renderers.to_plotnine import to_plotnine

        return to_plotnine(self.picture)

    def plotly(self) -> "Figure":
        from plotly.graph_objects import Figure

        return Figure(to_plotly(self.picture))

    def static(self) -> "Chart":
        """The same chart, drawn by plotnine in every format."""
        return replace(self, is_static=True)

    def __repr__(self) -> str:
        return f"<Chart: {self.picture.alt}>"

    def _repr_mimebundle_(self, **_: Any) -> Bundle:
        where = target.current()
        if where.is_html and not self.is_static:
            return {"text/markdown": plotly_markdown(rounded(to_plotly(self.picture)))}
        from matplotlib import rcParams

        style = repr([dict.items(rcParams), theme.current()])
        bundle: Bundle = {"image/svg+xml": _svg(pickle.dumps(self.picture), style, where.share)}
        if where.format == "notebook" and not self.is_static:
            bundle["application/vnd.plotly.v1+json"] = to_plotly(self.picture)
        return bundle


@lru_cache(maxsize=64)
def _svg(picture: bytes, *_also_shaped_by: object) -> str:
    """Remembered, so that a preview redraws only the charts that changed."""
    from slrreport.charts.renderers.still import svg_of_plot

    return svg_of_plot(Chart(pickle.loads(picture)).plotnine())
