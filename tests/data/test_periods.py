"""Periods are time: read as the file writes them, and spoken of in the same period."""

import numpy as np
import pandas as pd
import pytest
from pytest import approx

import slrreport as slr
from slrreport.charts.builders.axes import Axis, period_shown
from slrreport.periods import Period
from slrreport.text import phrases, units


def table(cells):
    return "x;y\n" + "".join(f"{c};{y}\n" for c, y in zip(cells.split("|"), (2, 7, 8), strict=True))


@pytest.mark.parametrize(
    ("cells", "written", "unit", "asked"),
    [
        *[
            (cells, "Nov 2023|Dec 2023|Jan 2024", "month", asked)
            for cells, asked in [
                ("202311|202312|202401", "202402"),
                ("11.2023|12.2023|01.2024", "02.2024"),
                ("11.2023|12.2023|1.2024", "2.2024"),
                ("2023.11|2023.12|2024.01", "2024.02"),
                ("2023M11|2023M12|2024M01", "2024M02"),
                ("2023MM11|2023MM12|2024MM01", "2024MM02"),
                ("2023 Nov|2023 Dec [r]|2024 Jan [p]", "2024 Feb"),
                ("2023-11|2023-12|2024-01", "2024-02"),
                ("11/2023|12/2023|1/2024", "2/2024"),
                ("Nov-23|Dec-23|Jan-24", "Feb-24"),
                ("23-Nov|23-Dec|24-Jan", "24-Feb"),
                ("2023 NOV|2023 DEC|2024 JAN", "2024 FEB"),
                ("Nov 23|Dez 23|Jan 24", "Februar 2024"),
                ("nov. 2023|déc. 2023|janv. 2024", "févr. 2024"),
                ("noviembre de 2023|diciembre de 2023|enero de 2024", "febrero de 2024"),
                ("ноябрь 2023|декабрь 2023|январь 2024", "Feb 2024"),
                ("2023年11月|2023年12月|2024年1月", "2024年2月"),
            ]
        ],
        ("2004-04|2004-05|2004-06", "Apr 2004|May 2004|Jun 2004", "month", "2004-07"),
        ("Nov|Dec|Jan", "November|December|January", "month", "Feb"),
        ("Januar|Februar|März", "January|February|March", "month", "April"),
        *[
            (cells, "2022 Q3|2022 Q4|2023 Q1", "quarter", asked)
            for cells, asked in [
                ("2022 Q3|2022 Q4|2023 Q1", "2023 Q2"),
                ("Q3 2022|Q4 2022|Q1 2023", "Q2 2023"),
                ("2022-Q3|2022-Q4|2023-Q1", "2023Q2"),
                ("2022:Q3|2022:Q4|2023:Q1", "2023:Q2"),
                ("2022 3e kwartaal|2022 4e kwartaal|2023 1e kwartaal*", "2023 2e kwartaal"),
                ("3º trimestre 2022|4º trimestre 2022|1º trimestre 2023", "2º trimestre 2023"),
                ("3Q22|4Q22|1Q23", "2Q23"),
                ("2022T3|2022T4|2023T1", "T2 2023"),
                ("3. Quartal 2022|4. Quartal 2022|1. Quartal 2023", "2. Quartal 2023"),
                ("III/2022|IV/2022|I/2023", "II/2023"),
            ]
        ],
        ("2009/10|2010/11|2011/12", "2009/10|2010/11|2011/12", "year", "2012/13"),
        ("1998-99|1999-00|2000-01", "1998/99|1999/00|2000/01", "year", "2001-02"),
        ("2022 H2|2023 H1|2023 H2", "2022 H2|2023 H1|2023 H2", "half-year", "2024 H1"),
        ("2020-W52|2020-W53|2021-W01", "2020-W52|2020-W53|2021-W01", "week", "2021-W02"),
        ("9:30|11:30|13:30", "9:30|11:30|13:30", "hour", "15:30"),
        ("11:50 AM|12:00 PM|12:10 PM", "11:50|12:00|12:10", "minute", "12:20 PM"),
        ("22:00|0:00|2:00", "22:00|0:00|2:00", "hour", "4:00"),
        ("0:00:30|0:05:30|0:10:30", "0.5|5.5|10.5", "minute", "0:15:30"),
        ("24-Jan-29|24-Jan-31|24-Feb-02", "2024-01-29|2024-01-31|2024-02-02", "day", "24-Feb-04"),
        ("29.01.24|31.01.24|02.02.24", "2024-01-29|2024-01-31|2024-02-02", "day", "04.02.24"),
        ("29-Jan|31-Jan|02-Feb", "29 Jan|31 Jan|2 Feb", "day", "4-Feb"),
        ("15/06/62|15/06/66|15/06/70", "1962-06-15|1966-06-15|1970-06-15", "year", "15/06/74"),
    ],
)
def test_a_period_is_read_spoken_of_and_asked_about(read, cells, written, unit, asked):
    model = slr.fit(read(table(cells), ["x", "y"]), "x", "y")
    assert model.x.is_time
    assert "|".join(units.value(model.x, x) for x in model.sample.x) == written
    assert phrases.step(model).words == f"per {unit}"
    assert model.predict(asked).fitted[0] == approx(17 / 3 + 2 * 3, rel=0.01)


