"""Refuse a row of a text file whose cells may have moved to other columns."""

import numpy as np

from slrreport.data.cells import kind_of
from slrreport.data.table import RawTable, name_rows
from slrreport.errors import SlrError

NUMBER = r"^[-+]?[0-9][0-9.,]*$"


def check_rows(table: RawTable) -> None:
    width, lengths = len(table.names), table.lengths
    lengths = lengths[lengths.index.isin(table.rows)] if len(lengths) else lengths
    last_value = max(table.valued, default=width - 1)
    # Spaces hide which cell is absent.
    needed = width if table.separator == " " else last_value + 1
    short = lengths[lengths < width]
    is_cut = table.ends_abruptly and short.index.tolist() == [table.rows[-1]]
    for row, cells in (short if is_cut else short[short < needed]).items():
        raise _ragged(table, row, cells, "The file may be cut short, or a cell left out")
    if len(short):
        table.notes.append(
            f"The last cells of {name_rows(short.index)} are absent and count as empty."
        )

    beyond = [table.columns.pop(i) for i in list(table.columns) if i >= width]
    cause = "A cell may hold the separator without quotes around it"
    flagged = np.zeros(len(table.rows), bool)
    for extra, column in enumerate(beyond, 1):
        flagged |= column.text_flags()
        for position in np.flatnonzero(column.matches(NUMBER))[:1]:
            raise _ragged(table, table.rows[position], width + extra, cause)
    last = table.columns.get(width - 1)
    if last and width - 1 not in table.valued:
        # A number among the remarks, in a row that is too long.
        for row in lengths.index[lengths > width][:1000]:
            if kind_of(last.cell(table.rows.get_loc(row))):
                raise _ragged(table, row, lengths[row], cause)
    if flagged.any():
        table.notes.append(
            f"Words beyond the last column were ignored in {name_rows(table.rows[flagged])}."
        )
    has_gaps = last and (width - 1 not in table.of_kind("number") or not last.filled().all())
    if last and has_gaps and table.separator == ",":
        _check_split_thousands(table, last.matches(NUMBER) | ~np.isnan(last.stored))


def _check_split_thousands(table: RawTable, spilled: np.ndarray) -> None:
    """An unquoted 1,300 leaves a 1 among large numbers, and fills a last column that has gaps."""
    if spilled.all() or not spilled.any():
        return
    for i in table.of_kind("number"):
        values = np.abs(table.parsed[i].values)
        if i + 1 not in table.columns or np.isnan(values[~spilled]).all():
            continue
        least, most = np.nanmin(values[~spilled]), np.nanmax(values[~spilled])
        suspects = spilled & (values >= 1) & (values < least / 10) & (values == np.floor(values))
        # With their thousands they would suit the column, and no value lies in between.
        largest = values[suspects].max(initial=0)
        if 100 * largest > most or (values[values > largest] <= 10 * largest).any():
            continue
        for position in np.flatnonzero(suspects)[:100].tolist():
            thousands, rest = (table.columns[j].cell(position) for j in (i, i + 1))
            # Arrow has dropped the zeros of 1,050 if it parsed the cell.
            digits = len(rest.partition(".")[0])
            if kind_of(rest) and (digits == 3 or not table.columns[i + 1].text_flags()[position]):
                raise SlrError(
                    f"Row {table.rows[position]} of {table.source} has {thousands},{rest} without "
                    "quotes, which makes two cells. Write the number without its comma."
                )


def _ragged(table: RawTable, row: object, cells: int, cause: str) -> SlrError:
    count = "1 cell" if cells == 1 else f"{cells} cells"
    return SlrError(
        f"Row {row} of {table.source} has {count} where the table has {len(table.names)} columns. "
        f"{cause}. Correct or remove that row."
    )
