"""Run every benchmark, or those that are named."""

import os
import sys
import sysconfig

from benchmarks import breadth, rates, targets
from benchmarks.measure import WORK

COMPARED = [targets.lectures, targets.deck, targets.project, targets.render, targets.fit]
OTHERS = [
    breadth.formats,
    breadth.features,
    breadth.files,
    breadth.growth,
    breadth.charts,
    rates.rates,
]

WORK.mkdir(parents=True, exist_ok=True)
os.environ["PATH"] = sysconfig.get_path("scripts") + os.pathsep + os.environ["PATH"]
for name in ("PYTHONPATH", "PYTHONDONTWRITEBYTECODE"):  # Commands run as a user's do.
    os.environ.pop(name, None)
chosen = [b for b in COMPARED + OTHERS if b.__name__ in sys.argv[1:] or len(sys.argv) == 1]
if set(chosen) & set(COMPARED):
    targets.start()
for benchmark in chosen:
    benchmark()
