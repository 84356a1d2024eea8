"""Colours. The series are Okabe and Ito's, which stay distinct to colour-blind eyes."""

INK = "#1c2733"
MUTED = "#5b6875"
GRID = "#e3e8ed"
BLUE = "#0072b2"
RED = "#d55e00"
GREEN = "#009e73"
SERIES = (BLUE, RED, GREEN, "#cc79a7", "#e69f00", "#56b4e9", INK, "#8c7a00")
