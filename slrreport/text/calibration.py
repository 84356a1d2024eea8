"""A calibration in words and tables: its standards, its figures of merit and its unknowns."""

import math
from collections import Counter
from dataclasses import replace
from typing import Any

import numpy as np

from slrreport.shell import shell_word
from slrreport.stats.asked import Asked, Unknown
from slrreport.stats.calibration import Calibration, FTest
from slrreport.stats.model import Fit
from slrreport.stats.variables import recorded_decimals
from slrreport.text.names import listed, shortened
from slrreport.text.numbers import (
    UNDEFINED,
    alike,
    counted,
    fixed,
    fraction,
    number,
    p_value,
    percent,
    trimmed,
)
from slrreport.text.phrases import amount, group_heading, name
from slrreport.text.predictions import by_group, fault, shown
from slrreport.text.summary import Key, extent
from slrreport.text.tables import Table, cells_of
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
NONE, IN_RANGE = "–", "in range"


def calibrated(model: Fit, y: Any = True) -> Table:
    """x for each y. True stands for the rows of the data that have no x, by their label."""
    return unknowns(Asked(model, calibrate=y))


def unknowns(asked: Asked) -> Table:
    model, rows = asked.model, []
    read = [each for each in asked.unknowns if each.answer and "disagree" not in each.flags]
    results = iter(shown(model.x, [_limits(model, each) for each in read]))
    every = np.array([reading for each in asked.unknowns for reading in each.readings])
    decimals = recorded_decimals(every)
    for each in asked.unknowns:
        x, interval = NONE, NONE
        if each.answer and "disagree" not in each.flags:
            x, *ends = next(results)
            interval = (
                UNDEFINED
                if not _line(model, each).sigma
                else " to ".join(ends)
                if each.answer.bounded
                else "unbounded"
            )
        written = [trimmed(y) if decimals is None else fixed(y, decimals) for y in each.readings]
        readings = listed(written, most=6).replace(" and ", ", ")
        sample = [shortened(each.name, 60)] if asked.calibrate is True else []
        rows.append((each.group, *sample, readings or NONE, x, interval, remark(model, each)))
    header = [
        axis_title(model.y),
        axis_title(model.x),
        f"{percent(model.level, 6)} interval",
        "Note",
    ]
    if asked.calibrate is True:
        return by_group(model, ["Sample", *header], rows, "lrrrl")
    return by_group(model, header, rows, "rrrl")


def flagged_and_rest(table: Table) -> tuple[Table, Table]:
    """The two parts of a table of unknowns, each in the file's order."""
    flagged = [row for row in table.rows if row[-1] != IN_RANGE]
    rest = [row for row in table.rows if row[-1] == IN_RANGE]
    return replace(table, rows=flagged), replace(table, rows=rest)


def flag_counts(asked: Asked) -> str:
    counts = Counter(flag for each in asked.unknowns for flag in each.flags)
    return "; ".join(f"{words}: {counts[flag]:,}" for flag, words in FLAGS.items() if counts[flag])


def _line(model: Fit, unknown: Unknown) -> Fit:
    return model.groups[unknown.group] if len(model.groups) > 1 else model


def _limits(model: Fit, unknown: Unknown) -> list[Any]:
    row = unknown.answer
    return [row.x, row.lower, row.upper] if _line(model, unknown).sigma else [row.x] * 3


def remark(model: Fit, unknown: Unknown) -> str:
    found = [FLAGS[flag] for flag in unknown.flags]
    if "disagree" in unknown.flags:
        return f"{found[0]}: singly {listed([number(x) for x in unknown.singly], most=6)}"
    if (
        unknown.answer
        and unknown.answer.extrapolation
        and not any("standards" in f for f in unknown.flags)
    ):
        found.append("extrapolation")
    if unknown.doubt:
        found.append(fault(model, _line(model, unknown), unknown.doubt, model.x))
    return "; ".join(found) or IN_RANGE


def _all(count: int) -> str:
    return "Both" if count == 2 else f"All {count:,}"


def unknowns_title(asked: Asked) -> str:
    model, found = asked.model, asked.unknowns
    flagged = sum(remark(model, each) != IN_RANGE for each in found)
    if len(found) == 1 and not flagged:
        x = shown(model.x, [_limits(model, found[0])])[0][0]
        reading = (
            found[0].name or f"A reading of {amount(trimmed(found[0].readings[0]), model.y.unit)}"
        )
        return f"{shortened(reading)} puts {name(model.x)} at {amount(x, model.x.unit)}"
    noun = "sample" if asked.calibrate is True else "reading"
    if not flagged:
        return f"{_all(len(found))} {noun}s lie within the range of the line"
    if len(found) == 1:
        return f"The one {noun} needs care: see its note"
    if flagged == len(found):
        return f"{_all(flagged)} {noun}s need care before being reported"
    return (
        f"Of {counted(len(found), noun)}, {flagged:,} {'needs' if flagged == 1 else 'need'} "
        "care before being reported"
    )


