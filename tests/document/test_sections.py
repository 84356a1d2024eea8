"""What holds for the deck and the report of any data."""

import html
import re

import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import slrreport as slr
from slrreport.charts import output_format
from slrreport.document.report import SECTIONS


@st.composite
def reports(draw):
    rng, n = (
        np.random.default_rng(draw(st.integers(0, 999))),
        draw(st.sampled_from([4, 9, 48, 240])),
    )
    traits = draw(st.sets(st.sampled_from(["months", "curve", "typo", "exact", "fan"])))
    groups = min(draw(st.sampled_from([1, 1, 2, 8, 24])), n // 4)
    along = np.arange(n) // groups + 1.0
    y = 50 + draw(st.integers(-1, 1)) * along / 9 + (along / 9) ** 2 * ("curve" in traits)
    y += rng.normal(size=n) * ("exact" not in traits) * (along / 9 if "fan" in traits else 1)
    y[1] *= 10 if "typo" in traits else 1
    x = (
        pd.date_range("2001", periods=n + 1, freq="MS")[along.astype(int)]
        if "months" in traits
        else along
    )
    options = draw(
        st.sampled_from([{}, {}, {"log_y": True}, {"weights": "1/y"}, {"exclude": "row 0"}])
    )
    try:
        model = slr.fit(
            x, np.abs(y), group=np.arange(n) % groups if groups > 1 else None, **options
        )
        asked = [
            {},
            {"ahead": 3},
            {"predict": [x[2]]},
            {"calibrate": [51]},
            {"calibrate": [51], "ahead": 2},
        ]
        return slr.Report(model, **draw(st.sampled_from(asked)))
    except slr.SlrError:
        return slr.Report(slr.fit(along, y))


def source(report, kind):
    with output_format.rendering(kind):
        text = "\n\n".join(getattr(report, name)().source for name in SECTIONS)
    return html.unescape(re.sub(r"```\{\.slr-embed\}.*?```", "CHART", text, flags=re.DOTALL))


@settings(max_examples=80)
@given(reports())
def test_a_deck_is_short_has_notes_and_says_nothing_twice(report):
    title, *slides = re.split(r"^## ", source(report, "revealjs"), flags=re.MULTILINE)
    appendix = [slide for slide in slides if "{.slr-appendix}" in slide]
    assert len(slides) - len(appendix) <= 6
    assert 0 < len(appendix) <= 4
    assert slides[-len(appendix) :] == appendix
    assert all(re.search(r"\{\.notes\}\s+\w", slide) for slide in (title, *slides))
    shown = re.sub(r"::: \{\.notes\}.*?:::", "", "".join(slides), flags=re.DOTALL)
    sentences = re.findall(
        r"[A-Z][^.!?|\n]{50,}\.(?=\s)(?! \|)", re.sub(r"^\|.*$", "", shown, flags=re.MULTILINE)
    )
    assert len(sentences) == len(set(sentences))
    assert not re.search(r"\b(nan|inf|None(?! moves| of))\b|additional", shown)


@settings(max_examples=25)
@given(reports())
def test_a_report_leads_with_the_deck_s_summary_and_captions_what_it_shows(report):
    deck, page = (source(report, kind) for kind in ("revealjs", "html"))
    assert re.search("^## .*", page, re.MULTILINE)[0] == re.search("^## .*", deck, re.MULTILINE)[0]
    assert page.count('kind="table"') == len(re.findall(r"^\| :?-", page, re.MULTILINE))
    assert ".notes" not in page


@pytest.mark.parametrize("name", ["finding", "statistics", "meaning", "advice", "sources"])
def test_words_alone_can_stand_in_a_document_of_one_s_own(name, mileage):
    assert len(getattr(slr.Report(mileage), name)().source) > 40


def test_a_calibration_deck_has_no_empty_column_and_states_its_heading_once():
    x = np.arange(1.0, 9)
    deck = source(slr.Report(slr.fit(x, x + np.sin(5 * x) / 50), calibrate=[3]), "revealjs")
    assert "RSD" not in deck
    assert deck.partition("## ")[2].count("recovers its levels") == 1
    assert re.search(r"detects [\d.]+ \(LOD\), and quantifies from [\d.]+ \(LOQ\)", deck)
