"""How the rows belong together, from the values of the table's columns and never their names."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property, partial
from itertools import islice
from typing import Any

import numpy as np
import pandas as pd
from pandas.api import types

from slrreport.errors import SlrError
from slrreport.stats.groups import Grouping
from slrreport.stats.line import Floats
from slrreport.stats.patterns.categories import likeness, without_trend
from slrreport.stats.patterns.curves import best_curve, straightened
from slrreport.stats.rows import Rows
from slrreport.stats.source import Source
from slrreport.stats.spacing import HEAD, are_years
from slrreport.stats.variables import Variable, refuse_any

MOST_COLUMNS, MOST_CATEGORIES = 60, 12
FEWEST_SUBJECTS, MANY_SUBJECTS, FEWEST_CLUSTERS = 4, 8, 10
YEAR = 1 / 365.25


@dataclass(frozen=True, eq=False)
class Order:
    """A time for each row of the source. `day` is a day's length in them, if that is known."""

    name: str
    times: Floats
    is_x: bool
    day: float | None


@dataclass(frozen=True, eq=False)
class Category:
    """A column of repeating values, as a code for each row of the source. Blanks come last."""

    name: str
    codes: np.ndarray
    values: pd.Index

    @classmethod
    def of(cls, column: pd.Series) -> Category:
        """A row without a value shares it with no other."""
        codes, values = pd.factorize(column)
        missing = codes < 0
        codes[missing] = len(values) + np.arange(np.count_nonzero(missing))
        return cls(str(column.name), codes, values)


def is_off(choice: Any) -> bool:
    return isinstance(choice, str) and choice.lower() == "none"


def given_order(source: Source, time: Any, x: pd.Series) -> Order:
    column = source.column(time, "time")
    times, kind, _ = source.numbers(column)
    problem = "has no time, so the row cannot be put in order. Fill it in, or leave out --time."
    refuse_any(np.isnan(times) & x.notna().to_numpy(), partial(source.cell, column), problem)
    day = 1.0 if kind == "date" else YEAR if are_years(times[~np.isnan(times)]) else None
    return Order(str(column.name), times, column.name == x.name, day)


def given_subjects(source: Source, subject: Any) -> Category:
    subjects = Category.of(source.column(subject, "subject"))
    if not subjects.codes.any():
        raise SlrError(
            f'Column "{subjects.name}" names one subject alone, and an interval for subjects in '
            "general needs at least two. Leave out --subject."
        )
    return subjects


