"""The front page's pictures, drawn when it is rendered."""

from base64 import b64encode

from slrreport.charts.renderers.still import svg_of_plot
from slrreport.text.markup import Markdown

SIZE = (6.4, 4.2)


def linked(chart, name: str, page: str) -> Markdown:
    source = b64encode(svg_of_plot(chart.plotnine()).encode()).decode()
    return Markdown(f'[![](data:image/svg+xml;base64,{source}){{fig-alt="{name}"}}]({page})')
