"""The report card in words: what each check saw, and what to do about a concern."""

import math
from collections.abc import Callable
from typing import NamedTuple

from slrreport.stats.checks.check import Check
from slrreport.stats.inspection import FEWEST_ROWS, FEWEST_TIMES_TO_TEST
from slrreport.stats.model import Fit
from slrreport.text.markup import Text
from slrreport.text.names import listed
from slrreport.text.numbers import counted, fixed, number, p_value, percent
from slrreport.text.phrases import spoken

TITLES = {
    "linearity": "Straight line",
    "equal_spread": "Equal spread",
    "normality": "Normal residuals",
    "influence": "No decisive row",
    "independence": "Independent rows",
}
VERDICTS = {"ok": "OK", "unsure": "Unclear", "concern": "Concern", "unknown": "Unknown"}
LACKS = {
    "exact": "The points lie exactly on the line, which leaves no residuals to check.",
    "exact_rest": "The other rows lie exactly on a line, which leaves no residuals to check.",
    "few_rows": f"The check needs at least {FEWEST_ROWS} rows, and more if they curve.",
    "two_values": "There are too few different x values to show a curve.",
    "one_sided": "Nearly all rows share one x, so spreads cannot be compared.",
    "curved": "The curve is so strong that it hides this.",
    "no_order": "No time or subject was found, so only the way the data were collected can tell.",
    "few_times": (
        f"It takes {FEWEST_TIMES_TO_TEST} times to tell. The intervals allow for dependence."
    ),
}
CYCLES = {"day": "a daily cycle", "week": "a weekly cycle", "year": "a yearly cycle"}


class Words(NamedTuple):
    """What was measured and by which test. The rest is for a concern: its name, and what to do."""

    seen: str
    test: str
    fault: str
    advice: str


class Entry(NamedTuple):
    status: str
    words: Text
    fault: Text
    advice: Text


def card(model: Fit) -> dict[str, Entry]:
    """By the name of the check."""
    return {check.name: _entry(model, check) for check in model.checks}


def _entry(model: Fit, check: Check) -> Entry:
    if check.reason in LACKS:
        return Entry(check.status, Text(LACKS[check.reason]), Text(""), Text(""))
    line = model.groups[check.groups[0]] if check.groups else model
    own = line.checks[check.name] if check.groups else check
    seen, test, fault, advice = WORDS[check.name](line, own)
    p = own.evidence.get("p", math.nan)
    if test and p < 0.5:
        test += f", adjusted {p_value(p)}"
    sentence = f"{seen} ({test})." if test and not math.isnan(p) else f"{seen}."
    if check.status == "ok" and p < 0.01:
        sentence += " That is too little to matter."
    if check.status == "unsure":
        sentence += " That is too little evidence to tell."
    if check.groups and check.status == "ok":
        count = len(model.groups) - len(check.groups)
        rest = f"; too little evidence in {count} more" if count else ""
        sentence = f"No concern in {counted(len(check.groups), 'group')}{rest}."
    elif check.groups:
        others = [_with_rows(model, group, check) for group in check.groups[1:]]
        also = f" Likewise in {listed(others, most=6)}." if others else ""
        sentence = f"Group {listed(check.groups[:1])}: {sentence}{also}"
        advice = WORDS[check.name](line, check).advice
    if check.status != "concern":
        fault = advice = ""
    return Entry(check.status, Text(sentence), Text(fault), Text(advice))


def _with_rows(model: Fit, group: str, check: Check) -> str:
    rows = model.groups[group].checks[check.name].rows
    return f"{group} ({listed(rows)})" if rows else group


def _share(share: float) -> str:
    return "under 1%" if share < 0.01 else "over 99%" if share > 0.99 else percent(share, 2)


def _linearity(model: Fit, check: Check) -> Words:
    seen, share = check.evidence, _share(check.evidence["share"])
    if check.reason == "lack_of_fit":
        return Words(
            f"The replicates agree, but their means miss the line by {share} of the scatter",
            f"lack-of-fit F({seen['df']:g}, {seen['df_pure']:g}) = {number(seen['f'])}",
            "Lack of fit",
            f"Each level of {spoken(model.x.label)} misses the line as a whole. Check how the "
            "levels were prepared or measured.",
        )
    test = "t test of the added term"
    if "lack_of_fit_f" in seen:
        f, df, df_pure = (seen[f"lack_of_fit_{key}"] for key in ("f", "df", "df_pure"))
        test = f"lack-of-fit F({df:g}, {df_pure:g}) = {number(f)}; {test}"
    if check.reason == "origin":
        return Words(
            f"An intercept would explain {share} of the scatter around the line",
            test,
            "Misses the origin",
            "The points do not head for the origin. Fit the line with an intercept.",
        )
    return Words(
        f"A curve would explain {share} of the scatter around the line",
        test,
        "Curved",
        "The line is too high in some places and too low in others. Use it as an average, and "
        "do not predict from it.",
    )


