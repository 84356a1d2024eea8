"""The colours and the font that charts are drawn in."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path


@dataclass(frozen=True)
class Theme:
    """Builders name a role, and renderers ask here for its colour, as #rrggbb.

    `alarm` marks a concern, and `contrast` the second colour of a formula. `font_files` are those
    of `font`; without them, static charts take the font that comes with Quarto.
    """

    ink: str = "#1c2733"
    muted: str = "#5b6875"
    grid: str = "#e3e8ed"
    background: str = "#ffffff"
    accent: str = "#0072b2"
    contrast: str = "#d55e00"
    alarm: str = "#d55e00"
    good: str = "#009e73"
    # After Okabe and Ito, darkened to serve as text, and without the colour of alarm.
    series: tuple[str, ...] = ("#0072b2", "#9a7200", "#00835e", "#a8518a", "#1c2733", "#3d93c4")
    font: str = "Source Sans Pro"
    font_files: tuple[Path, ...] = ()

    def color(self, role: str) -> str:
        """Anything but a role is taken for a colour of the user's own."""
        if role.startswith("series-"):
            return self.series[int(role.removeprefix("series-")) % len(self.series)]
        return getattr(self, role) if role in ROLES else role


ROLES = ("ink", "muted", "grid", "background", "accent", "contrast", "alarm", "good")


_in_force = [Theme()]


def current() -> Theme:
    return _in_force[0]


def use(theme: Theme) -> Theme:
    """Put a theme in force, and give back the one that was."""
    old, _in_force[0] = _in_force[0], theme
    return old


@contextmanager
def using(theme: Theme) -> Iterator[None]:
    old = use(theme)
    try:
        yield
    finally:
        use(old)
