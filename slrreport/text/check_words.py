"""The words for each check. A new check adds a function and its `Naming` here."""

import math
from collections.abc import Callable
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from slrreport.stats.checks.check import Check
from slrreport.stats.model import Fit
from slrreport.text.names import listed
from slrreport.text.numbers import explained, fixed, number, p_value
from slrreport.text.phrases import is_over_time, spoken

CYCLES = {"day": "a daily cycle", "week": "a weekly cycle", "year": "a yearly cycle"}


@dataclass(frozen=True)
class Words:
    """What was measured, by which test, and in brief. The rest is for a concern."""

    seen: str
    test: str
    brief: str
    fault: str  # Its name.
    clause: str  # To follow "Three checks pass, but".
    advice: str
    further_test: str = ""


def _share(share: float) -> str:
    return "over 99%" if share > 0.99 else explained(share)


def _linearity(model: Fit, check: Check) -> Words:
    seen, share = check.evidence, _share(check.evidence["share"])
    if check.reason == "lack_of_fit":
        return Words(
            seen=f"The replicates agree, but their means miss the line by {share} of the scatter",
            test=f"lack-of-fit F({seen['df']:g}, {seen['df_pure']:g}) = {number(seen['f'])}",
            brief="Replicates miss the line together",
            fault="Lack of fit",
            clause="the levels miss the line",
            advice=f"Each level of {spoken(model.x.label)} misses the line as a whole. Check how "
            "the levels were prepared or measured.",
        )
    test, further = "t test of the added term", ""
    if "lack_of_fit_f" in seen:
        f, df, df_pure = (seen[f"lack_of_fit_{key}"] for key in ("f", "df", "df_pure"))
        p = p_value(seen["lack_of_fit_p"])
        further = f"lack-of-fit F({df:g}, {df_pure:g}) = {number(f)}, adjusted {p}"
    if check.reason == "origin":
        return Words(
            seen=f"An intercept would explain {share} of the scatter around the line",
            test=test,
            further_test=further,
            brief="An intercept is needed" if check.status == "concern" else "No sign of a bend",
            fault="Misses the origin",
            clause="the points miss the origin",
            advice="The points do not head for the origin. Fit the line with an intercept.",
        )
    brief = "No sign of a bend"
    if curve := model.judgement.seen.curve:
        first, last = curve.departure(np.array(curve.shape.line.x_range))
        ends = f"Both ends lie {'above' if last > 0 else 'below'} the line"
        brief = ends if first * last > 0 else "The points wind around the line"
    return Words(
        seen=f"A curve would explain {share} of the scatter around the line",
        test=test,
        further_test=further,
        brief=brief,
        fault="Curved",
        clause="the points follow a curve",
        advice="The line is too high in some places and too low in others, so its slope is "
        "only an average.",
    )


def _equal_spread(model: Fit, check: Check) -> Words:
    x, ratio = spoken(model.x.label), check.evidence["ratio"]
    low, high = ("early on", "later") if is_over_time(model) else (f"at low {x}", f"at high {x}")
    widest, narrowest, side = {
        "low": (low, high, "on the left"),
        "high": (high, low, "on the right"),
        "ends": ("at the ends", "in the middle", "at the ends"),
        "middle": ("in the middle", "at the ends", "in the middle"),
    }[check.reason]
    times = number(ratio, 2) if ratio < 1000 else "over 1000"
    residuals = "Weighted residuals" if model.weights_name else "Residuals"
    advice = f"The scatter is widest {widest}, so single values are hardest to predict there."
    if model.weights_name:
        advice = f"The weights do not even out the scatter: they trust the rows {widest} too much."
    return Words(
        seen=f"{residuals} spread {times} times as widely {widest} as {narrowest}"
        if ratio >= 1.15
        else f"{residuals} spread about equally everywhere",
        test="likelihood-ratio test",
        brief=f"{times} times as wide {side}" if check.status == "concern" else "No clear fan",
        fault="Uneven scatter",
        clause="the scatter is uneven",
        advice=advice,
    )


def _normality(model: Fit, check: Check) -> Words:
    if check.reason == "binary":
        return Words(
            seen=f"With only two values of {spoken(model.y.label)}, residuals cannot be normal",
            test="count of values",
            brief="Every row is one or the other",
            fault="Only two values",
            clause="the outcome has only two values",
            advice="A line says little about an outcome with two values. Use logistic regression.",
        )
    skewness, kurtosis = (fixed(check.evidence[key], 1) for key in ("skewness", "excess_kurtosis"))
    fault, brief, advice = {
        "skewed": (
            "Skewed residuals",
            "A long tail on one side",
            "The largest misses fall on one side, so a single prediction can be far off that way.",
        ),
        "heavy": (
            "Heavy tails",
            "A few rows miss by far",
            "A few rows miss by far more than the rest, so a single prediction can too.",
        ),
        "flat": (
            "Two layers",
            "Few rows lie near the line",
            "The rows lie in two layers, above and below the line. Look for two kinds of row.",
        ),
    }[check.reason]
    if check.rows:
        advice += f" The furthest {'is' if len(check.rows) == 1 else 'are'} {listed(check.rows)}."
    test = "Shapiro-Wilk" if model.n <= 5000 else "Jarque-Bera"
    return Words(
        seen=f"Skewness is {skewness} and excess kurtosis {kurtosis}, where normal residuals "
        "have 0",
        test=test if "p" in check.evidence else "skewness and kurtosis",
        brief=brief if check.status == "concern" else "No long or heavy tail",
        fault=fault,
        clause="the residuals are not normal",
        advice=advice,
    )


