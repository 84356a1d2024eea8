"""A table's columns become a DataFrame, with the record of how they were read."""

from collections import defaultdict
from contextlib import suppress
from typing import Any

import numpy as np
import pandas as pd

from slrreport.columns import find_column
from slrreport.data import times, values
from slrreport.data.choice import Choice, column_names
from slrreport.data.labels import read_labels
from slrreport.data.table import Parsed, RawTable, Request
from slrreport.errors import SlrError, quoted
from slrreport.origin import Origin

MOST_NOTES = 12


def to_frame(table: RawTable, choice: Choice, request: Request, sha256: str) -> pd.DataFrame:
    order = [*choice.converted, *choice.text]
    if request.columns is None:
        empty = [i for i in table.columns if not table.names[i] and i not in choice.text]
        empty = [i for i in empty if not table.columns[i].filled().any()]
        order = [i for i in sorted(table.columns) if i not in empty]
        table.notes += ["Empty columns were left out."] if empty else []
    names = _distinct_names(table.names, [*order, *table.unasked])

    columns, faults, noted = {}, {}, defaultdict(list)
    for i in order:
        columns[names[i]], notes, fault = _finish(table, i, request, i in choice.text)
        if fault and table.parsed[i].kind != "text":
            faults[names[i]] = fault
        for note in notes:
            noted[note].append(names[i])
    frame = pd.DataFrame(columns, table.rows, copy=False)
    for i, beside in choice.converted.items():
        if readings := _replicates(table, i, beside, request):
            if len(frame) > len(table.rows):
                raise SlrError(
                    f"Two of the chosen headings in {table.source} stand over several columns. "
                    "Choose one column of each by its position."
                )
            frame = frame.iloc[np.repeat(np.arange(len(frame)), len(readings))]
            frame[names[i]] = np.column_stack(readings).ravel()
            noted[f"the {len(readings)} columns under that heading are all readings"] = [names[i]]

    notes = [f"In {quoted(where, 4)}, {note}." for note, where in noted.items()]
    if len(notes) > MOST_NOTES:
        more = len(notes) - MOST_NOTES + 1
        notes[-more:] = [f"{more} more such readings apply; choose columns to see them."]
    units = {names[i]: table.parsed[i].unit or table.units.get(i, "") for i in order}
    origin = Origin(
        table.source,
        sha256,
        notes=(*table.notes, *notes),
        units={name: unit for name, unit in units.items() if unit},
        chosen={asked: names[i] for asked, i in choice.by_name.items()},
        periods={names[i]: period for i in order if (period := table.parsed[i].period)},
        name_columns=_name_columns(table),
        faults=faults,
        unasked=_unasked(table, names, request),
    )
    return origin.attach(frame, ("notes", "units", "chosen"))


def _name_columns(table: RawTable) -> tuple[str, ...]:
    """A heading that two columns share chooses neither, and month names are no names of rows."""
    names, values = column_names(table.names), table.of_kind("date", "boolean")
    return tuple(names[i] for i in table.naming if names.count(names[i]) == 1 and i not in values)


def _distinct_names(titles: list[str], order: list[int]) -> dict[int, str]:
    names, taken, given = {}, set(), column_names(titles)
    for i in order:
        names[i] = given[i]
        while names[i] in taken:
            names[i] += f" (column {i + 1})"
        taken.add(names[i])
    return names


def _finish(table: RawTable, i: int, request: Request, is_text: bool) -> tuple[Any, list[str], str]:
    """A column's values and notes. Stray text stops only a column that was asked for."""
    parsed = table.parsed[i]
    fault = "" if is_text else values.fault_of(table, i)
    # Words such as a group's names may be asked for too.
    is_words = parsed.kind in ("text", "boolean") and not table.columns[i].matches(r"\d").any()
    if fault and (parsed.doubt or (request.columns is not None and not is_words)):
        raise SlrError(fault)
    if fault or is_text or parsed.kind == "text":
        parsed.unit, parsed.period = "", None
        return *read_labels(table.columns[i]), fault
    if parsed.kind == "number":
        where = table.describe(i)
        parsed = table.parsed[i] = values.settle_numbers(parsed, table.names[i], request, where)
    elif parsed.period and parsed.period.first_month:
        numbers = [table.parsed[j] for j in table.of_kind("number")]
        parsed = table.parsed[i] = times.with_years(parsed, numbers)
    marks = quoted(dict.fromkeys(mark[:20] for mark in parsed.missing), 5)
    notes = [*parsed.notes, f"{marks} counted as missing"] if marks else parsed.notes
    is_boolean = parsed.kind == "boolean"
    return pd.array(parsed.values, "boolean") if is_boolean else parsed.values, notes, ""


def _replicates(table: RawTable, i: int, beside: list[int], request: Request) -> list[np.ndarray]:
    """The columns under one heading, if they hold readings of the same thing."""
    alike = [j for j in beside if _are_alike(table.parsed[i], table.parsed[j])]
    if any(table.names[j] and j not in alike for j in beside):
        find_column(table.names, table.names[i], table.source)  # Which says that it has two.
    others = [_finish(table, j, request, False)[0] for j in alike]
    return [table.parsed[i].values, *others] if others else []


def _are_alike(first: Parsed, second: Parsed) -> bool:
    if not first.kind == second.kind == "number":
        return False
    both = np.isfinite(first.values) & np.isfinite(second.values)
    a, b = first.values[both], second.values[both]
    if len(a) < max(2, np.isfinite(first.values).sum() / 2):  # A few results beside the table.
        return False
    return np.median(abs(a - b)) <= max(np.ptp(a), np.median(abs(a))) / 4


def _unasked(table: RawTable, names: dict[int, str], request: Request) -> pd.DataFrame:
    """These never stop the reading, and their notes are not kept."""
    columns = {}
    for i in table.unasked:
        cells = None
        if table.parsed[i].kind != "text":
            with suppress(SlrError):
                cells = _finish(table, i, request, False)[0]
        column = pd.Series(read_labels(table.columns[i])[0] if cells is None else cells, table.rows)
        if column.dtype.kind in "Mmf":
            columns[names[i]] = column
        elif len((groups := column.astype("category")).cat.categories) < groups.count():
            columns[names[i]] = groups
    return pd.DataFrame(columns, table.rows, copy=False)
