"""A fit as plain data for JSON: full precision, and null where undefined."""

import math
from collections.abc import Sequence
from typing import Any

import pandas as pd

from slrreport.stats.model import Fit
from slrreport.text.card import evidence
from slrreport.text.sentences import describe

DATES = (
    "The headline states its own unit of time. "
    "In the other numbers, x is days since 1970-01-01 and the slope is per day."
)


def record(model: Fit, predict: Sequence[Any] = (), calibrate: Any = ()) -> dict[str, Any]:
    words, test = describe(model), model.equal_slopes
    terms = {term.pop("term"): term for term in model.tidy().to_dict("records")}
    for term in terms.values():
        limits = [term.pop("lower"), term.pop("upper")]
        term["ci"] = limits if model.sigma else [None, None]
    result = {
        "x": vars(model.x),
        "y": vars(model.y),
        **model.glance().to_dict("records")[0],
        "n_zero_weight": model.n_zero_weight,
        "df_residual": model.line.df,
        "slope": terms["slope"],
        "intercept": terms.get("intercept"),
        "headline": words.headline,
        "headline_slope_ci": model.guarded_slope.ci if model.sigma else [None, None],
        "anova": model.anova().to_dict("records"),
        "checks": [
            {
                "name": check.name,
                "status": check.status,
                "evidence": check.evidence,
                "rows": check.rows,
                "summary": evidence(check),
            }
            for check in model.checks
        ],
        "notes": [*words.notes, *([DATES] if model.x.kind == "date" else [])],
    }
    if model.grouping:
        result["groups"] = [
            {"group": name} | record(fit, predict, () if calibrate is True else calibrate)
            for name, fit in model.groups.items()
        ]
        result["equal_slopes"] = test and vars(test) | {"common": test.common.estimate}
    if predict:
        result["predictions"] = model.predict(predict, weight=None).to_dict("records")
    if calibrate:
        result["calibrations"] = (
            model.calibrate(calibrate).reset_index(names="sample").to_dict("records")
        )
    return _plain(result)


def _plain(value: Any) -> Any:
    if isinstance(value, dict):
        return {key: _plain(item) for key, item in value.items()}
    if isinstance(value, list | tuple):
        return [_plain(item) for item in value]
    if value is pd.NaT or (isinstance(value, float) and not math.isfinite(value)):
        return None
    return value.isoformat() if isinstance(value, pd.Timestamp) else value
