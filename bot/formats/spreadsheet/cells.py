"""Text in a cell that stands for something else, and the apostrophe that makes it plain text again."""

import re

from bot.formats.spreadsheet.columns import NAMES
from rules import limits
from rules.model.sheet import DEFENCES
from rules.refusal import Refusal
from rules.text import clean

CELL_LENGTH = limits.NOTE_LENGTH
LIST_LENGTH = 2500  # room for every damage type that a server can have
DATE = "#DATE!"  # stands in for a workbook's date or time
DATE_CAUSE = "The spreadsheet turned that into a date. Format the column as text, and type it again."

BLANK = re.compile(r"[-−–—―‐‑‒－_]+|n ?/ ?a|n\.a\.?|\(?none\)?\.?", re.IGNORECASE)
BLANK_OR_NAME = re.compile(r"na|nan|nil|null", re.IGNORECASE)
DITTO = re.compile(r'["“”″〃]')
ERROR = re.compile(r"#[A-Z][A-Z0-9/_]*[!?]|#N/A|Err:[0-9]{3}")
FIGURE = re.compile(r"[-+−]?[0-9]+")
TOTAL = re.compile(
    r"(?:(?:grand|sub|party|group|overall|hp)[- ]?)?(?:totals?|sums?|(?P<mean>averages?|avg|mean|median))"
    r"(?: (?:of |for )?(?:all|hp|party|hunters|horrors|creatures))?\.? ?(?:[:=].*|\(.*\))?",
    re.IGNORECASE,
)
# A spreadsheet would run these as formulas, or turn a level such as 1/4 into a date.
_FORMULA = re.compile(r"[-+=@＝＋－＠]|[0-9]+/[0-9]+$")
_NOT_NAMES = (BLANK, BLANK_OR_NAME, DITTO, ERROR, FIGURE, TOTAL)


def guarded(field: str, text: str) -> str:
    return f"'{text}" if _needs_guard(field, text) else text


def unguarded(field: str, text: str) -> str:
    return text[1:] if text.startswith("'") and _needs_guard(field, text) else text


def _needs_guard(field: str, text: str) -> bool:
    text = text.lstrip("'")
    return bool(_FORMULA.match(text)) or (field in NAMES and any(p.fullmatch(text) for p in _NOT_NAMES))


def is_blank(field: str, text: str) -> bool:
    return bool(not text or BLANK.fullmatch(text) or (field != "name" and BLANK_OR_NAME.fullmatch(text)))


def read_text(field: str, cell: str) -> str:
    """The length comes first, since normalizing text can take quadratic time."""
    cell = cell.strip()
    if field == "notes" and len(cell) > CELL_LENGTH:  # people keep whole pages there
        cell = f"{cell[: CELL_LENGTH - 1]}…"
    parts = cell.split(",") if field in DEFENCES and len(cell) <= LIST_LENGTH else [cell]
    if max(map(len, parts)) > CELL_LENGTH:
        raise Refusal(f"That cell has more than {CELL_LENGTH} characters. Shorten it.")
    text = clean(cell)
    if text == DATE:
        raise Refusal(DATE_CAUSE)
    if ERROR.fullmatch(text):
        raise Refusal(f"That cell's formula gives no value ({text}). Type the value.")
    return text