def _equal_spread(model: Fit, check: Check) -> Words:
    x, ratio = spoken(model.x.label), check.evidence["ratio"]
    low, high = ("early on", "later") if model.x.is_time else (f"at low {x}", f"at high {x}")
    places = {
        "low": f"{low} as {high}",
        "high": f"{high} as {low}",
        "ends": "at the ends as in the middle",
        "middle": "in the middle as at the ends",
    }
    times = number(ratio, 2) if ratio < 1000 else "over 1000"
    return Words(
        f"Residuals spread {times} times as widely {places[check.reason]}"
        if ratio >= 1.15
        else "Residuals spread about equally everywhere",
        "likelihood-ratio test",
        "Uneven scatter",
        "The scatter is wider in some places than in others. The intervals widen and narrow "
        "with it.",
    )


def _normality(model: Fit, check: Check) -> Words:
    skewness, kurtosis = (fixed(check.evidence[key], 1) for key in ("skewness", "excess_kurtosis"))
    advice = "Misses fall mostly on one side, so a single prediction can be far off that way."
    if check.reason != "skewed":
        advice = "A few rows miss by far more than the rest, so a single prediction can too."
    if check.reason == "flat":
        advice = "The rows lie in two layers, above and below the line. Look for two kinds of row."
    if check.rows:
        advice += f" Check {listed(check.rows)} for errors."
    if model.y.kind == "boolean":
        advice = "Residuals of a true-or-false y cannot be normal. Use logistic regression."
    return Words(
        f"Skewness is {skewness} and excess kurtosis {kurtosis}, where normal residuals have 0",
        "Shapiro-Wilk" if model.n <= 5000 else "Jarque-Bera",
        {"skewed": "Skewed residuals", "heavy": "Heavy tails", "flat": "Two layers"}[check.reason],
        advice,
    )


def _influence(_: Fit, check: Check) -> Words:
    seen, rows, is_one = check.evidence, listed(check.rows, most=5), len(check.rows) == 1
    advice = f"Check {rows} for errors. If the values are right, report the result both ways."
    if check.reason == "share":
        found = (
            "No single row changes the slope by more than "
            f"{max(math.ceil(100 * seen['change']), 1)}%"
        )
    elif check.reason == "errors":
        found = f"One row moves the slope by up to {fixed(seen['shift'], 1)} standard errors"
    elif check.reason == "leverage":
        found = (
            f"The slope rests on {rows}, whose leverage is {fixed(seen['leverage'], 2)} out of 1"
        )
        advice = f"Check {rows} for errors, and collect more rows near it."
    else:
        effect = "the slope" if check.reason == "decisive" else "the scatter"
        verbs = ("lies", "changes") if is_one else ("lie", "change")
        lead = f"R{rows[1:]}" if rows.startswith("row ") else rows
        found = f"{lead} {verbs[0]} far from the pattern of the others, and {verbs[1]} {effect}"
    kind = "odd" if check.reason == "odd" else "decisive"
    fault = f"One {kind} row" if is_one else f"{len(check.rows)} {kind} rows"
    return Words(found, "outlier t test", fault, advice)


def _independence(model: Fit, check: Check) -> Words:
    seen = check.evidence
    if check.reason == "subjects":
        assert model.structure.subjects
        column = spoken(model.sample.source.label_of(model.structure.subjects.name))
        return Words(
            f"The {seen['subjects']:,} values of {column} account for "
            f"{_share(seen['share'])} of the scatter",
            "F test",
            "Repeated measurements",
            f"Rows with the same {column} are alike, so the sample is nearer to "
            f"{seen['subjects']:,} than to {model.n:,}. The intervals allow for that.",
        )
    if check.reason.startswith("season"):
        cycle = CYCLES.get(
            check.reason.removeprefix("season_"), f"a cycle of {seen['period']:g} steps"
        )
        return Words(
            f"The residuals are seasonal: {cycle} accounts for {_share(seen['share'])} of "
            "the scatter",
            "F test",
            "Seasonal",
            "The line leaves the season out. Compare like periods, or use a seasonal model "
            "to forecast.",
        )
    found = f"Neighbouring residuals have a correlation of {fixed(seen['correlation'], 2)}"
    if check.reason == "negative":
        return Words(
            found.replace("a correlation", "a negative correlation")
            if check.status != "ok"
            else found,
            "lag-one test",
            "Alternating",
            "High and low values take turns, as when an amount is booked a step early or late. "
            "The intervals are wider than they need be.",
        )
    return Words(
        found,
        "lag-one test",
        "Dependent rows",
        "Neighbours are alike, so the rows say less than their number suggests. The intervals "
        "allow for that.",
    )


WORDS: dict[str, Callable[[Fit, Check], Words]] = {
    "linearity": _linearity,
    "equal_spread": _equal_spread,
    "normality": _normality,
    "influence": _influence,
    "independence": _independence,
}
