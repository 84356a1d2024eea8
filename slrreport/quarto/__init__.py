"""Find, install and run Quarto; the theme, the filters and the templates."""
