"""Rows by group."""

from dataclasses import dataclass

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from slrreport.errors import SlrError
from slrreport.stats.source import as_text

MOST_GROUPS = 100


@dataclass(frozen=True, eq=False)
class Grouping:
    """`codes` gives each row's place in `names`."""

    name: str
    names: list[str]
    codes: NDArray[np.int8]

    @classmethod
    def of(cls, column: pd.Series) -> Grouping:
        """Numbers and ordered categories are sorted; other groups keep their first appearance."""
        codes, values = pd.factorize(column, use_na_sentinel=False)
        if len(values) > MOST_GROUPS:
            raise SlrError(
                f'Column "{column.name}" has {len(values):,} different values, and the limit is '
                f"{MOST_GROUPS} groups. Choose a column of categories."
            )
        names = ["missing" if pd.isna(value) else as_text(value) for value in values]
        if len(set(names)) < len(names):  # Such as 1 and "1", which are one group to a reader.
            return cls.of(pd.Series(np.array(names)[codes], name=column.name))
        numbers = pd.to_numeric(pd.Series(names), errors="coerce")
        order = np.arange(len(names))
        if getattr(column.dtype, "ordered", False):
            order = values.argsort()
        elif numbers.notna().all():
            order = numbers.to_numpy().argsort(kind="stable")
        places = order.argsort().astype(np.int8)
        return cls(str(column.name), [names[i] for i in order], places[codes])
