"""Pages become PDF files. Typst sets all pages in one run, since starting it costs the most."""

import json
import shutil
import tempfile
from pathlib import Path

from pypdf import PdfReader, PdfWriter
lazy import matplotlib

from slrreport.charts import output_format
from slrreport.errors import SlrError
from slrreport.quarto.program import Quarto
from slrreport.worksheets.wording import Page
lazy from slrreport.charts.style import fonts

TEMPLATE = Path(__file__).with_name("page.typ")


class Printer:
    def __init__(self, quarto: Quarto, common: Page, users_text: str) -> None:
        self.quarto, self.common = quarto, common
        self.fonts = ["Source Sans Pro"]
        self.options = [
            "--font-path",
            str(quarto.share / output_format.DECK_FONTS),
            "--no-pdf-tags",
        ]
        if max(users_text) <= "ÿ":  # Looking through the system's fonts is slow.
            self.options.append("--ignore-system-fonts")
            return
        with output_format.rendering("typst"):
            fonts.require_fonts(users_text)
            self.fonts += fonts.families(users_text)
        self.options += ["--font-path", str(Path(matplotlib.get_data_path(), "fonts", "ttf"))]

    def write(self, sheets: list[Page], output: Path) -> None:
        content = {"common": self.common, "fonts": self.fonts, "sheets": sheets}
        with tempfile.TemporaryDirectory(prefix="slrreport-", ignore_cleanup_errors=True) as name:
            Path(name, "pages.json").write_text(json.dumps(content))
            source = Path(shutil.copy(TEMPLATE, name))
            shutil.copyfile(self.quarto.typeset(source, *self.options), output)


def split(whole: Path, outputs: list[Path]) -> None:
    """A file for each page."""
    pages = PdfReader(whole).pages
    if len(pages) != len(outputs):
        raise SlrError("A sheet does not fit on one page. Shorten the title, labels or units.")
    for page, output in zip(pages, outputs, strict=True):
        writer = PdfWriter()
        writer.add_page(page)
        writer.write(output)
