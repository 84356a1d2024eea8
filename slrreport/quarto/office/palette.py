"""The colours that text and rules take, legible on their background."""

from dataclasses import dataclass
from typing import Any

from slrreport.brand import Look
from slrreport.charts.style.shades import TEXT, contrast, mixed, readable, theme_of
from slrreport.charts.style.theme import Theme


@dataclass(frozen=True)
class Palette:
    theme: Theme

    @classmethod
    def on_template(cls, brand: dict[str, Any], look: Look) -> Palette:
        """The charts' colours, if they were chosen for this paper, and else the template's."""
        roles = dict(brand["color"])
        others = list(roles.pop("palette").values())
        is_chosen = look != Look() and contrast(look.theme.background, roles["background"]) < 1.1
        return cls(look.theme if is_chosen else theme_of(roles, others))

    def __getitem__(self, paint: str) -> str:
        """For one of the theme's roles, "aside", "wash", "rule", or a colour as #rrggbb."""
        ink, paper = self.theme.ink, self.theme.background
        if paint in ("background", "wash", "rule"):
            return mixed(paper, ink, {"background": 0, "wash": 0.06, "rule": 0.18}[paint])
        return readable(self.theme.color("muted" if paint == "aside" else paint), paper, TEXT)
