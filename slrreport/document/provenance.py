"""Where the data came from, and what made the document."""

import platform
from importlib.metadata import version

import pandas as pd

from slrreport.charts import output_format
from slrreport.origin import Origin
from slrreport.stats.model import Fit
from slrreport.text.markup import Markdown, bullets, code, led_by

LIBRARIES = ("slrreport", "numpy", "scipy", "pandas", "plotnine", "plotly")


def sources(*data: pd.DataFrame | Fit) -> Markdown:
    """The citation or the name and hash of each data set, and the versions in use."""
    items = []
    for one in data:
        frame = one.sample.source.frame if isinstance(one, Fit) else one
        origin = one.sample.source.origin if isinstance(one, Fit) else Origin.of(one)
        if origin.citation:
            cited = f"{origin.citation} {_changes(origin, frame)}".strip()
            items.append(led_by(f"{origin.source}:", cited))
        elif origin.sha256:
            name, digest = led_by("Data:", origin.source), code(origin.sha256)
            item = f"{name.source}, with the SHA-256 hash {digest.source}"
            changes = _changes(origin, frame)
            items.append(Markdown(f"{item}. {changes}" if changes else item))
    programs = [f"{name} {version(name)}" for name in LIBRARIES]
    programs.append(f"Python {platform.python_version()}")
    if share := output_format.current().share:
        programs.append(f"Quarto {(share / 'version').read_text().strip()}")
    return bullets([*dict.fromkeys(items), led_by("Made with:", ", ".join(programs))])


def _changes(origin: Origin, frame: pd.DataFrame) -> str:
    """How a table differs from the one that was read, if it does."""
    if origin.as_read is None:
        return f"The {len(frame):,} rows used here were stored since, and may have been changed."
    size, total = len(frame), len(origin.as_read)
    shared = [name for name in origin.as_read if name in frame]
    if not shared or origin.unchanged_columns(frame) != shared or size > total:
        return f"The table was changed after reading: it has {size:,} rows, and had {total:,}."
    if size < total or frame.index.nunique() < origin.as_read.index.nunique():
        held = min(size, frame.index.nunique()) if origin.as_read.index.is_unique else size
        return f"The table used here holds {held:,} of its {total:,} rows."
    return "Columns were added after reading." if len(shared) < frame.shape[1] else ""
