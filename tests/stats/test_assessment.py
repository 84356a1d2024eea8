"""Structure, remedies, and that every output shows the one assessment."""

import json
import re

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from pytest import approx
from support import ORACLE, autoregressive

import slrreport as slr
from slrreport.charts.marks import Band
from slrreport.cli import main
from slrreport.text.as_json import as_json
from slrreport.text.card import VERDICTS
from slrreport.text.phrases import per_step
from slrreport.text.remedy import options
from slrreport.text.terminal import terminal_summary

RNG = np.random.default_rng(0)
NOISE = RNG.normal(size=60)


def test_a_series_is_known_by_its_values_and_not_by_its_name():
    frame = pd.DataFrame({"dose": np.arange(1960, 2020), "year": RNG.uniform(0, 9, 60), "y": NOISE})
    frame["step"], frame["drift"] = np.arange(60), autoregressive(RNG, 60, 0.9)

    def way(x, y, **choice):
        return slr.fit(frame[[x, y]], x, y, **choice).assessment.way

    assert [way(x, "y") for x in ("dose", "year", "step")] == ["series", "usual", "usual"]
    assert way("step", "drift") == way("step", "y", time="step") == "series"
    assert way("dose", "y", time="none") == "usual"


def test_subjects_are_found_given_or_switched_off(cars):
    orange = slr.dataset("orange").rename(columns={"Tree": "q"}).sample(frac=1, random_state=0)
    found, off = (
        slr.fit(orange, "age", "circumference", subject=s).assessment for s in (None, "none")
    )
    assert (found.way, found.column, off.way, off.column) == ("subjects", "q", "spread", "")
    assert slr.fit(cars, "wt", "mpg").assessment.way == "usual"
    assert slr.fit(cars, "wt", "mpg", subject="carb").assessment.column == "carb"
    with pytest.raises(slr.SlrError, match="one subject alone"):
        slr.fit(cars.assign(one=1), "wt", "mpg", subject="one")


def test_subjects_with_their_own_x_are_found():
    who, x = np.arange(20).repeat(3), RNG.normal(size=60)
    frame = {"id": [f"P{i}" for i in who], "x": x, "y": x + 3 * NOISE[who] + NOISE[::-1]}
    assert slr.fit(frame, "x", "y").assessment.way == "subjects"


def test_another_column_s_name_is_told_and_never_its_values(tmp_path, capsys):
    group, x = np.arange(60) // 20, np.arange(60.0) + RNG.uniform(0, 3, 60)
    ward = np.array(["SecretA", "SecretB", "SecretC"])[group]
    frame = pd.DataFrame({"x": x, "y": 60 * group - x + NOISE, "ward": ward})
    frame.to_csv(tmp_path / "wards.csv", index=False)
    for extra in ([], ["--json"]):
        assert main(["fit", str(tmp_path / "wards.csv"), "--x", "x", "--y", "y", *extra]) == 0
        text = " ".join(capsys.readouterr().out.split())
        assert "--group ward" in text
        assert "Secret" not in text
    assert json.loads(text)["finding"] == "hidden_reversal"


def remedy(model):
    return options(model, model.assessment.remedy.change)


def test_the_simplest_remedy_is_reported_and_its_option_adopts_it(cars):
    tries = [
        (cars, "wt", "mpg", {"log_y": True}),
        (pd.read_csv(ORACLE / "mammals.csv"), "body", "brain", {"log_x": True, "log_y": True}),
        (pd.read_csv(ORACLE.parent / "stats/judging/constant-cv.csv"), 2, 3, {"weights": "1/x^2"}),
        (slr.dataset("anscombe"), "x3", "y3", {"exclude": ["row 3"]}),
    ]
    for frame, x, y, expected in tries:
        model = slr.fit(frame, x, y)
        adopted = slr.fit(frame, x, y, **remedy(model))
        assert remedy(model) == expected
        assert not adopted.checks.concerns
        assert adopted.guarded_slope.ci == approx(model.assessment.remedy.model.guarded_slope.ci)
        assert (model.x.log, model.y.log, model.n) == (False, False, len(frame))


