"""Read back what plotnine and plotly really draw."""

import html
import itertools

import numpy as np
import pandas as pd
import pytest
from matplotlib import font_manager
from matplotlib.collections import PathCollection, PolyCollection
from matplotlib.colors import to_hex, to_rgba
from pytest import approx
from support import AWKWARD, CASES, flat, troubled

import slrreport as slr
from slrreport.charts import output_format
from slrreport.charts.builders.axes import Axis
from slrreport.charts.renderers import to_plotnine
from slrreport.charts.renderers.to_image import svg_of_plot
from slrreport.charts.style import fonts
from slrreport.charts.style.theme import Theme
from slrreport.periods import Period

pytestmark = pytest.mark.slow


def panel(chart):
    figure = chart.plotnine().draw()
    figure.draw_without_rendering()
    return figure.axes[0]


def lines_of(axes):
    """Without the transparent outlines of bands."""
    return [line for line in axes.lines if to_rgba(line.get_color())[3]]


def by_plotnine(chart):
    """Points, lines and band outlines, in the data's units; dates as days."""
    axes, picture = panel(chart), chart.picture

    def unlog(xy):
        pairs = zip(np.asarray(xy, dtype=float).T, (picture.x, picture.y), strict=True)
        return np.column_stack([10**v if axis.scale == "log" else v for v, axis in pairs])

    points = [unlog(c.get_offsets()) for c in axes.collections if isinstance(c, PathCollection)]
    bands = [
        unlog(c.get_paths()[0].vertices) for c in axes.collections if isinstance(c, PolyCollection)
    ]
    return points, [unlog(line.get_xydata()) for line in lines_of(axes)], bands


def by_plotly(chart):
    def xy(trace):
        is_date = isinstance(trace.x[0], str)
        x = (
            (pd.to_datetime(trace.x) - pd.Timestamp(0)) / pd.Timedelta(days=1)
            if is_date
            else trace.x
        )
        return np.column_stack([x, trace.y]).astype(float)

    traces = [trace for trace in chart.plotly().data if None not in trace.x]
    return [[xy(t) for t in traces if t.mode == mode] for mode in ("markers", "lines", "none")]


def as_set(arrays):
    return np.unique(np.vstack([np.empty((0, 2)), *arrays]).round(6), axis=0)


CHARTS = {
    "both bands": lambda cars: slr.fit_plot(slr.fit(cars, "wt", "mpg"), "both"),
    "colours": lambda cars: slr.fit_plot(slr.fit(cars, "disp", "hp"), color_by="cyl"),
    "groups": lambda cars: slr.fit_plot(slr.fit(cars, "wt", "mpg", group="cyl")),
    "logs": lambda cars: slr.fit_plot(slr.fit(cars, "hp", "mpg", log_x=True, log_y=True)),
    "dates": lambda cars: slr.fit_plot(slr.fit(troubled(), "x", "y")),
    "residuals": lambda cars: slr.residual_plot(slr.fit(cars, "wt", "mpg")),
    "qq": lambda cars: slr.qq_plot(slr.fit(cars, "wt", "mpg")),
    "influence": lambda cars: slr.influence_plot(slr.fit(cars, "wt", "mpg")),
    "rivals": lambda cars: slr.rival_plot(slr.fit(cars, "wt", "mpg")),
}


@pytest.mark.parametrize("name", CHARTS)
def test_both_renderers_draw_the_same(name, cars):
    chart = CHARTS[name](cars)
    still, live = by_plotnine(chart), by_plotly(chart)
    assert len(as_set(still[0])) >= 25
    for ours, theirs in zip(still, live, strict=True):
        assert as_set(ours) == approx(as_set(theirs), abs=2e-6)


@pytest.mark.parametrize("read", [by_plotnine, by_plotly])
def test_the_band_is_that_of_r_and_zooming_drops_no_row(read):
    model = slr.fit(slr.dataset("orange"), "age", "circumference", level=0.99)
    points, _, (prediction, confidence) = read(
        slr.fit_plot(model, "both", intervals="usual", y_range=(0, 100))
    )
    expected = CASES["orange_circumference_age"]["expected"]["predictions"]["level_99"]
    assert len(points[0]) == 35
    for kind, outline in (("confidence", confidence), ("prediction", prediction)):
        edge = outline[outline[:, 0] == 118, 1]
        assert (edge.min(), edge.max()) == approx(
            [expected[f"{kind}_{e}"][0] for e in ("lower", "upper")]
        )


