"""The rows that a user chooses: by conditions on columns, and by name to leave them out."""

import difflib
import operator
import re
from collections.abc import Iterable, Sequence
from contextlib import suppress
from typing import Any

import numpy as np
import pandas as pd
from pandas.api import types

from slrreport.columns import loose
from slrreport.conditions import Condition
from slrreport.errors import SlrError
from slrreport.periods import EPOCH, Period
from slrreport.stats.line import Floats
from slrreport.stats.sample import Sample
from slrreport.stats.source import Source, as_text
from slrreport.stats.spacing import are_years
from slrreport.stats.variables import Variable, on_fit_scale

ORDERS = {"<": operator.lt, "<=": operator.le, ">": operator.gt, ">=": operator.ge}
MOST_HINTS = 10_000


def matching(source: Source, conditions: Sequence[Condition]) -> np.ndarray:
    """The rows that meet them all. A row without a value meets only "!="."""
    kept = np.ones(len(source.frame), dtype=bool)
    for condition in conditions:
        kept &= _meeting(source, condition)
    if not kept.any():
        raise SlrError(f"No row meets all of these at once: {', '.join(map(str, conditions))}.")
    return kept


def _meeting(source: Source, condition: Condition) -> np.ndarray:
    name, sign, value = condition
    column, hint = source.column(name, "where"), ""
    if not types.is_bool_dtype(column) and (found := _numbers(source, column)):
        values, variable = found
        low, high = _span(value, variable)
        # A period is a stretch of time, and a row is later only if it lies beyond all of it.
        if sign in ORDERS:
            met = ORDERS[sign](values, high if sign in ("<=", ">") else low)
        else:
            met = (values >= low) & (values <= high)
    else:
        codes, spellings = _spellings(column)
        wanted = loose(value)
        if types.is_bool_dtype(column):
            wanted = {"yes": "true", "no": "false"}.get(wanted, wanted)
        compare = ORDERS.get(sign, operator.eq)
        met = np.isin(codes, [i for i, (_, own) in enumerate(spellings) if compare(own, wanted)])
        # A value that "!=" finds nowhere may just be absent this time, unless it is a near miss.
        hint = "" if met.any() else _hint(wanted, spellings, 0.8 if sign == "!=" else 0.6)
        if sign == "!=" and hint:
            raise SlrError(f'No row has "{value}" in "{column.name}". {hint}')
    met = ~met if sign == "!=" else met
    if not met.any():
        raise SlrError(f'No row meets the condition "{condition}". {hint}'.strip())
    return met


def _numbers(source: Source, column: pd.Series) -> tuple[Floats, Variable] | None:
    """None for text, also where a few of its cells are numbers."""
    with suppress(SlrError):
        values, kind, _ = source.numbers(column)
        return values, source.variable(column, kind, False, None, None)
    if fault := source.origin.faults.get(str(column.name)):
        raise SlrError(fault)
    return None


def _span(text: str, variable: Variable) -> tuple[float, float]:
    """The first and the last value that a text stands for: a day, month or year holds many."""
    if variable.kind == "date" and ":" not in text:
        own = variable.period if isinstance(variable.period, Period) else Period()
        found = own.parse(text) or Period().parse(text)
        if re.fullmatch(r"\d{4}", text) and (found := Period().parse(f"{text}-01-01")):
            found = found[0], "year", True
        if found:
            start = float((found[0] - EPOCH).days)
            return start, Period(found[1]).after(start, 1) - 1e-8
    if re.fullmatch(r"-?\d+,\d{1,2}", text):  # Three digits after it could be thousands.
        text = text.replace(",", ".")
    at = on_fit_scale(text, variable).item()
    return at, at


def _spellings(column: pd.Series | pd.Index) -> tuple[np.ndarray, list[tuple[str, str]]]:
    codes, values = pd.factorize(column)
    return codes, [(text, loose(text)) for text in map(as_text, values)]


def _hint(wanted: str, spellings: list[tuple[str, str]], cutoff: float = 0.6) -> str:
    written = {own: text for text, own in spellings[:MOST_HINTS]}
    close = difflib.get_close_matches(wanted, written, n=1, cutoff=cutoff)
    return f'Did you mean "{written[close[0]]}"?' if close else ""


def named_rows(sample: Sample, names: Iterable[Any], x: pd.Series) -> np.ndarray:
    """Which of the source's rows have one of these labels, dates, or names such as "row 12"."""
    source, found = sample.source, np.zeros(len(sample.x), dtype=bool)
    index = source.frame.index
    is_numbered = types.is_integer_dtype(index)
    labels = index[:0] if is_numbered else index
    codes, spellings = _spellings(labels if sample.labels is None else sample.labels)
    for name in names:
        wanted = loose(as_text(name))
        matches = np.isin(codes, [i for i, (_, own) in enumerate(spellings) if own == wanted])
        if not matches.any() and is_numbered and (row := re.fullmatch(r"row ?(\d+)", wanted)):
            matches = np.asarray(index == int(row[1]))
        elif not matches.any():
            matches = _dated(source, as_text(name), x)
        if not matches.any():
            advice = 'Give a date, a name from --label, or one like "row 12".'
            raise SlrError(f'No row "{name}" to exclude. {_hint(wanted, spellings) or advice}')
        found |= matches
    return found


def _dated(source: Source, text: str, x: pd.Series) -> np.ndarray:
    """By x if it is a time or a year, and else by the table's first column of dates."""
    dates = (column for _, column in source.all_columns().items() if column.dtype.kind == "M")
    for column in (x, *dates):
        if not (found := _numbers(source, column)):
            continue
        values, variable = found
        if variable.is_time or are_years(values[~np.isnan(values)]):
            with suppress(SlrError):
                low, high = _span(text, variable)
                return (values >= low) & (values <= high)
    return np.zeros(len(x), dtype=bool)
