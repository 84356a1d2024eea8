"""Draw new samples, and watch their lines pile up into the confidence band."""

from dataclasses import replace

import numpy as np

from slrreport.charts.builders.axes import Axis
from slrreport.charts.builders.parts import axis_of, span
from slrreport.charts.chart import Chart
from slrreport.charts.marks import Curve, Picture, Segments
from slrreport.charts.style.roles import ACCENT, CONTRAST, INK
from slrreport.charts.widgets.widget import Panel, Widget
from slrreport.errors import SlrError
from slrreport.stats.model import Fit
from slrreport.stats.predictions import margins
from slrreport.stats.simulation import sample_behind, simulated_lines
from slrreport.text.numbers import percent
from slrreport.text.units import slope_factor

SAMPLES = 200
BINS = 21
MOST_POINTS = 60


def sampling_lines(model: Fit, seed: int = 1) -> Widget:
    """Seeded samples from the fitted model: their lines, their slopes, and their coverage."""
    if model.sigma == 0:
        raise SlrError("The fit is exact, so every sample from it would give the same line.")
    rng, true, x = np.random.default_rng(seed), model.line, span(model)
    lines = simulated_lines(model, SAMPLES, rng)
    intervals = [replace(model, line=line).slope_estimate.ci for line in lines]
    covers = np.array([low <= true.slope <= high for low, high in intervals])
    half = margins(true, x, model.level)["confidence"]
    edges = true.at(x) - half, true.at(x) + half
    panel = Panel(axis_of(model.x, None, [x]), axis_of(model.y, None, [model.sample.y, *edges]))
    data = panel.data(model)

    reach = 4 * model.slope_estimate.std_error
    low, high = (slope_factor(model) * (true.slope + side * reach) for side in (-1, 1))
    slopes = Axis(data["slopeName"], low, high)
    places = slopes.fraction(np.array([line.slope for line in lines]) * slope_factor(model))
    bins = (places * BINS).astype(int).clip(0, BINS - 1)
    histogram = Panel(slopes, Axis("samples", 0, 1.1 * np.bincount(bins).max()))

    samples = []
    for line, bin_, hit in zip(lines, bins.tolist(), covers.tolist(), strict=True):
        heights = sample_behind(model, line, rng) if model.n <= MOST_POINTS else np.array([])
        points = panel.y.fraction(heights).round(3).tolist()
        samples.append(panel.line(line) | {"bin": bin_, "covers": hit, "y": points})
    # The first sample shows the rule and not the exception. The order changes no total.
    samples.insert(0, samples.pop(int(covers.argmax())))
    level = percent(model.level)

    def on_paper() -> Chart:
        starts, ends = np.array([line.at(x[[0, -1]]) for line in lines]).T
        left, right = np.full(SAMPLES, x[0]), np.full(SAMPLES, x[-1])
        marks = [
            Segments(left[rows], starts[rows], right[rows], ends[rows], color, 0.4, opacity)
            for rows, color, opacity in ((covers, ACCENT, 0.12), (~covers, CONTRAST, 0.6))
            if rows.any()
        ]
        band = [Curve(x, edge, INK, dashed=True) for edge in edges]
        caption = f"{covers.sum()} of {SAMPLES} samples give a {level} interval that covers the "
        caption += "true slope; the others are red. Dashed: the confidence band."
        return Chart(Picture([*marks, *band], panel.x, panel.y, caption, caption))

    spec = data | {
        "note": "" if model.n <= MOST_POINTS else f"Each line is fitted to {model.n:,} new rows.",
        "samples": samples,
        "band": [panel.path(x, edge) for edge in edges],
        "histogram": {"axes": histogram.axes(), "bins": BINS, "top": histogram.y.high},
        "level": level,
    }
    alt = "Lines fitted to simulated samples, beside a histogram of their slopes."
    return Widget("sampling", spec, alt, on_paper)
