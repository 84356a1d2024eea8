"""The chemist's calibration report."""

import json
import re
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from pytest import approx
from support import ORACLE

import slrreport as slr
from slrreport.charts import output_format
from slrreport.charts.builders.calibration import calibration_plot
from slrreport.charts.marks import Points
from slrreport.cli import main
from slrreport.document.report import SECTIONS
from slrreport.stats.asked import Asked
from slrreport.stats.calibration import Calibration
from slrreport.text import calibration

R = json.loads((ORACLE / "assessment.json").read_text())


def assay(**options):
    frame = slr.read_data(Path(__file__).with_name("assay.csv"))
    options = options if "group" in options else {"where": "Analyte=caffeine", **options}
    return slr.fit(frame, 3, 4, label="Sample", **options)


@pytest.mark.parametrize(("weights", "name"), [(None, "unweighted"), ("1/x^2", "weighted")])
def test_the_figures_of_merit_equal_r(weights, name):
    found, expected = Calibration(assay(weights=weights)), R[name]
    for test in ("lack_of_fit", "curvature"):
        assert [getattr(found, test).f, getattr(found, test).p] == approx(expected[test])
    assert (found.loq, found.lod) == approx((expected["loq"], 0.33 * expected["loq"]))
    assert found.levels.recovery.tolist() == approx(expected["recovery"])
    assert found.levels.rsd.tolist() == approx(expected["rsd"])
    errors = {"none": R["unweighted"]["error"], "1/x^2": R["weighted"]["error"]}
    assert {key: found.errors[key] for key in errors} == approx(errors)
    assert (found.best_weighting, bool(found.better_weighting)) == ("1/x^2", not weights)
    assert ("weighted scale" in repr(calibration.figures(found))) == bool(weights)


def test_the_x_intercept_equals_r():
    zero = Calibration(assay(weights="1/x^2")).x_intercept
    assert [zero.x, zero.lower, zero.upper] == approx(R["weighted"]["x_intercept"])


def test_each_unknown_has_its_readings_and_its_flags():
    model = assay(weights="1/x^2")
    flags = {each.name: each.flags for each in Asked(model, calibrate=True).unknowns}
    assert flags == {
        "S1": (),
        "S2": ("disagree",),
        "S3": ("below_loq", "below_standards"),
        "S4": ("above_standards",),
        "S5": ("no_reading",),
    }
    _, readings, result, _, note = slr.calibrated(model).rows[1]
    assert (readings, result) == ("0.0312, 0.3150, 0.3090", "–")
    assert note == "replicates disagree: singly 1.46, 15.5 and 15.2"
    wide = model.guarded_calibrate().loc["S2"]
    assert wide.lower < 15.3 < wide.upper


def test_each_analyte_is_read_off_its_own_line():
    both = Asked(assay(group="Analyte"), calibrate=True)
    for name in ("caffeine", "theobromine"):
        alone = assay(where=f"Analyte={name}").calibrate().x
        found = {u.name: u.answer.x for u in both.unknowns if u.group == name and u.answer}
        assert found == approx(alone.to_dict())


@pytest.mark.parametrize("kind", ["revealjs", "html"])
@pytest.mark.parametrize("options", [{}, {"group": "Analyte"}])
def test_the_document_speaks_of_no_cause_and_no_missing_value(kind, options):
    report = slr.Report(assay(**options), calibrate=True)
    with output_format.rendering(kind):
        text = "\n".join(getattr(report, name)().source for name in SECTIONS)
    assert "LOQ" in text
    assert not any(words in text for words in (" cause", "missing value", "left out"))


def test_the_low_standards_and_the_unknowns_can_be_seen():
    asked = Asked(assay(), calibrate=True)
    picture = calibration_plot(asked.calibrations[""], asked.unknowns, (12, 5)).picture
    standards, unknowns = (mark for mark in picture.marks if isinstance(mark, Points))
    assert np.diff(np.unique(picture.x.fraction(standards.x))).min() > 0.05
    assert list(unknowns.labels) == ["S1", "S3", "S4"]


def test_standards_alone_make_a_report():
    report = slr.Report(slr.fit([0, 1, 2, 3, 4], [2.1, 3.9, 6.1, 8.0, 10.1]), calibrate=True)
    assert report.asked.unknowns == []
    assert report.asked.calibrations[""].x_intercept.x == approx(-1.005, abs=1e-3)


def crowded():
    """Six standards and sixty unknowns, of which the last two lie above them."""
    x = [1, 2, 4, 6, 8, 10, *[None] * 60]
    y = [0.11, 0.19, 0.41, 0.6, 0.79, 1.01, *np.linspace(0.3, 0.9, 58).round(2), 1.2, 1.35]
    names = [f"S{number}" for number in range(66)]
    frame = pd.DataFrame({"x": x, "y": y, "name": names})
    return slr.Report(slr.fit(frame, "x", "y", label="name"), calibrate=True)


@pytest.mark.parametrize("kind", ["revealjs", "html"])
def test_of_many_samples_those_that_need_care_come_first(kind):
    with output_format.rendering(kind):
        text = crowded().predictions().source
    assert re.findall(r"^\| (S\d+) \| ([\d.]+)", text, re.M)[:3] == [
        ("S64", "1.20"),
        ("S65", "1.35"),
        ("S6", "0.30"),
    ]
    assert "bove the standards&#58; 2" in text


def test_a_crowd_of_unknowns_lies_under_the_standards():
    asked = crowded().asked
    picture = calibration_plot(asked.calibrations[""], asked.unknowns, (12, 5)).picture
    assert [mark.name for mark in picture.marks] == ["unknowns", "", "standards"]


def test_the_json_has_the_figures_and_the_unknowns(capsys):
    file = str(Path(__file__).with_name("assay.csv"))
    options = ["--label", "Sample", "--where", "Analyte=caffeine", "--weights", "1/x^2"]
    assert main(["fit", file, "--x", "3", "--y", "4", *options, "--calibrate", "--json"]) == 0
    found = json.loads(capsys.readouterr().out)
    assert found["calibration"]["loq"] == approx(R["weighted"]["loq"])
    read = {each["sample"]: each["x"] for each in found["unknowns"] if each["x"] is not None}
    assert read == approx(assay(weights="1/x^2").guarded_calibrate().x.to_dict())
