"""Number formats. None of them prints nan."""

import math
from collections.abc import Sequence
from numbers import Integral

import numpy as np

from slrreport.stats.variables import as_dates
from slrreport.text.markup import Text

UNDEFINED, NONE = "n/a", "–"
SUPERSCRIPTS = str.maketrans("-0123456789", "⁻⁰¹²³⁴⁵⁶⁷⁸⁹")


def number(value: float, digits: int = 3) -> Text:
    """Round to significant digits, but never round away digits before the point.

    >>> number(-5.344472), number(25461.4), number(3e-7), number(32)
    ('−5.34', '25,461', '3.00 × 10⁻⁷', '32')
    """
    if math.isnan(value):
        return Text(UNDEFINED)
    if math.isinf(value):
        return Text("∞" if value > 0 else "−∞")
    if isinstance(value, Integral) or value == 0:
        return Text(fixed(value, 0))
    mantissa, exponent = f"{value:.{digits - 1}e}".split("e")
    if -5 < int(exponent) < 15:
        return Text(fixed(value, max(digits - 1 - int(exponent), 0)))
    power = str(int(exponent)).translate(SUPERSCRIPTS)
    return Text(f"{mantissa} × 10{power}".replace("-", "−"))


def fixed(value: float, decimals: int) -> str:
    """Four digits go without a separator, as years do."""
    return f"{value:z{',' if abs(value) >= 10_000 else ''}.{decimals}f}".replace("-", "−")


def trimmed(value: float, digits: int = 12) -> str:
    """Without trailing zeros, as a person would type it.

    >>> trimmed(2.5), trimmed(0.1 + 0.2), trimmed(3e-7)
    ('2.5', '0.3', '3 × 10⁻⁷')
    """
    mantissa, times, power = number(float(value), digits).partition(" × ")
    return (mantissa.rstrip("0").rstrip(".") if "." in mantissa else mantissa) + times + power


def alike(values: Sequence[float], digits: int = 3) -> list[str]:
    """An estimate and its limits, to one decimal place that also resolves their distance.

    >>> alike([-5.344, -6.486, -4.203]), alike([1.00212, 1.00124, 1.00299])
    (['−5.34', '−6.49', '−4.20'], ['1.0021', '1.0012', '1.0030'])
    >>> alike([0.9956, 0.662, 1.329]), alike([646.48274, -math.inf, math.inf])[0]
    (['1.00', '0.66', '1.33'], '646')
    """
    finite = [value for value in values if math.isfinite(value)]
    size = max(map(abs, finite), default=0)
    width = max(finite, default=0) - min(finite, default=0)
    if not width:
        is_exact = not any(map(math.isinf, values))
        return [trimmed(value, 8 if is_exact else digits) for value in values]
    place = min(_magnitude(size) - digits + 1, _magnitude(width) - 1)
    # A value far smaller than the others keeps two digits of its own.
    rounded = [round(float(v), -place) if _magnitude(v) > place else float(v) for v in values]
    shown = [
        r if _magnitude(r) > _magnitude(v) else v for r, v in zip(rounded, values, strict=True)
    ]
    return [number(float(v), min(max(_magnitude(v) - place + 1, 2), 15)) for v in shown]


def _magnitude(value: float) -> int:
    return math.floor(math.log10(abs(value))) if value and math.isfinite(value) else 0


def p_value(p: float) -> Text:
    """As in a sentence.

    >>> p_value(0.00091), p_value(0.31), p_value(1e-10)
    ('p = 0.0009', 'p = 0.31', 'p < 0.0001')
    """
    return Text(f"p {p_cell(p)}" if p < 0.0001 else f"p = {p_cell(p)}")


def p_cell(p: float) -> str:
    return "< 0.0001" if p < 0.0001 else number(p, 1 if p < 0.001 else 2)


def percent(share: float, digits: int = 3) -> Text:
    """A share short of one never prints as 100%.

    >>> percent(0.95), percent(0.2157), percent(0.7528, 2), percent(0.99996, 2)
    ('95%', '21.6%', '75%', '99.996%')
    """
    if math.isnan(share):
        return Text(UNDEFINED)
    return Text(f"{trimmed(100 * share, _short_of_one(share, digits))}%")


def fraction(share: float) -> str:
    """R squared and its kin: three decimals, or as many as set it apart from one."""
    if math.isnan(share):
        return UNDEFINED
    return fixed(share, _short_of_one(share, 3))


def _short_of_one(share: float, digits: int) -> int:
    return min(max(digits, -_magnitude(1 - share)), 12) if share < 1 else digits


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def all_of(count: int) -> str:
    return "Both" if count == 2 else f"All {count:,}"


def date(days: float) -> str:
    moment = as_dates(np.array([days]))[0]
    if np.isnat(moment):
        return UNDEFINED
    return str(moment).removesuffix(".000").removesuffix("T00:00:00").replace("T", " ")


def in_one_precision(rows: Sequence[Sequence[float]], digits: int = 3) -> list[list[str]]:
    """Rows of an estimate and its limits, all to the decimal place that the finest one needs.

    Rows that differ by orders of magnitude keep their own.

    >>> in_one_precision([[21.25, 20.12, 22.38], [5.218, 1.857, 8.579]])
    [['21.25', '20.12', '22.38'], ['5.22', '1.86', '8.58']]
    """
    own = [alike([float(value) for value in row], digits) for row in rows]
    cells = [cell for row in own for cell in row[:1]]
    places = [len(cell.partition(".")[2]) for cell in cells]
    if (
        not cells
        or max(places) - min(places) > 1
        or any("×" in cell for row in own for cell in row)
    ):
        return own
    if any(len(set(row)) == 1 < len(row) for row in own):  # Exact values keep every digit.
        return own
    return [[fixed(v, max(places)) if math.isfinite(v) else number(v) for v in row] for row in rows]


def explained(share: float) -> str:
    """R squared in a sentence."""
    return percent(share, 2) if share >= 0.01 else "under 1%"
