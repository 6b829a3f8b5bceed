"""The six attributes, and what a Horror's level gives it."""

import re
from enum import StrEnum

from rules import limits
from rules.refusal import Refusal
from rules.text import pick, plain_signs, quote


class Attribute(StrEnum):
    STRENGTH = "Strength"
    DURABILITY = "Durability"
    INTELLECT = "Intellect"
    AWARENESS = "Awareness"
    DEXTERITY = "Dexterity"
    CHARM = "Charm"


LEVELS = ("0", "1/8", "1/4", "1/2", *map(str, range(1, 26)))
_BASE_HP = (
    4, 5, 8, 10, 16, 30, 46, 64, 80, 100, 120, 140, 170, 190, 220,
    250, 280, 310, 350, 380, 420, 460, 500, 540, 580, 630, 670, 720, 770,
)  # fmt: skip
BASE_HP = dict(zip(LEVELS, _BASE_HP, strict=True))
CORE_SCORE = {level: 8 + index for index, level in enumerate(LEVELS)}
NON_CORE_GAP = 3

_SHORT_NAMES = {"awr": Attribute.AWARENESS, "chr": Attribute.CHARM}
_DECIMAL_LEVELS = {".125": "1/8", ".25": "1/4", ".5": "1/2"}
_MODIFIER = re.compile(
    r"(?:(?P<word>score) ?)?(?P<bare>[0-9]{1,3})?(?: ?\(?(?P<signed>[-+] ?[0-9]{1,3})\)?)?"
)


def modifier_of(score: int) -> int:
    return (score - 10) // 2


def read_attribute(typed: str) -> Attribute:
    return _SHORT_NAMES.get(typed.strip().lower()) or pick(typed, Attribute, str, "attribute")


def read_level(typed: str) -> str:
    level = re.sub(r"^(level|lvl|lv)|\s|\.0+$", "", plain_signs(typed).lower()).replace("⁄", "/")
    level = _DECIMAL_LEVELS.get(level.replace(",", ".").removeprefix("0"), level)
    if level not in LEVELS:
        raise Refusal(f"{quote(typed)} is not a level. Give 0, 1/8, 1/4, 1/2, or 1 to 25.")
    return level


def read_modifier(typed: str, attribute: Attribute, *, low_scores: bool) -> int:
    """`+2`, `-1`, `14`, `score 5` or `14 (+2)`. With `low_scores`, a bare 4 to 7 is ambiguous."""
    found = _MODIFIER.fullmatch(re.sub(r"\.0+$", "", plain_signs(typed).lower()))
    if not found or not (found["bare"] or found["signed"]):
        raise Refusal(f"Give {attribute} as a modifier like +2 or a score like 14, not {quote(typed)}.")
    bare = int(found["bare"] or 0)
    if found["signed"]:
        modifier = int(found["signed"].replace(" ", ""))
        if found["bare"] and modifier != modifier_of(bare):
            raise Refusal(
                f"A score of {bare} in {attribute} is {modifier_of(bare):+}. Give only one of the two."
            )
    elif found["word"] or bare >= 8:
        modifier = modifier_of(bare)
    elif low_scores and bare >= 4:
        raise Refusal(f"{attribute} {bare} could be a modifier or a score. Type +{bare}, or score {bare}.")
    else:
        modifier = bare
    return limits.within(f"a modifier for {attribute}", modifier, -limits.MODIFIER, limits.MODIFIER)
