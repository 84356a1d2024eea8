"""Reproducible slides and reports for simple linear regression."""

import sys

# Each name loads on first use, so that the command line starts without NumPy.
lazy from slrreport.charts.builders.diagnostics import influence_plot, qq_plot, residual_plot
lazy from slrreport.charts.builders.fitted import fit_plot
lazy from slrreport.charts.builders.lessons import terms_plot
lazy from slrreport.charts.builders.teaching import (
    deviation_plot,
    means_plot,
    offset_plot,
    rival_plot,
    squares_plot,
)
lazy from slrreport.charts.chart import Chart
lazy from slrreport.charts.widgets.line import drag_the_line
lazy from slrreport.charts.widgets.point import drag_a_point
lazy from slrreport.charts.widgets.sampling import sampling_lines
lazy from slrreport.data.bundled import dataset
lazy from slrreport.data.reading import read_data
lazy from slrreport.document.lecture import Lecture
lazy from slrreport.document.provenance import sources
lazy from slrreport.document.report import Report
lazy from slrreport.errors import SlrError
lazy from slrreport.quarto.kernel import attach as _attach
lazy from slrreport.stats.fitting import fit
lazy from slrreport.stats.model import Fit
lazy from slrreport.text.equations import equation, formulas, method
lazy from slrreport.text.fit_tables import coefficients, comparison, group_slopes, report_card
lazy from slrreport.text.numbers import number, p_value, percent
lazy from slrreport.text.predictions import predicted
lazy from slrreport.text.sentences import describe
lazy from slrreport.text.tables import table
lazy from slrreport.text.unknowns import calibrated

__version__ = "0.2.0"
__all__ = [
    "Chart",
    "Fit",
    "Lecture",
    "Report",
    "SlrError",
    "calibrated",
    "coefficients",
    "comparison",
    "dataset",
    "describe",
    "deviation_plot",
    "drag_a_point",
    "drag_the_line",
    "equation",
    "fit",
    "fit_plot",
    "formulas",
    "group_slopes",
    "influence_plot",
    "means_plot",
    "method",
    "number",
    "offset_plot",
    "p_value",
    "percent",
    "predicted",
    "qq_plot",
    "read_data",
    "report_card",
    "residual_plot",
    "rival_plot",
    "sampling_lines",
    "sources",
    "squares_plot",
    "table",
    "terms_plot",
]

# In a kernel this happens on import, so that no deck can forget it and need a network.
if "IPython" in sys.modules and (_shell := sys.modules["IPython"].get_ipython()):
    _attach(_shell)