def _recovery_range(calibration: Calibration) -> str:
    recovery = calibration.levels.recovery.dropna()
    decimals = int(recovery.max() - recovery.min() < 20)
    low, high = (fixed(end, decimals) for end in (recovery.min(), recovery.max()))
    return f"{low}%" if low == high else f"{low} to {high}%"


def verdict(calibration: Calibration) -> str:
    checks = calibration.model.checks
    if checks.influence.status == "concern":
        return f"check {listed(checks.influence.rows, most=2)}"
    if checks.linearity.status == "concern":
        return {"lack_of_fit": "lack of fit", "origin": "misses the origin"}.get(
            checks.linearity.reason, "curved"
        )
    return "linear" if checks.linearity.status == "ok" else "too little evidence"


def title(asked: Asked) -> str:
    found = list(asked.calibrations.values())
    if len(found) > 1:
        linear = sum(verdict(each) == "linear" for each in found)
        if linear == len(found):
            return f"{_all(len(found))} calibrations are linear over their standards"
        if not linear:
            none = "Neither" if len(found) == 2 else "None"
            return f"{none} of the {len(found)} calibrations is shown to be linear"
        return (
            f"Of {len(found)} calibrations, {linear} "
            f"{'is' if linear == 1 else 'are'} shown to be linear"
        )
    return line_title(found[0])


def line_title(calibration: Calibration) -> str:
    model, recovered = calibration.model, f"recovers its levels at {_recovery_range(calibration)}"
    odd, state = model.checks.influence.rows, verdict(calibration)
    if state.startswith("check"):
        return f"The line depends on {listed(odd)}, and {recovered}"
    if state == "linear":
        return f"The response is linear from {extent(model)}, and the line {recovered}"
    if state == "too little evidence":
        return f"The line {recovered}, but the standards cannot show that it is straight"
    faults = {
        "curved": "follow a curve",
        "lack of fit": "miss the line by more than their replicates differ",
    }
    return f"The standards {faults.get(state, 'miss the origin')}, and the line {recovered}"


def takeaway_title(asked: Asked) -> str:
    found = list(asked.calibrations.values())
    if any(verdict(each) not in ("linear", "too little evidence") for each in found):
        return "Settle the concerns before you report from this calibration"
    if len(found) > 1:
        return "Report only what lies within the standards and above the LOQ"
    (low, high), x = found[0].reportable, asked.model.x
    if low >= high:
        return "The LOQ lies above the highest standard, so nothing can be quantified"
    return f"Report {name(x)} only between {trimmed(low, 3)} and {amount(trimmed(high), x.unit)}"


def limits(calibration: Calibration) -> str:
    if math.isnan(calibration.loq):
        return "An LOD and an LOQ need scatter around the line, on scales without logs."
    unit = calibration.model.x.unit
    lod, loq = (amount(number(each), unit) for each in (calibration.lod, calibration.loq))
    return f"The method detects {lod} (LOD), and quantifies from {loq} (LOQ)."


def _r(calibration: Calibration) -> str:
    r = calibration.model.line.correlation
    return ("−" if r < 0 else "") + (fraction(abs(r)) if abs(r) > 0.9999 else fixed(abs(r), 4))


def keys(calibration: Calibration) -> list[Key]:
    model, unit = calibration.model, calibration.model.x.unit
    scale = ", weighted" if model.weights_name else ""
    found = [Key(_recovery_range(calibration), ("recovery of the levels",), "accent")]
    found.append(Key(_r(calibration), (f"correlation r{scale}",)))
    if not math.isnan(calibration.loq):
        lod = f"LOD {amount(number(calibration.lod), unit)}"
        found.append(Key(amount(number(calibration.loq), unit), ("limit of quantitation", lod)))
    return found


def _test(test: FTest | None, lack: str) -> str:
    return (
        f"F({test.df}, {test.df_residual}) = {number(test.f)}, {p_value(test.p)}" if test else lack
    )