def test_where_no_remedy_will_do_that_is_said():
    assert "None of them" in slr.describe(slr.fit(slr.dataset("anscombe"), "x2", "y2")).remedy


def test_a_prediction_that_a_curve_makes_wrong_says_so(cars):
    model = slr.fit(cars, "wt", "mpg")
    better = slr.fit(cars, "wt", "mpg", log_y=True).predict(9).fitted[0]
    near, far = (row[-1] for row in slr.predicted(model, [2.3, 9]).rows)
    assert near == "in range"
    assert f"too low, because the data curve: {better:.2f} on a log scale" in far
    levels = slr.fit(pd.read_csv(ORACLE.parent / "stats/judging/saturating.csv"), "conc", "abs")
    note = slr.calibrated(levels, 1.0).rows[0][-1]
    assert float(re.search(r"too high, because the data curve: ([\d.]+)", note)[1]) == approx(
        10, abs=1.5
    )


def test_with_groups_no_word_comes_from_the_pooled_line(cars):
    model = slr.fit(cars, "wt", "mpg", group="cyl")
    text = terminal_summary(model, 1000)
    assert "follow a curve" not in text
    assert not re.search(r"5\.34|37\.29|0\.753", text)
    assert model.assessment.slope.estimate == model.equal_slopes.common.estimate


@st.composite
def models(draw):
    rng, n = np.random.default_rng(draw(st.integers(0, 999))), draw(st.sampled_from([8, 24, 60]))
    traits = draw(
        st.sets(st.sampled_from(["years", "curve", "fan", "typo", "drift", "group", "id"]))
    )
    x = 1960.0 + np.arange(n) if "years" in traits else rng.uniform(1, 10, n)
    if "id" in traits:
        x = np.tile(x[: n // 4], 4)
    along, noise = (x - x.min()) / np.ptp(x), autoregressive(rng, n, 0.8 * ("drift" in traits))
    y = 20 + draw(st.integers(-9, 9)) * along + noise * (1 + 6 * along * ("fan" in traits))
    y += 30 * along**2 * ("curve" in traits) + 5 * (np.arange(n) % 2) * ("group" in traits)
    y[1] *= 10 if "typo" in traits else 1
    frame = {"x": x, "y": y, "g": np.arange(n) % 2, "id": np.arange(n) // (n // 4)}
    return slr.fit(frame, "x", "y", group="g" if "group" in traits else None)


@given(models())
def test_every_output_shows_the_one_assessment(model):
    seen, words, data = (
        model.assessment,
        slr.describe(model),
        as_json(model, predict=[model.x_mean]),
    )
    verdicts = [VERDICTS[check.status] for check in seen.checks]
    assert [row[1] for row in slr.report_card(model).rows] == verdicts
    assert [VERDICTS[check["status"]] for check in data["checks"]] == verdicts
    is_curved = (
        seen.checks.linearity.status == "concern" and seen.checks.linearity.reason == "curve"
    )
    assert ("follow a curve" in words.headline) == is_curved
    assert ("allow for" in words.headline or "count the" in words.headline) == (seen.way != "usual")
    terminal = " ".join(terminal_summary(model, 100).split())
    assert words.headline in terminal
    assert not re.search("doubtful|mislead", terminal, re.IGNORECASE)
    if seen.slope:
        assert data["headline_slope_ci"] == approx(list(seen.slope.ci))
        told = per_step(model, seen.slope)
        assert told.interval in words.headline or told.signed_interval in words.headline
        assert (words.direction == "unclear") == (seen.slope.ci[0] < 0 < seen.slope.ci[1])
        row = next(row for row in slr.coefficients(model).rows if "slope" in row[0].lower())
        shown = [float(end.replace("−", "-")) for end in row[3].split(" to ")]
        assert shown == approx(list(seen.slope.ci), abs=0.03 * np.ptp(seen.slope.ci))
    bands = [mark for mark in slr.fit_plot(model).picture.marks if isinstance(mark, Band)]
    for band, line in zip(bands, model.lines, strict=True):
        assert band.upper == approx(line.guarded_predict(band.x).confidence_upper.to_numpy())
