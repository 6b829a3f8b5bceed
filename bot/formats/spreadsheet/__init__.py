"""Hunters and Horrors in a spreadsheet: read from CSV, .xlsx or .ods, and written as CSV."""

from bot.formats.spreadsheet import delimited, workbook
from bot.formats.spreadsheet.columns import COLUMNS
from bot.formats.spreadsheet.entries import Fault
from bot.formats.spreadsheet.reader import Contents, Saved, SheetReader
from bot.formats.spreadsheet.writer import template, write
from rules.input.scores import Reading
from rules.model.homebrew import Homebrew
from rules.model.sheet import Kind
from rules.refusal import Refusal

__all__ = ["COLUMNS", "SIZE_LIMIT", "Contents", "Fault", "read", "template", "write"]

SIZE_LIMIT = 8 * 2**20  # room for an export of the largest bestiary
_XLS_SIGNATURE = b"\xd0\xcf\x11\xe0"  # a locked .xlsx has it too


def read(
    kind: Kind,
    file: bytes,
    homebrew: Homebrew,
    most: int,
    reading: Reading | None = None,
    saved: Saved = lambda name: None,
) -> Contents:
    """Raises Refusal for what spoils the whole file, and with no `reading` it may raise Unclear."""
    if file.startswith(_XLS_SIGNATURE):
        raise Refusal("That is an old .xls file, or has a password. Save it as .xlsx with no password.")
    grid = workbook.read(file) if file.startswith(workbook.SIGNATURE) else delimited.read(file)
    return SheetReader(kind, grid, homebrew, reading, saved).read(most)
