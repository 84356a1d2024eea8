"""Where the data came from, and what made the document."""

import platform
from importlib.metadata import version

import pandas as pd

from slrreport.charts import target
from slrreport.origin import Origin
from slrreport.stats.model import Fit
from slrreport.text.markup import Markdown, bullets, code, led_by

LIBRARIES = ("slrreport", "numpy", "scipy", "pandas", "plotnine", "plotly")


def sources(*data: pd.DataFrame | Fit) -> Markdown:
    """The citation or the name and hash of each data set, and the versions in use."""
    items = []
    for one in data:
        origin = one.sample.source.origin if isinstance(one, Fit) else Origin.of(one)
        if origin.citation:
            items.append(led_by(f"{origin.source}:", origin.citation))
        elif origin.sha256:
            name, digest = led_by("Data:", origin.source), code(origin.sha256)
            items.append(Markdown(f"{name.source}, with the SHA-256 hash {digest.source}"))
    programs = [f"{name} {version(name)}" for name in LIBRARIES]
    programs.append(f"Python {platform.python_version()}")
    if share := target.current().share:
        programs.append(f"Quarto {(share / 'version').read_text().strip()}")
    return bullets([*dict.fromkeys(items), led_by("Made with:", ", ".join(programs))])
