"""Marks and numeric codes that stand for a missing value."""

import re

import numpy as np

WORDS = "NA N/A N.A. N.A NaN -NaN NaT null none nil missing <NA> (null) (blank) k.A. \\N"
SPREADSHEET_ERRORS = "#N/A #NA #DIV/0! #VALUE! #REF! #NAME? #NUM! #NULL! #NV #WERT! #ZAHL!"
SIGNS = "- -- --- – — − . .. ... … ? * ** *** **** ***** :"
MARKS = frozenset(f"{WORDS} {SPREADSHEET_ERRORS} {SIGNS}".lower().split())

# Positive round numbers are left out: 100 and 1000 are ordinary doses.
NINES = r"-?(?:99|99+[789]|99+\.9+)"
CODE = re.compile(NINES + r"|-?(?:7{3,}|8{3,})|-(?:[19]|[1-9]0{2,}|1{3,}|32768|999\.25)")


def code_in(values: np.ndarray, where: str) -> str:
    """The message about a value that looks like a code, far outside the rest of its column."""
    for extreme in (np.fmin.reduce(values), np.fmax.reduce(values)):
        code = f"{extreme:.12g}"
        if not CODE.fullmatch(code):
            continue
        count = int((values == extreme).sum())
        is_telling = count > 1 or (re.fullmatch(NINES, code) and not -99 < extreme < 999)
        if is_telling and _stands_apart(extreme, values):
            times = f"{count:,} times" if count > 1 else "once"
            return (
                f"The value {code} occurs {times} in {where}, far from its other values, and "
                f"looks like a code for missing data. Add --na={code} to leave it out, or "
                "--na none if it is real (na= in Python)."
            )
    return ""


def _stands_apart(code: float, values: np.ndarray) -> bool:
    low, high = sorted((0.9 * code, code - 3 * np.sign(code)))
    if abs(code) >= 99 and ((low <= values) & (values <= high)).any():
        return False
    # Neighbours such as 998 beside 999, or a code at the other end, must not hide this one.
    rest = np.unique(values[np.isfinite(values) & (values != code)])
    while len(rest) > 2 and re.fullmatch(NINES, f"{rest[-1]:.12g}"):
        rest = rest[:-1]
    while len(rest) > 2 and re.fullmatch(NINES, f"{rest[0]:.12g}"):
        rest = rest[1:]
    if len(rest) < (10 if code == -1 else 2):
        return False
    gap = max(rest[0] - code, code - rest[-1])
    if code < 0 <= rest[0]:  # The only negative value needs less distance to be suspect.
        return bool(gap > min(rest[-1] - rest[0], 3 * np.median(np.diff(rest[:10]))))
    if code > 0 and all(f"{price:.12g}".endswith("9") for price in rest[-5:]):
        return False
    return bool(gap > rest[-1] - rest[0])
