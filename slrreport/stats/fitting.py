"""From a user's table or arrays to a Fit."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

import numpy as np
import pandas as pd

from slrreport.conditions import Condition
from slrreport.errors import SlrError
from slrreport.stats.estimates import checked_level
from slrreport.stats.groups import Grouping
from slrreport.stats.line import fit_line
from slrreport.stats.model import Fit
from slrreport.stats.rows import Rows
from slrreport.stats.sample import Sample
from slrreport.stats.selection import matching, named_rows
from slrreport.stats.source import Positions, Source, as_text
from slrreport.stats.structure import Structure, given_order, given_subjects, is_off
from slrreport.stats.variables import Variable
from slrreport.stats.weights import weights_of


def fit(
    data: Any = None,
    x: Any = None,
    y: Any = None,
    *,
    level: float = 0.95,
    weights: Any = None,
    group: Any = None,
    label: Any = None,
    subject: Any = None,
    time: Any = None,
    where: str | Sequence[str] = (),
    exclude: Any = (),
    log_x: bool = False,
    log_y: bool = False,
    intercept: bool = True,
    x_label: str | None = None,
    y_label: str | None = None,
    x_unit: str | None = None,
    y_unit: str | None = None,
) -> Fit:
    """Fit y on x by least squares: `fit(frame, x="wt", y="mpg")` or `fit(xs, ys)`.

    `weights`, `group` and `label` (the rows' names) are columns or arrays, like x and y.
    So are `subject` and `time`, which are otherwise looked for among the other columns; "none"
    switches that off. `where` keeps the rows that meet conditions such as "Region=North".
    `exclude` leaves rows out by label, date or number, and gives the result both ways.
    Rows with a missing value or a weight of zero are left out and counted.
    """
    level = checked_level(level)
    source, x, y = _source(data, x, y)
    texts = [where] if isinstance(where, str) else where
    if conditions := [Condition.of(text) for text in texts]:
        source = source.where(conditions, matching(source, conditions))
    x_column, y_column = source.column(x, "x"), source.column(y, "y")
    xs, x_kind, x_whole = source.numbers(x_column, log_x)
    ys, y_kind, y_whole = source.numbers(y_column, log_y)
    x_variable = source.variable(x_column, x_kind, log_x, x_label, x_unit)
    y_variable = source.variable(y_column, y_kind, log_y, y_label, y_unit)
    if y_kind == "date":
        raise SlrError(
            f'Column "{y_variable.name}" holds dates, which can only be x. Swap x and y.'
        )
    if x_kind == "date" and not intercept:
        raise SlrError(f'Dates in "{x_variable.name}" have no natural zero. Keep the intercept.')

    gaps = [np.isnan(values) for values, whole in ((xs, x_whole), (ys, y_whole)) if not whole]
    ws, weights_name, groups = None, "", None
    if weights is not None:
        ws, weights_name = weights_of(source, weights, x=x_column, y=y_column)
        gaps.append(np.isnan(ws))
    if group is not None:
        groups = source.column(group, "group")
        gaps.append(groups.isna().to_numpy())
    label = source.label_column if label is None else label
    sample = Sample(source, xs, ys, ws, None if label is None else source.column(label, "label"))

    is_missing = np.logical_or.reduce(gaps) if gaps else np.zeros(0, dtype=bool)
    missing = np.flatnonzero(is_missing)
    left_out = is_missing if ws is None else is_missing | (ws == 0)
    has_label = sample.labels is not None and sample.labels.take(missing).notna().to_numpy()
    unknown = missing[np.isnan(xs[missing]) & (has_label | ~np.isnan(ys[missing]))]
    subjects = None if subject is None else not is_off(subject) and given_subjects(source, subject)
    order = None if time is None else not is_off(time) and given_order(source, time, x_column)
    group_name = "" if groups is None else str(groups.name)
    used = frozenset([x_variable.name, y_variable.name, weights_name, group_name])
    n_zero_weight = int(np.count_nonzero(left_out)) - len(missing)

    def fit_without(out: np.ndarray, unknown: Positions) -> Fit:
        kept = sample.take(np.flatnonzero(~out)) if out.any() else sample
        rows = _rows(kept, x_variable, y_variable, intercept)
        grouping = None if groups is None else Grouping.of(kept.of_source(groups))
        return Fit(
            x=x_variable,
            y=y_variable,
            level=level,
            sample=kept,
            line=rows.line,
            structure=Structure(rows, x_variable, xs, used, grouping, subjects, order),
            weights_name=weights_name,
            grouping=grouping,
            missing=missing,
            unknowns=sample.take(unknown),
            unknown_groups=() if groups is None else tuple(map(as_text, groups.take(unknown))),
            n_zero_weight=n_zero_weight,
        )

    if not np.size(exclude):
        return fit_without(left_out, unknown)
    names = exclude if np.ndim(np.array(exclude, object)) else [exclude]
    is_named = named_rows(sample, names, x_column)
    left_out = left_out if len(left_out) else np.zeros(len(xs), dtype=bool)
    return replace(
        fit_without(left_out | is_named, unknown[~is_named[unknown]]),
        excluded=sample.take(np.flatnonzero(is_named & ~left_out)),
        excluded_unknowns=tuple(sample.distinct_names(unknown[is_named[unknown]])),
        with_excluded=replace(fit_without(left_out, unknown), role="part"),
    )


def _source(data: Any, x: Any, y: Any) -> tuple[Source, Any, Any]:
    is_table = isinstance(data, pd.DataFrame | Mapping) or (
        hasattr(data, "__arrow_c_stream__") and hasattr(data, "columns")
    )
    if not is_table and data is not None and y is None:
        data, x, y = None, data, x
    if is_table and x is not None and y is not None:
        return Source(data), x, y
    if data is not None or np.ndim(x) == 0 or np.ndim(y) == 0:
        raise SlrError(
            'fit takes a table and two of its columns, as in fit(cars, x="wt", y="mpg"), '
            "or two arrays. Read a file with read_data first."
        )
    index = x.index if isinstance(x, pd.Series) else pd.RangeIndex(len(x))
    return Source(pd.DataFrame(index=index)), x, y


def _rows(sample: Sample, x: Variable, y: Variable, intercept: bool) -> Rows:
    n, rows = len(sample.x), len(sample.source.frame)
    if n < 2 + intercept:
        left_out = f" ({rows - n:,} more are left out)" if rows > n else ""
        raise SlrError(
            f'Too few rows: "{x.name}" and "{y.name}" have {n} to use{left_out}. '
            f"A line with its uncertainty needs at least {2 + intercept}."
        )
    # The two ends nearly always differ, which saves a pass over every row.
    if sample.x[0] == sample.x[-1] and sample.x.min() == sample.x.max():
        raise SlrError(
            f'Column "{x.name}" has the same value in every row, so there is no slope. '
            "Choose an x that varies."
        )
    line = fit_line(sample.x, sample.y, sample.weights, intercept)
    if line.y_norm and not 1e-250 < line.y_norm / line.x_norm < 1e250:
        raise SlrError("x and y differ too much in size for a slope. Change the unit of one.")
    return Rows(sample, line)
