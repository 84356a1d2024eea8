"""A chart that shows itself rightly in every format, or hands over a native figure."""

from dataclasses import dataclass, replace
from typing import Any

lazy from plotly.graph_objects import Figure
lazy from plotnine import ggplot

from slrreport.charts import output_format
from slrreport.charts.embedding import plotly_markdown
from slrreport.charts.marks import Picture
from slrreport.charts.renderers.to_plotly import rounded, to_plotly
lazy from slrreport.charts.drawn import svg_of_picture
lazy from slrreport.charts.renderers.to_plotnine import to_plotnine

Size = tuple[float, float]
Bundle = dict[str, Any]


@dataclass(frozen=True, eq=False, repr=False)
class Chart:
    """Drawn by plotly where a browser shows it, and by plotnine everywhere else."""

    picture: Picture
    is_static: bool = False

    def plotnine(self) -> ggplot:
        return to_plotnine(self.picture)

    def plotly(self) -> Figure:
        return Figure(to_plotly(self.picture))

    def static(self) -> Chart:
        """The same chart, drawn by plotnine in every format."""
        return replace(self, is_static=True)

    def __repr__(self) -> str:
        return f"<Chart: {self.picture.alt}>"

    def _repr_mimebundle_(self, **_: Any) -> Bundle:
        where = output_format.current()
        if where.is_html and not self.is_static:
            return {"text/markdown": plotly_markdown(rounded(to_plotly(self.picture)))}
        bundle: Bundle = {"image/svg+xml": svg_of_picture(self.picture)}
        if where.name == "notebook" and not self.is_static:
            bundle["application/vnd.plotly.v1+json"] = to_plotly(self.picture)
        return bundle
