"""Fonts for static figures: the theme's own, then whatever can show the remaining characters."""

import logging
from functools import cache, lru_cache
from pathlib import Path

from matplotlib import font_manager

from slrreport.charts import output_format
from slrreport.charts.output_format import DECK_FONTS
from slrreport.charts.style import theme
from slrreport.errors import SlrError

ALIASES = {"Computer Modern": "cmr10"}


def families(text: str = "", first: str | None = None) -> list[str]:
    names = [ALIASES.get(first, first)] if first else []
    look, share = theme.current(), output_format.current().share
    _put_first(look.font_files)
    if share and (share / DECK_FONTS).exists():
        for weight in ("regular", "semibold"):
            _register(share / DECK_FONTS / f"source-sans-pro-{weight}.ttf")
    known = font_manager.get_font_names()
    names += [name for name in (look.font, theme.Theme.font) if name in known]
    return list(dict.fromkeys([*names, "DejaVu Sans", *_search(text)[0]]))


@lru_cache(maxsize=1)
def _put_first(files: tuple[Path, ...]) -> None:
    """Before any font of the same name: the system's, or the brand's until it was changed."""
    fonts = font_manager.fontManager
    for path in files:
        count = len(fonts.ttflist)
        fonts.addfont(path)
        fonts.ttflist[:] = fonts.ttflist[count:] + fonts.ttflist[:count]


def require_fonts(text: str) -> None:
    """Letters that no font has stop a render. A lacking symbol, such as an emoji, only warns."""
    if not (lacking := _search(text)[1]):
        return
    problem = (
        f'No font on this machine can print "{lacking[:12]}". Install one that can, such as Noto '
        "Sans for that script. On Debian and Ubuntu, Chinese, Japanese and Korean are in "
        "fonts-noto-cjk, other scripts in fonts-noto-core, and symbols in fonts-symbola."
    )
    if output_format.current().name != "notebook" and any(map(str.isalpha, lacking)):
        raise SlrError(problem)
    _warn_once(problem)


@cache
def _warn_once(problem: str) -> None:
    logging.getLogger("slrreport").warning(problem)


def _search(text: str) -> tuple[list[str], str]:
    """The system's fonts that `text` needs beside DejaVu, and the characters that none has."""
    wanted = dict.fromkeys(c for c in text if c.isprintable())
    missing = set(map(ord, wanted)) - _characters(font_manager.findfont("DejaVu Sans"))
    names = []
    for path in sorted(font_manager.findSystemFonts(), key=_plainest) if missing else []:
        if missing & _characters(path):
            names.append(_register(Path(path)))
            missing -= _characters(path)
        if not missing:
            break
    return names, "".join(c for c in wanted if ord(c) in missing)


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
    except OSError, RuntimeError:  # Bitmap fonts, such as colour emoji, cannot be loaded.
        return frozenset()
