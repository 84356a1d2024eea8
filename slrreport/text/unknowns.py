"""Values of x that are read off the line, as a table and a heading."""

from collections import Counter
from collections.abc import Sequence
from typing import Any

import numpy as np

from slrreport.stats.asked import Asked, Unknown
from slrreport.stats.model import Fit
from slrreport.stats.variables import recorded_decimals
from slrreport.text.names import listed, shortened
from slrreport.text.numbers import (
    NONE,
    UNDEFINED,
    all_of,
    counted,
    fixed,
    number,
    percent,
    trimmed,
)
from slrreport.text.phrases import amount, name
from slrreport.text.predictions import by_group, fault, shown
from slrreport.text.tables import Table
from slrreport.text.units import title as axis_title

FLAGS = {
    "below_lod": "below LOD",
    "below_loq": "below LOQ",
    "below_standards": "below the standards",
    "above_standards": "above the standards",
    "no_reading": "no reading",
    "no_standards": "too few standards for a line",
    "disagree": "replicates disagree",
}


def calibrated(model: Fit, y: Any = True) -> Table:
    """x for each y. True stands for the rows of the data that have no x, by their label."""
    return table(Asked(model, calibrate=y))


def table(asked: Asked, order: Sequence[Unknown] = ()) -> Table:
    """In the file's order, unless another is given."""
    model, is_named, rows = asked.model, asked.calibrate is True, []
    read = [each for each in asked.unknowns if each.has_result]
    results = dict(zip(read, shown(model.x, [_limits(model, each) for each in read]), strict=True))
    decimals = recorded_decimals(np.array([y for each in asked.unknowns for y in each.readings]))
    for each in order or asked.unknowns:
        x, interval = NONE, NONE
        if each.has_result:
            x, *ends = results[each]
            interval = " to ".join(ends) if each.answer.bounded else "unbounded"
            interval = interval if model.named_lines[each.group].sigma else UNDEFINED
        written = [trimmed(y) if decimals is None else fixed(y, decimals) for y in each.readings]
        readings = listed(written, most=6).replace(" and ", ", ")
        sample = [shortened(each.name, 60)] if is_named else []
        rows.append((each.group, *sample, readings or NONE, x, interval, remark(model, each)))
    level = percent(model.level, 6)
    header = [axis_title(model.y), axis_title(model.x), f"{level} interval", "Note"]
    if is_named:
        return by_group(model, ["Sample", *header], rows, "lrrrl")
    return by_group(model, header, rows, "rrrl")


def flag_counts(asked: Asked) -> str:
    counts = Counter(flag for each in asked.unknowns for flag in each.flags)
    return "; ".join(f"{words}: {counts[flag]:,}" for flag, words in FLAGS.items() if counts[flag])


def _limits(model: Fit, unknown: Unknown) -> list[Any]:
    row = unknown.answer
    return [row.x, row.lower, row.upper] if model.named_lines[unknown.group].sigma else [row.x] * 3


def remark(model: Fit, unknown: Unknown) -> str:
    found = [FLAGS[flag] for flag in unknown.flags]
    if "disagree" in unknown.flags:
        return f"{found[0]}: singly {listed([number(x) for x in unknown.singly], most=6)}"
    is_placed = {"below_standards", "above_standards"} & set(unknown.flags)
    if unknown.answer and unknown.answer.extrapolation and not is_placed:
        found.append("extrapolation")
    if unknown.doubt:
        found.append(fault(model, model.named_lines[unknown.group], unknown.doubt, model.x))
    return "; ".join(found) or "in range"


def title(asked: Asked) -> str:
    model, found = asked.model, asked.unknowns
    flagged = sum(each.needs_care for each in found)
    noun = "sample" if asked.calibrate is True else "reading"
    if len(found) == 1 and flagged:
        return f"The one {noun} needs care: see its note"
    if len(found) == 1:
        x = amount(shown(model.x, [_limits(model, found[0])])[0][0], model.x.unit)
        reading = f"A reading of {amount(trimmed(found[0].readings[0]), model.y.unit)}"
        return f"{shortened(found[0].name or reading)} puts {name(model.x)} at {x}"
    if not flagged:
        return f"{all_of(len(found))} {noun}s lie within the range of the line"
    if flagged == len(found):
        return f"{all_of(flagged)} {noun}s need care before being reported"
    need = "needs" if flagged == 1 else "need"
    return f"Of {counted(len(found), noun)}, {flagged:,} {need} care before being reported"
