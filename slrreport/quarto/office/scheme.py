"""The colours and fonts of an Office file's theme part."""

import colorsys
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Any

from lxml import etree
from lxml.etree import QName, _Element

from slrreport.charts.style.shades import contrast
from slrreport.quarto.office.names import A

ACCENTS = [f"accent{number}" for number in range(1, 7)]
NAMED = {"black": "000000", "white": "ffffff"}


@dataclass(frozen=True)
class Scheme:
    """Colours as #rrggbb, by the names that shapes use for them."""

    colors: Mapping[str, str]
    font: str
    heading_font: str

    @classmethod
    def read(cls, theme: bytes, aliases: Mapping[str, str]) -> Scheme:
        tree = etree.fromstring(theme)
        blank = cls({}, "", "")
        slots = tree.iterfind(f"*/{A}clrScheme/*")
        colors = {QName(slot).localname: c for slot in slots if (c := blank.color(slot))}
        minor, major = (tree.find(f".//{A}{kind}Font/{A}latin") for kind in ("minor", "major"))
        aliased = {name: colors[slot] for name, slot in aliases.items() if slot in colors}
        return cls(colors | aliased, minor.get("typeface"), major.get("typeface"))

    def color(self, fill: _Element | None) -> str | None:
        """The mean of the colours in a fill, such as the stops of a gradient."""
        tags = (A + "srgbClr", A + "sysClr", A + "schemeClr", A + "prstClr")
        found = [] if fill is None else [c for n in fill.iter(*tags) if (c := self._one(n))]
        return written(sum(c) / len(c) for c in zip(*found, strict=True)) if found else None

    def _one(self, node: _Element) -> tuple[float, ...] | None:
        value = node.get("val")
        plain = value if node.tag == A + "srgbClr" else node.get("lastClr", NAMED.get(value))
        if not (color := plain or self.colors.get(value)):
            return None
        hue, light, saturation = colorsys.rgb_to_hls(*channels(color))
        for change in node.iter(A + "lumMod", A + "lumOff"):
            share = int(change.get("val")) / 100_000
            light = light * share if change.tag == A + "lumMod" else light + share
        return colorsys.hls_to_rgb(hue, min(max(light, 0), 1), saturation)

    def brand(self, background: str, ink: str | None, accent: str | None = None) -> dict[str, Any]:
        """In the form of a _brand.yml. A colour that would not show gives way to one that does."""
        inks = [ink, self.colors.get("dk1"), self.colors.get("lt1"), "#000000", "#ffffff"]
        foreground = next(c for c in inks if c and contrast(c, background) >= 4.5)
        offered = filter(None, [accent, *map(self.colors.get, ACCENTS)])
        accents = [c for c in dict.fromkeys(offered) if contrast(c, background) >= 1.6]
        accents.sort(key=is_grey)
        colors = {"foreground": foreground, "background": background}
        roles = dict(zip(("primary", "secondary", "tertiary"), accents, strict=False))
        palette = {f"accent{number}": color for number, color in enumerate(accents, 1)}
        return {
            "color": {"palette": palette} | colors | roles,
            "typography": {
                "base": {"family": self.font},
                "headings": {"family": self.heading_font},
            },
        }


def channels(color: str) -> tuple[float, ...]:
    return tuple(value / 255 for value in bytes.fromhex(color.removeprefix("#")))


def written(shares: Iterable[float]) -> str:
    return "#" + bytes(round(255 * share) for share in shares).hex()


def is_grey(color: str) -> bool:
    return max(channels(color)) - min(channels(color)) < 0.12
