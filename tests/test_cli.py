"""The command line, short of rendering."""

import json
import sys

import pytest
from pytest import approx
from support import ACTIVATED, CASES, ORACLE, run, slrreport

from slrreport.cli import main


def strict(text):
    return json.loads(text, parse_constant=pytest.fail)


def fit_json(capsys, *arguments):
    assert main(["fit", *map(str, arguments), "--json"]) == 0
    return strict(capsys.readouterr().out)


@pytest.mark.parametrize("name", CASES)
def test_json_equals_r(name, capsys):
    given, expected = CASES[name]["input"], CASES[name]["expected"]
    options = [f"--{key}={given[key]}" for key in ("x", "y", "weights", "group") if given[key]]
    options += [f"--log-{axis}" for axis in "xy" if given[f"log_{axis}"]]
    options += [] if given["fit_intercept"] else ["--no-intercept"]
    result = fit_json(capsys, ORACLE / given["file"], *options)
    for key in ("n", "n_missing", "sigma", "r_squared", "adj_r_squared", "f", "f_p", "aic", "bic"):
        assert result[key] == approx(expected[key], rel=1e-9)
    for term in ("slope", "intercept"):
        assert (result[term] is None) == (expected[term] is None)
        for key, value in (result[term] or {}).items():
            wanted = expected[term]["ci_95" if key == "ci" else key]
            assert value == (wanted and approx(wanted, rel=1e-9))
    assert len(result["checks"]) == 5
    if given["group"]:
        assert result["equal_slopes"]["f"] == approx(CASES[name]["equal_slopes"]["f"])


def test_summary(capsys):
    main("fit mtcars --x WT --y mpg --predict 3 9 --calibrate 20 --y-label thrift".split())  # noqa: SIM905
    text = capsys.readouterr().out
    for part in ("thrift is 5.34 mpg lower", "Straight line     Concern", "extrapolation", "3.23"):
        assert part in text


def test_two_numeric_columns_are_taken_in_order_from_standard_input():
    result = strict(
        slrreport("fit", "-", "--json", input="id;a;b\nu;1;2,5\nv;2;4,5\nw;3;6,5\n").stdout
    )
    assert (result["slope"]["estimate"], result["slope"]["t"]) == (2, None)
    assert any('"a" as x and "b" as y' in note for note in result["notes"])


def test_columns_by_position(capsys):
    result = fit_json(capsys, ORACLE / "mtcars.csv", "--x", 7, "--y", 2, "--label", 1)
    assert result["slope"]["estimate"] == approx(-5.344471572722678)


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("fit mtcars --x wgt --y mpg", 'Did you mean "wt"?'),
        ("fit mtcars", '"mpg", "cyl", "disp"'),
        ("fit mtcars --x wt --y mpg --level 95", "write 0.95"),
        ("fit mtcars --x wt --y mpg --level high", "--level"),
        ("fit mtcars --x wt --y mpg --na 1", "is for files"),
        ("fit nowhere.csv", "nowhere.csv"),
        ("render mtcars --to pdf -o deck.pptx", "must end in .pdf"),
        ("render mtcars -o no/such/deck.html", "Cannot write in the folder"),
        ("new somewhere", "DATA or --lectures"),
    ],
)
def test_bad_input_exits_2_with_one_message(arguments, message, capsys, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    assert main(arguments.split()) == 2
    output, error = capsys.readouterr()
    assert (output, error.count("\n"), list(tmp_path.iterdir())) == ("", 1, [])
    assert message in error


def test_help_loads_no_numeric_or_plotting_library():
    done = run(sys.executable, "-X", "importtime", "-m", "slrreport", "render", "--help")
    assert "--no-intercept" in done.stdout
    assert not any(name in done.stderr for name in ("numpy", "pandas", "plot", "scipy", "arrow"))


def test_minus_signs_survive_a_windows_pipe():
    environment = ACTIVATED | {"PYTHONIOENCODING": "cp1252"}
    done = slrreport(
        "fit", "mtcars", "--x", "wt", "--y", "mpg", "--predict", "-1e-3", env=environment
    )
    assert "37.29 − 5.344" in done.stdout
