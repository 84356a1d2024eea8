"""Give a project this release's extension, and keep what its user wrote.

Each step leaves a project that renders, but for the moment between two renames of the extension's
folder. Whenever it is stopped, running it again finishes the work.
"""

import io
import os
import shutil
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from itertools import count
from pathlib import Path
from typing import Any

from ruamel.yaml import YAML
from ruamel.yaml import YAMLError as ConfigError
from yaml import YAMLError

from slrreport.errors import SlrError
from slrreport.quarto.destination import replacing
from slrreport.quarto.project_files import EXTENSION, IN_PROJECT, OWN_LOOK, copy_extension, write
from slrreport.quarto.update.frozen import SETTINGS, Carried, carried, hash_of, listed

CONFIG = "_quarto.yml"


def update(project: Path) -> list[str]:
    """What to tell the user."""
    is_frozen, extension = (project / SETTINGS).is_file(), project / IN_PROJECT
    if not (project / CONFIG).is_file():
        raise SlrError(f"{project} is not a project: it has no {CONFIG}.")
    if extension.resolve() == EXTENSION.resolve():
        raise SlrError(f"{project} is a clone of slrreport. Update it with git.")
    config = (project / CONFIG).read_text(encoding="utf-8-sig")
    if not (is_frozen or extension.is_dir() or "slrreport" in config):
        raise SlrError(f"{project} does not use slrreport. See docs/editing.md for adding it.")
    is_current = _hashes(extension) == _hashes(EXTENSION)
    if is_current and not is_frozen:
        return [f"{project} is up to date."]
    try:
        kept = carried(project) if is_frozen else Carried()
        config = _migrated(config, kept) if is_frozen else config
    except YAMLError, ConfigError, AttributeError:
        raise SlrError(f"The settings of {project} are not valid YAML. Nothing changed.") from None

    backup = _back_up(project)
    if not is_current:
        if extension.exists():
            kept.notes.append(f"Any change of yours inside {IN_PROJECT} is only in the backup.")
        with _folder(extension) as draft:
            copy_extension(draft)
    for name, text in (kept.files | {CONFIG: config} if is_frozen else {}).items():
        with replacing(project / name) as draft:
            write(draft, text)
    _remove_spare(project, kept)
    return [*kept.notes, f"Updated {project}. Its look as it was is in {backup}."]


def _hashes(folder: Path) -> dict[str, str]:
    return {path.name: hash_of(path) for path in folder.glob("[!.]*.*") if path.is_file()}


def _migrated(text: str, kept: Carried) -> str:
    """With the user's comments and order."""
    editor = YAML()
    editor.preserve_quotes = True
    editor.indent(sequence=4, offset=2)
    config = editor.load(text)
    kind = config.setdefault("project", {}).get("type", "default")
    if kind not in ("default", "slrreport"):
        raise SlrError(
            f"This project is a {kind}, so it cannot take the type slrreport. It renders as it is. "
            "To use the extension by its formats, see docs/editing.md."
        )
    config["metadata-files"] = [f for f in listed(config.get("metadata-files")) if f != SETTINGS]
    if not config["metadata-files"]:
        del config["metadata-files"]
    own = {"type": "slrreport", "post-render": [f"{IN_PROJECT}/mend_office.py"]}
    for settings in ({"project": own}, *kept.settings):
        _merge(config, settings)
    editor.dump(config, buffer := io.StringIO())
    return buffer.getvalue()


def _merge(config: Any, settings: dict[str, Any]) -> None:
    for key, value in settings.items():
        was = config.get(key)
        if isinstance(value, dict):
            if not isinstance(was, dict):  # Such as `format: html`.
                config[key] = {name: "default" for name in listed(was) if key == "format"}
            _merge(config[key], value)
        elif isinstance(value, list):
            config[key] = [*listed(was), *(item for item in value if item not in listed(was))]
        else:
            config[key] = value


def _back_up(project: Path) -> Path:
    names = (f"_before-update{f'-{number}' if number > 1 else ''}" for number in count(1))
    backup = next(project / name for name in names if not os.path.lexists(project / name))
    with _folder(backup) as draft:
        draft.mkdir()
        shutil.copyfile(project / CONFIG, draft / f"{CONFIG}.txt")  # Or it would be a project.
        for name in (OWN_LOOK, IN_PROJECT):
            if (project / name).is_dir():
                shutil.copytree(project / name, draft / Path(name).name, symlinks=True)
    return backup


@contextmanager
def _folder(place: Path) -> Iterator[Path]:
    """A path whose folder takes this place, whole, if the block succeeds."""
    scratch = place.with_name(f".{place.name}.part")
    shutil.rmtree(scratch, ignore_errors=True)
    scratch.mkdir(parents=True)
    try:
        yield scratch / "new"
        if os.path.lexists(place):
            place.rename(scratch / "old")
        (scratch / "new").rename(place)
    finally:
        shutil.rmtree(scratch, ignore_errors=True)


def _remove_spare(project: Path, kept: Carried) -> None:
    """The settings go last, since they mark a project that is not yet done."""
    sources = [
        path.read_bytes()
        for pattern in ("[!_.]*.qmd", "[!_.]*/**/*.qmd", "*.yml", "[!_.]*/**/_metadata.yml")
        for path in project.glob(pattern)
        if path.is_file()
    ]
    named = [name for name in kept.spare if any(name.encode() in text for text in sources)]
    if any(name.endswith(".lua") for name in named):  # The filters load one another.
        named += [name for name in kept.spare if name.endswith((".lua", ".js"))]
    for name in sorted(kept.spare, key=SETTINGS.__eq__):
        if name in named and name != SETTINGS:
            kept.notes.append(f"{name} stays, since a file of yours needs it.")
        else:
            (project / name).unlink(missing_ok=True)
    with suppress(OSError):  # It holds the user's own files.
        (project / OWN_LOOK).rmdir()
