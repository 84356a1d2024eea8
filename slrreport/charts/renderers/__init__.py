"""A Picture becomes a plotly figure, a plotnine plot or an image."""
