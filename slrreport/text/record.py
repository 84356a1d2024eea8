"""A fit as plain data for JSON: full precision, and null where undefined."""

import math
from collections.abc import Sequence
from typing import Any

import pandas as pd

from slrreport.stats.answers import Answers, calibrations_of, predictions_of
from slrreport.stats.estimates import Estimate
from slrreport.stats.model import Fit
from slrreport.stats.variables import Variable
from slrreport.text.answers import remarks
from slrreport.text.remedy import options
from slrreport.text.sentences import describe

DATES = (
    "The headline states its own unit of time. "
    "In the other numbers, x is days since 1970-01-01 and the slope is per day."
)


def record(model: Fit, predict: Sequence[Any] = (), calibrate: Any = ()) -> dict[str, Any]:
    result = _textbook(model) | _conclusions(model)
    if model.grouping:
        result["groups"] = [
            {"group": name} | record(fit, predict, () if calibrate is True else calibrate)
            for name, fit in model.groups.items()
        ]
        result |= _comparison(model)
    if predict:
        result["predictions"] = model.predict(predict, weight=None).to_dict("records")
        result["guarded_predictions"] = model.guarded_predict(predict).to_dict("records")
        result["prediction_notes"] = _notes(model, predictions_of(model, predict), model.y)
    if calibrate:
        for key, read in (("", model.calibrate), ("guarded_", model.guarded_calibrate)):
            result[f"{key}calibrations"] = (
                read(calibrate).reset_index(names="sample").to_dict("records")
            )
        if not (calibrate is True and model.groups):
            result["calibration_notes"] = _notes(model, calibrations_of(model, calibrate), model.x)
    return _plain(result)


def _notes(model: Fit, answers: list[Answers], found: Variable) -> list[str]:
    return [note for each in answers for note in remarks(model, each, found)]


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
