"""A lecture on simple linear regression, taught on the data of any fit."""

from collections.abc import Callable

from slrreport.document.blocks import Part, Section, section
from slrreport.document.lecture import doubts, fitting, frame, inference
from slrreport.document.lecture.topic import Topic, nouns, refuse_unteachable
from slrreport.stats.model import Fit
from slrreport.text.markup import Markdown


def _slide(parts: Callable[[Topic], Part]) -> Callable[[Lecture], Section | Markdown]:
    return lambda lecture: section(parts(lecture.topic))


class Lecture:
    """Each method gives a slide. Under Quarto, its cell needs `#| output: asis`.

    `row_name` is the word for a row, such as "flat", or "ox/oxen" with its plural.
    """

    def __init__(self, model: Fit, row_name: str = "observation") -> None:
        refuse_unteachable(model)
        self.topic = Topic(model, *nouns(row_name))

    title = _slide(frame.title)
    data = _slide(fitting.data)
    residuals = _slide(fitting.residuals)
    squares = _slide(fitting.squares)
    guess = _slide(fitting.guess)
    rivals = _slide(fitting.rivals)
    means = _slide(fitting.means)
    tilt = _slide(fitting.tilt)
    sums = _slide(fitting.sums)
    coefficients = _slide(fitting.coefficients)
    slope = _slide(fitting.slope)
    r_squared = _slide(fitting.r_squared)
    sampling = _slide(inference.sampling)
    standard_error = _slide(inference.standard_error)
    interval = _slide(inference.interval)
    prediction = _slide(inference.prediction)
    extrapolation = _slide(inference.extrapolation)
    leverage = _slide(doubts.leverage)
    checks = _slide(doubts.checks)
    faults = _slide(doubts.faults)
    cause = _slide(doubts.cause)
    takeaways = _slide(frame.takeaways)
    sources = _slide(frame.sources)
    quartet = _slide(doubts.quartet)


# In the order of the lecture. `faults` brings the quartet where it is needed.
SLIDES = tuple(name for name in vars(Lecture) if name[0] != "_" and name != "quartet")
