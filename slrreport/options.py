"""The command line's options for an analysis. Each is also an argument in Python."""

from typing import Any, NamedTuple

COLUMN, TEXT = {"metavar": "COL"}, {"metavar": "TEXT"}
VALUES = {"nargs": "+", "action": "extend", "type": str.strip}


class Group(NamedTuple):
    """`part` is the part of an Analysis that takes these options."""

    part: str
    options: dict[str, dict[str, Any]]


GROUPS = {
    "the line": Group(
        "fitting",
        {
            "--x": COLUMN | {"help": "the predictor, by name or by position from 1"},
            "--y": COLUMN | {"help": "the response"},
            "--level": {"type": float, "help": "confidence level (default 0.95)"},
            "--weights": COLUMN | {"help": "weights of the rows, or 1/x, 1/x^2, 1/y or 1/y^2"},
            "--log-x": {"action": "store_true", "help": "fit the logarithm of x"},
            "--log-y": {"action": "store_true", "help": "fit the logarithm of y"},
            "--no-intercept": {
                "action": "store_false",
                "dest": "intercept",
                "help": "force the line through the origin",
            },
        },
    ),
    "the rows": Group(
        "fitting",
        {
            "--group": COLUMN | {"help": "fit a line per group, and compare them"},
            "--label": COLUMN | {"help": "names of the rows"},
            "--subject": COLUMN | {"help": "who was measured repeatedly, or none (default: look)"},
            "--time": COLUMN | {"help": "what orders the rows in time, or none (default: look)"},
            "--where": {
                "action": "append",
                "metavar": "CONDITION",
                "help": 'use only rows such as "Region=North" or "Year>=2020"; repeatable',
            },
            "--exclude": VALUES
            | {"metavar": "ROW", "help": 'leave out by label, date or "row 12"'},
        },
    ),
    "words": Group(
        "fitting",
        {
            "--x-label": TEXT | {"help": "what to call x"},
            "--y-label": TEXT | {"help": "what to call y"},
            "--x-unit": TEXT | {"help": "the unit of x"},
            "--y-unit": TEXT | {"help": "the unit of y"},
        },
    ),
    "questions": Group(
        "asking",
        {
            "--predict": VALUES | {"metavar": "X", "help": "predict y at these x values"},
            "--ahead": {"type": int, "metavar": "N", "help": "predict the next N periods"},
            "--calibrate": VALUES
            | {
                "nargs": "*",
                "metavar": "Y",
                "help": "find x for these y values; with none, for the rows that lack an x",
            },
        },
    ),
    "the document": Group(
        "naming",
        {
            "--title": TEXT | {"help": "default: made from the data"},
            "--author": TEXT | {"help": "for the title slide or page"},
            "--row-name": {"metavar": "NOUN", "help": "for teaching: the word for a row"},
        },
    ),
    "reading the file": Group(
        "reading",
        {
            "--sheet": {"help": "sheet of a workbook, by name or position"},
            "--encoding": {"help": "encoding of a text file"},
            "--decimal": {"metavar": "MARK", "help": 'decimal mark, "." or ","'},
            "--na": {
                "action": "append",
                "type": str.strip,
                "metavar": "CODE",
                "help": "a value that means missing",
            },
            "--date-order": {"choices": ["dmy", "mdy", "ymd"], "help": "day, month or year first"},
        },
    ),
}
