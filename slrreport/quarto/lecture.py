"""The lecture on a user's data, as a source for Quarto or as a notebook of exercises."""

from dataclasses import dataclass
from functools import cached_property

from nbformat import v4

from slrreport.document.blocks import Section
from slrreport.document.lecture import SLIDES, Lecture, frame
from slrreport.document.lecture.exercises import exercises
from slrreport.errors import SlrError
from slrreport.quarto.document import Document
from slrreport.quarto.notebook import NEEDS, written
from slrreport.quarto.student import ANSWER
from slrreport.text.markup import Markdown, escape, led_by


@dataclass(frozen=True)
class LectureDocument(Document):
    def __post_init__(self) -> None:
        if self.analysis.asking:
            raise SlrError(
                "The lecture chooses its own examples, so it cannot take "
                f"--{next(iter(self.analysis.asking))}. The findings deck can: use --to slides."
            )

    @property
    def options(self) -> dict[str, str]:
        return {key: text for key, text in self.analysis.naming.items() if key == "row_name"}

    @cached_property
    def lecture(self) -> Lecture:
        return Lecture(self.model, **self.options)

    @property
    def titles(self) -> dict[str, str]:
        return frame.titles(self.lecture.topic) | self.analysis.naming

    def sections(self) -> list[Section | Markdown]:
        return [getattr(self.lecture, name)() for name in SLIDES]

    def setup(self, path: str) -> str:
        """Python that gives `data`, `model` and `lecture`."""
        options = "".join(f", {key}={value!r}" for key, value in self.options.items())
        return f"{self.analysis.fit_source(path)}lecture = slr.Lecture(model{options})\n"

    def notebook(self, path: str = "") -> str:
        """The exercises, which read the data at `path`, or else beside the notebook."""
        path, answer = path or self.analysis.file_name, {"tags": [ANSWER]}
        reads = "" if self.analysis.is_bundled else f"It reads {path}, so keep that with it."
        title = escape(f"Exercises: {self.titles['title']}")
        cells = [
            v4.new_markdown_cell(f"# {title}\n\n{NEEDS} {escape(reads)}"),
            v4.new_code_cell(self.analysis.fit_source(path).rstrip()),
        ]
        for number, each in enumerate(exercises(self.lecture.topic), 1):
            cells.append(v4.new_markdown_cell(f"## {number}. {each.title}\n\n{escape(each.task)}"))
            cells.append(v4.new_code_cell(each.given))
            if not self.is_student:
                words = led_by("Answer.", each.answer).source
                cells.append(v4.new_markdown_cell(words, metadata=answer))
                cells += [v4.new_code_cell(each.solution, metadata=answer)] if each.solution else []
        return written(cells)
