"""A brand's fonts and logo, in forms that every program takes and that keep a deck small."""

import hashlib
import io
import logging
from collections.abc import Callable
from pathlib import Path

from fontTools import subset
from fontTools.ttLib import TTFont
from fontTools.varLib.instancer import instantiateVariableFont
from PIL import Image
from platformdirs import user_cache_path

from slrreport.charts.cache import keep
from slrreport.errors import SlrError

FILES_KEPT = 60
# What a web page carries of a font: Latin, Greek, Cyrillic, punctuation and symbols.
WEB_CHARACTERS = (*range(0x20, 0x530), *range(0x1E00, 0x2800))
LOGO_PIXELS, LOGO_BYTES, LARGEST_SVG = (720, 240), 80_000, 150_000
STYLES = {(False, False): "Regular", (True, False): "Bold", (False, True): "Italic"}

logging.getLogger("fontTools").setLevel(logging.ERROR)  # It names each table that it drops.


def face(source: Path, family: str, is_bold: bool, is_italic: bool) -> Path:
    """One static font that calls itself `family`, so that matplotlib and Typst find it."""
    style, weight = STYLES[is_bold, is_italic], 700 if is_bold else 400

    def make(content: bytes) -> bytes:
        font = TTFont(io.BytesIO(content), recalcTimestamp=False)
        if "fvar" in font:
            axes = font["fvar"].axes
            at = {axis.axisTag: weight if axis.axisTag == "wght" else None for axis in axes}
            font = instantiateVariableFont(font, at)
        unique = f"{family.replace(' ', '')}-{style}"
        for number in (1, 2, 3, 4, 6, 16, 17):
            font["name"].removeNames(nameID=number)
        for number, name in {1: family, 2: style, 4: f"{family} {style}", 6: unique}.items():
            font["name"].setName(name, number, 3, 1, 0x409)
        font["OS/2"].usWeightClass = weight
        return _saved(font, None)

    return _cached(source, f"{family} {style}.ttf", make, "font")


def for_web(source: Path) -> Path:
    def make(content: bytes) -> bytes:
        font = TTFont(io.BytesIO(content), recalcTimestamp=False)
        options = subset.Options(hinting=False)
        options.layout_features += ["tnum", "lnum"]
        cutter = subset.Subsetter(options)
        cutter.populate(unicodes=WEB_CHARACTERS)
        cutter.subset(font)
        return _saved(font, "woff2")

    return _cached(source, "web.woff2", make, "font")


def logo(source: Path) -> Path:
    """An SVG as it is, and any other picture as a small PNG."""
    if source.suffix.lower() == ".svg":
        content = source.read_bytes()
        if b"<svg" not in content or len(content) > LARGEST_SVG:
            raise SlrError(f"The logo {source.name} must be an SVG of under 150 kB, or a PNG.")
        return source

    def make(content: bytes) -> bytes:
        picture = Image.open(io.BytesIO(content)).convert("RGBA")
        picture.thumbnail(LOGO_PIXELS)
        picture.save(buffer := io.BytesIO(), "png")
        if buffer.tell() > LOGO_BYTES:
            picture.quantize().save(buffer := io.BytesIO(), "png")
        return buffer.getvalue()

    return _cached(source, "logo.png", make, "logo")


def _saved(font: TTFont, flavor: str | None) -> bytes:
    font.flavor = flavor
    font.save(buffer := io.BytesIO())
    return buffer.getvalue()


def _cached(source: Path, name: str, make: Callable[[bytes], bytes], kind: str) -> Path:
    """In the user's cache, under the hash of the source and of `name`."""
    content, folder = source.read_bytes(), user_cache_path("slrreport") / "brand"
    digest = hashlib.sha256(name.encode() + content).hexdigest()[:16]
    path = folder / f"{digest}{Path(name).suffix}"
    if path.exists():
        path.touch()
        return path
    try:
        made = make(content)
    except Exception:  # Each library has many errors for a damaged file.
        raise SlrError(f"The {kind} {source.name} is damaged, or is not a {kind}.") from None
    keep(made, path, FILES_KEPT)
    return path
