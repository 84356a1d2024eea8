"""A fit as plain data for JSON: full precision, and null where undefined."""

import math
from typing import Any

import pandas as pd

from slrreport.stats.asked import Asked
from slrreport.stats.calibration import Calibration
from slrreport.stats.estimates import Estimate
from slrreport.stats.inverse import single_readings
from slrreport.stats.model import Fit
from slrreport.text.predictions import remarks
from slrreport.text.remedy import options
from slrreport.text.sentences import describe
from slrreport.text.unknowns import remark

DATES = (
    "The headline states its own unit of time. "
    "In the other numbers, x is days since 1970-01-01 and the slope is per day."
)


def as_json(model: Fit, **asking: Any) -> dict[str, Any]:
    asked = Asked(model, **asking)
    asked.check()
    result = _of_line(model, asked.model, asked) | _answers(asked)
    if model.grouping:
        groups = asked.model.groups.items()
        result["groups"] = [
            {"group": name} | _of_line(fit, fit, asked, name) for name, fit in groups
        ]
        result |= _comparison(asked.model)
    return _plain(result)


def _of_line(model: Fit, told: Fit, asked: Asked, group: str = "") -> dict[str, Any]:
    """`told` differs from `model` only in not counting a calibration's unknowns as missing."""
    result = _textbook(model) | _conclusions(told)
    if wanted := asked.wanted:
        result["predictions"] = model.predict(wanted, weight=None).to_dict("records")
        result["guarded_predictions"] = told.guarded_predict(wanted).to_dict("records")
    if asked.reads_off:
        has_readings = asked.calibrate is not True or single_readings(model.unknowns).notna().any()
        for key, read in (("", model.calibrate), ("guarded_", told.guarded_calibrate)):
            rows = (
                read(asked.calibrate).reset_index(names="sample")
                if has_readings
                else pd.DataFrame()
            )
            result[f"{key}calibrations"] = rows.to_dict("records")
    if not (group or asked.shows_remedy):
        result["remedy"] = None
    if calibration := asked.calibrations.get(group):
        result["calibration"] = _calibration(calibration)
    return result


def _answers(asked: Asked) -> dict[str, Any]:
    model, result = asked.model, dict[str, Any]()
    if asked.predictions:
        result["prediction_notes"] = [n for each in asked.predictions for n in remarks(model, each)]
    if asked.totals:
        result["totals"] = [
            {"group": name or None, **total} for name, total in asked.totals.items()
        ]
    if asked.reads_off:
        result["unknowns"] = [
            {
                "group": each.group or None,
                "sample": each.name or None,
                "readings": each.readings,
                **{key: getattr(each.answer, key, None) for key in ("x", "lower", "upper")},
                "flags": each.flags,
                "note": remark(model, each),
            }
            for each in asked.unknowns
        ]
    return result


def _calibration(found: Calibration) -> dict[str, Any]:
    tests = {name: getattr(found, name) for name in ("lack_of_fit", "curvature")}
    zero = found.x_intercept
    return {
        "standards": found.standards.to_dict("records"),
        "levels": found.levels.to_dict("records"),
        **{name: test and test._asdict() for name, test in tests.items()},
        **{name: getattr(found, name) for name in ("lod", "loq", "sigma", "sigma_kind")},
        "weighting_errors": found.errors,
        "best_weighting": found.best_weighting,
        "x_intercept": None
        if zero is None
        else {key: float(zero[key]) for key in ("x", "lower", "upper")},
    }


def _textbook(model: Fit) -> dict[str, Any]:
    terms = {term.pop("term"): term for term in model.tidy().to_dict("records")}
    for term in terms.values():
        limits = [term.pop("lower"), term.pop("upper")]
        term["ci"] = limits if model.sigma else [None, None]
    about = ("name", "label", "unit", "kind", "log")
    return {
        "x": {key: getattr(model.x, key) for key in about},
        "y": {key: getattr(model.y, key) for key in about},
        **model.glance().to_dict("records")[0],
        "n_zero_weight": model.n_zero_weight,
        "df_residual": model.line.df,
        "slope": terms["slope"],
        "intercept": terms.get("intercept"),
        "anova": model.anova().to_dict("records"),
    }


def _conclusions(model: Fit) -> dict[str, Any]:
    words, seen = describe(model), model.assessment
    remedy = seen.remedy and {
        "options": options(model, seen.remedy.change),
        "slope": _estimate(seen.remedy.model.assessment.slope),
        "summary": words.remedy,
    }
    lurking = seen.lurking
    return {
        "finding": seen.finding,
        "title": words.title,
        "headline": words.headline,
        "headline_slope_ci": _estimate(seen.slope)["ci"],
        "guarded_slope": _estimate(model.guarded_slope),
        "intervals": {"way": seen.way, "column": seen.column or None, "summary": words.intervals},
        "checks": [
            {
                "name": check.name,
                "status": check.status,
                "reason": check.reason,
                "evidence": check.evidence,
                "rows": check.rows,
                "summary": words.evidence[check.name],
            }
            for check in seen.checks
        ],
        "lurking": lurking
        and {"column": lurking.name, "share": lurking.share, "reverses": lurking.reverses},
        "remedy": remedy,
        "notes": [*words.notes, *([DATES] if model.x.kind == "date" else [])],
    }


def _comparison(model: Fit) -> dict[str, Any]:
    usual, comparison = model.equal_slopes, model.comparison
    if not (usual and comparison):
        return {"equal_slopes": None, "guarded_equal_slopes": None, "gap": None}
    guarded, gap = comparison.slopes, comparison.widest
    return {
        "equal_slopes": vars(usual) | {"common": usual.common.estimate},
        "guarded_equal_slopes": vars(guarded) | {"common": guarded.common.estimate},
        "gap": gap and {"group": gap.group, "other": gap.other, **_estimate(gap.size)},
    }


def _estimate(term: Estimate | None) -> dict[str, Any]:
    found = {key: getattr(term, key, None) for key in ("estimate", "std_error", "df", "t", "p")}
    return found | {"ci": term.ci if term and term.std_error else [None, None]}


def _plain(value: Any) -> Any:
    if isinstance(value, dict):
        return {key: _plain(item) for key, item in value.items()}
    if isinstance(value, list | tuple):
        return [_plain(item) for item in value]
    if value is pd.NaT or (isinstance(value, float) and not math.isfinite(value)):
        return None
    return value.isoformat() if isinstance(value, pd.Timestamp) else value
