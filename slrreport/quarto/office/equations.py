"""An Office equation as a line of text, for programs that cannot show the equation."""

import re
from copy import deepcopy

from lxml.etree import Element, QName, SubElement, _Element

from slrreport.quarto.office.names import A14, A, M

RAISED = dict(zip("0123456789+−-=()ni", "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁻⁼⁽⁾ⁿⁱ", strict=True))
LOWERED = dict(zip("0123456789+−-=()ijnx", "₀₁₂₃₄₅₆₇₈₉₊₋₋₌₍₎ᵢⱼₙₓ", strict=True))
SPACED = set("=+−·⋅×<>≤≥≈±")


def as_text(shape: _Element) -> None:
    """Replace the equations of a slide's shape, keeping their size and colour."""
    for equation in list(shape.iter(A14 + "m")):
        for number, line in enumerate(linear(equation[0]).split("\n")):
            if number:
                equation.addprevious(Element(A + "br"))
            equation.addprevious(run := Element(A + "r"))
            if (settings := equation.find(f".//{A}rPr")) is not None:
                run.append(deepcopy(settings))
                run[0][:] = run[0].findall(A + "solidFill")
            SubElement(run, A + "t").text = line
        equation.getparent().remove(equation)


def linear(node: _Element | None) -> str:
    """The rows of a matrix or of aligned equations become lines."""
    if node is None:
        return ""

    def part(name: str) -> str:
        return linear(node.find(M + name))

    def setting(name: str, default: str) -> str:
        found = node.find(f"*/{M}{name}")
        return default if found is None else found.get(M + "val", default)

    def scripts() -> str:
        return _script(part("sub"), LOWERED, "_") + _script(part("sup"), RAISED, "^")

    match QName(node).localname:
        case "t":
            return re.sub("[\u200b\u2062\u2063]", "", node.text or "")
        case "f":
            return f"{_bracketed(part('num'))} / {_bracketed(part('den'))}"
        case "sSub" | "sSup" | "sSubSup":
            return part("e") + scripts()
        case "nary":
            return f"{setting('chr', '∫')}{scripts()} {part('e')}"
        case "limLow" | "limUpp":
            return f"{part('e')}[{part('lim')}] "
        case "rad":
            return f"{_script(part('deg'), RAISED, '')}√{_bracketed(part('e'))}"
        case "acc":
            return _bracketed(part("e")) + setting("chr", "\u0302")
        case "bar":
            return _bracketed(part("e")) + "\u0304"
        case "d":
            inside = setting("sepChr", "|").join(map(linear, node.findall(M + "e")))
            return setting("begChr", "(") + inside + setting("endChr", ")")
        case "m" | "eqArr":
            return "\n".join(linear(row) for row in node if row.tag in (M + "mr", M + "e"))
        case "mr":
            return " ".join(map(linear, node))
    text = ""
    for piece in filter(None, map(linear, node)):
        is_between = piece in SPACED and text and not text.endswith((" ", "("))
        text += f" {piece} " if is_between else piece
    return text


def _bracketed(text: str) -> str:
    return text if re.fullmatch(r"[\w.,]+|\([^()]*\)", text) else f"({text})"


def _script(text: str, small: dict[str, str], mark: str) -> str:
    text = text.replace(" ", "")
    return "".join(map(small.__getitem__, text)) if set(text) <= set(small) else f"{mark}({text})"
