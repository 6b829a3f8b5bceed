"""Attributes in a free roll, as in `2d10+Str`."""

import re
from collections.abc import Callable

from rules import limits
from rules.attributes import Attribute, read_attribute
from rules.text import plain_signs

_WORDS = "|".join(("awr", "chr", *(a[:length] for a in Attribute for length in (len(a), 4, 3))))
# Only dice come before it, and a minus sign touches it: `2d10 - Strength to climb` has a comment.
_TERM = re.compile(
    rf"(?P<dice>(?:[-+*%()0-9 ]|k[hl]|d)*?[0-9%)]) ?(?:\+ ?|(?P<minus>-))(?P<word>{_WORDS})\b", re.IGNORECASE
)


def with_modifiers(typed: str, modifier_of: Callable[[Attribute], int]) -> tuple[str, dict[Attribute, int]]:
    """The roll with a number in place of each attribute, and the modifiers that were used."""
    used = {}
    text = plain_signs(typed) if len(typed) <= limits.EXPRESSION_LENGTH + limits.NOTE_LENGTH else ""
    while found := _TERM.match(text):
        attribute = read_attribute(found["word"])
        used[attribute] = modifier_of(attribute)
        text = f"{found['dice']}{used[attribute] * (-1 if found['minus'] else 1):+}{text[found.end() :]}"
    return text if used else typed, used
