"""Teach a Jupyter kernel to show our objects and, under Quarto, to keep all output offline.

Only IPython's own formatters, hooks and events are used. No other library is changed.
"""

import gc
import json
import re
from copy import deepcopy
from datetime import date
from typing import Any

lazy import numpy as np
lazy import pandas as pd
lazy from matplotlib import pyplot
lazy from matplotlib.figure import Figure
lazy from plotnine import ggplot

from slrreport.charts import output_format
from slrreport.errors import SlrError
from slrreport.text.markup import Text
lazy from slrreport.charts.embedding import plotly_markdown, with_stand_in
lazy from slrreport.charts.renderers.to_image import svg_of_own, svg_of_plot, svg_of_plotly
lazy from slrreport.charts.style.fonts import require_fonts
lazy from slrreport.quarto.cell_settings import CellSettings
lazy from slrreport.quarto.student import require_filter
lazy from slrreport.text.fit_tables import summary
lazy from slrreport.text.tables import table

TABLE_ROWS = 12
PLOTLY = "application/vnd.plotly.v1+json"


def attach(shell: Any) -> None:
    formatter = shell.display_formatter
    formatter.formatters["text/markdown"].for_type_by_name(
        "slrreport.stats.model", "Fit", _fit_markdown
    )
    if output_format.under_quarto() and hasattr(shell, "kernel"):
        require_filter()
        _follow_format(shell)
        settings = CellSettings()
        settings.follow(shell.events)
        _show_figures(shell)
        _show_inline_values(shell, settings)
        gc.freeze()  # Quarto collects garbage after each render; the libraries hold none.
    else:
        formatter.mimebundle_formatter.for_type_by_name(
            "slrreport.charts.chart", "Chart", _notebook_bundle
        )


def _fit_markdown(model: Any) -> str:
    return summary(model).source


def _notebook_bundle(figure: Any) -> dict[str, Any]:
    return with_stand_in(figure._repr_mimebundle_())


def _follow_format(shell: Any) -> None:
    def on_render(_comm: Any, message: dict[str, Any]) -> None:
        output_format.announce(message["content"]["data"]["options"])

    shell.kernel.comm_manager.register_target("quarto_kernel_setup", on_render)
    output_format.current()  # While the file that names the first format still exists.


def _show_figures(shell: Any) -> None:
    """Quarto's kernel has imported pandas, matplotlib and plotly already."""

    def close_result(message: dict[str, Any]) -> dict[str, Any]:
        """Or pyplot would show a cell's last line again, with the figures that are still open."""
        if isinstance(result := shell.displayhook.exec_result.result, Figure):
            pyplot.close(result)
        return message

    bundles = shell.display_formatter.mimebundle_formatter
    bundles.for_type(pd.DataFrame, _frame_bundle)
    bundles.for_type(Figure, lambda figure: {"image/svg+xml": svg_of_own(figure)})
    bundles.for_type(ggplot, lambda plot: {"image/svg+xml": svg_of_plot(deepcopy(plot))})
    for publisher in (shell.display_pub, shell.displayhook):
        publisher.register_hook(_offline)
    shell.displayhook.register_hook(close_result)


def _show_inline_values(shell: Any, settings: Any) -> None:
    """Quarto would print a value's repr, and escape a string in a way that breaks a formula."""

    def words(value: str) -> str | None:
        if isinstance(value, Text):
            return value._repr_markdown_()
        if settings.is_in_cell:
            return None
        # These marks are harmless in prose, and keep their meaning in a formula.
        harmless = r"&#(?:47|61);|&#60;(?= )" + ("|&#94;" if value.count("^") == 1 else "")
        return re.sub(harmless, lambda mark: chr(int(mark[0][2:-1])), Text(value)._repr_markdown_())

    formatters = shell.display_formatter.formatters
    for scalar in set(np.sctypeDict.values()):
        formatters["text/plain"].for_type(scalar, lambda value, page, _: page.text(str(value)))
    formatters["text/markdown"].for_type(str, words)
    formatters["text/markdown"].for_type(date, lambda d: words(str(d).removesuffix(" 00:00:00")))


def _frame_bundle(frame: Any) -> dict[str, str]:
    rows = TABLE_ROWS if output_format.current().is_slides else 5 * TABLE_ROWS
    return {"text/markdown": table(frame, most_rows=rows)._repr_markdown_()}


def _offline(message: dict[str, Any]) -> dict[str, Any]:
    """Given any HTML output, Quarto loads require.js and jQuery from the network."""
    data = message["content"].get("data", {})
    if figure := data.pop(PLOTLY, None):
        figure.pop("config", None)
        data.update(_plotly_bundle(figure))
    if html := data.pop("text/html", None):
        data.setdefault("text/markdown", f"``````{{=html}}\n{html}\n``````")
    if output_format.current().name == "typst":
        require_fonts(data.get("text/markdown", ""))
    return message


def _plotly_bundle(figure: dict[str, Any]) -> dict[str, str]:
    if formula := re.search(r'"\$[^"]*\\[^"]*\$"', json.dumps(figure.get("layout"))):
        raise SlrError(f"plotly needs a network to set {formula[0]}. Write it like ε<sub>i</sub>.")
    if output_format.current().is_html:
        return {"text/markdown": plotly_markdown(figure)}
    if svg := svg_of_plotly(figure):
        return {"image/svg+xml": svg}
    return {"text/markdown": "*This interactive figure is printed only with Chrome and kaleido.*"}
