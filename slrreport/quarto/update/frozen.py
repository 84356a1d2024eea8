"""The `_theme/` that release 0.1.0 copied into a project, and what its user made of it."""

import hashlib
import json
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import yaml

from slrreport.quarto.project_files import OWN_LOOK
from slrreport.quarto.update import styles

RELEASED = Path(__file__).with_name("released")
SETTINGS = f"{OWN_LOOK}/formats.yml"
# By file: the format that it styles, the setting that names it, and where its changes go.
SHEETS = {
    "slides.scss": ("revealjs", "theme", "custom.scss"),
    "page.css": ("html", "css", "custom.css"),
}
# These cannot lie over another, so an edited one stays in use as it is.
WHOLE = {
    "reference.pptx": ("pptx", "reference-doc"),
    "reference.docx": ("docx", "reference-doc"),
    "typst-show.typ": ("typst", "template-partials"),
}


@dataclass
class Carried:
    """New files, settings for _quarto.yml, the files that are then spare, and what to tell."""

    files: dict[str, str] = field(default_factory=dict)
    settings: list[dict[str, Any]] = field(default_factory=list)
    spare: list[str] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)


def carried(project: Path) -> Carried:
    result = Carried()
    for name, digest in json.loads((RELEASED / "hashes.json").read_bytes()).items():
        place = f"{OWN_LOOK}/{name}"
        is_edited = (project / place).is_file() and hash_of(project / place) != digest
        if is_edited and name in WHOLE:
            kind, key = WHOLE[name]
            result.settings.append({"format": {kind: {key: [place] if kind == "typst" else place}}})
            result.notes.append(f"Your {place} stays in use, in place of the new one.")
            continue
        result.spare.append(place)
        if is_edited and name in SHEETS:
            _carry_sheet(project, name, result)
        elif is_edited and place == SETTINGS:
            old, new = (yaml.safe_load(p.read_bytes()) for p in (RELEASED / name, project / place))
            result.settings.append(_changed(old, new or {}, result.notes))
            result.notes.append(f"Your changes to {place} are now in _quarto.yml.")
        elif is_edited:
            result.notes.append(f"Your changes to {place} no longer apply. It is in the backup.")
    return result


def hash_of(path: Path) -> str:
    """Whatever line ends git or an editor gave it."""
    return hashlib.sha256(path.read_bytes().replace(b"\r\n", b"\n")).hexdigest()


def _carry_sheet(project: Path, name: str, result: Carried) -> None:
    kind, key, own_name = SHEETS[name]
    old, new = (_text(folder / name) for folder in (RELEASED, project / OWN_LOOK))
    sheet, deleted = styles.changes(old, new)
    if deleted:
        result.notes.append(f"Rules that you deleted from {name} may be back: {'; '.join(deleted)}")
    if not sheet:
        return
    place = f"{OWN_LOOK}/{own_name}"
    while (project / place).exists() and _text(project / place) != sheet:
        place = place.replace("custom", "custom-more")
    result.files[place] = sheet
    result.settings.append({"format": {kind: {key: [place]}}})
    result.notes.append(f"Your changes to {name} are now in {place}.")


def _text(path: Path) -> str:
    return path.read_text(encoding="utf-8-sig", errors="replace")


def _changed(old: dict[str, Any], new: dict[str, Any], notes: list[str]) -> dict[str, Any]:
    """Quarto adds lists up, so of a list only the additions count."""
    notes += [
        f"The setting {key}, which you deleted, may be back." for key in old if key not in new
    ]
    found = {}
    for key, value in new.items():
        was = old.get(key)
        if isinstance(value, dict) and isinstance(was, dict):
            value = _changed(was, value, notes) or was
        elif isinstance(value, list):
            value = [item for item in value if item not in listed(was)] or was
        if value != was:
            found[key] = value
    return found


def listed(value: Any) -> list[Any]:
    return value if isinstance(value, list) else [] if value is None else [value]
