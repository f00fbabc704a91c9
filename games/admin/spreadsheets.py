"""CSV as a spreadsheet wants it."""

import codecs
import csv
import io
import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain

from django.utils.formats import get_format

CSV = "text/csv; charset=utf-8"

Row = Sequence[str | int | None]

# A formula may also start after a separator, where a spreadsheet splits on the other one.
_FORMULA = re.compile(r"""(?:^|(?<=[,;\t\r\n]))(?=[\s"]*[-=+@－＝＋＠])""")
_NUMBER_OR_DATE = re.compile(r"\d[-\d.,:/eE% ]*")
_GUARD = re.compile(r"""(?:^|(?<=[,;]))'(?=[\s"]*[-=+@－＝＋＠])|^'(?=\d)""")


def as_text(text: str) -> str:
    """Someone's words, which a spreadsheet must not calculate or turn into a number."""
    guarded = _FORMULA.sub("'", text)
    return f"'{guarded}" if _NUMBER_OR_DATE.fullmatch(text) else guarded


def from_cell(cell: str) -> str:
    """The words again, from a cell as a CSV file or a spreadsheet shows it."""
    if len(cell) > 1 and cell[0] in '"“„' and cell[-1] in '"”“':
        cell = cell[1:-1].replace('""', '"')
    return _GUARD.sub("", cell)


def csv_chunks(headings: Row, batches: Iterable[Iterable[Row]]) -> Iterator[bytes]:
    # Excel needs the mark to read UTF-8, and semicolons wherever decimals take a comma.
    yield codecs.BOM_UTF8
    delimiter = ";" if get_format("DECIMAL_SEPARATOR") == "," else ","
    for rows in chain([[headings]], batches):
        text = io.StringIO()
        csv.writer(text, delimiter=delimiter).writerows(rows)
        yield text.getvalue().encode()
