"""What a cell's text means in its column, in the form that the rules take."""

import re

from bot.formats.numbers import read_number
from bot.formats.spreadsheet import cells
from bot.formats.spreadsheet.columns import ATTRIBUTES, NAMES, VITALS
from rules.input.ability_fields import ABILITY_FIELDS, ABILITY_TYPES
from rules.input.fields import TYPES
from rules.refusal import Refusal
from rules.text import listed, plain_signs, quote

Value = str | int | tuple[int, int]  # the pair is current and maximum HP

RENAME = "If the column holds something else, rename it."

_NUMBERS = [name for name, kind in (TYPES | ABILITY_TYPES).items() if kind is int]
_ALIVE = ("no", "n", "false", "0", "alive")
_DEAD = ("yes", "y", "true", "1", "x", "dead")
_DATE = re.compile(
    rf"[0-9]{{1,2}}[- ]{cells.MONTH}\b.*|{cells.MONTH}[- ][0-9]+|[0-9]+([-/.])[0-9]{{1,2}}\1[0-9]+.*",
    re.IGNORECASE,
)
_EXPONENT = re.compile(r"-?[0-9](?:\.[0-9]+)?[eE][-+]0?[0-9]")
_MODIFIER = re.compile(r"mod(?:ifier)? ?([-+]?) ?([0-9]+)", re.IGNORECASE)
_AVERAGE_AND_DICE = re.compile(r"[0-9]+ ?\(([0-9]*d[0-9][^()]*)\)(.*)", re.IGNORECASE)


def read_value(field: str, typed: str) -> Value | None:
    """None for a cell that says nothing."""
    if cells.is_blank(field, typed):
        return None
    if cells.DITTO.fullmatch(typed):
        raise Refusal("Write the value out, in place of the ditto mark.")
    if field == "attack" and cells.FIGURE.fullmatch(typed):
        raise Refusal(f"Give the attack's name here. If {quote(typed)} is its bonus, head the column bonus.")
    text = cells.unguarded(field, typed)
    if text == typed and (cause := cells.why_no_material(field, text)):
        raise Refusal(f"{cause} {RENAME}")
    if field in ("cost", "effect", "needs"):  # whole words only, or an effect of Stab would stabilize
        words = ABILITY_FIELDS[field].choices
        if (word := re.sub(r"(?<=\w) action$", "", plain_signs(text).lower().rstrip("."))) not in words:
            raise Refusal(f"Write {listed(words)}, not {quote(text)}. {RENAME}")
        return word
    if field not in NAMES and _EXPONENT.fullmatch(text):
        text = f"{float(text):.15g}"
    if field in VITALS and _DATE.fullmatch(text):
        raise Refusal(cells.DATE_CAUSE)
    if field in ("hp", "max_hp") and text.count("/") == 1:
        current, maximum = text.split("/")
        return read_number(current, "current HP"), read_number(maximum, "maximum HP")
    if field in _NUMBERS:
        return read_number(text, field)
    if field in ("dead", "automatic"):
        if text.lower() not in (*_ALIVE, *_DEAD):
            raise Refusal(f"Write yes or no, not {quote(text)}.")
        return text.lower() in _DEAD or None
    if field in ATTRIBUTES and (found := _MODIFIER.fullmatch(plain_signs(text))):
        return (found[1] or "+") + found[2]
    if field in ("damage", "healing", "barrier") and (found := _AVERAGE_AND_DICE.fullmatch(text)):
        return found[1] + found[2]
    if field in ("damage", "healing", "barrier", "charges", "range") and (
        found := re.fullmatch(r"([0-9]+)[.,]00?", text)
    ):
        return found[1]
    return text
