"""The command line: arguments in, one call, result out."""

import argparse
import json
import re
import shutil
import sys
from pathlib import Path
from typing import Any, NoReturn

from slrreport import __version__
from slrreport.analysis import BUNDLED, Analysis
from slrreport.errors import SlrError
from slrreport.quarto.destination import FORMATS

COLUMN, VALUES = {"metavar": "COL"}, {"nargs": "+", "action": "extend"}

# By the part of an Analysis that takes them. Each is also an argument in Python.
OPTIONS: dict[str, dict[str, dict[str, Any]]] = {
    "fitting": {
        "--x": COLUMN | {"help": "the predictor, by name or by position from 1"},
        "--y": COLUMN | {"help": "the response"},
        "--level": {"type": float, "help": "confidence level (default 0.95)"},
        "--weights": COLUMN | {"help": "weights of the rows, or 1/x, 1/x^2, 1/y or 1/y^2"},
        "--group": COLUMN | {"help": "fit a line per group, and test for equal slopes"},
        "--label": COLUMN | {"help": "names of the rows"},
        "--subject": COLUMN | {"help": "who was measured repeatedly, or none (default: look)"},
        "--time": COLUMN | {"help": "what orders the rows in time, or none (default: look)"},
        "--exclude": VALUES | {"metavar": "ROW", "help": 'leave out by label, or as "row 12"'},
        "--log-x": {"action": "store_true", "help": "fit the logarithm of x"},
        "--log-y": {"action": "store_true", "help": "fit the logarithm of y"},
        "--no-intercept": {
            "action": "store_false",
            "dest": "intercept",
            "help": "force the line through the origin",
        },
        "--x-label": {"metavar": "TEXT", "help": "what to call x"},
        "--y-label": {"metavar": "TEXT", "help": "what to call y"},
        "--x-unit": {"metavar": "TEXT", "help": "the unit of x"},
        "--y-unit": {"metavar": "TEXT", "help": "the unit of y"},
    },
    "asking": {
        "--predict": VALUES | {"metavar": "X", "help": "predict y at these x values"},
        "--calibrate": VALUES
        | {
            "nargs": "*",
            "metavar": "Y",
            "help": "find x for these y values; with none, for the rows that lack an x",
        },
    },
    "naming": {"--title": {"metavar": "TEXT"}, "--author": {"metavar": "TEXT"}},
    "reading": {
        "--sheet": {"help": "sheet of a workbook, by name or position"},
        "--encoding": {"help": "encoding of a text file"},
        "--decimal": {"metavar": "MARK", "help": 'decimal mark, "." or ","'},
        "--na": {"action": "append", "metavar": "CODE", "help": "a value that means missing"},
        "--date-order": {"choices": ["dmy", "mdy"], "help": "day or month first"},
    },
}


class Parser(argparse.ArgumentParser):
    def __init__(self, **settings: Any) -> None:
        super().__init__(**settings)
        self._negative_number_matcher = re.compile(r"-\.?\d")  # Also -1e-3, as Python 3.14 does.

    def error(self, message: str) -> NoReturn:
        raise SlrError(f"{message[0].upper()}{message[1:]}. See: {self.prog} --help")


def parser() -> Parser:
    top = Parser(prog="slrreport", description="Slides and reports for simple linear regression.")
    top.add_argument("--version", action="version", version=__version__)
    commands = top.add_subparsers(metavar="COMMAND")
    fit, render, new, update, _ = made = [
        commands.add_parser(
            run.__name__, help=run.__doc__, description=run.__doc__, allow_abbrev=False
        )
        for run in COMMANDS
    ]
    for command, run in zip(made, COMMANDS, strict=True):
        command.set_defaults(run=run)

    new.add_argument("folder", type=Path, metavar="DIR", help="a new or empty folder")
    new.add_argument("--lectures", action="store_true", help="copy the lecture decks; no DATA")
    update.add_argument("folder", type=Path, metavar="DIR", help="a project made by new")
    fit.add_argument("--json", action="store_true", help="print JSON at full precision")
    render.add_argument("--to", choices=FORMATS, help="default: as -o ends, else slides")
    render.add_argument(
        "-o", "--output", type=Path, metavar="FILE", help="default: named after DATA"
    )
    for command in (render, new):
        command.add_argument(
            "--brand", type=Path, metavar="FILE", help="a _brand.yml: colours, fonts and logo"
        )
        command.add_argument(
            "--template", type=Path, metavar="FILE", help="a company's pptx, potx or docx"
        )
    for command in (fit, render, new):
        about = f"a file, - for standard input, or one of {', '.join(BUNDLED)}"
        command.add_argument(
            "data", metavar="DATA", nargs="?" if command is new else None, help=about
        )
        for part, options in OPTIONS.items():
            if command is fit and part == "naming":
                continue
            group = command.add_argument_group(part)
            for flag, settings in options.items():
                group.add_argument(flag, default=None, **settings)
    return top


