"""Where a table came from and how it was read, as a record that travels with its DataFrame."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

import pandas as pd


@dataclass(frozen=True)
class Origin:
    source: str = "the data"
    sha256: str | None = None
    citation: str | None = None
    notes: tuple[str, ...] = ()
    units: Mapping[str, str] = field(default_factory=dict)
    labels: Mapping[str, str] = field(default_factory=dict)
    chosen: Mapping[str, str] = field(default_factory=dict)
    label_column: str | None = None
    # The table as it was read, and the file's other columns that may show structure in its rows.
    as_read: pd.DataFrame | None = field(default=None, repr=False, compare=False)
    unasked: pd.DataFrame | None = field(default=None, repr=False, compare=False)

    @classmethod
    def of(cls, frame: pd.DataFrame) -> "Origin":
        """The one place that reads `attrs`, which users may have edited."""
        attrs = frame.attrs
        carrier = attrs.get("sha256")
        known = {name: attrs[name] for name in PUBLIC if name in attrs}
        known["notes"] = tuple(attrs.get("notes", ()))
        if isinstance(carrier, _Hash):
            known |= {"sha256": str(carrier), "as_read": carrier.as_read}
            known["unasked"] = carrier.unasked
        return cls(**known)

    def rows_match(self, frame: pd.DataFrame) -> bool:
        """Whether a frame's index still names the file's rows, as an unchanged column shows."""
        if self.as_read is None or frame.index.nlevels > 1:
            return False
        if frame.index.equals(self.as_read.index):
            return True
        then = self.as_read.reindex(frame.index)
        return any(name in frame and frame[name].equals(then[name]) for name in then)


PUBLIC = ("source", "sha256", "citation", "units", "labels", "chosen", "label_column")


class _Hash(str):
    """A file's hash, which carries its tables through pandas' operations but into no file.

    Only `attrs` survives a filter, and pandas copies it deeply and writes it as JSON.
    """

    as_read: pd.DataFrame
    unasked: pd.DataFrame | None

    def __deepcopy__(self, memo: dict) -> "_Hash":
        return self

    def __reduce__(self) -> tuple[type, tuple[str]]:
        return str, (str(self),)


def stamp(
    frame: pd.DataFrame, sha256: str, unasked: pd.DataFrame | None = None, **attrs: Any
) -> pd.DataFrame:
    """Give a table that was just read its origin."""
    carrier = _Hash(sha256)
    carrier.as_read, carrier.unasked = frame.copy(deep=False), unasked
    frame.attrs = {"source": attrs.pop("source"), "sha256": carrier, **attrs}
    return frame
