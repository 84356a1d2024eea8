"""Where a table came from and how it was read, as a record that travels with its DataFrame."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Any

import pandas as pd

from slrreport.periods import Period

# What `attrs` shows to users, who may edit it.
PUBLIC = ("source", "sha256", "notes", "units", "chosen", "labels", "citation", "label_column")


@dataclass(frozen=True, eq=False)
class Origin:
    source: str = "the data"
    sha256: str | None = None
    notes: tuple[str, ...] = ()
    units: Mapping[str, str] = field(default_factory=dict)
    chosen: Mapping[str, str] = field(default_factory=dict)
    labels: Mapping[str, str] = field(default_factory=dict)
    citation: str | None = None
    label_column: str | None = None
    periods: Mapping[str, Period] = field(default_factory=dict)
    # The file's text columns, asked for or not, whose first cells are nearly all different.
    name_columns: tuple[str, ...] = ()
    # Columns of numbers or dates that stayed text, with the message that says why.
    faults: Mapping[str, str] = field(default_factory=dict)
    # The table as it was read, and the file's other columns that may show structure in its rows.
    as_read: pd.DataFrame | None = field(default=None, repr=False)
    unasked: pd.DataFrame | None = field(default=None, repr=False)

    @classmethod
    def of(cls, frame: pd.DataFrame) -> Origin:
        """The one place that reads `attrs`."""
        shown = {name: frame.attrs[name] for name in PUBLIC if name in frame.attrs}
        shown["notes"] = tuple(shown.get("notes", ()))
        carrier = shown.get("sha256")
        if isinstance(carrier, _Hash):
            shown["sha256"] = str(carrier)
            return replace(carrier.origin, **shown)
        return cls(**shown)

    def attach(self, frame: pd.DataFrame, shown: tuple[str, ...]) -> pd.DataFrame:
        """Give a table that was just read this origin, and show these fields in its `attrs`."""
        carrier = _Hash(self.sha256)
        carrier.origin = replace(self, as_read=frame.copy(deep=False))
        view: dict[Any, Any] = {name: getattr(self, name) for name in shown}
        view |= {"notes": list(self.notes)} if "notes" in shown else {}
        frame.attrs = {"source": self.source, "sha256": carrier, **view}
        return frame

    def unchanged_columns(self, frame: pd.DataFrame) -> list[str]:
        """Those that hold what the file has in the rows that the frame's index names."""
        then = self.as_read
        if then is None or frame.index.nlevels > 1:
            return []
        shared = [name for name in then if name in frame]
        if frame.index.equals(then.index):
            return [name for name in shared if frame[name].equals(then[name])]
        if not frame.index.isin(then.index).all():
            return []
        if then.index.is_unique:
            return [name for name in shared if frame[name].equals(then[name].loc[frame.index])]
        # Replicates share their row's number.
        return [name for name in shared if _pairs(frame[name]).isin(_pairs(then[name])).all()]

    def unasked_beside(self, frame: pd.DataFrame) -> pd.DataFrame | None:
        """The unasked columns for a frame's rows, if its index still names the file's rows."""
        if self.unasked is None or not len(self.unasked.columns):
            return None
        others = self.unasked.drop(columns=frame.columns, errors="ignore")
        return others.loc[frame.index] if self.unchanged_columns(frame) else None


def _pairs(column: pd.Series) -> pd.Series:
    return pd.util.hash_pandas_object(column, index=True)


class _Hash(str):
    """A file's hash, which carries the record through pandas' operations but into no file.

    Only `attrs` survives a filter, and pandas copies it deeply and writes it as JSON.
    """

    origin: Origin

    def __deepcopy__(self, memo: dict) -> _Hash:
        return self

    def __reduce__(self) -> tuple[type, tuple[str]]:
        return str, (str(self),)
