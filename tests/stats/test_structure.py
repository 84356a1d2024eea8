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


@pytest.mark.parametrize(("values", "is_sorted"), [(130, False), (130, True), (30, True)])
def test_a_measure_in_whole_numbers_is_no_subject(values, is_sorted):
    rng, found = np.random.default_rng(0), 0
    for _ in range(20):
        power = np.r_[rng.integers(0, values, 55), rng.integers(0, 6, 35) * (values // 6)]
        x = rng.normal(size=90)
        table = pd.DataFrame({"x": x, "y": x + 6 * power / values + rng.normal(size=90)})
        table["power"] = 50 + power
        table = table.sort_values("power") if is_sorted else table
        found += slr.fit(table, "x", "y").assessment.way == "subjects"
    assert found == 0


def test_ids_with_gaps_are_subjects_even_if_the_later_ones_were_treated():
    table = panel(20, 5)
    table = table.assign(y=table.y + 4 * (table.who > 10), who=300 + 7 * table.who)
    assert slr.fit(table, "x", "y").assessment.column == "who"


def test_blanks_do_not_make_a_few_groups_into_many_subjects():
    table = panel(3, 40)
    table["who"] = np.array(["yes", "no", "maybe"])[table.who - 1]
    table.loc[:15, "who"] = None
    assert slr.fit(table, "x", "y").assessment.way != "subjects"


def test_scores_that_miss_each_other_by_chance_are_no_panel():
    rng = np.random.default_rng(0)
    tables = (pd.DataFrame(rng.integers(1, 10, (16, 12))).add_prefix("q") for _ in range(40))
    assert sum(slr.fit(table, "q0", "q1").assessment.way == "subjects" for table in tables) <= 1


def test_a_gap_between_the_groups_hides_no_subjects():
    rng, family = np.random.default_rng(0), np.arange(60).repeat(4)
    x, sex = rng.normal(size=240), np.arange(240) % 2
    y = x + rng.normal(size=60)[family] + 10 * sex + rng.normal(size=240)
    table = {"x": x, "y": y, "sex": sex, "family": [f"F{number}" for number in family]}
    assert slr.fit(table, "x", "y", group="sex").assessment.column == "family"


def test_numbered_subjects_whose_x_is_their_own_are_found_in_any_order():
    rng = np.random.default_rng(0)
    who = rng.integers(0, 40, 200)
    x = rng.normal(size=40)[who]
    table = {"x": x, "y": x + rng.normal(size=40)[who] + rng.normal(size=200), "teacher": who + 1}
    assert slr.fit(table, "x", "y").assessment.column == "teacher"