@dataclass(frozen=True, eq=False)
class Structure:
    """Looked for on first use. Every line that is fitted to these rows shares it.

    A choice of False switches the search off, and None leaves it to the data.
    """

    rows: Rows
    x: Variable
    x_values: Floats  # For each row of the source, on the scale of the fit.
    used_names: frozenset[str]
    grouping: Grouping | None = None
    chosen_subjects: Category | bool | None = None
    chosen_order: Order | bool | None = None

    @cached_property
    def _others(self) -> list[pd.Series]:
        frame = self.rows.sample.source.all_columns()
        places = [i for i, name in enumerate(frame.columns) if str(name) not in self.used_names]
        return [frame.iloc[:, i] for i in places[:MOST_COLUMNS]]

    @cached_property
    def categories(self) -> list[Category]:
        """Other columns of names, flags or whole numbers that repeat."""
        repeating = (column for column in self._others if _repeats(column))
        return [Category.of(column) for column in islice(repeating, MOST_CATEGORIES)]

    @cached_property
    def order(self) -> Order | None:
        if self.chosen_order is not None:
            return self.chosen_order if isinstance(self.chosen_order, Order) else None
        x, sample = self.x, self.rows.sample
        if x.is_time or are_years(x.to_numbers(sample.x) if x.log else sample.x):
            day = 1.0 if x.kind == "date" else None if x.is_time else YEAR
            return Order(x.name, x.to_numbers(self.x_values), True, day)
        found = list(self._time_columns())
        if len(found) > 1:  # Then the one that the rows are sorted by.
            found = [o for o in found if np.ptp(np.sign(np.diff(sample.of_source(o.times)))) < 2]
        return max(found, key=lambda order: len(np.unique(order.times[:HEAD])), default=None)

    def _time_columns(self) -> Iterator[Order]:
        sample = self.rows.sample
        for column in self._others:
            if not _may_be_time(column.iloc[:20]):
                continue
            try:
                times, kind, _ = sample.source.numbers(column)
            except SlrError:
                continue
            used = sample.of_source(times)
            if not np.isnan(used).any() and (kind == "date" or are_years(used)):
                yield Order(str(column.name), times, False, 1.0 if kind == "date" else YEAR)

    @cached_property
    def subjects(self) -> Category | None:
        if self.chosen_subjects is not None:
            return self.chosen_subjects if isinstance(self.chosen_subjects, Category) else None
        if not self.rows.line.residual_norm or isinstance(self.chosen_order, Order):
            return None
        found, x = [], self.rows.sample.x
        for category in self.categories:
            codes = self.rows.sample.of_source(category.codes)
            sizes = np.bincount(codes)
            count = int(np.count_nonzero(sizes[: len(category.values)]))
            lines = len(self.grouping.names) if self.grouping else 1
            if count < max(FEWEST_SUBJECTS, lines + 1) or sizes[sizes > 0].mean() < 1.5:
                continue
            numbers = pd.to_numeric(category.values.astype(str), errors="coerce")
            is_number = not numbers.hasnans
            is_like_ids = not is_number or _are_ids(codes[codes < len(numbers)])
            if not is_like_ids and count >= FEWEST_CLUSTERS:
                is_like_ids = _each_has_one_x(codes[:HEAD], x[:HEAD])
            # Among few rows, a measure's values can miss each other at every x by chance.
            is_telling = is_like_ids or sizes @ (sizes - 1) > 10 * len(pd.unique(x[:HEAD]))
            if is_telling and self._is_panel(codes, count, x):
                alike = likeness(self._straight_rows, codes, own_slopes=True)
                if alike.p < 0.1 or count >= MANY_SUBJECTS:
                    found.append((True, alike.share, category))
            elif self._is_panel_over_time(codes, count):
                alike = likeness(self._straight_rows, codes, own_slopes=True)
                if alike.p < 0.01:  # Otherwise it is the times that tie the rows together.
                    found.append((True, alike.share, category))
            elif not self.order and is_like_ids and _are_many(category, count):
                rows = self._straight_rows
                if is_number and numbers.max() > len(numbers):  # Not numbered 1, 2, 3.
                    rows = without_trend(rows, codes, numbers)
                alike = likeness(rows, codes)
                if alike.p < 0.002 and alike.share > 0.1:
                    found.append((False, alike.share, category))
        return max(found, key=lambda each: each[:2])[2] if found else None

    @cached_property
    def _straight_rows(self) -> Rows:
        """Without the gaps between groups and without a curve, which would hide the subjects."""
        rows = self.rows
        if self.grouping:
            codes = self.grouping.codes
            gaps = np.bincount(codes, rows.residual) / np.bincount(codes).clip(1)
            rows = rows.with_y(rows.sample.y - gaps[codes]) or rows
        curve = best_curve(rows.thinned(), 0.01)
        return straightened(rows, curve if curve and curve.is_real(0.01) else None)

    def _is_panel_over_time(self, codes: np.ndarray, count: int) -> bool:
        """Such as countries by year, where x is something else."""
        if not self.order or self.order.is_x:
            return False
        return self._is_panel(codes, count, self.rows.sample.of_source(self.order.times))

    def _is_panel(self, codes: np.ndarray, count: int, x: Floats) -> bool:
        """Each value occurs once at each x of a line, and the values share their x."""
        lines = self.grouping.codes if self.grouping else np.zeros(len(x), dtype=np.int8)
        for part in (slice(HEAD), slice(None)):
            visits, values = pd.factorize(x[part])
            keys = (codes[part].astype(np.int64) * len(values) + visits) * 128 + lines[part]
            if len(pd.unique(keys)) < 0.98 * len(keys):
                return False
        return len(x) / len(values) >= max(2, count / 4)


def _are_many(category: Category, count: int) -> bool:
    """Or a few such as P1 to P6."""
    if count >= FEWEST_CLUSTERS:
        return True
    stems = category.values.astype(str).str.extract(r"^([^\W\d]\D*)\d+$")[0]
    return count > FEWEST_SUBJECTS and stems.notna().all() and stems.nunique() == 1


def _are_ids(codes: np.ndarray) -> bool:
    """Whole numbers may be ids if each has one run of rows, or most repeat equally often."""
    sizes = np.unique(codes, return_counts=True)[1]
    usual, share = np.median(sizes), 0.7 if len(sizes) >= FEWEST_CLUSTERS else 1.0
    is_balanced = 1 < usual < len(sizes) and np.mean(sizes == usual) >= share
    return bool(is_balanced or np.count_nonzero(codes[1:] != codes[:-1]) == len(sizes) - 1)


def _each_has_one_x(codes: np.ndarray, x: Floats) -> bool:
    """As where x is a trait of the subject. A measure's value would occur at several."""
    return len(pd.unique(codes + 1j * x)) == len(pd.unique(codes)) < 0.7 * len(codes)


def _may_be_time(head: pd.Series) -> bool:
    if types.is_datetime64_any_dtype(head) or isinstance(head.dtype, pd.PeriodDtype):
        return True
    return bool(head.astype(str).str.match(r"\d{4}-\d\d-\d\d|(1[5-9]|2[01])\d\d(\.\d+)?$").all())


def _repeats(column: pd.Series) -> bool:
    head = column.iloc[:: max(len(column) // HEAD, 1)].dropna()
    if types.is_datetime64_any_dtype(head) or len(head) < len(column.iloc[:HEAD]) / 2:
        return False
    if types.is_float_dtype(head) and not (head == head.round()).all():
        return False
    try:
        return head.nunique() > 1 and any(
            part.nunique() <= 0.7 * len(part) for part in (head, column.iloc[:HEAD])
        )
    except TypeError:  # Cells that hold lists.
        return False
