"""Work out what one column of cells holds: numbers, dates, times, booleans or text."""

import re
from dataclasses import replace

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from slrreport.data import missing, numbers, times
from slrreport.data.cells import kind_of, may_be_months, mostly
from slrreport.data.table import Column, Parsed, RawTable, Request
from slrreport.errors import SlrError, quoted
from slrreport.periods import month_numbers, read_clock

SAMPLE_CELLS = 200
BOOLEANS = {"true": 1.0, "false": 0.0, "yes": 1.0, "no": 0.0}
COMMA_NOTE = "the comma was read as the decimal mark"
FORMS = "numbers like 1234.5, dates like 2024-01-31 or 2024-01, and times like 9:30"


def parse(table: RawTable, index: int, request: Request, is_asked: bool) -> Parsed:
    """The kind that most cells have decides. The others are strays."""
    column, where = table.columns[index], table.describe(index)
    if column.stored.dtype.kind != "f":
        kind = "date" if column.stored.dtype.kind == "M" else "time"
        return Parsed(kind, column.stored, strays=column.text_flags())
    marks = [*missing.MARKS, *request.na, *map(str.lower, request.na)]
    absent = pc.is_in(pc.ascii_lower(column.text), pa.array(marks, pa.large_string()))
    cells, at = column.text.filter(pc.invert(absent)), column.text_rows[~np.asarray(absent)]
    sample = _sample(cells)
    stored = int(np.count_nonzero(~np.isnan(column.stored))) if len(cells) else 0
    kinds = [kind_of(cell) for cell in sample]

    def is_common(kind: str) -> bool:
        share = kinds.count(kind) / len(kinds) if kinds else 1
        return 2 * (share * len(cells) + stored * (kind == "number")) >= len(cells) + stored

    if is_common("number"):
        parsed = _numbers(cells, sample, column, table, request, where)
    elif times.are_clocks(sample):
        parsed = times.parse_clocks(cells, where)
    elif mostly(lambda cell: cell.lower() in BOOLEANS, sample):
        found = pc.index_in(pc.ascii_lower(cells), pa.array(list(BOOLEANS), pa.large_string()))
        notes = ["yes was read as 1 and no as 0"] if sample[0].lower() in ("yes", "no") else []
        parsed = Parsed("boolean", np.asarray(pa.array(BOOLEANS.values()).take(found)), notes)
    else:
        # Other languages' months take a moment to load, so there must be a reason to try them.
        dated = is_asked or "time" in kinds or mostly(re.compile(r"\D \d{4}$").search, sample)
        dated = dated or len({cell[:3].lower() for cell in sample} & {*month_numbers("en")}) > 1
        language = times.language_of(sample) if dated else None
        if not language and (not is_common("time") or mostly(read_clock, sample)):
            return Parsed(
                "text", np.broadcast_to(np.nan, len(column.stored)), strays=column.text_flags()
            )
        parsed = times.parse_dates(cells, request.date_order, language or "en", where)

    read, parsed.strays = parsed.values, np.zeros(len(column.stored), bool)
    if parsed.kind == "number":
        is_shared = column.stored.flags.writeable and not len(cells)  # Which saves memory.
        parsed.values = column.stored if is_shared else column.stored.copy()
    else:
        parsed.values = np.full(len(column.stored), np.nan).astype(read.dtype)
    if parsed.kind != "number" or parsed.unit in numbers.SHARES:  # Beside 15%, 0.2 may be 0.2%.
        parsed.strays = ~np.isnan(column.stored) & (column.stored != 0)
    parsed.values[at], parsed.strays[at] = read, np.isnan(read)
    parsed.missing = pc.unique(column.text.filter(absent)).to_pylist()
    return parsed


def fault_of(table: RawTable, index: int) -> str:
    """Why a column that should hold values cannot be used, if it cannot."""
    parsed = table.parsed[index]
    strays = np.flatnonzero(parsed.strays)
    if parsed.doubt or not len(strays):
        return parsed.doubt
    column, where = table.columns[index], table.describe(index)
    spellings = list(
        dict.fromkeys(column.cell(position)[:60] for position in strays[:200].tolist())
    )
    if parsed.kind == "text" or (len(spellings) > 2 and 3 * len(strays) > column.filled().sum()):
        return (
            f"The values in {where}, such as {quoted(spellings[:2])}, are not in a form that can "
            f"be read as numbers or times. Write {FORMS}, with any unit in the heading."
        )
    cell = spellings[0]
    like = " like the others" if kind_of(cell) else ""
    others = f" (nor are {len(strays) - 1:,} more cells)" if len(strays) > 1 else ""
    return (
        f'Row {table.rows[strays[0]]} in {where} holds "{cell}", which is not a {parsed.kind}'
        f'{like}{others}. Correct {"them" if others else "that cell"}, or add --na "{cell}" to '
        "treat it as missing (na= in Python)."
    )


def settle_numbers(parsed: Parsed, name: str, request: Request, where: str) -> Parsed:
    """What only the table's own rows can show: codes for missing values, and dates in digits."""
    for code in filter(numbers.is_number, request.na):
        # A code such as 1,000 is read as the column's own cells are.
        mark = next(iter(numbers.marks_shown([code])), parsed.mark)
        hits = parsed.values == numbers.parse_numbers(pa.array([code]), mark, "")[0]
        if hits.any():
            parsed.values = np.where(hits, np.nan, parsed.values)
            parsed.missing.append(code)
    if not parsed.unit and (dates := times.spelled_in_digits(parsed.values)):
        return replace(dates, missing=parsed.missing)
    if "none" not in map(str.lower, request.na) and (
        doubt := missing.code_in(parsed.values, where)
    ):
        raise SlrError(doubt)
    if re.search(r"(?i)\b(?:date|day|datum)\b", name) and (
        25000 < np.fmin.reduce(parsed.values) <= np.fmax.reduce(parsed.values) < 60000
    ):
        parsed.notes.append("the values may be a spreadsheet's day numbers, and stay numbers")
    return parsed


