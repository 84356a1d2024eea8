"""From an analysis to a new folder of sheets and their key."""

import csv
import io
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from dataclasses import replace
from decimal import Decimal
from pathlib import Path

from slrreport.analysis import Analysis
from slrreport.errors import SlrError
from slrreport.quarto.destination import creating
from slrreport.quarto.program import find_quarto
from slrreport.shell import flag
from slrreport.stats.model import Fit
from slrreport.stats.sample import Sample
from slrreport.text.markup import one_line
from slrreport.worksheets.drawing import Population
from slrreport.worksheets.exercise import Exercise
from slrreport.worksheets.printing import Printer, split
from slrreport.worksheets.scales import Timeline
from slrreport.worksheets.students import file_stem, student_names
from slrreport.worksheets.wording import Wording

Cell = str | int | float | Decimal


def write_worksheets(
    analysis: Analysis, students: str, seed: int, folder: Path, progress: Callable[[str], None]
) -> int:
    """`students` is a count or the path of a file of names. Gives the number of sheets."""
    _check_options(analysis)
    names = student_names(students)
    stems = list(map(file_stem, names))
    with creating(folder) as draft:
        quarto = find_quarto()
        progress("Reading and fitting")
        analysis, model = analysis.run()
        _check_data(model)
        population = Population.of(model, _real_rows(analysis, model))
        if population.note:
            progress(population.note)
        timeline = population.x if isinstance(population.x, Timeline) else None
        wording = Wording(model, timeline, analysis.naming)
        printer = Printer(quarto, wording.common, "".join([*names, *wording.common.values()]))
        handed_out, key = draft / "students", draft / "key"
        handed_out.mkdir()
        key.mkdir()

        progress("Drawing each student's rows")
        exercises = population.exercises(names, seed)
        for stem, exercise in zip(stems, exercises, strict=True):
            _write_csv(handed_out / f"{stem}.csv", _data(model, timeline, exercise))

        progress("Typesetting the sheets")
        sheets = list(map(wording.sheet, names, exercises, strict=True))
        printer.write(sheets, key / "all-sheets.pdf")
        split(key / "all-sheets.pdf", [handed_out / f"{stem}.pdf" for stem in stems])

        progress("Typesetting the key")
        for sheet, exercise in zip(sheets, exercises, strict=True):
            sheet["solution"] = wording.solution(exercise) | {"mark": f"Solution, seed {seed}"}
        printer.write(sheets, key / "solutions.pdf")
        answers = [
            {"student": name, "file": f"{stem}.pdf"} | _answers(exercise, wording.t)
            for name, stem, exercise in zip(names, stems, exercises, strict=True)
        ]
        _write_csv(key / "answers.csv", [answers[0].keys(), *(row.values() for row in answers)])
    return len(names)


def _check_options(analysis: Analysis) -> None:
    fitting = analysis.fitting
    refused = [name for name in ("group", "weights", "log_x", "log_y") if fitting.get(name)]
    refused += [name for name in ("subject", "time") if fitting.get(name, "none") != "none"]
    refused += [] if fitting.get("intercept", True) else ["no_intercept"]
    if flags := [flag(name) for name in (*refused, *analysis.asking)]:
        raise SlrError(
            f"A worksheet is one plain line, fitted by hand, and cannot use {' or '.join(flags)}. "
            f"Leave {'it' if len(flags) == 1 else 'them'} out."
        )


def _check_data(model: Fit) -> None:
    for variable, kinds in ((model.x, ("number", "date", "time")), (model.y, ("number",))):
        if variable.kind not in kinds:
            held = "only yes and no" if variable.kind == "boolean" else "times of day"
            raise SlrError(f'"{variable.name}" holds {held}. A worksheet needs numbers there.')
    if not model.sigma:
        raise SlrError(
            f'"{model.y.name}" lies exactly on a line, which leaves no residual or interval to '
            "ask for. Choose data that scatter."
        )


def _real_rows(analysis: Analysis, model: Fit) -> Sample:
    """Also those that the user left out."""
    if "where" in analysis.fitting and analysis.data != "-":
        with suppress(SlrError):  # The other rows may not be numbers at all.
            whole: dict[str, object] = analysis.fitting | {"where": [], "exclude": []}
            return replace(analysis, fitting=whole).run()[1].sample
    return (model.with_excluded or model).sample


def _data(model: Fit, timeline: Timeline | None, exercise: Exercise) -> list[Sequence[Cell]]:
    if not timeline:
        return [(model.x.name, model.y.name), *exercise.rows]
    heading = (model.x.name, model.y.name, f"t ({timeline.unit}s)")
    return [heading, *((timeline.written(t), y, t) for t, y in exercise.rows)]


def _answers(exercise: Exercise, t: Decimal) -> dict[str, Cell]:
    lower, upper = exercise.interval(t)
    return {
        "intercept": float(exercise.intercept),
        "slope": float(exercise.slope),
        "residual_row": exercise.asked + 1,
        "residual": float(exercise.residual),
        "r_squared": float(exercise.r_squared),
        "sigma": float(exercise.sigma),
        "slope_std_error": float(exercise.std_error),
        "slope_lower": float(lower),
        "slope_upper": float(upper),
        "prediction_x": exercise.new_x,
        "prediction": float(exercise.prediction),
    }


def _write_csv(path: Path, rows: Iterable[Iterable[Cell]]) -> None:
    stream = io.StringIO()
    csv.writer(stream).writerows(map(_cell, row) for row in rows)
    text = stream.getvalue()
    # Excel needs the mark to read UTF-8; other programs are happier without it.
    path.write_bytes(text.encode("utf-8" if text.isascii() else "utf-8-sig"))


def _cell(value: Cell) -> str:
    if not isinstance(value, str):
        return f"{value:f}" if isinstance(value, Decimal) else str(value)
    text = one_line(value)
    return f"'{text}" if text.startswith(tuple("=+-@")) else text  # A spreadsheet would run it.
