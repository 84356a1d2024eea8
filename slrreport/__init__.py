"""Reproducible slides and reports for simple linear regression."""

import sys
from importlib import import_module

import lazy_loader

__version__ = "0.2.0"

# The names of __init__.pyi load on first use, so that the command line starts without NumPy.
__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)

# In a kernel this happens on import, so that no deck can forget it and need a network.
if "IPython" in sys.modules and (_shell := sys.modules["IPython"].get_ipython()):
    import_module("slrreport.quarto.kernel").attach(_shell)
