"""A look as the extension's look.json. Run as a module, it prints that of a project's brand."""

import json
import sys
from pathlib import Path
from typing import Any

from slrreport import brand
from slrreport.charts.output_format import DECK_FONTS
from slrreport.charts.style.shades import is_dark, mixed, readable
from slrreport.errors import SlrError
lazy from slrreport.charts.style.brand_files import for_web


def as_json(look: brand.Look) -> str:
    theme = look.theme
    wash = mixed(theme.background, theme.ink, 0.06)
    colors = {role: getattr(theme, role) for role in ("ink", "muted", "grid", "background")}
    colors |= {"wash": wash, "heading": look.heading_color or theme.ink}
    for role in ("accent", "contrast", "alarm", "good"):
        color = getattr(theme, role)
        colors |= {role: color, f"{role}-text": readable(color, wash)}
    described = {
        "branded": look != brand.Look(),
        "colors": colors,
        "dark": is_dark(theme.background),
        "plain-fonts": DECK_FONTS,
        "text": _font(theme.font, theme.font_files),
        "headings": _font(look.heading_font or theme.font, look.heading_font_files),
    }
    if look.logo:
        described["logo"] = {"path": str(look.logo), "alt": look.logo_alt}
    return json.dumps(described, indent=2) + "\n"


def _font(family: str, files: tuple[Path, ...]) -> dict[str, Any]:
    if not files:
        return {"family": family, "faces": []}
    return {
        "family": family,
        "faces": [{"print": str(file), "web": str(for_web(file))} for file in files],
    }


if __name__ == "__main__":
    try:
        print(as_json(brand.read(Path(sys.argv[1]))))
    except SlrError as error:
        print(json.dumps({"error": str(error)}))
