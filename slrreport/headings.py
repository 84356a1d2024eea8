"""A column's heading as words and a unit: "Price (EUR)", "mass [kg]", "Time/s", "body_mass_g"."""

import re

SYMBOL = (
    r"(?:[kMGTcdmµμunp]?(?:g|m|s|[lL]|M|mol|N|Pa|J|Wh|W|V|A|Hz|B|eV|cal|bar|Ω|Bq|Sv|S|U)"
    r"|K|h|min|d|yr|t|ha|lbs?|oz|ft|in|mi|mph|mpg|hp|rpm|bpm|pp[mbt]|psi|atm|mmHg|dB|m?AU|IU|cps"
    r"|°[CF]?|[%‰])(?:[⁻\-^]?[123¹²³])?"
)
SYMBOLS = rf"(?:1/)?{SYMBOL}(?:[ ·*/.]{{1,3}}{SYMBOL})*"
MONEY = r"[A-Z]{0,2}[$€£¥₹₩₽₺]|EUR|USD|GBP|CHF|JPY|CNY|INR|BRL|CAD|AUD|[SND][EOK]K|PLN|CZK|MXN|ZAR"
WORD = r"[a-z]{2,}[^\Wsiu]s|[Pp]ercent|Prozent|Euro|Jahre|Monate|Tage|Stunden|Stück|Liter|C|F"
SIZE = r"(?:1[,. ]?000|k|[Tt]housands?|[MmBb]illions?|Mio\.?|Tsd\.?|mn?|bn)(?: of)?"
ONE = rf"(?:{MONEY}|{SYMBOLS}|{WORD})"
UNIT = re.compile(rf"(?:{SIZE} ?)?{ONE}(?: ?{SIZE})?(?:(?:/| per )[^\W\d]+\d?)?|{SIZE}")
BRACKETED = re.compile(r"(.*\S)\s*(?:\((?:in )?([^()]+)\)|\[(?:in )?([^][]+)\])")
DIVIDED = re.compile(rf"([^/]*[^/\s]) ?/ ?\(?({SYMBOLS})\)?")
SNAKE_CASE = re.compile(r"[A-Za-z][a-z]+(?:_[a-z]+)+")
ENDINGS = {unit.lower(): unit for unit in "mm cm km g kg mg ms min mL kWh EUR USD GBP".split()}  # noqa: SIM905
ENDINGS |= {"pct": "%", "percent": "%", "years": "years", "days": "days"}


def words_and_unit(heading: str) -> tuple[str, str]:
    """What is not plainly a unit stays part of the words.

    >>> [words_and_unit(h) for h in ("Time/s", "km/h", "Sales (net)", "body_mass_g")]
    [('Time', 's'), ('km/h', ''), ('Sales (net)', ''), ('body mass', 'g')]
    """
    if len(heading) > 200:
        return heading, ""
    if found := BRACKETED.fullmatch(heading):
        words, unit = found[1], (found[2] or found[3]).strip()
        if unit in ("C", "F"):
            return (words, f"°{unit}") if "temp" in words.lower() else (heading, "")
        is_attached = heading[len(words)] == "(" and len(words) < 4  # As in f(t) or log(m).
        return (
            (words, unit)
            if len(unit) < 25 and UNIT.fullmatch(unit) and not is_attached
            else (heading, "")
        )
    if len(heading) < 60 and (found := DIVIDED.fullmatch(heading)):
        is_unit_alone = found[1] != "t" and re.fullmatch(ONE, found[1].split()[-1])
        return (heading, "") if is_unit_alone else (found[1], found[2])
    if re.fullmatch(r"[A-Z][a-z]{2,}(?:\.[A-Z][a-z]{2,})+", heading):  # As R writes them.
        return heading.replace(".", " "), ""
    if SNAKE_CASE.fullmatch(heading):
        *words_, last = heading.split("_")
        is_unit = last in ENDINGS and words_[-1] not in ("per", "of", "in")
        return (" ".join(words_), ENDINGS[last]) if is_unit else (heading.replace("_", " "), "")
    return heading, ""
