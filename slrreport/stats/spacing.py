"""Whether numbers are spaced as times are."""

import numpy as np

from slrreport.stats.line import Floats

HEAD = 2000  # So many first rows settle most questions about a column.


def are_years(values: Floats) -> bool:
    """Between 1500 and 2200, and mostly a steady step of at most ten apart."""
    if not (len(values) and 1500 <= values[0] <= 2200):
        return False
    years = np.unique(values)
    if len(years) < 3 or years[0] < 1500 or years[-1] > 2200:
        return False
    gaps = np.diff(years)
    step = np.median(gaps)
    if (years == years.round()).all():
        return bool(step <= 2 or (step <= 10 and np.mean(gaps == step) >= 0.8))
    return bool(step <= 1 and np.mean(np.abs(gaps - step) < 0.1 * step) >= 0.9)


def is_evenly_spaced(x: Floats) -> bool:
    """With equally many rows at each value. A few values may be absent."""
    for part in (x[:HEAD], x):  # The head rules out nearly every x at no cost.
        values, counts = np.unique(part, return_counts=True)
        gaps = np.diff(values)
        if len(gaps) < 2:
            return False
        steps = gaps / np.median(gaps)
        is_on_grid = np.mean(np.abs(steps - steps.round()) < 0.05) > 0.9
        if len(part) == len(x):
            is_even = np.mean(np.abs(steps - 1) < 0.05) >= 0.8
            return bool(is_on_grid and is_even and np.mean(counts == np.median(counts)) >= 0.9)
        if not is_on_grid and np.mean(np.abs(gaps / gaps.min() % 1 - 0.5) > 0.45) < 0.9:
            return False
    return False
