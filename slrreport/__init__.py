"""Reproducible slides and reports for simple linear regression."""

import sys
from importlib import import_module
from typing import Any

__version__ = "0.1.0"

# Names load on first use, so that the command line starts without the numeric libraries.
_MODULES = {
    "errors": ["SlrError"],
    "data.bundled": ["dataset"],
    "data.reading": ["read_data"],
    "stats.fitting": ["fit"],
    "stats.model": ["Fit"],
    "text.answers": ["calibrated", "predicted"],
    "text.equations": ["equation", "formulas", "method"],
    "text.numbers": ["number", "p_value", "percent"],
    "text.results": [
        "coefficients",
        "comparison",
        "group_slopes",
        "report_card",
    ],
    "text.sentences": ["describe"],
    "text.tables": ["table"],
    "charts.chart": ["Chart"],
    "charts.diagnostics": ["influence_plot", "qq_plot", "residual_plot"],
    "charts.fitted": ["fit_plot"],
    "charts.teaching": ["deviation_plot", "offset_plot", "rival_plot"],
    "charts.widgets.line": ["drag_the_line"],
    "charts.widgets.point": ["drag_a_point"],
    "charts.widgets.sampling": ["sampling_lines"],
    "quarto.provenance": ["sources"],
    "quarto.report": ["Report"],
}
_HOMES = {name: module for module, names in _MODULES.items() for name in names}
__all__ = list(_HOMES)


def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        raise AttributeError(f"module 'slrreport' has no attribute '{name}'")
    return getattr(import_module(f"slrreport.{_HOMES[name]}"), name)


def __dir__() -> list[str]:
    return __all__


# In a kernel this happens on import, so that no deck can forget it and need a network.
if "IPython" in sys.modules and (_shell := sys.modules["IPython"].get_ipython()):
    import_module("slrreport.quarto.kernel").attach(_shell)
