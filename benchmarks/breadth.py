"""Every feature through each interface, to find the slow one."""

import shutil

import slrreport as slr
from benchmarks.inputs import data_file, rows
from benchmarks.measure import WORK, call, command, header, in_turn, row, shown
from slrreport.charts.renderers.to_image import svg_of_plot

MILLION = 10**6


def time_of(work, job, rounds=3):
    row(work, shown(in_turn(job, rounds=rounds, warm_up=False)[0]))


def ours(verb, path, options="--x x --y y"):
    return command("slrreport", verb, path, *options.split())


def formats():
    header("Work", "slrreport")
    time_of("`--help`", command("slrreport", "--help"))
    for kind in ("slides", "report", "pdf", "pptx", "docx", "notebook"):
        time_of(
            f"`render --to {kind}`, 1,000 rows", ours("render", data_file(1000), f"--to {kind}")
        )
    time_of("`render --to pdf`, 1,000,000 rows", ours("render", data_file(MILLION), "--to pdf"))


def features():
    header("Work", "Python", "`slrreport fit`", "`slrreport render`")
    for work, n, kind, options in [
        ("100 groups, 100,000 rows", 100_000, "groups.csv", {"group": "g"}),
        ("10,000 subjects, 6 visits", 60_000, "visits.csv", {"subject": "id"}),
        ("A series of 1,000,000", MILLION, "series.csv", {}),
        ("Curved and fanned, 1,000,000 rows", MILLION, "power.csv", {}),
    ]:
        path = data_file(n, kind)
        flags = "--x x --y y" + "".join(f" --{key} {value}" for key, value in options.items())
        frame = slr.read_data(path)
        python = call(lambda f=frame, o=options: slr.describe(slr.fit(f, "x", "y", **o)).headline)
        jobs = python, ours("fit", path, flags), ours("render", path, flags)
        row(work, *map(shown, in_turn(*jobs, rounds=3, warm_up=False)))
    header("Work", "slrreport")
    calibrating = "--x x --y y --calibrate --to pdf"
    for work, n, kind, options in [
        ("One analyte, PDF", 30, "unknowns.csv", calibrating),
        ("Ten analytes, PDF", 300, "analytes.csv", f"{calibrating} --group analyte"),
        ("10,000 unknowns, PDF", 10_018, "unknowns.csv", calibrating),
        ("10,000 unknowns, report", 10_018, "unknowns.csv", calibrating.replace("pdf", "report")),
        ("10,000 unknowns, docx", 10_018, "unknowns.csv", calibrating.replace("pdf", "docx")),
    ]:
        time_of(work, ours("render", data_file(n, kind), options))
    brand = WORK / "brand.yml"
    brand.write_text('color:\n  primary: "#7a1f3d"\n')
    time_of("A branded pptx", ours("render", data_file(1000), "--to pptx --brand brand.yml"))
    sheets = WORK / "sheets"
    words = "slrreport", "worksheets", data_file(1000), "--students", 300, "-o", sheets
    time_of("300 worksheets", command(*words, before=lambda: shutil.rmtree(sheets, True)))


def files():
    header("`slrreport fit`, 1,000,000 rows unless stated", "Whole process")
    for work, n, kind, options in [
        ("Clean CSV", MILLION, "clean.csv", "--x x --y y"),
        ("Decimal commas and a title row", MILLION, "european.csv", "--x x --y y"),
        ("Thousands marks", MILLION, "thousands.csv", "--x x --y y"),
        ("Six groups", MILLION, "rich.csv", "--x x --y y --group g"),
        ("Weights", MILLION, "rich.csv", "--x x --y y --weights w"),
        ("Dates", MILLION, "rich.csv", "--x t --y y"),
        ("200 columns, 100,000 rows", 100_000, "wide.csv", "--x x --y y"),
        ("Workbook, 200,000 rows", 200_000, "book.xlsx", "--x x --y y"),
    ]:
        time_of(work, ours("fit", data_file(n, kind), options))


def growth():
    header("`slrreport render`", "Whole process")
    for n in (10 * MILLION, 50 * MILLION):
        time_of(f"{n:,} rows", ours("render", data_file(n)), rounds=1)


def charts():
    header(
        "Chart, built and drawn",
        "plotnine, 32 rows",
        "plotly, 32",
        "plotnine, 1,000,000",
        "plotly, 1,000,000",
    )
    models = [slr.fit(rows(n), "x", "y") for n in (32, MILLION)]
    for build in (slr.fit_plot, slr.residual_plot, slr.qq_plot, slr.influence_plot):
        jobs = [
            call(lambda m=model, b=build, d=draw: d(b(m)))
            for model in models
            for draw in (lambda c: svg_of_plot(c.plotnine()), lambda c: c.plotly().to_json())
        ]
        row(f"`{build.__name__}`", *map(shown, in_turn(*jobs, rounds=3)))