def test_colours_widths_ranges_and_labels(mileage):
    chart = slr.fit_plot(
        mileage, point_color="darkcyan", line_color="orange", line_width=1.4, y_range=(0, 35)
    )
    axes, figure = panel(chart), chart.plotly()
    assert to_hex(axes.collections[1].get_facecolor()[0]) == "#008b8b"
    assert to_hex(lines_of(axes)[0].get_color()) == "#ffa500"
    assert lines_of(axes)[0].get_linewidth() == approx(1.4 * np.sqrt(np.pi))  # plotnine's unit.
    assert axes.get_ylim() == figure.layout.yaxis.range == (0, 35)
    assert [trace.name for trace in figure.data] == ["95% confidence band", "data", "fitted"]
    assert "mpg = 37.29 − 5.344 · wt; R² = 0.753" in figure.layout.annotations[0].text


def test_diagnostics_draw_the_values_of_r(mileage):
    rows = CASES["mtcars_mpg_wt"]["expected"]["rows"]
    assert by_plotly(slr.residual_plot(mileage))[0][0][:, 1] == approx(rows["residual"])
    assert by_plotly(slr.qq_plot(mileage))[0][0][:, 1] == approx(sorted(rows["rstandard"]))
    assert by_plotly(slr.influence_plot(mileage))[0][0][:, 0] == approx(rows["leverage"])


@pytest.mark.parametrize(
    ("step", "tick"),
    [("30D", "2022"), ("3D", "Mar 2020"), ("h", "02 Jan\n00:00"), ("s", "00:00:30")],
)
def test_dates_get_date_ticks(step, tick):
    model = slr.fit(pd.date_range("2020", periods=60, freq=step), np.sin(np.arange(60)))
    assert tick in [label.get_text() for label in panel(slr.fit_plot(model)).get_xticklabels()]


def test_names_of_crowded_rows_do_not_overlap():
    x, y = [*range(20), 60, 60.1, 60.2], [*np.sin(range(20)), 9, 9.1, 9.05]
    model = slr.fit(x, y, label=[f"A rather long name {i}" for i in range(23)])
    boxes = [text.get_window_extent() for text in panel(slr.influence_plot(model)).texts]
    assert len(boxes) == 3
    assert not any(a.overlaps(b) for a, b in itertools.combinations(boxes, 2))


def test_large_data_show_as_density_with_the_outlier_on_top():
    rng = np.random.default_rng(0)
    x, y = rng.normal(size=(2, 200_000))
    y[7] = 80
    chart = slr.fit_plot(slr.fit(x, y))
    assert chart.picture.marks[0].counts.sum() == 200_000
    assert "darker cells" in chart.picture.caption
    assert (x[7], 80) in [tuple(point) for point in by_plotnine(chart)[0][0]]
    assert "row 7" in chart.plotly().data[-1].text
    assert max(len(chart.plotly().to_json()), len(svg_of_plot(chart.plotnine()))) < 150_000


@pytest.mark.parametrize("name", [*AWKWARD, "$\\frac$ \\$"])
def test_labels_stay_text(name):
    frame = pd.DataFrame({name: [1, 2, 3, 5], "y": [1, 3, 2, 6]})
    chart = slr.fit_plot(slr.fit(frame, name, "y"), color_by=[name] * 4)
    title = chart.plotly().layout.xaxis.title.text
    assert html.unescape(title) == name
    assert not set("<$") & set(title)
    shown = [t._preprocess_math(t.get_text()) for t in panel(chart).figure.texts]
    assert (name, False) in [(flat(text), is_math) for text, is_math in shown]


def test_a_system_font_fills_in_missing_characters(monkeypatch):
    other = font_manager.findfont("STIXGeneral")
    monkeypatch.setattr(font_manager, "findSystemFonts", lambda: [other])
    assert fonts.families("plain") == ["DejaVu Sans"]
    assert fonts.families("\u210a") == ["DejaVu Sans", "STIXGeneral"]


def test_a_remembered_picture_is_never_stale(cars):
    def drawn(frame, **options):
        with output_format.rendering("typst"):
            return slr.fit_plot(slr.fit(frame, "wt", "mpg"), **options)._repr_mimebundle_()[
                "image/svg+xml"
            ]

    first = drawn(cars)
    assert drawn(cars) is first
    assert (
        len({first, drawn(cars, band=None), drawn(cars.assign(mpg=cars.mpg[::-1].to_numpy()))}) == 3
    )


