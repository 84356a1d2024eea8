"""A calibration in words and tables: its standards, its weights and its figures of merit."""

import math
from typing import Any

from slrreport.shell import shell_word
from slrreport.stats.asked import Asked
from slrreport.stats.calibration import Calibration, FTest
from slrreport.text.names import joined, listed, shortened
from slrreport.text.numbers import (
    NONE,
    alike,
    all_of,
    counted,
    fixed,
    fraction,
    number,
    p_value,
    percent,
    trimmed,
)
from slrreport.text.phrases import amount, group_heading, name
from slrreport.text.remedy import with_weights
from slrreport.text.summary import Key, extent
from slrreport.text.tables import Table, cells_of
from slrreport.text.units import title as axis_title

VERDICTS = {
    "linear": "linear",
    "unsure": "too little evidence",
    "curve": "curved",
    "lack_of_fit": "lack of fit",
    "origin": "misses the origin",
}
FAULTS = {
    "curve": "follow a curve",
    "lack_of_fit": "miss the line by more than their replicates differ",
    "origin": "miss the origin",
}


def _recovery_range(calibration: Calibration) -> str:
    recovery = calibration.levels.recovery.dropna()
    decimals = int(recovery.max() - recovery.min() < 20)
    low, high = (fixed(end, decimals) for end in (recovery.min(), recovery.max()))
    return f"{low}%" if low == high else f"{low} to {high}%"


def _verdict(calibration: Calibration) -> str:
    rows = calibration.model.checks.influence.rows
    return VERDICTS.get(calibration.verdict) or f"check {listed(rows, most=2)}"


def title(asked: Asked) -> str:
    if asked.calibration:
        return line_title(asked.calibration)
    count = len(asked.calibrations)
    linear = sum(each.verdict == "linear" for each in asked.calibrations.values())
    if linear == count:
        return f"{all_of(count)} calibrations are linear over their standards"
    if not linear:
        none = "Neither" if count == 2 else "None"
        return f"{none} of the {count} calibrations is shown to be linear"
    return f"Of {count} calibrations, {linear} {'is' if linear == 1 else 'are'} shown to be linear"


def line_title(calibration: Calibration) -> str:
    model, recovered = calibration.model, f"recovers its levels at {_recovery_range(calibration)}"
    match calibration.verdict:
        case "rows":
            return f"The line depends on {listed(model.checks.influence.rows)}, and {recovered}"
        case "linear":
            return f"The response is linear from {extent(model)}, and the line {recovered}"
        case "unsure":
            return f"The line {recovered}, but the standards cannot show that it is straight"
    return f"The standards {FAULTS[calibration.verdict]}, and the line {recovered}"


def takeaway_title(asked: Asked) -> str:
    if any(each.verdict not in ("linear", "unsure") for each in asked.calibrations.values()):
        return "Settle the concerns before you report from this calibration"
    if not asked.calibration:
        return "Report only what lies within the standards and above the LOQ"
    (low, high), x = asked.calibration.reportable, asked.model.x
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
        terms["Intercept"] = model.guarded_intercept
    rows = [("Standards", f"{model.n:,} at {len(calibration.levels):,} levels", extent(model))]
    for term, found in terms.items():
        estimate, *ends = alike([found.estimate, *found.ci], 4)
        rows.append((term, estimate, f"{level} {' to '.join(ends)}" if found.std_error else ""))
    uncentred = "" if model.line.has_intercept else "uncentred"
    rows += [
        ("Correlation r", _r(calibration), joined(scale, uncentred, by="; ")),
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
            _verdict(each),
        )
        for group, each in asked.calibrations.items()
    ]
    loq = f"LOQ ({unit})" if (unit := asked.model.x.unit) else "LOQ"
    header = [group_heading(asked.model), "Slope", "r", "Recovery", loq, "Best weights", "Verdict"]
    return Table(header, rows, "lrrrrll")


def _rule(weighting: str) -> str:
    return weighting.replace("^2", "²")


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


def best_weights(calibration: Calibration) -> str:
    sentences = (weighting_title(calibration), adoption(calibration)) if calibration.errors else ()
    return " ".join(f"{sentence}." for sentence in sentences if sentence)
