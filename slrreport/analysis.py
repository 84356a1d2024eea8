"""What a user asked for on the command line: to run now, or to write down as code or a command."""

from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

lazy import pandas as pd

from slrreport.columns import WEIGHT_RULES, find_column, loose
from slrreport.conditions import Condition
from slrreport.errors import SlrError, quoted
from slrreport.shell import flag, shell_word
lazy from slrreport.data.bundled import dataset
lazy from slrreport.data.reading import read_data
lazy from slrreport.origin import Origin
lazy from slrreport.stats.fitting import fit
lazy from slrreport.stats.model import Fit

BUNDLED = ("mtcars", "orange", "anscombe")
NUMBER_ROLES, TEXT_ROLES = ("x", "y", "weights", "time"), ("group", "label", "subject")


@dataclass(frozen=True)
class Analysis:
    """The options that were given, by the function that takes them."""

    data: str
    reading: dict[str, Any] = field(default_factory=dict)
    fitting: dict[str, Any] = field(default_factory=dict)
    asking: dict[str, Any] = field(default_factory=dict)
    naming: dict[str, str] = field(default_factory=dict)

    @property
    def is_bundled(self) -> bool:
        return self.data.lower() in BUNDLED and not Path(self.data).is_file()

    @property
    def file_name(self) -> str:
        return "data.csv" if self.data == "-" else Path(self.data).name

    def run(self) -> tuple[Analysis, Fit]:
        """The fit, and this analysis with x and y filled in where they were left out."""
        if self.is_bundled and self.reading:
            raise SlrError(
                f"{flag(next(iter(self.reading)))} is for files, and {self.data} is bundled."
            )
        frame = (
            dataset(self.data) if self.is_bundled else read_data(self.data, **self._read_options())
        )
        whole = replace(self, fitting=self._chosen_axes(frame) | self.fitting)
        return whole, fit(frame, **whole.fitting)

    def _columns(self, *roles: str) -> list[str]:
        """Those that were named for these roles. A weight rule, or "none", is no column."""
        named = {role: self.fitting[role] for role in roles if role in self.fitting}
        if named.get("weights") in WEIGHT_RULES:
            del named["weights"]
        for role in ("subject", "time"):
            if named.get(role) == "none":
                del named[role]
        return list(named.values())

    def _read_options(self) -> dict[str, Any]:
        numbers, text = self._columns(*NUMBER_ROLES), self._columns(*TEXT_ROLES)
        tested = (Condition.of(each).column for each in self.fitting.get("where", ()))
        numbers += [
            name for name in dict.fromkeys(tested) if loose(name) not in map(loose, numbers + text)
        ]
        columns = {"columns": numbers} if {"x", "y"} <= set(self.fitting) else {}
        return columns | ({"text": text} if text else {}) | self.reading

    def _chosen_axes(self, frame: pd.DataFrame) -> dict[str, str]:
        open_roles = [role for role in ("x", "y") if role not in self.fitting]
        if not open_roles:
            return {}
        origin = Origin.of(frame)
        names, source = list(frame.columns), origin.source
        given = self._columns(*NUMBER_ROLES, *TEXT_ROLES)
        taken = {names[find_column(names, wanted, source)] for wanted in given}
        kinds = {name: frame[name].dtype.kind for name in names if name not in taken}
        # A column with a stray cell still counts, or its neighbour would take its place.
        free = [name for name, kind in kinds.items() if kind in "fiu" or name in origin.faults]
        if len(free) < len(open_roles):  # Then a time may serve, as x.
            free = [name for name, kind in kinds.items() if kind in "Mm"] + free
        if len(free) != len(open_roles):
            flags = " and ".join(map(flag, open_roles))
            listed = f"Its numeric columns are {quoted(free, 40)}." if free else "None is numeric."
            raise SlrError(f"Choose from the columns of {source} with {flags}. {listed}")
        chosen = dict(zip(open_roles, free, strict=True))
        picks = " and ".join(f'"{name}" as {role}' for role, name in chosen.items())
        note = f"Columns that were not named are taken in order: {picks}."
        frame.attrs["notes"] = [*origin.notes, note]
        return chosen

    def source(self, path: str) -> str:
        """Python that repeats the analysis on the file at `path`."""
        return f"{self.fit_source(path)}report = {_call('Report', 'model', **self.asking)}\n"

    def fit_source(self, path: str) -> str:
        load = (
            _call("dataset", _literal(self.data))
            if self.is_bundled
            else (_call("read_data", _literal(path), **self._read_options()))
        )
        return (
            f"import slrreport as slr\n\ndata = {load}\n"
            f"model = {_call('fit', 'data', **self.fitting)}\n"
        )

    def command(self, to: str) -> str:
        """The render command, with the file's name in place of its path."""
        name = Path(self.data).name
        words = [
            "slrreport",
            "render",
            f"./{name}" if name.startswith("-") and name != "-" else name,
        ]
        for key, given in (
            self.fitting | self.reading | self.asking | self.naming | {"to": to}
        ).items():
            for value in given if isinstance(given, list) else [given]:
                if isinstance(value, bool):
                    words.append(flag(key if value else f"no_{key}"))
                elif str(value).startswith("-"):
                    words.append(f"{flag(key)}={value}")
                else:
                    words += [flag(key), str(value)]
        return " ".join(map(shell_word, words))


def _literal(value: Any) -> str:
    """Python for a value, spelled so that Quarto finds no shortcode or fence in it."""
    return repr(value).replace("{{", r"\x7b\x7b").replace("`", r"\x60")


def _call(function: str, first: str, **options: Any) -> str:
    arguments = [first, *(f"{name}={_literal(value)}" for name, value in options.items())]
    if len(joined := ", ".join(arguments)) < 70:
        return f"slr.{function}({joined})"
    return f"slr.{function}(\n" + "".join(f"    {argument},\n" for argument in arguments) + ")"
