"""Fonts for static figures: the deck's own, then whatever can show the remaining characters."""

from functools import cache
from pathlib import Path

from matplotlib import font_manager

from slrreport.charts import target

DECK_FONT = "formats/revealjs/reveal/dist/theme/fonts/source-sans-pro/source-sans-pro-regular.ttf"
ALIASES = {"Computer Modern": "cmr10"}


def families(text: str = "", first: str | None = None) -> list[str]:
    names = [ALIASES.get(first, first)] if first else []
    share = target.current().share
    if share and (share / DECK_FONT).exists():
        names.append(_register(share / DECK_FONT))
    names.append("DejaVu Sans")
    missing = {ord(c) for c in text if c.isprintable()} - _characters(
        font_manager.findfont(names[-1])
    )
    for path in sorted(font_manager.findSystemFonts(), key=_plainest) if missing else []:
        if missing & _characters(path):
            names.append(_register(Path(path)))
            missing -= _characters(path)
        if not missing:
            break
    return names


def _plainest(path: str) -> tuple[bool, bool, str]:
    name = Path(path).name.lower()
    return "sans" not in name, "regular" not in name, path


@cache
def _register(path: Path) -> str:
    font_manager.fontManager.addfont(path)
    return font_manager.get_font(path).family_name


@cache
def _characters(path: str) -> frozenset[int]:
    try:
        return frozenset(font_manager.get_font(path).get_charmap())
    except (OSError, RuntimeError):  # Bitmap fonts, such as colour emoji, cannot be loaded.
        return frozenset()
