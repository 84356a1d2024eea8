"""Figures that a class can move. Python supplies all that it can; the browser draws."""
