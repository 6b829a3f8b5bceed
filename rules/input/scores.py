"""Telling scores from modifiers. One creature's attributes are judged together."""

import re
from collections.abc import Mapping
from enum import StrEnum

from msgspec import Struct

from rules import limits
from rules.attributes import Attribute, modifier_of
from rules.refusal import Refusal
from rules.text import plain_signs, quote

LEAST_SURE_SCORE = 8  # no Hunter starts with less
LEAST_LIKELY_SCORE = 4

_NUMBER = re.compile(
    r"(?:(?P<word>score) ?)?(?P<digits>[0-9]{1,3})?(?: ?\(?(?P<signed>[-+] ?[0-9]{1,3})\)?)?"
)


class Reading(StrEnum):
    """How to take numbers that have no sign."""

    SCORES = "scores"
    MODIFIERS = "modifiers"
    MIXED = "mixed"  # scores from 8 up and modifiers below, wherever it is not evident


class Attributes(Struct, frozen=True):
    """Each attribute that was given is in one of the two."""

    scores: dict[Attribute, int]
    modifiers: dict[Attribute, int]


class Unclear(Refusal):
    """The numbers could be scores or modifiers, and only whoever typed them knows."""

    def __init__(self, name: str, typed: Mapping[Attribute, str]) -> None:
        super().__init__(f"{name}'s attributes could be scores or modifiers. Write modifiers with a sign.")
        self.name, self.typed = name, typed


def read(name: str, typed: Mapping[Attribute, str], reading: Reading | None = None) -> Attributes:
    """`+2`, `-1`, `14`, `score 5` or `14 (+2)` for each. With no `reading`, it may raise Unclear."""
    found, bare = Attributes({}, {}), {}
    for attribute, text in typed.items():
        parts = _NUMBER.fullmatch(re.sub(r"[.,]0+$", "", plain_signs(text).lower()))
        if not parts or not (parts["digits"] or parts["signed"]):
            raise Refusal(f"Give {attribute} as a modifier like +2 or a score like 14, not {quote(text)}.")
        signed = int(parts["signed"].replace(" ", "")) if parts["signed"] else None
        if not parts["digits"]:
            found.modifiers[attribute] = signed or 0
        elif signed is None and not parts["word"]:
            bare[attribute] = int(parts["digits"])
        elif signed in (None, modifier_of(score := int(parts["digits"]))):
            found.scores[attribute] = score
        else:
            raise Refusal(
                f"A score of {score} in {attribute} is {modifier_of(score):+}. Give only one of the two."
            )
    if reading in (None, Reading.MIXED) and not (reading := _evident(list(bare.values())) or reading):
        raise Unclear(name, typed)
    for attribute, number in bare.items():
        is_score = reading is Reading.SCORES or (reading is Reading.MIXED and number >= LEAST_SURE_SCORE)
        (found.scores if is_score else found.modifiers)[attribute] = number
    for attribute in typed:
        modifier = found.modifiers.get(attribute, modifier_of(found.scores.get(attribute, 0)))
        limits.within(f"a modifier for {attribute}", modifier, -limits.MODIFIER, limits.MODIFIER)
    return found


def _evident(bare: list[int]) -> Reading | None:
    if not bare or max(bare) < LEAST_LIKELY_SCORE:
        return Reading.MODIFIERS
    if max(bare) >= LEAST_SURE_SCORE and min(bare) >= LEAST_LIKELY_SCORE:
        return Reading.SCORES
    return None
