"""The report card in words: each check's verdict, its evidence, and what to do about a concern."""

import math
from typing import NamedTuple

from slrreport.stats.checks.check import Check
from slrreport.stats.inspection import FEWEST_ROWS, FEWEST_TIMES_TO_TEST
from slrreport.stats.model import Fit
from slrreport.text.check_words import WORDS, Words
from slrreport.text.markup import Text
from slrreport.text.names import capitalised, joined, listed, uncapitalised
from slrreport.text.numbers import counted, p_value
from slrreport.text.phrases import group_label, named_groups

TITLES = {name: naming.title for name, naming in WORDS.items()}
VERDICTS = {"ok": "OK", "unsure": "Unclear", "concern": "Concern", "unknown": "Unknown"}
LARGE_SHIFT, LARGE_T = 3, 4  # Of the slope and of the row, in standard errors.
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


class Entry(NamedTuple):
    """`label` and `brief` stand over the check's picture. `clause` and `advice` need a concern."""

    status: str
    words: Text
    label: str
    brief: str = ""
    clause: str = ""
    advice: Text = Text("")
    test: str = ""


def card(model: Fit) -> dict[str, Entry]:
    """By the name of the check."""
    return {check.name: _entry(model, check) for check in model.checks}


def _entry(model: Fit, check: Check) -> Entry:
    naming = WORDS[check.name]
    if check.reason in LACKS:
        return Entry(check.status, Text(LACKS[check.reason]), naming.title, "Too few times to tell")
    line = model.named_lines[check.group]
    words = naming.words_of(line, line.checks[check.name])
    sentence = _evidence(model, line, check, words)
    if check.groups:
        sentence = _of_groups(model, check, sentence, words.test)
    entry = Entry(check.status, Text(sentence), naming.title, test=words.test)
    if check.status == "concern":
        return _with_concern(entry, model, check, words)
    if check.status == "unsure":
        return entry._replace(brief="Too little evidence")
    is_allowed_for = check.name == "equal_spread" and _allows_for_spread(model)
    brief = "Slightly uneven, and allowed for" if is_allowed_for else words.brief
    return entry if check.groups else entry._replace(brief=brief)


def _evidence(model: Fit, line: Fit, check: Check, words: Words) -> str:
    own, is_spread = line.checks[check.name], check.name == "equal_spread"
    p = own.evidence.get("p", math.nan)
    tests = joined(words.further_test, words.test, by="; ")
    tests += f", adjusted {p_value(p)}" if p < 0.5 else ""
    sentence = f"{words.seen}." if math.isnan(p) else f"{words.seen} ({tests})."
    if aside := set_aside(line, own):
        sentence = f"Apart from {aside}, {uncapitalised(sentence)}"
    if check.status == "ok" and p < 0.01 and not (is_spread and _widens(model)):
        sentence += " That is too little to matter."
    if check.status == "unsure":
        if own.evidence.get("shift", 0) >= LARGE_SHIFT or abs(own.evidence.get("t", 0)) >= LARGE_T:
            sentence += " Check it, and compare the fit without it."
        elif check.name == "influence":
            sentence += " It may just be ordinary scatter."
        elif p < 0.05:
            sentence += " That is a hint, but too little evidence to be sure."
        else:
            sentence += " That is too little evidence to tell."
    if is_spread and check.status != "concern" and _allows_for_spread(model):
        sentence += f" The intervals allow for it{'' if _widens(model) else ', to be safe'}."
    return sentence


def _with_concern(entry: Entry, model: Fit, check: Check, first: Words) -> Entry:
    """`first` is about the first group that has it."""
    words_of, count = WORDS[check.name].words_of, len(check.groups)
    if count and check.reason == "subjects" == model.pooled.checks[check.name].reason:
        first = words = words_of(model.pooled, model.pooled.checks[check.name])
        count = 0  # It is about all the subjects.
    else:
        words = words_of(model.named_lines[check.group], check)
    brief, clause, advice = first.brief, words.clause, words.advice
    if 0 < count < len(model.groups):
        where = "in one group" if count == 1 else f"in {count} groups"
        brief, clause = capitalised(where), f"{clause} {where}"
        advice = f"For {named_groups(model, check.groups)}, {uncapitalised(advice)}"
    return entry._replace(label=words.fault, brief=brief, clause=clause, advice=Text(advice))


def set_aside(line: Fit, check: Check) -> str:
    """The patterns that were taken out before this check, so that it does not report them again."""
    seen, is_of_all_rows = line.judgement.seen, check.reason.startswith(("subjects", "season"))
    if check.name == "influence" or check.reason in LACKS or is_of_all_rows:
        return ""
    taken = {
        "the season": seen.season,
        "the odd row" if len(seen.odd) == 1 else f"the {len(seen.odd):,} odd rows": len(seen.odd),
        "the curve": seen.curve and check.name != "linearity",
    }
    return listed([name for name, is_taken in taken.items() if is_taken], length=80)


def _allows_for_spread(model: Fit) -> bool:
    return model.assessment.way == "spread" and not model.comparison


def _widens(model: Fit) -> bool:
    """Does allowing for the spread make the slope's interval half as wide again?"""
    return (
        _allows_for_spread(model) and model.guarded_slope.width > 1.5 * model.slope_estimate.width
    )


def _of_groups(model: Fit, check: Check, first: str, test: str) -> str:
    if check.status == "ok":
        count = len(model.groups) - len(check.groups)
        rest = f"; too little evidence in {count} more" if count else ""
        return f"No concern in {counted(len(check.groups), 'group')} ({test}){rest}."
    named = (
        (group_label(model, group), model.groups[group].checks[check.name].rows)
        for group in check.groups[1:]
    )
    is_of_rows = check.name == "influence"
    others = [
        f"{group} ({listed(rows)})" if rows and is_of_rows else group for group, rows in named
    ]
    also = f" Likewise for {listed(others, most=6, length=70)}." if others else ""
    return f"For {named_groups(model, check.groups[:1])}: {first}{also}"
