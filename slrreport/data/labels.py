"""A column of text, such as the names of groups, as the person who typed it meant it."""

import re

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from slrreport.data.table import Column


def read_labels(column: Column) -> tuple[pd.arrays.ArrowStringArray, list[str]]:
    text, at, notes = column.text, column.text_rows, []
    if len(numeric := np.flatnonzero(~np.isnan(column.stored))):
        shown = pa.array([f"{value:.15g}" for value in column.stored[numeric]], text.type)
        text, at = pa.concat_arrays([text, shown]), np.append(at, numeric)
    distinct = text.dictionary_encode()
    names, codes = distinct.dictionary, np.full(len(column.stored), -1)
    codes[at] = distinct.indices.to_numpy()
    if (spellings := _one_spelling_each(names, codes[at])) is not None:
        codes[at] = spellings[codes[at]]
        notes.append("names that differ only in letter case were read as one")
    if _heads_its_rows(codes):
        codes = codes[np.maximum.accumulate(np.where(codes < 0, 0, np.arange(len(codes))))]
        notes.append("each name also holds for the empty cells below it")
    return pd.arrays.ArrowStringArray(names.take(pa.array(codes, mask=codes < 0))), notes


def _one_spelling_each(names: pa.Array, codes: np.ndarray) -> np.ndarray | None:
    """For each name its commonest spelling, if the column holds groups and some have several."""
    folded = pc.utf8_lower(names).dictionary_encode()
    if not 1 < len(folded.dictionary) < min(len(names), 0.75 * len(codes)):
        return None
    # In genotypes such as Aa and aa, the case is the meaning.
    if all(re.fullmatch(r"(?:(.)\1)+", name) for name in folded.dictionary[:20].to_pylist()):
        return None
    counts = pd.Series(np.bincount(codes))
    return counts.groupby(folded.indices.to_numpy()).transform("idxmax").to_numpy()


def _heads_its_rows(codes: np.ndarray) -> bool:
    """Whether each name is written once, on the first of its rows."""
    named = np.flatnonzero(codes >= 0)
    if len(named) < 2 or named[0] or 5 * len(named) > 3 * len(codes):
        return False
    sizes = np.diff(named, append=len(codes))
    return bool(np.mean(sizes > 1) >= 2 / 3 and np.diff(codes[named]).all())
