"""The rows of a CSV file.

The `csv` module lets a stray quote swallow the rows after it, and splits a line of any length in one call.
"""

import io
import re
from collections.abc import Iterator
from itertools import count, islice, pairwise

from bot.formats.spreadsheet.cells import LIST_LENGTH
from bot.formats.spreadsheet.columns import VITALS, column_of, is_header
from bot.formats.spreadsheet.grid import MOST_COLUMNS, NO_HEADER, TITLE_ROWS, Grid, Row, check_size
from rules.refusal import Refusal
from rules.text import counted

_SAMPLE = 5000  # how much of a quoted cell is searched for rows
_PADDING = 100  # the most spaces around a quoted cell
_OPENING = re.compile(rf' {{0,{_PADDING}}}"')
_AMOUNT = re.compile(r" *[0-9][0-9/.]* *(?:\(.*)?")


def read(file: bytes) -> Grid:
    try:
        text = io.TextIOWrapper(io.BytesIO(file), "utf-8-sig").read() + "\n"
    except UnicodeError:
        raise Refusal("That file is not UTF-8 text. In your spreadsheet, save it as CSV UTF-8.") from None
    for separator in ",;\t|":
        splitter = _Splitter(text, separator)
        rows = splitter.rows()
        for row in islice(rows, TITLE_ROWS):
            if is_header(row.cells):
                check_size(row.number, len(row.cells))
                splitter.expect(row.cells)
                return Grid(row.cells, rows)
    raise Refusal(NO_HEADER)


class _Splitter:
    def __init__(self, text: str, separator: str) -> None:
        self._text, self._separator = text, separator
        self._cell_end = re.compile(rf" {{0,{_PADDING}}}(?=[{separator}\n])")
        self._at = 0
        self._width = 0
        self._vitals: list[int] = []

    def expect(self, headings: list[str]) -> None:
        """The header tells what a row looks like."""
        self._width = len(headings)
        self._vitals = [n for n, c in enumerate(map(column_of, headings)) if c and c.field in VITALS]

    def rows(self) -> Iterator[Row]:
        for number in count(1):
            if self._at >= len(self._text) - 1:
                return
            check_size(number, self._width)
            row = self._row(number)
            if 0 < self._width < len(row.cells) and not row.flaw and self._overflows(row.cells):
                cause = "The row has more cells than the header. Put quotes around text with commas."
                row.flaw = (self._width - 1, cause)
            yield row

    def _row(self, number: int) -> Row:
        text, row = self._text, Row(number, [])
        line_end = text.index("\n", self._at)
        while self._at <= line_end:
            room = MOST_COLUMNS - len(row.cells)
            if not room or text.find('"', self._at, line_end) < 0:
                row.cells += text[self._at : line_end].split(self._separator, room)
                end = line_end
            elif quoted := self._quoted(row, line_end):
                cell, end = quoted
                if end > line_end:
                    line_end = text.index("\n", end)
                row.cells.append(cell.replace('""', '"') if len(cell) <= 2 * LIST_LENGTH else cell)
            else:
                end = text.find(self._separator, self._at, line_end)
                end = line_end if end < 0 else end
                row.cells.append(text[self._at : end])
            self._at = end + 1
        return row

    def _quoted(self, row: Row, line_end: int) -> tuple[str, int] | None:
        """The next cell and where it ends, if it is in quotes. Any other quote mark is plain text."""
        text = self._text
        if not (opening := _OPENING.match(text, self._at)):
            return None
        closing = text.find('"', opening.end())
        while closing >= 0 and text[closing + 1] == '"':
            closing = text.find('"', closing + 2)
        if closing < 0 or not (end := self._cell_end.match(text, closing + 1)):
            return None
        cell = text[opening.end() : closing]
        holds_rows = closing > line_end and self._holds_rows(len(row.cells), line_end, closing)
        if self._cell_end.match(text, opening.end()):  # the opening mark could be a cell by itself
            inner = cell.strip(" ")
            two_dittos = inner[-1] == self._separator or (inner[0], inner[-1]) == (self._separator, "\n")
            if two_dittos or holds_rows:
                return None
        if holds_rows and not row.flaw:
            lines = counted(cell.count("\n"), "more line")
            cause = f"A quote mark takes {lines} into this cell. Remove it, or the line breaks."
            row.flaw = (len(row.cells), cause)
        return cell, end.end()

    def _holds_rows(self, place: int, line_end: int, closing: int) -> bool:
        """Whether the lines of a quoted cell look like rows of the table."""
        text, end = self._text, closing
        if place and text.count(self._separator, text.rindex("\n", 0, closing), closing) == place:
            end = text.index("\n", closing)  # both marks could be in one column, so its whole line counts
        start = line_end if place else self._at
        return any(map(self._is_row, text[start : min(end, start + _SAMPLE)].split("\n")))

    def _is_row(self, line: str) -> bool:
        cells = line.split(self._separator)
        if len(cells) < 2 or not self._width:
            return False
        is_prose = f"{self._separator} " in line or not cells[-1]
        return (
            not cells[0]
            or (len(cells) == self._width and not is_prose)
            or any(_AMOUNT.fullmatch(cells[place]) for place in self._vitals if place < len(cells))
        )

    def _overflows(self, cells: list[str]) -> bool:
        """Empty cells past the header are harmless, unless a split cell such as 1,200 pushed them there."""
        return (
            any(cell.strip().strip(self._separator) for cell in cells[self._width :])
            or '"' in cells
            or any(a[-1:].isdigit() and len(b) == 3 and b.isdigit() for a, b in pairwise(cells))
        )
