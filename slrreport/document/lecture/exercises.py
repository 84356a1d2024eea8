"""Exercises on a lecture's data. Their code runs after a cell that gives `model`."""

from typing import NamedTuple

from slrreport.document.lecture.topic import Topic
from slrreport.text import units
from slrreport.text.numbers import percent


class Exercise(NamedTuple):
    """`given` is code that the student gets. `solution` and `answer` are the lecturer's."""

    title: str
    task: str
    given: str
    solution: str
    answer: str


def exercises(t: Topic) -> list[Exercise]:
    model, (zero, unit) = t.model, t.scale
    x = f"(rows.x - {zero!r}) / {unit!r}" if units.clock(model) else "rows.x"
    asked = [
        units.value(model.x, at) if model.x.is_time else float(f"{at:.12g}")
        for at in (t.usual_x, t.far_x)
    ]
    return [
        Exercise(
            "Guess the line",
            "Make Q as small as you can, then press Least squares. Which "
            f"{t.row} has the largest square?",
            "slr.drag_the_line(model)",
            "rows = model.augment()\nslr.table(rows.loc[[rows.residual.abs().idxmax()]])",
            "It is the one with the largest residual, above or below the line.",
        ),
        Exercise(
            "Compute it",
            f"Here {t.legend}. Find the slope b1 and the intercept b0 from sums and means alone.",
            f"rows = model.augment()\nx, y = {x}, rows.y",
            "dx, dy = x - x.mean(), y - y.mean()\nb1 = (dx * dy).sum() / (dx**2).sum()\n"
            'b0 = y.mean() - b1 * x.mean()\nprint(f"b1 = {b1:.6g}, b0 = {b0:.6g}")',
            "The slope is the sum of products over the sum of squares of x.",
        ),
        Exercise(
            "Say it in words",
            f"Write one sentence on what the slope says about {t.y}, with its unit and interval.",
            "slr.coefficients(model)",
            "slr.describe(model).slope",
            f"A good sentence compares {t.rows}, and claims no cause.",
        ),
        Exercise(
            "Find R²",
            f"What share of the squared error goes away once you know {t.x}?",
            "residuals = rows.residual",
            "r_squared = 1 - (residuals**2).sum() / ((y - y.mean()) ** 2).sum()\n"
            'print(f"R² = {r_squared:.4g}")',
            "It compares the squares around the line with those around the mean.",
        ),
        Exercise(
            "Count the misses",
            f"How many of 200 intervals at {percent(model.level, 6)} do you expect to miss the "
            "true slope? Then draw them all.",
            "slr.sampling_lines(model)",
            'print(f"About {200 * (1 - model.level):.0f}")',
            "The level is a promise about many samples, so the count varies by chance.",
        ),
        Exercise(
            "Predict",
            f"Which interval is for one more {t.row}? Why should you doubt the second prediction?",
            f"slr.predicted(model, {asked!r})",
            "",
            "The wider one, which also holds the scatter. The second prediction lies past the "
            "data, where nothing shows that the line goes on.",
        ),
        Exercise(
            "Check it",
            f"Look for a curve, a fan and any {t.row} that stands apart. Would you trust the line?",
            "slr.residual_plot(model)",
            "slr.report_card(model)",
            "The table gives each check with its evidence.",
        ),
    ]
