"""What a section is made of. The theme gives each class of block its look in every format."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any, Literal

lazy from IPython.display import display

from slrreport.charts import output_format
from slrreport.charts.chart import Bundle
from slrreport.charts.embedding import with_stand_in
from slrreport.text.markup import Markdown, bullets, escape, markdown_of
from slrreport.text.names import joined

# Text, anything with `_repr_markdown_`, a figure with `_repr_mimebundle_`, a Div, or a list.
Part = Any
Tone = Literal["", "accent", "ok", "concern", "unknown"]


@dataclass(frozen=True)
class Div:
    """A notebook has no layout, and shows the content alone."""

    attributes: str
    content: Sequence[Part]


def is_notebook() -> bool:
    return output_format.current().name == "notebook"


def is_deck() -> bool:
    return output_format.current().is_slides


def heading(text: str, is_appendix: bool = False) -> Markdown:
    mark = " {.slr-appendix}" if is_appendix and not is_notebook() else ""
    return Markdown(f"## {escape(text)}{mark}")


def columns(*parts: Part, widths: Sequence[int] = ()) -> Div:
    widths = widths or [100 // len(parts)] * len(parts)
    pairs = zip(widths, parts, strict=True)
    return Div(".columns", [Div(f'.column width="{width}%"', [part]) for width, part in pairs])


def _span(text: str, *classes: str) -> str:
    names = " ".join(f".slr-{name}" for name in classes if name)
    if is_notebook():
        return escape(text) if "aside" in classes else f"**{escape(text)}**"
    return f"[{escape(text)}]{{{names}}}" if names else escape(text)


def key(value: str, lines: Sequence[str], tone: Tone = "") -> Div:
    """A large figure over a few small lines."""
    below = ("  \n" if is_notebook() else "\\\n").join(map(escape, filter(None, lines)))
    return Div(".slr-key", [Markdown(_span(value, "value", tone)), Markdown(below)])


def lead(text: str, aside: str = "", tone: Tone = "") -> Div:
    """A small heading within a slide."""
    return Div(
        ".slr-lead", [Markdown(_span(text, tone) + (f" {_span(aside, 'aside')}" if aside else ""))]
    )


def footer(*items: str) -> Div:
    return Div(".slr-footer", [joined(*items, by=" · ")])


def notes(*sentences: Part) -> Div | None:
    """For the speaker, so only in a deck."""
    return Div(".notes", sentences) if is_deck() else None


def caption(kind: Literal["figure", "table"], text: str) -> Div | None:
    """A slide's heading is its caption."""
    return None if is_deck() else Div(f'.slr-caption kind="{kind}"', [text])


def title_page(source: str, **titles: str) -> Part:
    named = titles | ({"source": f"Data: {source}"} if source else {})
    return [Div(f".slr-{name}", [text]) for name, text in named.items()]


def before_and_after(leads: tuple[str, str], charts: Sequence[Part]) -> Div:
    return columns(
        [lead(leads[0], tone="unknown"), charts[0]], [lead(leads[1], tone="accent"), charts[1]]
    )


def closing(advice: Sequence[str], limits: Sequence[str]) -> Part:
    """What to take away, and what the analysis cannot show."""
    cannot = "What this cannot show"
    if not is_deck():
        return [bullets(advice), lead(cannot), bullets(limits)]
    sides = [lead("Take away", tone="accent"), *advice], [lead(cannot, tone="unknown"), *limits]
    return columns(*sides, widths=(56, 44))


@dataclass(frozen=True)
class Section:
    """Markdown and pictures in turn. Under Quarto its cell needs `#| output: asis`."""

    bundles: Sequence[Bundle]

    def _ipython_display_(self) -> None:
        for bundle in self.bundles:
            display(bundle, raw=True)


def section(*parts: Part) -> Section | Markdown:
    bundles: list[Bundle] = []
    for bundle in _bundles(parts):
        if _is_text(bundle) and bundles and _is_text(bundles[-1]):
            bundle = {
                "text/markdown": f"{bundles.pop()['text/markdown']}\n\n{bundle['text/markdown']}"
            }
        bundles.append(bundle)
    if all(map(_is_text, bundles)):
        return Markdown("".join(bundle["text/markdown"] for bundle in bundles))
    return Section([_spaced(bundle) for bundle in bundles])


def bundles_of(shown: Section | Markdown) -> Sequence[Bundle]:
    if isinstance(shown, Section):
        return shown.bundles
    return [{"text/markdown": shown.source}] if shown.source else []


def _is_text(bundle: Bundle) -> bool:
    return "text/markdown" in bundle


def _spaced(bundle: Bundle) -> Bundle:
    """Quarto joins a cell's outputs with nothing between them."""
    return {"text/markdown": f"\n\n{bundle['text/markdown']}\n\n"} if _is_text(bundle) else bundle


def _bundles(part: Part) -> Iterator[Bundle]:
    if isinstance(part, list | tuple):
        for each in part:
            yield from _bundles(each)
    elif isinstance(part, Div):
        fences = [] if is_notebook() else [Markdown(f"::: {{{part.attributes}}}"), Markdown(":::")]
        yield from _bundles([*fences[:1], part.content, *fences[1:]])
    elif hasattr(part, "_repr_mimebundle_"):
        bundle = part._repr_mimebundle_()
        yield with_stand_in(bundle) if is_notebook() else bundle
    elif part is not None and (text := markdown_of(part)):
        yield {"text/markdown": text}
