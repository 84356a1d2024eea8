"""Teach a Jupyter kernel to show our objects and, under Quarto, to keep all output offline."""

import gc
import json
import re
from typing import Any

from slrreport.charts import target
from slrreport.errors import SlrError

TABLE_ROWS = 12


def attach(shell: Any) -> None:
    markdown = shell.display_formatter.formatters["text/markdown"]
    markdown.for_type_by_name("slrreport.stats.model", "Fit", _fit_markdown)
    if target.under_quarto() and hasattr(shell, "kernel"):
        _follow_format(shell)
        gc.set_threshold(200_000)  # Drawing makes many objects and little garbage.
        _keep_offline(shell)
        gc.freeze()  # Quarto collects garbage after each render; the libraries hold none.


def _fit_markdown(model: Any) -> str:
    from slrreport.text.results import summary

    return summary(model).source


def _follow_format(shell: Any) -> None:
    def on_render(_comm: Any, message: dict[str, Any]) -> None:
        target.announce(message["content"]["data"]["options"])

    shell.kernel.comm_manager.register_target("quarto_kernel_setup", on_render)
    target.current()  # While the file that names the first format still exists.


def _keep_offline(shell: Any) -> None:
    """Quarto's kernel has imported pandas, matplotlib and plotly already."""
    import pandas as pd
    import plotly.io as pio
    import plotnine
    from matplotlib import rcParams
    from matplotlib.figure import Figure
    from plotly.io.base_renderers import MimetypeRenderer

    from slrreport.charts.fonts import families
    from slrreport.charts.still import svg_of_own, svg_of_plot
    from slrreport.charts.to_plotly import TEMPLATE
    from slrreport.charts.to_plotnine import theme

    class Offline(MimetypeRenderer):
        def to_mimebundle(self, figure: dict[str, Any]) -> dict[str, str]:
            return _plotly_bundle(json.loads(pio.to_json(figure, validate=False)))

    # Quarto selects one of these two names anew at each render.
    pio.renderers["notebook"] = pio.renderers["notebook_connected"] = Offline()
    pio.renderers.default = "notebook"  # Or the replaced one would still announce itself.
    pio.templates["slrreport"] = TEMPLATE
    pio.templates.default = "slrreport"
    plotnine.theme_set(theme())
    # show() calls this method directly, so a formatter would miss it.
    plotnine.ggplot._repr_mimebundle_ = lambda plot, **_: ({"image/svg+xml": svg_of_plot(plot)}, {})  # type: ignore[method-assign]

    bundles = shell.display_formatter.mimebundle_formatter
    bundles.for_type(pd.DataFrame, _frame_bundle)
    bundles.for_type(Figure, lambda figure: {"image/svg+xml": svg_of_own(figure)})
    rcParams.update({"font.size": 17, "font.family": families()})
    for publisher in (shell.display_pub, shell.displayhook):
        publisher.register_hook(_html_as_markdown)


def _frame_bundle(frame: Any) -> dict[str, str]:
    from slrreport.text.tables import table

    rows = TABLE_ROWS if target.current().is_slides else 5 * TABLE_ROWS
    return {"text/markdown": table(frame, most_rows=rows)._repr_markdown_()}


def _html_as_markdown(message: dict[str, Any]) -> dict[str, Any]:
    """Given any HTML output, Quarto loads require.js and jQuery from the network."""
    data = message["content"].get("data", {})
    if html := data.pop("text/html", None):
        data.setdefault("text/markdown", f"``````{{=html}}\n{html}\n``````")
    return message


def _plotly_bundle(figure: dict[str, Any]) -> dict[str, str]:
    from slrreport.charts.live import plotly_markdown
    from slrreport.charts.still import svg_of_plotly

    if formula := re.search(r'"\$[^"]*\\[^"]*\$"', json.dumps(figure.get("layout"))):
        raise SlrError(f"plotly needs a network to set {formula[0]}. Write it like ε<sub>i</sub>.")
    if target.current().is_html:
        return {"text/markdown": plotly_markdown(figure)}
    if svg := svg_of_plotly(figure):
        return {"image/svg+xml": svg}
    return {"text/markdown": "*This interactive figure is printed only where Chrome is installed.*"}
