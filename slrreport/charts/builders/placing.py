"""Put names beside points, clear of each other and inside the panel."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import product

import numpy as np

from slrreport.charts.marks import Curve, EndLabel, Labels, Mark, Picture, Points, Segments
from slrreport.charts.style.roles import INK
from slrreport.stats.line import Floats
from slrreport.text.markup import one_line
from slrreport.text.names import shortened, width_of

# In inches, and generous: the two renderers use different fonts and margins.
CHARACTER, LINE, MARGINS = 0.135, 0.32, (1.3, 1.9)


def _panel(picture: Picture) -> Floats:
    """Its size, in inches at the usual size of text."""
    return np.maximum(np.array(picture.size) * (1.3 if picture.is_small else 1) - MARGINS, 1.0)


def _inches(picture: Picture, x: Floats, y: Floats) -> Floats:
    return np.column_stack([picture.x.fraction(x), picture.y.fraction(y)]) * _panel(picture)


def _dots(picture: Picture) -> Floats:
    """What a name should not cover."""
    drawn = (_inches(picture, m.x, m.y) for m in picture.marks if isinstance(m, Points | Curve))
    return np.vstack([np.empty((0, 2)), *drawn])


def with_end_labels(picture: Picture, named: Sequence[tuple[Curve, str]]) -> Picture:
    """Name each line at its right end: beside the panel, or in it if the line stops early."""
    width, height = _panel(picture)
    beside, within, dots = [], [], _dots(picture)
    for curve, name in sorted(named, key=lambda pair: pair[0].y[-1]):
        text = shortened(one_line(name), 20)
        left = 1 - picture.x.fraction(curve.x[-1:])[0]
        needed = CHARACTER * width_of(text) + 0.3
        offsets = dots - _inches(picture, curve.x[-1:], curve.y[-1:])
        is_free = not (
            (offsets[:, 0] > 0.1) & (offsets[:, 0] < needed) & (np.abs(offsets[:, 1]) < LINE / 2)
        ).any()
        if left > 0.15 and left * width > needed and is_free:
            within.append(Labels(curve.x[-1:], curve.y[-1:], [f" {text}"], curve.color, "left"))
        else:
            beside.append(EndLabel(float(curve.y[-1]), text, curve.color))
    step = LINE / height * (picture.y.high - picture.y.low)
    heights = np.clip([label.y for label in beside], picture.y.low + step / 2, None)
    steps = step * np.arange(len(beside))
    # Each is pushed up clear of the one below, and then all down from the top as far as need be.
    heights = np.minimum(
        np.maximum.accumulate(heights - steps), picture.y.high - step * (len(beside) - 0.5)
    )
    spread = [label._replace(y=y) for label, y in zip(beside, heights + steps, strict=True)]
    return replace(picture, marks=[*picture.marks, *within], end_labels=spread)


def with_names(
    picture: Picture, x: Floats, y: Floats, names: Sequence[str], color: str = INK
) -> Picture:
    """Mark and name points. Each name takes the nearest free place that hides the least."""
    if not names:
        return picture
    names = [shortened(one_line(name), 22) for name in names]
    panel = _panel(picture)
    anchors = _inches(picture, x, y)
    dots = np.vstack([anchors, _dots(picture)])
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
        Points(x, y, color, names),
        Labels(text_x, text_y, names, color),
    ]
    return replace(picture, marks=[*picture.marks, *added])
