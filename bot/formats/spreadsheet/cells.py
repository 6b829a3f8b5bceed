"""Text in a cell that stands for something else, and the apostrophe that makes it plain text again."""

import re

from bot.formats.spreadsheet.columns import NAMES
from rules import limits
from rules.model.sheet import DEFENCES
from rules.refusal import Refusal
from rules.statuses.table import DAMAGE_TYPES
from rules.text import clean, quote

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
MONTH = "(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)"
# It would rewrite these as a number, a date, a time or a truth value.
_VALUE = re.compile(
    rf"[($€£.]?[0-9][-0-9.,:/ ]*(?:e[-+]?[0-9]+|[%)€]|[ap]m|{MONTH}[a-z]*[-0-9 ]*)?"
    rf"|{MONTH}[a-z]*[-/ ][0-9][-0-9,/ ]*|true|false",
    re.IGNORECASE,
)
_LIKE_DITTOS = re.compile(r",(?:.*,)?")  # once it is between quote marks
_NOT_NAMES = (BLANK, BLANK_OR_NAME, DITTO, ERROR, FIGURE, TOTAL, _VALUE, _LIKE_DITTOS)
_BETWEEN = re.compile(r" ?(?:[,;/&+|]|\b(?:and|or|damage)\b) ?")
_PROSE = re.compile(r"(?:(?!(?:and|or)\b)\b[^\s,;/&+|]+(?: |$)){3}", re.IGNORECASE)


def guarded(field: str, text: str) -> str:
    return f"'{text}" if _needs_guard(field, text) else text


def unguarded(field: str, text: str) -> str:
    return text[1:] if text.startswith("'") and _needs_guard(field, text) else text


def _needs_guard(field: str, text: str) -> bool:
    text = text.lstrip("'")
    if why_no_material(field, text):
        return True
    return bool(_FORMULA.match(text)) or (field in NAMES and any(p.fullmatch(text) for p in _NOT_NAMES))


def why_no_material(field: str, text: str) -> str | None:
    """Any word can be a material, so what people more often keep under these headings is told apart."""
    if field in ("material", "weak_to") and _PROSE.search(text):
        return f"Give materials of one or two words, like silver, not {quote(text)}."
    if field == "weak_to" and any(part in DAMAGE_TYPES for part in _BETWEEN.split(text.lower())):
        return "Give materials here, like silver, and damage types under vulnerable."
    return None


def is_cut(field: str, cell: str) -> bool:
    """People keep whole pages in their notes."""
    return field == "notes" and len(cell.strip().removeprefix("'")) > CELL_LENGTH


def is_blank(field: str, text: str) -> bool:
    return bool(not text or BLANK.fullmatch(text) or (field != "name" and BLANK_OR_NAME.fullmatch(text)))


def read_text(field: str, cell: str) -> str:
    """The length comes first, since normalizing text can take quadratic time."""
    cell = cell.strip()
    if is_cut(field, cell):
        cell = f"{cell[: CELL_LENGTH - 1]}…"
    parts = cell.split(",") if field in DEFENCES and len(cell) <= LIST_LENGTH else [cell]
    if max(map(len, parts)) > CELL_LENGTH + cell.startswith("'"):
        raise Refusal(f"That cell has more than {CELL_LENGTH} characters. Shorten it.")
    text = clean(cell)
    if text == DATE:
        raise Refusal(DATE_CAUSE)
    if ERROR.fullmatch(text):
        raise Refusal(f"That cell's formula gives no value ({text}). Type the value.")
    return text
