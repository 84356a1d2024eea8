"""Find the column that a user means."""

import difflib
import unicodedata
from collections.abc import Sequence

from slrreport.errors import SlrError, quoted

# Weights that need no column: the axis, and the power of it to divide by.
# cmd.exe drops the caret of 1/x^2.
WEIGHT_RULES = {
    f"1/{axis}{mark}": (axis, power)
    for axis in "xy"
    for mark, power in (("", 1), ("^2", 2), ("²", 2), ("2", 2))
}


def loose(name: object) -> str:
    """A name without the differences that people do not see: case, spacing, Unicode form."""
    return " ".join(unicodedata.normalize("NFKC", str(name)).casefold().split())


def find_column(names: Sequence[object], wanted: str | int, source: str) -> int:
    """The index of a column, by exact name, else loose name, else position counted from 1."""
    matches = [i for i, name in enumerate(names) if str(name) == str(wanted)]
    matches = matches or [i for i, name in enumerate(names) if loose(name) == loose(wanted)]
    if len(matches) > 1:
        positions = " or ".join(str(i + 1) for i in matches)
        raise SlrError(
            f'{len(matches)} columns in {source} are named "{wanted}". '
            f"Rename one, or choose it by position: {positions}."
        )
    if matches:
        return matches[0]
    if str(wanted) in map(str, range(1, len(names) + 1)):
        return int(wanted) - 1

    spellings = {loose(name): name for name in names}
    close = [name for name in spellings if name.startswith(loose(wanted))][:3]
    close = close or difflib.get_close_matches(loose(wanted), spellings, n=1)
    meant = " or ".join(f'"{spellings[name]}"' for name in close)
    hint = f"Did you mean {meant}?" if close else f"It has {quoted(names)}."
    raise SlrError(f'No column "{wanted}" in {source}. {hint}')