@pytest.mark.parametrize(
    "cells",
    [
        "2023.04|2023.5|2023.96",
        "2001.042|2001.125|2001.208",
        "200105|150311|198712",
        "2000.07|2000.02|2000.11",
    ],
)
def test_numbers_that_resemble_periods_stay_numbers(read, cells):
    assert read(table(cells), ["x"])["x"].tolist() == [float(c) for c in cells.split("|")]


@pytest.mark.parametrize(
    ("cells", "message"),
    [
        ("1/1000|1/2000|1/4000", "not in a form.*like 1234.5"),
        ("1:10|1:20|1:40", "not in a form"),
        ("11:30|12:30|1:30", "past noon"),
        ("2023 Q4|2023 NOV|2023 DEC", "mixes periods"),
        ("week 1|week 2|week 3", "not in a form"),
        ("24-Jan-29|24-Jan-30|24-Jan-31", "year first"),
        ("Jan-20|Jan-21|Jan-22", "a day or a year"),
    ],
)
def test_what_is_no_period_or_may_be_two_stops(read, cells, message):
    with pytest.raises(slr.SlrError, match=message):
        read(table(cells), ["x"])


def test_month_names_take_the_year_beside_them(read):
    frame = read("year,month,y\n2022,Nov,1\n2022,Dec,5\n2023,Jan,2\n2023,Nov,9\n", ["month", "y"])
    assert frame["month"].dt.strftime("%y%m").tolist() == ["2211", "2212", "2301", "2311"]


def test_the_year_can_be_said_to_come_first(read):
    frame = read(table("24-01-29|24-01-30|24-01-31"), ["x"], date_order="ymd")
    assert frame["x"].astype(str).tolist() == ["2024-01-29", "2024-01-30", "2024-01-31"]


@pytest.mark.parametrize(
    ("cells", "labels"),
    [
        ("2022 Q3|2022 Q4|2023 Q1", ["2022 Q3", "2022 Q4", "2023 Q1"]),
        ("2015/16|2016/17|2017/18", ["2015/16", "2016/17", "2017/18"]),
        ("9:00|10:00|11:00", ["9:00", "10:00", "11:00"]),
    ],
)
def test_an_axis_is_labelled_in_the_period(read, cells, labels):
    model = slr.fit(read(table(cells)), "x", "y")
    ticks, shown = Axis.around("", model.sample.x, period=period_shown(model.x)).ticks(4)
    assert shown == labels
    np.testing.assert_allclose(ticks, model.sample.x)


def test_the_next_periods():
    quarter = Period("quarter")
    following = [quarter.after(quarter.read("Q3 2023"), steps) for steps in (1, 2, 3)]
    assert [quarter.write(day) for day in following] == ["2023 Q4", "2024 Q1", "2024 Q2"]


def test_years_of_months_with_two_digit_years_are_months(tmp_path):
    months = pd.date_range("2021", periods=36, freq="MS")
    rows = [f"{month:%b-%y},{i}" for i, month in enumerate([*months, *months])]
    (tmp_path / "a.csv").write_text("\n".join(["x,y", *rows]))
    assert list(slr.read_data(tmp_path / "a.csv", ["x", "y"]).x) == [*months, *months]
