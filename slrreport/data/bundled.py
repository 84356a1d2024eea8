"""The data sets that come with the package, as R has them."""

import hashlib
from copy import deepcopy
from pathlib import Path
from typing import Any

import pandas as pd

from slrreport.errors import SlrError, quoted
from slrreport.origin import Origin

FOLDER = Path(__file__).with_name("sets")

ABOUT: dict[str, dict[str, Any]] = {
    "mtcars": {
        "citation": "Motor Trend road tests of 1973–74 models, in Henderson and Velleman (1981), "
        "Biometrics 37, 391–411; as distributed with R.",
        "label_column": "model",
        "labels": {
            "mpg": "fuel economy",
            "cyl": "cylinders",
            "disp": "displacement",
            "hp": "horsepower",
            "drat": "rear axle ratio",
            "wt": "weight",
            "qsec": "quarter-mile time",
            "gear": "forward gears",
            "carb": "carburettors",
        },
        "units": {"mpg": "mpg", "disp": "cu in", "hp": "hp", "wt": "1000 lb", "qsec": "s"},
    },
    "orange": {
        "citation": "Trunk circumference of orange trees, in Draper and Smith (1998), "
        "Applied Regression Analysis, 3rd edition; as distributed with R.",
        "units": {"age": "days", "circumference": "mm"},
    },
    "anscombe": {
        "citation": "Anscombe (1973), Graphs in statistical analysis, "
        "The American Statistician 27, 17–21; as distributed with R.",
    },
}


def dataset(name: str) -> pd.DataFrame:
    """Load "mtcars", "orange" or "anscombe". Its `attrs` hold the units and the citation."""
    key = name.lower()
    if key not in ABOUT:
        raise SlrError(f'No bundled data set "{name}". Choose one of {quoted(ABOUT)}.')
    path = FOLDER / f"{key}.csv"
    frame = pd.read_csv(path)
    frame.index = pd.RangeIndex(1, len(frame) + 1)
    digest = hashlib.sha256(path.read_bytes()).hexdigest()
    return Origin(key, digest, **deepcopy(ABOUT[key])).attach(frame, tuple(ABOUT[key]))
