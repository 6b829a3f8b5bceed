"""The rows of an .xlsx or .ods file.

A tiny workbook can make calamine ask for gigabytes and abort, so `workbook_child` runs in its own process.
"""

import io
import os
import subprocess
import sys
from pathlib import Path

from msgspec import Struct, json

from bot.formats.spreadsheet.grid import Grid, Row
from rules.refusal import Refusal

SIGNATURE = b"PK\x03\x04"
UNPACKED_LIMIT = 32 * 2**20
TEXT_LIMIT = 8 * 2**20  # of the rows that the child hands back
MEMORY_LIMIT = 512 * 2**20
SECONDS_LIMIT = 20
TOO_BIG = "That workbook is too big to read. Copy the table alone to a new one, or save it as CSV UTF-8."


class Summary(Struct):
    """The child's first line of JSON. Each further line is a Row."""

    headings: list[str] = []
    notes: list[str] = []
    refusal: str = ""


def read(file: bytes) -> Grid:
    try:
        child = subprocess.run(
            [sys.executable, "-m", "bot.formats.spreadsheet.workbook_child"],
            input=file,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            cwd=Path(__file__).parents[3],  # so that it finds this copy of `bot`
            env={name: value for name, value in os.environ.items() if name != "DISCORD_TOKEN"},
            timeout=SECONDS_LIMIT,
        )
    except subprocess.TimeoutExpired:
        raise Refusal(TOO_BIG) from None
    if child.returncode == 1:  # Python's own failure, such as a broken install
        child.check_returncode()
    if child.returncode:
        raise Refusal(TOO_BIG)
    lines = io.BytesIO(child.stdout)
    summary = json.decode(next(lines), type=Summary)
    if summary.refusal:
        raise Refusal(summary.refusal)
    return Grid(summary.headings, map(json.Decoder(Row).decode, lines), summary.notes)
