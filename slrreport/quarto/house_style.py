"""The brand and the Office template that a command was given."""

import json
import shutil
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from slrreport.errors import SlrError
from slrreport.quarto.project_files import OWN_LOOK, write
lazy from slrreport import brand
lazy from slrreport.brand import Look
lazy from slrreport.quarto.office.template import prepare


@dataclass(frozen=True)
class HouseStyle:
    brand: Path | None = None
    template: Path | None = None

    @property
    def given(self) -> dict[str, Path]:
        options = {"--brand": self.brand, "--template": self.template}
        return {flag: path for flag, path in options.items() if path}

    @property
    def office_format(self) -> str | None:
        """The one that the template is for."""
        if not self.template:
            return None
        return "docx" if self.template.suffix.lower().startswith(".do") else "pptx"

    @property
    def words(self) -> tuple[str, ...]:
        """For the command that a document shows. A path would tell of the user's machine."""
        names = {flag: path.name for flag, path in self.given.items()}
        return tuple(
            word
            for flag, name in names.items()
            for word in (flag, f"./{name}" if name.startswith("-") else name)
        )

    def look(self, suffix: str, project: Path) -> tuple[Look, dict[str, Any]]:
        """For output that ends in `suffix`, and the settings that `project` then needs.

        The template goes into the project, with its colours beside it.
        """
        if not self.template:
            return brand.read(self.brand), {}
        reference = f"{OWN_LOOK}/template{suffix}"
        (project / OWN_LOOK).mkdir(exist_ok=True)
        colors = prepare(self.template, project / reference)
        write(colors_of(project / reference), json.dumps(colors, indent=2) + "\n")
        return brand.read(self.brand, colors), {suffix[1:]: {"reference-doc": reference}}

    def copy_into(self, project: Path) -> dict[str, Any]:
        """Make both part of a new project, and give the settings of its formats."""
        _, formats = self.look(f".{self.office_format}", project)
        if self.brand:
            _copy_brand(self.brand, project)
        return formats


PLAIN = HouseStyle()


def colors_of(reference: Path) -> Path:
    """Where a project keeps the colours and fonts of a template, as a brand."""
    return reference.with_name(f"{reference.name}.json")


def _copy_brand(source: Path, project: Path) -> None:
    """Its files keep their places beside it, so that it can be copied as it is."""
    home = source.resolve().parent
    for file in filter(Path.is_file, brand.files(source)):
        if ".." in (place := file.relative_to(home)).parts:
            raise SlrError(
                f"{source.name} names {place}, which lies outside its folder. "
                "For a project, keep a brand's files beside it or below it."
            )
        (project / place).parent.mkdir(parents=True, exist_ok=True)
        shutil.copyfile(file, project / place)
    shutil.copyfile(source, project / brand.NAMES[0])
