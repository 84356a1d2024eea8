"""The rows that a user names, to leave them out."""

import difflib
from collections.abc import Iterable
from typing import Any

import numpy as np
import pandas as pd

from slrreport.columns import loose
from slrreport.errors import SlrError
from slrreport.stats.sample import Sample
from slrreport.stats.source import as_text


def named_rows(sample: Sample, names: Iterable[Any]) -> np.ndarray:
    """Which of the source's rows have one of these labels, or a name such as "row 12"."""
    found = np.zeros(len(sample.x), dtype=bool)
    index = sample.source.frame.index
    codes, labels = pd.factorize(index if sample.labels is None else sample.labels)
    is_numbered = pd.api.types.is_integer_dtype(index)
    spellings = [] if sample.labels is None and is_numbered else [loose(as_text(v)) for v in labels]
    for name in names:
        wanted = loose(as_text(name))
        matches = np.isin(codes, [i for i, label in enumerate(spellings) if label == wanted])
        number = wanted.removeprefix("row").strip()
        if not matches.any() and wanted.startswith("row") and number.isdecimal() and is_numbered:
            matches = np.asarray(index == int(number))
        if not matches.any():
            close = difflib.get_close_matches(wanted, spellings, n=1)
            hint = 'Name a row by its label, or like "row 12".'
            if close:
                hint = f'Did you mean "{as_text(labels[spellings.index(close[0])])}"?'
            raise SlrError(f'No row "{name}" to exclude. {hint}')
        found |= matches
    return found
