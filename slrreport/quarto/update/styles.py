"""What a user changed in a style sheet, as a sheet of its own that can lie over another."""

import re
from collections.abc import Iterator
from itertools import groupby

# The layer of a Quarto theme, then the selectors around it.
Place = tuple[str, ...]
Statement = tuple[Place, str]

TOKEN = re.compile(
    r"""/\*.*?\*/|//[^\n]*|"(?:\\.|[^"\\])*"|'(?:\\.|[^'\\])*'|url\([^)"']*\)|\#\{[^}]*\}|.""",
    re.DOTALL,
)
LAYER = re.compile(r"/\*--\s*scss:(\w+)\s*--\*/")
VARIABLE = re.compile(r"\$[\w-]+")


def changes(released: str, edited: str) -> tuple[str, list[str]]:
    """The sheet, which may be empty, and the rules that the user deleted whole."""
    old, new = list(_statements(released)), list(_statements(edited))
    kept = {statement for statement in new if statement not in old}
    # Quarto reads a later sheet's variables first, so these bring along those that they use.
    for place, text in reversed(new):
        if place == ("defaults",) and _name(text) in _used(kept):
            kept.add((place, text))
    places, named = {place for place, _ in new}, {(place, _name(text)) for place, text in new}
    gone = [(place, _name(text)) for place, text in old if (place, _name(text)) not in named]
    gone = [(place, name) for place, name in gone if not name.startswith("$")]
    unset = [(place, f"{name}: unset") for place, name in gone if place in places]
    deleted = [" ".join(place[1:]) for place, _ in gone if place not in places]
    return _sheet([*unset, *(s for s in new if s in kept)]), list(dict.fromkeys(deleted))


def _used(statements: set[Statement]) -> set[str]:
    values = (text.partition(":")[2] for place, text in statements if place == ("defaults",))
    return set(VARIABLE.findall(" ".join(values)))


def _name(statement: str) -> str:
    return statement.partition(":")[0].strip()


def _statements(sheet: str) -> Iterator[Statement]:
    place, text = [""], ""
    for token in TOKEN.findall(sheet):
        if layer := LAYER.match(token):
            place = [layer[1]]
        elif token in "{;}":
            if token == "{":
                place.append(text.strip())
            elif text.strip():
                yield tuple(place), text.strip()
            if token == "}" and len(place) > 1:
                place.pop()
            text = ""
        elif token.isspace() or token.startswith(("/*", "//")):
            text = text.rstrip() + " "
        else:
            text += token


def _sheet(statements: list[Statement]) -> str:
    layers = sorted(statements, key=lambda statement: statement[0][0])
    return "\n".join(
        (f"/*-- scss:{layer} --*/\n\n" if layer else "") + _nested(list(within), 1)
        for layer, within in groupby(layers, key=lambda statement: statement[0][0])
    )


def _nested(statements: list[Statement], depth: int) -> str:
    indent, text = "  " * (depth - 1), ""
    for selector, within in groupby(statements, key=lambda each: each[0][depth : depth + 1]):
        if selector:
            text += f"{indent}{selector[0]} {{\n{_nested(list(within), depth + 1)}{indent}}}\n"
        else:
            text += "".join(f"{indent}{statement};\n" for _, statement in within)
    return text
