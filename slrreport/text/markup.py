"""The boundary between text and markup. A plain string is always text."""

import html
import json
import re
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Protocol

# A point or comma between digits stays, so that a number also works inside a formula.
PUNCTUATION = re.compile(r"(?!(?<=\d)[.,]\d)[!-/:-@\[-`{-~]")
# Control characters, and the code points that XML files cannot hold.
UNPRINTABLE = re.compile(r"[\x00-\x1f\x7f-\x9f\u2028\u2029\ud800-\udfff\ufffe\uffff]+")


class Block(Protocol):
    def _repr_markdown_(self) -> str: ...


class Text(str):
    """A string that shows literally in a notebook or a Quarto document, also inline."""

    def _repr_markdown_(self) -> str:
        # Given nothing at all, Quarto would print the inline code itself.
        return escape(self) or "<!-- -->"


@dataclass(frozen=True)
class Markdown:
    """Markup that we wrote. Users' text enters it only through `markdown_of`."""

    source: str

    def _repr_markdown_(self) -> str:
        return self.source


def one_line(text: str) -> str:
    return UNPRINTABLE.sub(" ", text).strip()


def escape(text: str) -> str:
    """Character references stay literal where a backslash does not, as in a Quarto shortcode."""
    escaped = PUNCTUATION.sub(lambda mark: f"&#{ord(mark[0])};", one_line(text))
    # JupyterLab looks for formulas after it has decoded references, and Quarto for its own mark
    # of a shortcode. Neither looks across elements.
    return re.sub("&#36;|&#92;|b58fc729", r"<span>\g<0></span>", escaped)


def for_editing(markdown: str) -> str:
    """With the punctuation of ordinary sentences written plainly, for a notebook's cells."""
    plain = r"(?<=[^\n]{4})(?:(?<!&#46;)&#(?:44|46|58|59|63);(?= |$|\*\*)|&#(?:40|41|37|61);)"
    return re.sub(plain, lambda mark: html.unescape(mark[0]), markdown, flags=re.MULTILINE)


def for_metadata(text: str) -> str:
    """In a title Quarto runs shortcodes even after it has decoded references.

    A word joiner before each brace breaks them, and the theme's filter takes it out again.
    """
    return escape(re.sub("(?=[{}])", "\u2060", text))


def markdown_of(block: str | Block) -> str:
    return escape(block) if isinstance(block, str) else block._repr_markdown_()


def paragraphs(*blocks: str | Block) -> Markdown:
    return Markdown("\n\n".join(filter(None, map(markdown_of, blocks))))


def bullets(items: Iterable[str | Block]) -> Markdown:
    return Markdown("\n".join(f"- {markdown_of(item)}" for item in items if item))


def led_by(lead: str, text: str) -> Markdown:
    return Markdown(f"**{escape(lead)}** {escape(text)}")


def code(text: str) -> Markdown:
    """Monospaced text. A code block would not do: Quarto runs shortcodes inside one."""
    return Markdown(f'<span class="slr-code">{escape(text)}</span>')


def for_html(text: str) -> str:
    return html.escape(one_line(text))


def for_plotly(text: str) -> str:
    """plotly reads tags, %{fields} and $formulas$ in labels."""
    lines = map(one_line, text.split("\n"))
    return "<br>".join(re.sub(r"[&<>$]|%(?=\{)", lambda m: f"&#{ord(m[0])};", s) for s in lines)


def for_matplotlib(text: str) -> str:
    return "\n".join(map(one_line, text.split("\n"))).replace("$", r"\$")


def inert_json(value: object) -> str:
    """JSON that cannot close a script element or a code fence, nor open a shortcode."""
    text = json.dumps(value, separators=(",", ":"), allow_nan=False)
    return text.replace("<", r"\u003c").replace("`", r"\u0060")
