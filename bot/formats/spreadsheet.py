"""Hunters and Horrors in a spreadsheet: read from CSV, .xlsx or .ods, and written as CSV."""

from bot.formats import delimited, workbook
from bot.formats.columns import COLUMNS
from bot.formats.entries import Fault
from bot.formats.sheet_reader import Contents, SheetReader
from bot.formats.sheet_writer import template, write
from rules.homebrew import Homebrew
from rules.refusal import Refusal
from rules.scores import Reading
from rules.sheet import Kind

__all__ = ["COLUMNS", "SIZE_LIMIT", "Contents", "Fault", "read", "template", "write"]

SIZE_LIMIT = 2 * 2**20
_XLS_SIGNATURE = b"\xd0\xcf\x11\xe0"  # a locked .xlsx has it too


def read(kind: Kind, file: bytes, homebrew: Homebrew, most: int, reading: Reading | None = None) -> Contents:
    """Raises Refusal for what spoils the whole file, and with no `reading` it may raise Unclear."""
    if file.startswith(_XLS_SIGNATURE):
        raise Refusal("That is an old .xls file, or has a password. Save it as .xlsx with no password.")
    table = workbook.read(file) if file.startswith(workbook.SIGNATURE) else delimited.read(file)
    return SheetReader(kind, table, homebrew, reading).read(most)
