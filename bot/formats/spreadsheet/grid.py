"""Rows of text under a header, from whichever kind of file."""

from collections.abc import Iterator

from msgspec import Struct

from rules import limits

MOST_ROWS = 20_000
MOST_COLUMNS = 200
TITLE_ROWS = 20  # how far down the header may be
NO_HEADER = "I found no header row with name and HP columns. Start from the template: import with no file."


class Row(Struct):
    number: int
    cells: list[str]
    flaw: tuple[int, str] | None = None  # where its cells may have been split wrongly, and why


class Grid(Struct):
    headings: list[str]
    rows: Iterator[Row]
    notes: list[str] = []


def check_size(rows: int, columns: int) -> None:
    limits.room_for(rows, MOST_ROWS, "rows, empty ones included")
    limits.room_for(columns, MOST_COLUMNS, "columns")
