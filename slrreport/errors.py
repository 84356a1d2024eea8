"""The one error that users should see."""

from collections.abc import Iterable
from itertools import islice


class SlrError(ValueError):
    """Bad input or a missing program. The message names the cause and the remedy."""

    def _render_traceback_(self) -> list[str]:
        # IPython shows this in place of a traceback, in notebooks and under Quarto.
        return [f"SlrError: {self}"]


def quoted(values: Iterable[object], most: int = 20) -> str:
    """List values for a message, cut short when there are many."""
    shown = [f'"{value}"' for value in islice(values, most + 1)]
    return ", ".join(shown[:most]) + (" and more" if len(shown) > most else "")