def _influence(model: Fit, check: Check) -> Words:
    seen, rows, is_one = check.evidence, listed(check.rows, most=5), len(check.rows) == 1
    lead = f"R{rows[1:]}" if rows.startswith("row ") else rows
    advice = f"Check {rows} for errors. If the values are right, report the result both ways."
    brief = lead if len(lead) < 36 else ""
    if check.reason == "share":
        most = f"{max(math.ceil(100 * seen['change']), 1)}%"
        found = f"No single row changes the slope by more than {most}"
        brief = f"None moves the slope over {most}"
    elif check.reason == "errors":
        shift = fixed(seen["shift"], 1)
        found = f"One row moves the slope by up to {shift} standard errors"
        if rows:
            kind = "" if model.judgement.intervals.way == "usual" else " unadjusted"
            found = f"{lead} alone moves the slope by {shift}{kind} standard errors"
        brief = "None moves it beyond chance"
    elif check.reason == "leverage":
        found = (
            f"The slope rests on {rows}, whose leverage is {fixed(seen['leverage'], 2)} out of 1"
        )
        advice = f"Check {rows} for errors, and collect more rows near it."
    else:
        effect = "the slope" if check.reason == "decisive" else "the scatter"
        verbs = ("lies", "changes") if is_one else ("lie", "change")
        found = f"{lead} {verbs[0]} far from the pattern of the others, and {verbs[1]} {effect}"
    kind = "odd" if check.reason == "odd" else "decisive"
    effect = "stand{} apart" if check.reason == "odd" else "decide{} the slope"
    return Words(
        seen=found,
        test="outlier t test",
        brief=brief,
        fault=f"One {kind} row" if is_one else f"{len(check.rows)} {kind} rows",
        clause=f"one row {effect.format('s')}"
        if is_one
        else f"{len(check.rows)} rows {effect.format('')}",
        advice=advice,
    )


def _independence(model: Fit, check: Check) -> Words:
    seen = check.evidence
    if check.reason == "subjects":
        assert model.structure.subjects
        column = spoken(model.sample.source.label_of(model.structure.subjects.name))
        count, share = f"{seen['subjects']:,}", _share(seen["share"])
        return Words(
            seen=f"The {count} values of {column} account for {share} of the scatter",
            test="F test",
            brief=f"{count} subjects",
            fault="Repeated measurements",
            clause="the rows are repeated measurements",
            advice=f"Rows with the same {column} are alike, so the sample is nearer to {count} "
            f"than to {model.n:,}.",
        )
    if check.reason.startswith("season"):
        cycle = CYCLES.get(
            check.reason.removeprefix("season_"), f"a cycle of {seen['period']:g} steps"
        )
        return Words(
            seen=f"The residuals are seasonal: {cycle} accounts for {_share(seen['share'])} "
            "of the scatter",
            test="F test",
            brief=cycle.capitalize(),
            fault="Seasonal",
            clause=f"the values follow {cycle}",
            advice="The line leaves the season out. Compare like periods, or use a seasonal "
            "model to forecast.",
        )
    r = fixed(seen["correlation"], 2)
    if check.reason == "negative" and check.status != "ok":
        return Words(
            seen=f"Neighbouring residuals have a negative correlation of {r}",
            test="lag-one test",
            brief=f"Neighbours correlate at {r}",
            fault="Alternating",
            clause="high and low values take turns",
            advice="High and low values take turns, as when an amount is booked a step early "
            "or late.",
        )
    return Words(
        seen=f"Neighbouring residuals have a correlation of {r}",
        test="lag-one test",
        brief=f"Neighbours correlate at {r}",
        fault="Dependent rows",
        clause="neighbouring rows are alike",
        advice="Neighbours are alike, so the rows say less than their number suggests.",
    )


class Naming(NamedTuple):
    """`subject` and `failed` are for a paper. The rest is for a lecture's slide on a concern."""

    title: str
    words_of: Callable[[Fit, Check], Words]
    subject: str
    failed: str
    question: str = "What does that mean for the line?"
    to_point_out: str = ""


WORDS = {
    "linearity": Naming(
        "Straight line",
        _linearity,
        "linearity",
        "the relation was not linear, so the slope is an average",
        "What does that mean for the slope?",
        "This is the scatter plot with the line laid flat. Compare the ends with the middle.",
    ),
    "equal_spread": Naming(
        "Equal spread",
        _equal_spread,
        "equal variance",
        "the variance of the residuals was unequal",
        "Where would you trust a prediction least?",
        "Uneven scatter leaves the slope fair, but makes the usual intervals wrong.",
    ),
    "normality": Naming(
        "Normal residuals",
        _normality,
        "normality of the residuals",
        "the residuals were not normal",
        "What does that mean for one prediction?",
        "Normal residuals would follow the dashed line. The slope’s interval suffers little.",
    ),
    "influence": Naming(
        "No decisive row", _influence, "influential cases", "some cases were influential"
    ),
    "independence": Naming(
        "Independent rows",
        _independence,
        "independence",
        "the cases were not independent",
        "What does that mean for what we can learn from them?",
        "The usual standard error counts every row as fresh evidence.",
    ),
}
