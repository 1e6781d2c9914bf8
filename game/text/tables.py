"""A table, as Excel, Sheets or Notepad save it: rows of text, with their numbers."""

import csv
import io
import re
import zipfile
from collections.abc import Iterable, Iterator
from datetime import date, time, timedelta
from itertools import islice
from typing import Any, NamedTuple

from game.text.files import NotText, decode
from game.text.messages import Message, Typed, msg
from game.text.numbers import read_number
from game.text.typed import storable

MOST_BYTES, MOST_UNPACKED = 10**6, 10**7
MOST_SHEETS, MOST_LINES, MOST_COLUMNS = 10, 20_000, 40  # that are looked at, empty ones too
_SEPARATORS = "\t;|,"  # the likelier a character is in a sentence, the later it is tried
_OLD_EXCEL = b"\xd0\xcf\x11\xe0"
_RULE = re.compile(r"[-=: ]*|```\w*")  # Markdown's, under a table's header or around it


class Row(NamedTuple):
    number: int
    cells: list[str]


class Table(NamedTuple):
    rows: list[Row]  # without the empty ones
    separator: str


def read_table(data: bytes, name: str) -> Table:
    """Raises NotText, with the cause."""
    if len(data) > MOST_BYTES:
        raise NotText(too_large(name))
    if data.startswith(_OLD_EXCEL):
        problem = msg("The file {file} is an old or locked Excel file. Save it as xlsx or CSV.")
        raise NotText(problem(file=name))
    if data.startswith(b"PK\x03\x04"):
        return Table(_rows(enumerate(_sheet(data, name), start=1)), "")
    return _text_table(decode(data, name), name)


def too_large(name: str) -> Message:
    return msg("The file {file} is over {most} MB.", file=name, most=MOST_BYTES // 10**6)


def _rows(numbered: Iterable[tuple[int, list[str]]]) -> list[Row]:
    rows = (Row(n, [" ".join(storable(cell).split()) for cell in cells]) for n, cells in numbered)
    return [row for row in rows if not all(map(_RULE.fullmatch, row.cells))]


def _text_table(text: str, name: str) -> Table:
    def split(separator: str) -> Table:
        reader = csv.reader(
            io.StringIO(text), delimiter=separator, skipinitialspace=separator != "\t"
        )
        try:
            return Table(_rows((reader.line_num, cells) for cells in reader), separator)
        except csv.Error:
            problem = msg("The file {file} has a quote that is never closed, before line {line}.")
            raise NotText(problem(file=name, line=reader.line_num)) from None

    if named := re.match(r'"?sep=(.)"?\n', text, re.IGNORECASE):  # Excel's own hint
        text = text[named.end() - 1 :]
        return split(named[1])
    lines = [line for line in text.split("\n") if line.strip() and not line.startswith("#")]
    # A list of answers alone may have commas in its numbers.
    numbers = sum(read_number(re.sub(r" [^\d]+$", "", line)) is not None for line in lines)
    for separator in _SEPARATORS if 2 * numbers <= len(lines) else _SEPARATORS[:-1]:
        table = split(separator)
        if 2 * sum(len(row.cells) > 1 for row in table.rows) >= max(len(table.rows), 1):
            return table
    return split("\t")


def _sheet(data: bytes, name: str) -> list[list[str]]:
    """The fullest sheet, so that a cover or a page of notes is passed over."""

    def filled(title: str) -> int:
        return sum(bool(cell) for row in sheets[title] for cell in row)

    sheets = _visible_sheets(data, name)
    titles = sorted(sheets, key=filled, reverse=True)
    if len(titles) > 1 and 2 * filled(titles[1]) > filled(titles[0]):
        problem = msg("The file {file} has the sheets {one} and {other}. Send only one, as CSV.")
        raise NotText(problem(file=name, one=Typed(titles[0]), other=Typed(titles[1])))
    return sheets[titles[0]] if titles else []


def _visible_sheets(data: bytes, name: str) -> dict[str, list[list[str]]]:
    try:
        # zipfile reads no more than the size that is declared, so the sum can be trusted.
        parts = zipfile.ZipFile(io.BytesIO(data)).infolist()
        if sum(part.file_size for part in parts) > MOST_UNPACKED:
            problem = msg("The file {file} unpacks to over {most} MB.", most=MOST_UNPACKED // 10**6)
            raise NotText(problem(file=name))
        import openpyxl  # only here, since it is slow to load

        book = openpyxl.load_workbook(io.BytesIO(data), read_only=True, data_only=True)
        shown = [sheet for sheet in book.worksheets if sheet.sheet_state == "visible"]
        return {sheet.title: list(_cells(sheet)) for sheet in shown[:MOST_SHEETS]}
    except NotText:
        raise
    except Exception:  # openpyxl has no error of its own for a damaged file
        problem = msg(
            "The file {file} is not an Excel workbook that can be read. Save it as xlsx or CSV."
        )
        raise NotText(problem(file=name)) from None


def _cells(sheet: Any) -> Iterator[list[str]]:
    sheet.reset_dimensions()  # some programs write wrong ones
    for row in islice(sheet.iter_rows(max_col=MOST_COLUMNS), MOST_LINES):
        yield [_shown(cell.value, cell.number_format or "") for cell in row]


def _shown(value: object, number_format: str) -> str:
    if value is None:
        return ""
    if isinstance(value, date | time | timedelta):
        return str(value).removesuffix(" 00:00:00")
    if isinstance(value, bool) or not isinstance(value, int | float):
        return str(value)
    if "%" in number_format:
        return f"{value * 100:g}%"
    # Four decimals, since three would look like thousands.
    return str(int(value)) if value == int(value) else f"{value:.4f}"
