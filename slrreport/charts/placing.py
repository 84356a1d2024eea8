"""Put names beside points, clear of each other and inside the panel."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import product

import numpy as np

from slrreport.charts.marks import Labels, Mark, Picture, Points, Segments
from slrreport.charts.palette import RED
from slrreport.stats.line import Floats
from slrreport.text.markup import one_line
from slrreport.text.names import shortened, width_of

# In inches, and generous: the two renderers use different fonts and margins.
CHARACTER, LINE, MARGINS = 0.135, 0.32, (1.3, 1.9)


def with_names(picture: Picture, x: Floats, y: Floats, names: Sequence[str]) -> Picture:
    """Mark and name points. Each name takes the nearest free place that hides the least."""
    if not names:
        return picture
    names = [shortened(one_line(name), 22) for name in names]
    panel = np.maximum(np.array(picture.size) - MARGINS, 1.0)

    def inches(x: Floats, y: Floats) -> Floats:
        return np.column_stack([picture.x.fraction(x), picture.y.fraction(y)]) * panel

    anchors = inches(x, y)
    dots = np.vstack([anchors, *(inches(m.x, m.y) for m in picture.marks if isinstance(m, Points))])
    boxes: list[tuple[Floats, Floats]] = []
    for anchor, name in zip(anchors, names, strict=True):
        half = np.array([CHARACTER * width_of(name), LINE]) / 2
        steps = np.array(list(product((1, -1, 0), range(-8, 9))))
        places = np.clip(anchor + steps * (half[0] + 0.12, LINE), half, panel - half)
        hidden = (np.abs(dots - places[:, None]) < half + 0.05).all(axis=2).sum(axis=1)
        cost = np.abs(places - anchor)[:, 1] + 0.5 * np.minimum(hidden, 4)
        for centre, other in [*boxes, *((point, np.full(2, 0.05)) for point in anchors)]:
            cost += 1000 * (np.abs(places - centre) < half + other - 1e-9).all(axis=1)
        boxes.append((places[cost.argmin()], half))

    centres, halves = map(np.array, zip(*boxes, strict=True))
    corner = np.array([picture.x.low, picture.y.low])
    per_inch = (np.array([picture.x.high, picture.y.high]) - corner) / panel
    edges = np.clip(anchors, centres - halves * (0.85, 0.7), centres + halves * (0.85, 0.7))
    (edge_x, edge_y), (text_x, text_y) = ((corner + at * per_inch).T for at in (edges, centres))
    added: list[Mark] = [
        Segments(x, y, edge_x, edge_y, weight=0.3),
        Points(x, y, RED, name="", labels=names),
        Labels(text_x, text_y, names),
    ]
    return replace(picture, marks=[*picture.marks, *added])
