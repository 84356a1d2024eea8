"""Words of a command, quoted so that a shell passes them on unchanged."""

import shlex


def shell_word(word: str) -> str:
    """Double quotes where they are safe, because the shells of Windows take them too."""
    quoted_word = shlex.quote(word)
    return quoted_word if quoted_word == word or set(word) & set('"$`\\!') else f'"{word}"'


def flag(option: str) -> str:
    """The command line's name for an argument of Python's."""
    return f"--{option.replace('_', '-')}"
