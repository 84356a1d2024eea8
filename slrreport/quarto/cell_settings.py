"""The deck's look for users' own figures, in force only while a document's cells run."""

import gc
import os
from pathlib import Path
from typing import Any

import plotly.io as pio
from matplotlib import rcParams
from matplotlib.rcsetup import cycler
from plotly.graph_objects import layout
from plotnine import options

from slrreport import brand
from slrreport.charts import output_format
from slrreport.charts.renderers.to_plotly import template
from slrreport.charts.renderers.to_plotnine import theme
from slrreport.charts.style.fonts import families
from slrreport.charts.style.theme import Theme, use, using
from slrreport.errors import SlrError
from slrreport.quarto.house_style import colors_of

Values = dict[str, Any]
# Quarto selects one of these, and both would load scripts from the network.
RENDERERS = ("notebook", "notebook_connected")


def _wanted() -> Values:
    """Asked for before each render, so that a warm kernel follows the brand."""
    with using(look := _project_theme()):
        return _settings(look)


def _project_theme() -> Theme:
    settings = output_format.announced_format()
    metadata = settings.get("metadata", {})
    # The step that finishes an Office file knows only the project, so there the brand always holds.
    is_declined = metadata.get("brand") is False and output_format.current().name not in (
        "pptx",
        "docx",
    )
    if is_declined or not metadata.get("slr-branded"):
        return Theme()
    project = Path(os.environ.get("QUARTO_PROJECT_DIR", "."))
    reference = settings.get("pandoc", {}).get("reference-doc")
    colors = colors_of(Path(reference)) if reference else None
    try:
        template = brand.settings(colors) if colors and colors.exists() else None
        return brand.read(brand.find(project), template).theme
    except SlrError:  # The extension stops the render with this message, and no traceback.
        return Theme()


def _matplotlib(look: Theme) -> Values:
    values: Values = {"font.size": 17, "font.family": families()}
    if look == Theme():
        return values
    inked = ("text.color", "axes.labelcolor", "axes.edgecolor", "xtick.color", "ytick.color")
    values |= dict.fromkeys(inked, look.ink)
    values |= dict.fromkeys(("figure.facecolor", "axes.facecolor"), look.background)
    return values | {"grid.color": look.grid, "axes.prop_cycle": cycler(color=look.series)}


def _settings(look: Theme) -> Values:
    return {
        "theme": look,
        "matplotlib": _matplotlib(look),
        "plotnine": theme(),
        "template": layout.Template(template()),
        "renderers": dict.fromkeys(RENDERERS, pio.renderers["plotly_mimetype"]),
        "collector": (200_000,),  # Drawing makes many objects and little garbage.
    }


def _exchange(new: Values) -> Values:
    """Put these values in force, and give back those that were."""
    old = {
        "theme": use(new["theme"]),
        # Reading the backend would make matplotlib choose one.
        "matplotlib": {key: rcParams[key] for key in rcParams if key != "backend"},
        "plotnine": options.set_option("current_theme", new["plotnine"]),
        "template": pio.templates.default,
        "renderers": {name: pio.renderers[name] for name in RENDERERS},
        "collector": gc.get_threshold(),
    }
    rcParams.update(new["matplotlib"])
    pio.templates.default = new["template"]
    for name, renderer in new["renderers"].items():
        pio.renderers[name] = renderer
    pio.renderers.default = pio.renderers.default  # plotly looks the name up only now.
    gc.set_threshold(*new["collector"])
    return old


class CellSettings:
    """What a cell changes of them holds for the document's later cells, but for no later render."""

    def __init__(self) -> None:
        self.is_in_cell = False
        self._replaced: Values | None = None

    def follow(self, events: Any) -> None:
        events.register("pre_run_cell", self._before)
        events.register("post_run_cell", self._after)
        self._enter()  # The rest of the cell that imports slrreport.

    def _before(self, cell: Any) -> None:
        if cell.store_history:
            self._enter()
        elif self._replaced and not self.is_in_cell:  # One of Quarto's own, between two renders.
            _exchange(self._replaced)
            self._replaced = None

    def _enter(self) -> None:
        self.is_in_cell = True
        if not self._replaced:
            self._replaced = _exchange(_wanted())

    def _after(self, _result: Any) -> None:
        self.is_in_cell = False
