"""From a few colours of a brand to a whole theme in which everything can be read and told apart."""

import math
from collections.abc import Mapping, Sequence

from slrreport.charts.style.theme import Theme

# Contrast ratios that WCAG 2 asks for: of small text, and of lines and large text.
TEXT, LINES = 4.5, 3.0
APART = 110  # The `distance` below which two lines could be confused.
PLAIN = Theme()
SPARE_ALARMS = (PLAIN.alarm, "#c2188f", "#b08900")
SPARE_SERIES = (*PLAIN.series, "#6a4fc9", "#6b8e23")


def theme_of(roles: Mapping[str, str], palette: Sequence[str] = ()) -> Theme:
    """`roles` are those of a _brand.yml. A colour is changed only as far as reading needs."""
    background = roles.get("background", PLAIN.background)
    plain_ink = "#eef2f6" if is_dark(background) else PLAIN.ink
    ink = readable(roles.get("foreground", plain_ink), background)

    def visible(*colors: str | None) -> list[str]:
        ratio = TEXT if is_dark(background) else LINES  # Thin lines fade more on dark.
        return [readable(color, background, ratio) for color in colors if color]

    accent = visible(roles.get("primary"), PLAIN.accent)[0]
    alarm = _first_apart(visible(roles.get("danger"), *SPARE_ALARMS), [accent])
    others = [roles.get("secondary"), roles.get("tertiary"), *palette]
    # A brand's pale and dark greys are its backgrounds, which make poor lines.
    own = visible(*(color for color in others if color and contrast(color, background) > 1.5))
    series = [accent]
    for color in (*own, *visible(*SPARE_SERIES)):
        if all(distance(color, taken) >= APART for taken in (*series, alarm, ink)):
            series.append(color)
    series += [color for color in visible(ink, *SPARE_SERIES) if color not in series]
    return Theme(
        ink=ink,
        muted=readable(mixed(ink, background, 0.3), background, 5.2),
        grid=mixed(background, ink, 0.2 if is_dark(background) else 0.12),
        background=background,
        accent=accent,
        contrast=_first_apart([*visible(roles.get("secondary")), alarm], [accent, ink]),
        alarm=alarm,
        good=_first_apart(visible(roles.get("success"), PLAIN.good, PLAIN.accent), [alarm]),
        series=tuple(series[: len(PLAIN.series)]),
    )


def readable(color: str, background: str, ratio: float = TEXT) -> str:
    """The colour, moved towards black or white until it stands out this much."""
    pole = "#ffffff" if is_dark(background) else "#000000"
    steps = (mixed(color, pole, step / 50) for step in range(50))
    return next((step for step in steps if contrast(step, background) >= ratio), pole)


def is_dark(color: str) -> bool:
    return contrast(color, "#ffffff") > contrast(color, "#000000")


def mixed(color: str, other: str, share: float) -> str:
    pairs = zip(_channels(color), _channels(other), strict=True)
    return "#" + bytes(round(a + share * (b - a)) for a, b in pairs).hex()


def contrast(color: str, other: str) -> float:
    low, high = sorted(map(_luminance, (color, other)))
    return (high + 0.05) / (low + 0.05)


def distance(color: str, other: str) -> float:
    """In RGB, weighted roughly as the eye does."""
    channels = zip((2, 4, 3), _channels(color), _channels(other), strict=True)
    return math.sqrt(sum(weight * (a - b) ** 2 for weight, a, b in channels))


def _first_apart(colors: Sequence[str], taken: Sequence[str]) -> str:
    """Or the farthest, if none is far enough."""
    return max(colors, key=lambda c: min(1.3 * APART, *(distance(c, t) for t in taken)))


def _channels(color: str) -> bytes:
    return bytes.fromhex(color[1:])


def _luminance(color: str) -> float:
    shares = (channel / 255 for channel in _channels(color))
    red, green, blue = (s / 12.92 if s <= 0.04045 else ((s + 0.055) / 1.055) ** 2.4 for s in shares)
    return 0.2126 * red + 0.7152 * green + 0.0722 * blue
