"""A _brand.yml as the look of a document: colours, fonts and logo. Nothing is ever fetched."""

import logging
import re
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

lazy import yaml
lazy from brand_yml import Brand, FileLocationLocal
lazy from PIL.ImageColor import getrgb
lazy from pydantic import BaseModel, ValidationError

from slrreport.charts.style.shades import LINES, is_dark, readable, theme_of
from slrreport.charts.style.theme import Theme
from slrreport.errors import SlrError
lazy from slrreport.charts.style.brand_files import face, logo

# Quarto's names for a project's brand. The extension's look.lua has the same list.
NAMES = ("_brand.yml", "_brand.yaml", "_brand/_brand.yml", "_brand/_brand.yaml")
WEIGHTS = {"normal": 400, "bold": 700}


@dataclass(frozen=True)
class Look:
    """A font's files are its regular, bold and italic faces, as far as it has them.

    `logo` is an SVG or a PNG. What is empty of the headings' style is as in the text.
    """

    theme: Theme = field(default_factory=Theme)
    logo: Path | None = None
    logo_alt: str = ""
    heading_color: str = ""
    heading_font: str = ""
    heading_font_files: tuple[Path, ...] = ()


def find(project: Path) -> Path | None:
    return next((project / name for name in NAMES if (project / name).is_file()), None)


def of_project(project: Path) -> Look:
    return read(find(project))


def read(path: Path | None, template: Mapping[str, Any] | None = None) -> Look:
    """`template` is a brand as a dictionary. It wins, since it is the page's own."""
    if not (path or template):
        return Look()
    try:
        return _look(_validated((settings(path) if path else {}) | dict(template or {}), path))
    except SlrError as error:
        raise SlrError(f"Cannot use {path.name if path else 'the template'}. {error}") from None


def settings(path: Path) -> dict[str, Any]:
    try:
        found = yaml.safe_load(path.read_bytes())
    except OSError as error:
        raise SlrError(f"{error.strerror}.") from None
    except yaml.YAMLError as error:
        mark = getattr(error, "problem_mark", None)
        raise SlrError(
            f"It is not valid YAML{f' at line {mark.line + 1}' if mark else ''}."
        ) from None
    if not isinstance(found, dict | None):
        raise SlrError("A brand has the sections color, typography and logo.")
    return found or {}


def files(path: Path) -> list[Path]:
    """The local files that a brand names."""

    def below(node: Any) -> list[Path]:
        if isinstance(node, FileLocationLocal):
            return [node.absolute()]
        if isinstance(node, BaseModel | dict):
            node = list(dict(node).values())
        return [file for item in node for file in below(item)] if isinstance(node, list) else []

    return list(dict.fromkeys(below(_validated(settings(path), path))))


def _validated(given: dict[str, Any], path: Path | None) -> Any:
    given = given | {part: _light(given[part]) for part in ("color", "typography") if part in given}
    if isinstance(colors := given.get("color"), dict):
        colors.pop("link", None)  # Quarto's addition to the format.
        if empty := [name for name, value in colors.items() if value is None]:
            raise SlrError(f'color.{empty[0]} is empty. Put a colour in quotes, as in "#0072b2".')
    try:
        return Brand.model_validate(given | {"path": path and path.absolute()})
    except ValidationError as error:
        fault = error.errors()[0]
        place = ".".join(str(key) for key in fault["loc"] if re.fullmatch(r"[\w-]+", str(key)))
        is_unknown = fault["type"] == "extra_forbidden"
        reason = "a brand has no such setting" if is_unknown else fault["msg"].rstrip(".")
        raise SlrError(f"{f'At {place}: ' if place else ''}{reason}.") from None
    except Exception as error:  # Such as a colour that is defined by itself.
        cause = str(error).partition("\n")[0]
        raise SlrError(f"A setting is missing or has the wrong form: {cause}") from None


def _light(node: Any) -> Any:
    """Quarto lets a colour have two variants. A file that is handed over has the light one."""
    if not isinstance(node, dict):
        return node
    return {
        key: value.get("light", value.get("dark"))
        if isinstance(value, dict)
        and value
        and set(value) <= {"light", "dark"}
        and key != "palette"
        else _light(value)
        for key, value in node.items()
    }


def _look(brand: Any) -> Look:
    theme = Theme()
    if brand.color:
        roles = {name: _hex(value) for name, value in brand.color.to_dict("theme").items()}
        theme = theme_of(roles, [_hex(value) for value in brand.color.to_dict("palette").values()])
    look = Look(theme, *_logo(brand, theme))
    base, headings = (getattr(brand.typography, part, None) for part in ("base", "headings"))
    if base and base.family:
        faces = _faces(brand, base.family)
        look = replace(look, theme=replace(theme, font=base.family, font_files=faces))
    if headings and headings.family and headings.family != look.theme.font:
        faces = _faces(brand, headings.family)
        look = replace(look, heading_font=headings.family, heading_font_files=faces)
    if headings and headings.color:
        look = replace(look, heading_color=readable(_hex(headings.color), theme.background, LINES))
    return look


def _hex(color: str) -> str:
    try:
        return "#" + bytes(getrgb(color)[:3]).hex()
    except ValueError:
        raise SlrError(f'"{color}" is not a colour. Write one like "#0072b2".') from None


def _local(location: Any, kind: str) -> Path:
    if not hasattr(location, "absolute"):
        raise SlrError(f"The {kind} {location} is on the network. Name a copy beside the brand.")
    if not location.absolute().is_file():
        raise SlrError(f"There is no {kind} {location} beside it.")
    return location.absolute()


def _logo(brand: Any, theme: Theme) -> tuple[Path | None, str]:
    sizes = [getattr(brand.logo, size, None) for size in ("medium", "small", "large")]
    images = getattr(brand.logo, "images", None) or {}
    found = brand.logo if hasattr(brand.logo, "path") else None
    if not (found := next(filter(None, [found, *sizes, *images.values()]), None)):
        return None, ""
    if not hasattr(found, "path"):
        found = (found.dark if is_dark(theme.background) else None) or found.light or found.dark
    return logo(_local(found.path, "logo")), found.alt or "Logo"


def _faces(brand: Any, family: str) -> tuple[Path, ...]:
    if not re.fullmatch(r"[\w .&+-]+", family):
        raise SlrError(f'"{family}" is not the name of one font.')
    fonts = [font for font in brand.typography.fonts if font.family == family]
    if not (listed := [file for font in fonts for file in getattr(font, "files", [])]):
        if any(font.source != "system" for font in fonts):
            logging.getLogger("slrreport").warning(
                f"Fonts are never fetched, so {family} shows only where it is installed. "
                "To carry it along, list its files in the brand, with source: file."
            )
        return ()

    def nearest(files: list[Any], weight: int) -> Path:
        def gap(file: Any) -> int:
            words = str(file.weight).replace("auto", "400").split()
            ends = [WEIGHTS.get(word) or int(word) for word in words]
            return max(min(ends) - weight, weight - max(ends), 0)

        return _local(min(files, key=gap).path, "font")

    italic = [file for file in listed if file.style == "italic"]
    upright = [file for file in listed if file.style != "italic"] or listed
    faces = [face(nearest(upright, 400), family, False, False)]
    faces.append(face(nearest(upright, 640), family, True, False))
    return (*faces, face(nearest(italic, 400), family, False, True)) if italic else tuple(faces)
