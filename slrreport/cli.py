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
from slrreport.options import GROUPS
from slrreport.quarto.destination import FORMATS
lazy from slrreport.quarto import install, program, rendering
lazy from slrreport.quarto.house_style import HouseStyle
lazy from slrreport.quarto.project import new_lecture, new_lectures, new_project
lazy from slrreport.quarto.update import update as update_project
lazy from slrreport.text.as_json import as_json
lazy from slrreport.text.terminal import terminal_summary
lazy from slrreport.worksheets.writing import write_worksheets

EXAMPLES = {
    "fit": ["fit cars.csv --x wt --y mpg --predict 3"],
    "render": [
        "render cars.csv --x wt --y mpg",
        "render sales.xlsx --x Month --y Sales --group Region --ahead 3 -o sales.pptx",
        "render assay.csv --x conc --y area --label sample --calibrate -o assay.pdf",
        "render flats.csv --x area --y rent --to lecture --row-name flat",
    ],
    "new": ["new study cars.csv --x wt --y mpg", "new course --lectures"],
    "worksheets": ["worksheets cars.csv --x wt --y mpg --students 30 -o sheets"],
    "update": ["update study"],
}


class Parser(argparse.ArgumentParser):
    def __init__(self, **settings: Any) -> None:
        super().__init__(
            allow_abbrev=False, formatter_class=argparse.RawDescriptionHelpFormatter, **settings
        )

    def error(self, message: str) -> NoReturn:
        raise SlrError(f"{message[0].upper()}{message[1:]}. See: {self.prog} --help")


def _examples(lines: list[str]) -> str | None:
    return "\n  slrreport ".join(["examples:", *lines]) if lines else None


def parser() -> Parser:
    top = Parser(
        prog="slrreport",
        description="Slides and reports for simple linear regression.",
        epilog=_examples([*EXAMPLES["fit"], *EXAMPLES["render"]]),
    )
    top.add_argument("--version", action="version", version=__version__)
    commands, made = top.add_subparsers(metavar="COMMAND"), {}
    for run in COMMANDS:
        about, examples = run.__doc__, _examples(EXAMPLES.get(run.__name__, []))
        command = commands.add_parser(run.__name__, help=about, description=about, epilog=examples)
        command.set_defaults(run=run)
        made[run.__name__] = command
    fit, render, new, sheets = (made[name] for name in ("fit", "render", "new", "worksheets"))

    new.add_argument("folder", type=Path, metavar="DIR", help="a new or empty folder")
    made["update"].add_argument("folder", type=Path, metavar="DIR", help="a project made by new")
    new.add_argument("--lectures", action="store_true", help="on DATA, or else the bundled ones")
    fit.add_argument("--json", action="store_true", help="print JSON at full precision")
    render.add_argument("--to", choices=FORMATS, help="default: as -o ends, else slides")
    render.add_argument(
        "-o", "--output", type=Path, metavar="FILE", help="default: named after DATA"
    )
    render.add_argument("--student", action="store_true", help="leave out answers and notes")
    sheets.add_argument(
        "--students", required=True, metavar="N|FILE", help="how many, or a file of names"
    )
    sheets.add_argument(
        "--seed", type=int, default=1, metavar="N", help="another gives other sheets"
    )
    sheets.add_argument(
        "-o", "--output", required=True, type=Path, metavar="DIR", help="a new folder"
    )
    for command in (render, new):
        command.add_argument(
            "--brand", type=Path, metavar="FILE", help="a _brand.yml: colours, fonts and logo"
        )
        command.add_argument(
            "--template", type=Path, metavar="FILE", help="a company's pptx, potx or docx"
        )
    for command, lacks in ((fit, "naming"), (render, ""), (new, ""), (sheets, "asking")):
        about_data = f"a file, - for standard input, or one of {', '.join(BUNDLED)}"
        command.add_argument(
            "data", metavar="DATA", nargs="?" if command is new else None, help=about_data
        )
        for title, (part, options) in GROUPS.items():
            group = command.add_argument_group(title)
            for flag, settings in options.items() if part != lacks else ():
                group.add_argument(flag, default=None, **settings)
    return top


def analysis_of(given: argparse.Namespace) -> Analysis:
    if getattr(given, "calibrate", None) == []:
        given.calibrate = True
    parts: dict[str, dict[str, Any]] = {group.part: {} for group in GROUPS.values()}
    for part, options in GROUPS.values():
        keys = (each.get("dest", flag[2:].replace("-", "_")) for flag, each in options.items())
        parts[part] |= {
            key: value for key in keys if (value := getattr(given, key, None)) is not None
        }
    return Analysis(given.data, **parts)


def _progress(step: str) -> None:
    print(f"{step}...", file=sys.stderr)


def fit(given: argparse.Namespace) -> None:
    """Print the fit and its report card."""
    analysis, model = analysis_of(given).run()
    if given.json:
        print(json.dumps(as_json(model, **analysis.asking), indent=2, allow_nan=False))
    else:
        width = min(shutil.get_terminal_size().columns, 100)
        print(terminal_summary(model, width, **analysis.asking))


def render(given: argparse.Namespace) -> None:
    """Write a deck, a lecture, a report, a notebook or the main chart."""
    style = HouseStyle(given.brand, given.template)
    to = given.to or (None if given.output else style.office_format)
    output = rendering.render(analysis_of(given), to, given.output, _progress, style, given.student)
    print(f"Wrote {output}")


def new(given: argparse.Namespace) -> None:
    """Write a Quarto project to edit."""
    if not given.lectures and given.data is None:
        raise SlrError("Give DATA or --lectures, or both. See: slrreport new --help")
    make = new_lectures if given.data is None else new_lecture if given.lectures else new_project
    make(given.folder, analysis_of(given), HouseStyle(given.brand, given.template))
    print(f"Wrote {given.folder}. In that folder, run: quarto render")


def update(given: argparse.Namespace) -> None:
    """Give a project this release's look, and keep its slides and your changes."""
    try:
        print(*update_project(given.folder), sep="\n")
    except KeyboardInterrupt:
        raise SlrError("Interrupted. Nothing is lost: run the command again to finish.") from None


def worksheets(given: argparse.Namespace) -> None:
    """Write a worksheet and data for each student, and the key."""
    count = write_worksheets(
        analysis_of(given), given.students, given.seed, given.output, _progress
    )
    print(
        f"Wrote {count:,} {'sheet' if count == 1 else 'sheets'} to {given.output}. Keep "
        "key/ to yourself."
    )


def setup(_: argparse.Namespace) -> None:
    """Make Quarto available to this Python environment."""
    print(f"Quarto {program.dotted(install.setup().version)} is ready.")


COMMANDS = (fit, render, new, worksheets, update, setup)


def main(arguments: list[str] | None = None) -> int:
    try:
        # argparse takes a number such as -1e-3 for an option, unless a space comes first.
        words = sys.argv[1:] if arguments is None else arguments
        given = parser().parse_args([re.sub(r"^(?=-[\d.]+[eE][-+]?\d+$)", " ", w) for w in words])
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
