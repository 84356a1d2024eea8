import csv
from fractions import Fraction

import numpy as np
import pandas as pd
import pytest
from pypdf import PdfReader
from scipy import stats
from support import flat

import slrreport as slr
from slrreport.analysis import Analysis
from slrreport.errors import SlrError
from slrreport.worksheets.drawing import Population
from slrreport.worksheets.students import file_stem, student_names
from slrreport.worksheets.wording import Wording
from slrreport.worksheets.writing import write_worksheets

CARS = Analysis("mtcars", fitting={"x": "wt", "y": "mpg"}, naming={"row_name": "car"})
NAMES = ["Zoë O'Neil", "=1+1", "../up", "#panic() $x$ *b*", "Doe, Jane", "CON", "Мария"]


def rows_of(path):
    return list(csv.DictReader(path.read_text("utf-8-sig").splitlines()))


def drawn(x, y, count=20, seed=1):
    model = slr.fit(x, y)
    population = Population.of(model, model.sample)
    return population, population.exercises(student_names(str(count)), seed)


def pairs(exercises):
    return {(float(x), float(y)) for each in exercises for x, y in each.rows}


def test_each_student_gets_one_page_whose_answers_are_in_the_key(tmp_path):
    (roster := tmp_path / "names.txt").write_text("\n".join(NAMES), encoding="utf-8")
    out = tmp_path / "out"
    assert write_worksheets(CARS, str(roster), 1, out, print) == len(NAMES)
    answers, solutions = rows_of(out / "key/answers.csv"), PdfReader(out / "key/solutions.pdf")
    assert [row["student"] for row in answers] == [n.replace("=", "'=") for n in NAMES]
    assert len(list((out / "students").iterdir())) == 2 * len(NAMES)
    for name, key, solution in zip(NAMES, answers, solutions.pages, strict=True):
        sheet = out / "students" / key["file"]
        (page,) = PdfReader(sheet).pages
        text, rows = flat(page.extract_text()), rows_of(sheet.with_suffix(".csv"))
        assert name in text and f"residual of car {key['residual_row']}." in text
        assert all(f"{row['wt']} {row['mpg']}" in text for row in rows)
        assert "predicts" not in text
        x, y = ([float(row[column]) for row in rows] for column in ("wt", "mpg"))
        line, asked = stats.linregress(x, y), int(key["residual_row"]) - 1
        expected = {
            "slope": line.slope,
            "intercept": line.intercept,
            "r_squared": line.rvalue**2,
            "residual": y[asked] - line.intercept - line.slope * x[asked],
            "slope_lower": line.slope - 2.446911851144969 * line.stderr,  # R's qt(0.975, 6)
            "slope_upper": line.slope + 2.446911851144969 * line.stderr,
            "prediction": line.intercept + line.slope * float(key["prediction_x"]),
        }
        assert {each: float(key[each]) for each in expected} == pytest.approx(expected, rel=1e-9)
        assert f"{abs(line.slope):.2f} mpg lower" in flat(solution.extract_text())


@pytest.mark.parametrize(("slope", "verdict"), [(3, "y rises"), (-3, "y falls"), (0, "includes 0")])
def test_a_solution_says_what_its_own_rows_show(slope, verdict):
    rng = np.random.default_rng(0)
    x = rng.uniform(0, 50, 300).round(1)
    y = (slope * x + rng.normal(0, 5, 300)).round(1)
    wording, said = Wording(slr.fit(x, y), None, {}), []
    for exercise in drawn(x, y)[1]:
        xs, ys = ([Fraction(v) for v in column] for column in zip(*exercise.rows, strict=True))
        sxy = sum(a * b for a, b in zip(xs, ys, strict=True)) - sum(xs) * sum(ys) / 8
        assert Fraction(exercise.sums[1]) == sxy
        answers = wording.solution(exercise)["answers"]
        assert ("higher" if sxy > 0 else "lower") in answers[1][-1]
        said.append(verdict in answers[4][-1])
    assert sum(said) >= 17


def test_sheets_follow_the_seed_and_the_name_alone(cars):
    population, sheets = drawn(cars.wt, cars.mpg, 100)
    assert len({sheet.rows for sheet in sheets}) == 100
    assert population.exercises(["Late", *student_names("5")], 1)[1:] == sheets[:5]
    assert population.exercises(["Student 001"], 2) != sheets[:1]
    x, y = np.array(list(pairs(sheets))).T
    assert stats.linregress(x, y).slope == pytest.approx(-5.344, abs=0.4)


