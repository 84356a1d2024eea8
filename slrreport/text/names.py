"""Users' names for rows and groups, where room is short."""

from collections.abc import Sequence


def shortened(name: str, most: int = 40) -> str:
    """
    >>> shortened("“How old are you?”", 12)
    '“How old a…”'
    """
    end = "…”" if name.endswith("”") else "…"
    return name if len(name) <= most else name[: most - len(end)] + end


def listed(names: Sequence[str], total: int = 0, most: int = 3, length: int = 40) -> str:
    """Name a few, and count the rest.

    >>> listed(["a", "b"]), listed(["a", "b", "c", "d", "e"])
    ('a and b', 'a, b, c and 2 more')
    """
    shown = [shortened(name, length) for name in names[:most]]
    if (more := max(total, len(names)) - len(shown)) > 0:
        shown.append(f"{more:,} more")
    return " and ".join(filter(None, [", ".join(shown[:-1]), *shown[-1:]]))


def width_of(text: str) -> int:
    """In characters; those of East Asian scripts count double."""
    return len(text) + sum(ord(character) > 0x2E7F for character in text)


def capitalised(text: str) -> str:
    return text[:1].upper() + text[1:]


def uncapitalised(text: str) -> str:
    return text[:1].lower() + text[1:]


def joined(*parts: str, by: str = " ") -> str:
    """Without the empty ones."""
    return by.join(filter(None, parts))
