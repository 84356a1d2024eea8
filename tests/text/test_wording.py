"""Short snapshots of the wording, each of which a person should be willing to say aloud."""

import numpy as np
import pandas as pd
import pytest
from support import ORACLE

import slrreport as slr
from slrreport.analysis import Analysis
from slrreport.headings import words_and_unit
from slrreport.text import points, summary
from slrreport.text.terminal import label_hint

JUDGING = ORACLE.parent / "stats/judging"
X = np.random.default_rng(0).uniform(1, 9, 40)
NOISE = np.random.default_rng(1).normal(size=40)


@pytest.mark.parametrize(
    ("path", "options", "title"),
    [
        (
            ORACLE / "cars.csv",
            {
                "x": "speed",
                "y": "dist",
                "x_unit": "mph",
                "y_unit": "ft",
                "y_label": "stopping distance",
            },
            "Stopping distance is 3.93 ft higher for each extra mph of speed",
        ),
        (
            ORACLE / "mammals.csv",
            {"x": "body", "y": "brain", "log_x": True, "log_y": True},
            "Brain is 465% higher for each tenfold increase in body",
        ),
        (ORACLE / "mtcars.csv", {"x": "wt", "y": "mpg"}, "mpg falls with wt, along a curve"),
        (
            ORACLE / "tooth.csv",
            {"x": "dose", "y": "len", "group": "supp"},
            "len rises faster with dose for VC than for OJ",
        ),
        (
            JUDGING / "lake.csv",
            {"x": "survey_year", "y": "value"},
            "Value shows no clear rise or fall over time",
        ),
        (JUDGING / "two-typos.csv", {"x": "x", "y": "y"}, "The slope of y on x depends on 2 rows"),
        (
            JUDGING / "curve-and-typo.csv",
            {"x": "speed", "y": "distance"},
            "Apart from one row, distance rises with speed, along a curve",
        ),
        (
            ORACLE.parent / "jobs/sales.csv",
            {"x": "Month", "y": "3", "where": ["Region=North"]},
            "Sales rise by 23.9 EUR per month",
        ),
    ],
)
def test_titles(path, options, title):
    assert slr.describe(Analysis(str(path), fitting=options).run()[1]).title == title


@pytest.mark.parametrize(
    ("x", "y", "scale", "title"),
    [
        ("Area [m²]", "Rent ($)", (10, 2000), "Rent is $207 higher for each extra m² of Area"),
        (
            "income (dollars)",
            "risk",
            (1e4, 4.63e-3),
            "Risk is 0.00479 higher for each extra 10,000 dollars of income",
        ),
        ("hours", "scores", (1, 3), "Scores rise by 3.11 per hour"),
        (
            "Time/s",
            "body_mass_g",
            (1, 5),
            "Body mass is 5.18 g higher for each extra second of Time",
        ),
        (
            "How old are you?",
            "height (cm)",
            (1, 2),
            "Height is 2.07 cm higher for each increase of 1 in “How old are you?”",
        ),
    ],
)
def test_units_steps_and_questions(x, y, scale, title):
    frame = pd.DataFrame({x: X * scale[0], y: (X + NOISE) * scale[1]})
    assert slr.describe(slr.fit(frame, x, y)).title == title


@pytest.mark.parametrize(
    ("heading", "expected"),
    [
        ("Price (EUR)", ("Price", "EUR")),
        ("conc / mg L-1", ("conc", "mg L-1")),
        ("Umsatz (in Mio. €)", ("Umsatz", "Mio. €")),
        ("Temperatura Maxima (C)", ("Temperatura Maxima", "°C")),
        ("Vitamin (C)", ("Vitamin (C)", "")),
        ("CO(GT)", ("CO(GT)", "")),
        ("Score (0-10)", ("Score (0-10)", "")),
        ("Sales/day", ("Sales/day", "")),
        ("mg/L", ("mg/L", "")),
    ],
)
def test_only_what_is_plainly_a_unit_is_taken_for_one(heading, expected):
    assert words_and_unit(heading) == expected


def test_the_checks_and_the_takeaway_have_a_sentence_each(mileage):
    assert points.of_checks(mileage) == "Three checks pass, but the points follow a curve"
    assert summary.keys(mileage)[0][:2] == (
        "−5.34 mpg",
        ("per 1000 lb, on average", "95% CI −6.49 to −4.20"),
    )


def test_the_terminal_alone_suggests_a_column_of_names(tmp_path):
    y = X + NOISE / 9 + 40 * (np.arange(40) == 7)
    pd.DataFrame({"town": [f"Town {i}" for i in range(40)], "x": X, "y": y}).to_csv(
        tmp_path / "t.csv", index=False
    )
    model = Analysis(str(tmp_path / "t.csv"), fitting={"x": "x", "y": "y"}).run()[1]
    assert label_hint(model).endswith("add --label town")
    assert "town" not in repr(slr.describe(model)).lower()