def analysis_of(given: argparse.Namespace) -> Analysis:
    def part(name: str) -> dict[str, Any]:
        keys = (s.get("dest", flag[2:].replace("-", "_")) for flag, s in OPTIONS[name].items())
        return {key: value for key in keys if (value := getattr(given, key, None)) is not None}

    if given.calibrate == []:
        given.calibrate = True
    return Analysis(given.data, **{name: part(name) for name in OPTIONS})


def fit(given: argparse.Namespace) -> None:
    """Print the fit and its report card."""
    from slrreport.text.record import record
    from slrreport.text.terminal import terminal_summary

    analysis, model = analysis_of(given).run()
    if given.json:
        print(json.dumps(record(model, **analysis.asking), indent=2, allow_nan=False))
    else:
        width = min(shutil.get_terminal_size().columns, 100)
        print(terminal_summary(model, width, **analysis.asking))


def render(given: argparse.Namespace) -> None:
    """Write a deck, a report, a notebook or the main chart."""
    from slrreport.quarto import rendering
    from slrreport.quarto.house_style import HouseStyle

    def progress(step: str) -> None:
        print(f"{step}...", file=sys.stderr)

    style = HouseStyle(given.brand, given.template)
    to = given.to or (None if given.output else style.office_format)
    output = rendering.render(analysis_of(given), to, given.output, progress, style)
    print(f"Wrote {output}")


def new(given: argparse.Namespace) -> None:
    """Write a Quarto project to edit."""
    from slrreport.quarto.house_style import HouseStyle
    from slrreport.quarto.project import new_lectures, new_project

    if given.lectures == (given.data is not None):
        raise SlrError("Give either DATA or --lectures. See: slrreport new --help")
    make = new_lectures if given.lectures else new_project
    make(given.folder, analysis_of(given), HouseStyle(given.brand, given.template))
    print(f"Wrote {given.folder}. In that folder, run: quarto render")


def update(given: argparse.Namespace) -> None:
    """Give a project this release's look, and keep its slides and your changes."""
    from slrreport.quarto.update import update as update_project

    try:
        print(*update_project(given.folder), sep="\n")
    except KeyboardInterrupt:
        raise SlrError("Interrupted. Nothing is lost: run the command again to finish.") from None


def setup(_: argparse.Namespace) -> None:
    """Make Quarto available to this Python environment."""
    from slrreport.quarto import install, program

    print(f"Quarto {program.dotted(install.setup().version)} is ready.")


COMMANDS = (fit, render, new, update, setup)


def main(arguments: list[str] | None = None) -> int:
    try:
        given = parser().parse_args(arguments)
        getattr(given, "run", lambda _: parser().print_help())(given)
    except SlrError as error:
        return _fail(str(error), 2)
    except BrokenPipeError:  # The reader, such as head, has seen enough.
        sys.stdout = None
    except OSError as error:
        return _fail(
            f"{error.strerror or error}{f': {error.filename}' if error.filename else ''}", 2
        )
    except MemoryError:
        return _fail("There is not enough memory for these data.", 2)
    except KeyboardInterrupt:
        return _fail("Interrupted. Nothing was written.", 130)
    return 0


def _fail(message: str, code: int) -> int:
    printable = "".join(c if c.isprintable() or c == "\n" else " " for c in message)
    print(f"Error: {printable}", file=sys.stderr)
    return code
