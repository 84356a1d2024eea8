"""A condition on rows, such as "Region=North". It is only ever split, and never evaluated."""

import re
from typing import NamedTuple

from slrreport.errors import SlrError

FORM = re.compile(r"""\s*("[^"]+"|'[^']+'|[^=<>]+?)\s*(!=|<=|>=|==?|<|>)\s*(\S.*?)\s*""", re.DOTALL)


class Condition(NamedTuple):
    column: str
    sign: str
    value: str

    @classmethod
    def of(cls, text: str) -> Condition:
        """
        >>> Condition.of('Year >= 2020'), Condition.of('"a<b"!="New York"').value
        (Condition(column='Year', sign='>=', value='2020'), 'New York')
        """
        if not (found := FORM.fullmatch(str(text))) or found[3][0] in "=<>":
            raise SlrError(
                f'Cannot read the condition "{text}". Write a column, one of = != < <= > >=, and a '
                'value, as in "Region=North". A shell needs the quotation marks.'
            )
        return cls(_bare(found[1]), "=" if found[2] == "==" else found[2], _bare(found[3]))

    def __str__(self) -> str:
        return " ".join(self)


def _bare(text: str) -> str:
    return text[1:-1] if len(text) > 1 and text[0] == text[-1] and text[0] in "\"'" else text