def test_rows_are_rounded_like_the_data_and_are_never_real():
    rng = np.random.default_rng(1)
    x = 5 * rng.integers(1, 20, 60)
    y = 10 * (1 + rng.poisson(x / 10))
    shown = pairs(drawn(x, y, 60)[1])
    assert all(a % 5 == b % 10 == 0 and b > 0 for a, b in shown)
    assert not shown & set(zip(x, y, strict=True))


@pytest.mark.parametrize(("decimals", "most_sharing"), [(1, range(1)), (0, range(5, 10**6))])
def test_dense_data_give_away_no_row(decimals, most_sharing):
    rng = np.random.default_rng(2)
    x = rng.integers(0, 20, 100_000).astype(float)
    y = (x + rng.normal(0, 2, len(x))).round(decimals)
    population, sheets = drawn(x, y)
    counts = pd.DataFrame({"x": x, "y": y}).value_counts().to_dict()
    assert population.note
    assert all(counts.get(pair, 0) in most_sharing or pair not in counts for pair in pairs(sheets))
    assert all(b % 1 == 0 for _, b in pairs(sheets)) == (decimals == 0)


@pytest.mark.parametrize(
    ("frequency", "unit", "third"),
    [
        ("MS", "month", "2020-03-01"),
        ("D", "day", "2020-01-03"),
        ("h", "hour", "2020-01-01 02:00:00"),
    ],
)
def test_dates_count_in_whole_periods(frequency, unit, third):
    dates = pd.Series(pd.date_range("2020-01-01", periods=24, freq=frequency))
    population, sheets = drawn(dates, np.arange(24) + np.tile([0.4, -0.7, 0.2], 8))
    assert (population.x.unit, population.x.written(2)) == (unit, third)
    assert np.mean([float(sheet.slope) for sheet in sheets]) == pytest.approx(1, abs=0.05)


@pytest.mark.parametrize(
    "content",
    [
        "Zoë Ng\r\n\r\n Al  Bo \r\n".encode("cp1252"),
        "Name\nZoë Ng\nAl Bo".encode("utf-16"),
        "ID;First name;Last name\n1;Zoë;Ng\n2;Al;Bo\n;;".encode("utf-8-sig"),
    ],
)
def test_names_as_people_save_them(tmp_path, content):
    (tmp_path / "names").write_bytes(content)
    assert student_names(str(tmp_path / "names")) == ["Zoë Ng", "Al Bo"]


def test_file_names_are_distinct_and_can_be_stored_anywhere():
    stems = [file_stem(name) for name in ("a/b", "a:b", "a_b", "..", "nul", "李" * 100)]
    assert len(set(stems)) == 6
    assert not any(set(s) & set("/:.") or s == "nul" or len(s.encode()) > 200 for s in stems)


@pytest.mark.parametrize(
    ("fitting", "students", "message"),
    [
        ({"group": "cyl", "log_y": True}, "3", "--group or --log-y"),
        ({"intercept": False}, "3", "--no-intercept"),
        ({"y": "am"}, "3", "only two values"),
        ({"y": "wt"}, "3", "exactly on a line"),
        ({}, "0", "1 to 1,000"),
        ({}, "many", "neither"),
    ],
)
def test_refusals_leave_nothing(tmp_path, fitting, students, message):
    analysis = Analysis("mtcars", fitting=CARS.fitting | fitting)
    with pytest.raises(SlrError, match=message):
        write_worksheets(analysis, students, 1, tmp_path / "a" / "b", print)
    assert not any(tmp_path.iterdir())


def test_nothing_is_overwritten_or_half_written(tmp_path):
    def interrupt(step):
        if step == "Typesetting the sheets":
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        write_worksheets(CARS, "2", 1, tmp_path, interrupt)
    (tmp_path / "marks.csv").touch()
    with pytest.raises(SlrError, match="nothing is overwritten"):
        write_worksheets(CARS, "2", 1, tmp_path, print)
    assert [path.name for path in tmp_path.iterdir()] == ["marks.csv"]


def test_dates_are_counted_in_their_own_period(tmp_path):
    months = pd.period_range("2020-01", periods=36, freq="M")
    sales = (100 + 3 * np.arange(36) + np.random.default_rng(0).normal(0, 8, 36)).round()
    pd.DataFrame({"Month": months, "Sales": sales}).to_csv(tmp_path / "sales.csv", index=False)
    write_worksheets(Analysis(str(tmp_path / "sales.csv")), "1", 1, tmp_path / "out", print)
    rows = rows_of(tmp_path / "out/students/Student 001.csv")
    t, y = ([float(row[name]) for row in rows] for name in ("t (months)", "Sales"))
    assert [row["Month"] for row in rows] == [months[int(at)].strftime("%b %Y") for at in t]
    slope = float(rows_of(tmp_path / "out/key/answers.csv")[0]["slope"])
    assert slope == pytest.approx(stats.linregress(t, y).slope)
