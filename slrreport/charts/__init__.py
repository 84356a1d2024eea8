"""A Fit becomes marks, which plotnine or plotly draws; and the browser widgets."""
