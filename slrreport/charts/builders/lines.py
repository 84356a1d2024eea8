"""The marks of one fitted line: its rows, its bands, and the rows that stand apart."""

from dataclasses import replace

import numpy as np

from slrreport.charts.builders.parts import line_of
from slrreport.charts.builders.placing import with_names
from slrreport.charts.builders.scatter import MOST_POINTS
from slrreport.charts.marks import Band, Curve, Picture, Points, point_size
from slrreport.charts.style.roles import ACCENT, ALARM, MUTED
from slrreport.stats.intervals.usual import Intervals
from slrreport.stats.line import Floats
from slrreport.stats.model import Fit
from slrreport.stats.rows import spaced
from slrreport.stats.weights import weight_rule
from slrreport.text.names import shortened

MOST_NAMED = 5


def band(model: Fit, kind: str, x: Floats, color: str, is_usual: bool = False) -> Band:
    """`kind` is "confidence" or "prediction"."""
    way = Intervals(model.line, model.level) if is_usual else model.judgement.intervals
    found = way.height(x) if kind == "confidence" else way.new_row(x, weight_rule(model.sample)(x))
    fitted, half = model.line.at(x), found.margin(model.level)
    return Band(x, fitted - half, fitted + half, color, 0.22 if kind == "confidence" else 0.12)


def points(model: Fit, color: str, share: float = 1.0, shape: int = 0) -> Points:
    """The rows or, where all lines together have too many, an even pick of them."""
    most = max(int(MOST_POINTS * share), 20)
    at = spaced(model.n, most) if model.n > most else np.arange(model.n)
    labels = [shortened(name, 80) for name in model.sample.names(at)]
    marks = Points(model.sample.x[at], model.sample.y[at], color, labels, shape)
    return replace(marks, scale=point_size(int(len(at) / share)) / marks.size)


def excluded(model: Fit) -> list[Points]:
    if not (rows := model.excluded) or not len(rows.x):
        return []
    at = np.arange(min(len(rows.x), MOST_POINTS))
    return [Points(rows.x[at], rows.y[at], MUTED, rows.names(at), hollow=True, scale=1.15)]


def without_odd_rows(model: Fit) -> Curve | None:
    seen = model.assessment
    if seen.finding not in ("rests_on_rows", "odd_rows") or not seen.rival:
        return None
    return line_of(seen.rival, ACCENT, dashed=True)


def with_odd_rows(picture: Picture, model: Fit) -> Picture:
    """Marks the rows that the influence check names, in each line that is shown."""
    x, y, names = [], [], list[str]()
    for line in model.lines:
        check = line.checks.influence
        x += line.sample.x[list(check.positions)].tolist()
        y += line.sample.y[list(check.positions)].tolist()
        names += check.rows
    rest = Points(np.array(x[MOST_NAMED:]), np.array(y[MOST_NAMED:]), ALARM, names[MOST_NAMED:])
    picture = replace(picture, marks=[*picture.marks, rest]) if len(rest.x) else picture
    first = np.array(x[:MOST_NAMED]), np.array(y[:MOST_NAMED])
    return with_names(picture, *first, names[:MOST_NAMED], ALARM)