def figures(calibration: Calibration) -> Table:
    """Each with its basis, for an auditor."""
    model, level = calibration.model, f"{percent(calibration.model.level, 6)} CI"
    scale = f"weighted scale ({_rule(calibration.weighting)})" if model.weights_name else ""
    x_unit, y_unit = model.x.unit, model.y.unit
    terms = {"Slope": model.guarded_slope}
    if model.line.has_intercept:
        terms["Intercept"] = model.judgement.intervals.height_estimate(0.0)
    rows = [("Standards", f"{model.n:,} at {len(calibration.levels):,} levels", extent(model))]
    for term, found in terms.items():
        estimate, *ends = alike([found.estimate, *found.ci], 4)
        rows.append((term, estimate, f"{level} {' to '.join(ends)}" if found.std_error else ""))
    uncentred = "" if model.line.has_intercept else "uncentred"
    rows += [
        ("Correlation r", _r(calibration), "; ".join(filter(None, [scale, uncentred]))),
        ("Residual sum of squares", number(model.q, 4), scale),
        ("Lack of fit", _test(calibration.lack_of_fit, "needs replicates"), scale),
        ("Curvature (Mandel)", _test(calibration.curvature, "needs more standards"), scale),
    ]
    if not math.isnan(calibration.sigma):
        kinds = {"residual": "residual SD", "lowest": "residual SD at the lowest standard"}
        sigma = (
            f"σ is the {kinds[calibration.sigma_kind]}, {amount(number(calibration.sigma), y_unit)}"
        )
        rows.append(("LOD", amount(number(calibration.lod), x_unit), f"3.3 σ / slope; {sigma}"))
        rows.append(("LOQ", amount(number(calibration.loq), x_unit), "10 σ / slope"))
    if (zero := calibration.x_intercept) is not None:
        at, *ends = alike([zero.x, zero.lower, zero.upper])
        interval = f"{level} {' to '.join(ends)}; " if zero.bounded and model.sigma else ""
        rows.append(("x-intercept", amount(at, x_unit), f"{interval}for standard addition"))
    return Table(["Figure", "Value", "Basis"], rows, "lrl")


def _percents(values: Any) -> list[str]:
    return [NONE if math.isnan(value) else fixed(value, 1) for value in values]


def _column(values: Any) -> list[str]:
    return [number(value, 4) for value in values]


def levels(calibration: Calibration) -> Table:
    found, x = calibration.levels, axis_title(calibration.model.x)
    cells = (
        cells_of(found.x),
        map(str, found.n),
        _column(found.found),
        *map(_percents, (found.recovery, found.rsd)),
    )
    return Table(
        [x, "n", "Back-calculated", "Recovery (%)", "RSD (%)"],
        list(zip(*cells, strict=True)),
        "rrrrr",
    )


def standards(calibration: Calibration) -> Table:
    found, model = calibration.standards, calibration.model
    cells = (
        *(cells_of(found[axis]) for axis in "xy"),
        _column(found.found),
        _percents(found.recovery),
    )
    header = [axis_title(model.x), axis_title(model.y), "Back-calculated", "Recovery (%)"]
    return Table(header, list(zip(*cells, strict=True)), "rrrr")


def overview(asked: Asked) -> Table:
    rows = [
        (
            shortened(group, 60),
            number(each.model.slope, 4),
            _r(each),
            _recovery_range(each),
            number(each.loq),
            _rule(each.best_weighting or NONE),
            verdict(each),
        )
        for group, each in asked.calibrations.items()
    ]
    loq = f"LOQ ({unit})" if (unit := asked.model.x.unit) else "LOQ"
    header = [group_heading(asked.model), "Slope", "r", "Recovery", loq, "Best weights", "Verdict"]
    return Table(header, rows, "lrrrrll")


def _rule(weighting: str) -> str:
    return weighting.replace("^2", "²")


def with_weights(weighting: str) -> str:
    return "without weights" if weighting == "none" else f"with weights of {_rule(weighting)}"


def weightings(calibration: Calibration) -> Table:
    errors = calibration.errors
    return Table(
        ["Weights", *map(_rule, errors)],
        [("Mean error of the standards (%)", *(number(e, 2) for e in errors.values()))],
        "l" + "r" * len(errors),
    )


def weighting_title(calibration: Calibration) -> str:
    errors, own = calibration.errors, calibration.weighting
    if better := calibration.better_weighting:
        before, after = (f"{number(errors[each], 2)}%" for each in (own, better))
        return (
            f"The line recovers the standards best {with_weights(better)}: their mean error "
            f"falls from {before} to {after}"
        )
    if calibration.best_weighting == own:
        return f"The line recovers the standards best as it is, {with_weights(own)}"
    return (
        "The line recovers the standards best "
        f"{with_weights(calibration.best_weighting or own)}, by too little to change it"
    )


def adoption(calibration: Calibration) -> str:
    if not (better := calibration.better_weighting):
        return ""
    if better == "none":
        return "To adopt it, leave out --weights"
    blanks = int((calibration.model.sample.x == 0).sum())
    loss = f" (which leaves out {counted(blanks, 'blank')})" if blanks else ""
    return f"To adopt it, add --weights {shell_word(better)}{loss}"