def _numbers(
    cells: pa.Array,
    sample: list[str],
    column: Column,
    table: RawTable,
    request: Request,
    where: str,
) -> Parsed:
    if not sample:
        notes = [COMMA_NOTE] if column.mark == "," else []
        return Parsed("number", np.empty(0), notes, mark=column.mark or ".")
    unit = numbers.unit_shown(sample)
    mark, notes, doubt = _decimal_mark(cells, sample, unit, column, table, request)
    values = numbers.parse_numbers(cells, mark, unit)
    if (unread := np.isnan(values)).any():  # A sign that the sample missed, or a footnote's.
        rest = cells.filter(unread)
        bare = pc.replace_substring_regex(rest, numbers.FLAG, "")
        unit = unit or numbers.unit_shown(_sample(bare)).strip("%‰")
        values[unread] = numbers.parse_numbers(bare, mark, unit)
        if (np.asarray(pc.not_equal(bare, rest)) & ~np.isnan(values[unread])).any():
            notes.append("footnote signs after numbers were ignored")
    grouper = numbers.OTHER_MARK[mark]
    # It changes a value a thousandfold, so it is also sought outside the sample.
    if grouper in "".join(filter(kind_of, sample)) or (
        np.asarray(pc.match_substring(cells, grouper))[~unread].any()
    ):
        notes.append(f'"{grouper}" was read as a thousands mark')
    spellings = {
        "spaces or apostrophes were read as thousands marks": f"[0-9][{numbers.GROUPERS}][0-9]",
        "brackets were read as a minus sign": r"^\D*\(",
        "other forms of the minus sign were read as minus": f"[{numbers.MINUS[1:]}]|-$",
    }
    read = "\n".join(filter(numbers.is_number, sample))
    notes += [note for note, sign in spellings.items() if re.search(sign, read, re.M)]
    if unit:
        notes.append(f'"{unit}" was read as the unit' + (", so 15% is 15" if unit == "%" else ""))
    if read and table.separator is None and unit != "%":
        notes.append("numbers stored as text were read as numbers")
    if doubt:
        doubt = (
            f'"{doubt}" in {where} may have a decimal mark or a thousands mark, and the rest of '
            'the file does not show which. Add --decimal "," or --decimal "." (decimal= in Python).'
        )
    return Parsed("number", values, notes, unit=unit, mark=mark, doubt=doubt)


def _decimal_mark(
    cells: pa.Array, sample: list[str], unit: str, column: Column, table: RawTable, request: Request
) -> tuple[str, list[str], str]:
    """From the option, the column's own cells or the other columns; else a cell in doubt."""
    sample = list(filter(numbers.is_number, sample))
    if sample and may_be_months(sample):
        return ".", [], ""
    shown, doubtful = numbers.marks_shown(sample), []
    if not shown:
        marked = cells.filter(pc.match_substring_regex(cells, r"[0-9][.,]|[.,][0-9]"))
        either_way = pc.match_substring_regex(marked, r"^\D*[1-9]\d?\d?[.,]\d{3}\D*$")
        shown = numbers.marks_shown(_sample(marked.filter(pc.invert(either_way))))
        doubtful = list(filter(numbers.is_number, _sample(marked.filter(either_way))))
    own = shown.most_common(1)[0][0] if shown else None
    mark = request.decimal or column.mark or own
    if not mark and doubtful:
        mark = table.decimal_clue or _likely_mark(sample, doubtful, unit, column, table.separator)
        if not mark:
            return ".", [], doubtful[0]
    if mark == ",":
        return mark, [COMMA_NOTE] if column.mark or "," in "".join(sample + doubtful) else [], ""
    inferred = not request.decimal and table.separator != "," and "." in "".join(doubtful)
    return ".", ["the point was read as the decimal mark"] if inferred else [], ""


def _likely_mark(
    sample: list[str], doubtful: list[str], unit: str, column: Column, separator: str | None
) -> str | None:
    """The decimal mark of a column whose cells, such as 1.130, can all be read in two ways."""
    if re.fullmatch(r"(?:US|AU|CA|NZ|HK|A|C)?\$|[£¥₹₩]", unit):
        return "."  # As the countries of these currencies write it.
    if any("," in cell for cell in doubtful):
        is_money = unit.strip("%‰") and all("," in cell for cell in doubtful)
        return "." if is_money and separator == "," else None
    whole = [_digits(cell) for cell in sample if "." not in cell]
    whole += [abs(value) for value in column.stored[:1000] if not np.isnan(value)]
    if whole:  # Beside 990, the cell 1.130 may be thousands.
        are_small = max(whole) < 30 * min(map(_digits, doubtful)) / 1000
        return "." if are_small and separator == "," else None
    # A program that prints three decimals prints them in every cell.
    return "." if separator not in (";", None) else None


def _digits(cell: str) -> float:
    return float(re.sub(r"\D", "", cell) or 0)


def _sample(cells: pa.Array) -> list[str]:
    """Cells from the whole length of a column."""
    picks = np.linspace(0, len(cells) - 1, min(len(cells), SAMPLE_CELLS)).astype(int)
    return cells.take(picks).to_pylist()