def test_teaching_charts_use_the_true_means(cars):
    model = slr.fit(cars, "wt", "mpg", intercept=False)
    chart = slr.offset_plot(model, from_mean=True)
    assert by_plotly(chart)[1][0][:, 1] == approx(cars.mpg.mean())
    assert "sum to 1126" in chart.picture.caption


def test_a_vast_band_does_not_flatten_the_data():
    chart = slr.fit_plot(slr.fit([1, 2, 3], [1, 9, 2], log_y=True, level=0.999))
    assert np.abs(panel(chart).get_ylim()).max() < 4  # Powers of ten.


def grouped(count, name="Store {}"):
    rng, x = np.random.default_rng(0), np.tile(np.arange(12.0) ** 1.2, count)
    group = np.arange(count).repeat(12)
    return slr.fit(
        x, x + group / 4 + rng.normal(size=len(x)), group=[name.format(i) for i in group]
    )


def test_lines_are_named_at_their_ends_clear_of_each_other_and_within_the_figure():
    chart = slr.fit_plot(grouped(6, "Store {} of a chain with a long name"))
    axes = panel(chart)
    boxes = [text.get_window_extent() for text in axes.texts]
    assert len(boxes) == len(chart.plotly().layout.yaxis2.ticktext) == 6
    assert not any(a.overlaps(b) for a, b in itertools.combinations(boxes, 2))
    assert all(axes.bbox.x1 < box.x0 and box.x1 < axes.figure.bbox.x1 for box in boxes)


def test_past_six_groups_each_has_a_named_panel():
    model = grouped(10)
    chart = slr.fit_plot(model)
    drawn = [axes for axes in chart.plotnine().draw().axes if axes.collections]
    for axes, line in zip(drawn, model.lines, strict=True):
        (points,) = (c for c in axes.collections if isinstance(c, PathCollection))
        assert np.asarray(points.get_offsets())[:, 1] == approx(line.sample.y)
    names = [note.text for note in chart.plotly().layout.annotations[1:]]
    assert names == [f"<b>Store {i}</b>" for i in range(10)]


def test_the_alarm_colour_marks_only_a_concern():
    def alarmed(name):
        chart = slr.fit_plot(slr.fit(slr.dataset("anscombe"), f"x{name}", f"y{name}"))
        return [(t.x, t.y) for t in chart.plotly().data if t.marker.color == Theme.alarm], chart

    assert alarmed(1)[0] == []
    marked, chart = alarmed(3)
    assert marked == [((13,), (12.74,))]
    (x0, y0), *_, (x1, y1) = by_plotly(chart)[1][1]
    assert (y1 - y0) / (x1 - x0) == approx(0.3454, abs=1e-4)


def test_a_long_caption_is_not_cut():
    frame = pd.DataFrame({"a" * 15: np.arange(30.0) * 1e7, "b" * 15: np.sin(np.arange(30)) / 1e4})
    figure = panel(slr.fit_plot(slr.fit(frame, *frame), size=(6, 4))).figure
    assert all(text.get_window_extent().x1 <= figure.bbox.x1 for text in figure.texts)


def test_two_labels_have_the_same_font(monkeypatch):
    monkeypatch.setattr(to_plotnine, "families", lambda *_: ["DejaVu Sans", "STIXGeneral"])
    labels = panel(
        slr.fit_plot(slr.fit([0.9, 2, 2.9], [1, 3, 2]), x_range=(0.3, 2.9), size=(4, 3))
    ).get_xticklabels()
    assert [label.get_fontfamily()[0] for label in labels] == ["DejaVu Sans"] * 2


def test_a_crowded_qq_plot_keeps_its_extremes():
    x, y = np.random.default_rng(0).standard_t(4, (2, 20_000))
    model = slr.fit(x, y)
    drawn, scaled = slr.qq_plot(model).picture.marks[-1].y, model.augment().standardised
    assert len(drawn) <= 400
    assert drawn[[0, -1]].tolist() == [scaled.min(), scaled.max()]


def test_ticks_of_weeks_fall_on_their_mondays():
    values, labels = Axis("", 19_720, 19_900, "date", Period("week")).ticks(5)
    days = pd.to_datetime(values, unit="D")
    assert len(days) > 2
    assert [day.strftime("%G-W%V %a") for day in days] == [f"{week} Mon" for week in labels]
