"""Subjects and seasons, in the shapes that real files have."""

import numpy as np
import pandas as pd
import pytest

import slrreport as slr


def panel(subjects, visits):
    """A row per subject in each wave. Each subject has its own level of x and of y."""
    rng, who = np.random.default_rng(0), np.tile(np.arange(subjects), visits)
    x = rng.normal(size=subjects)[who] + rng.normal(size=len(who))
    y = x + 2 * rng.normal(size=subjects)[who] + rng.normal(size=len(who))
    return pd.DataFrame({"who": who + 1, "x": x, "y": y})


@pytest.mark.parametrize("countries", [6, 20])
def test_countries_by_year_are_subjects_whatever_x_is(countries, tmp_path):
    table = panel(countries, 10).assign(year=np.arange(2010, 2020).repeat(countries))
    table.assign(who="C" + table.who.astype(str)).to_csv(tmp_path / "panel.csv", index=False)
    found = slr.fit(slr.read_data(tmp_path / "panel.csv", ["x", "y"]), "x", "y").assessment
    assert (found.way, found.column) == ("subjects", "who")
    given = slr.fit(table, "x", "y", subject="who")
    assert found.slope.ci == pytest.approx(given.guarded_slope.ci)


def test_numbered_subjects_need_not_stand_together():
    found = slr.fit(panel(20, 5), "x", "y").assessment
    assert (found.way, found.column) == ("subjects", "who")


@pytest.mark.parametrize(
    ("names", "is_subject"), [([f"P{i}" for i in range(6)], True), ([*"uvwxyz"], False)]
)
def test_a_few_numbered_names_are_subjects_and_a_few_words_are_groups(names, is_subject):
    table = panel(6, 8)
    found = slr.fit(table.assign(who=np.array(names)[table.who - 1]), "x", "y").assessment
    assert (found.way == "subjects", bool(found.lurking)) == (is_subject, not is_subject)


def test_a_count_that_goes_with_y_is_no_subject():
    rng = np.random.default_rng(0)
    x, count = rng.normal(size=200), rng.poisson(9, 200)
    table = {"x": x, "y": x + count + rng.normal(size=200), "count": count}
    assert slr.fit(table, "x", "y").assessment.way != "subjects"


def test_a_smooth_season_is_named_in_two_years_of_months():
    rng, months = np.random.default_rng(0), pd.date_range("2022", periods=24, freq="MS")
    wave = 3 * np.sin(months.month.to_numpy() * np.pi / 6 + 1)
    cards = [slr.fit(months, wave + rng.normal(size=24)).checks for _ in range(20)]
    assert sum(card.independence.reason == "season_year" for card in cards) >= 14
