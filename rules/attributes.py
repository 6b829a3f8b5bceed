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
HUNTER_LEVELS = tuple(map(str, range(1, limits.HUNTER_LEVEL + 1)))
_BASE_HP = (
    4, 5, 8, 10, 16, 30, 46, 64, 80, 100, 120, 140, 170, 190, 220,
    250, 280, 310, 350, 380, 420, 460, 500, 540, 580, 630, 670, 720, 770,
)  # fmt: skip
BASE_HP = dict(zip(LEVELS, _BASE_HP, strict=True))
_XP = (
    1, 5, 20, 70, 225, 650, 1300, 2050, 2900, 3900, 5000, 6200, 7500, 8900, 10400, 11500,
    13500, 15000, 17000, 19000, 20500, 22500, 25000, 27000, 29000, 31000, 33000, 36000, 38000,
)  # fmt: skip
XP = dict(zip(LEVELS, _XP, strict=True))
CORE_SCORE = {level: 8 + index for index, level in enumerate(LEVELS)}
NON_CORE_GAP = 3

_SHORT_NAMES = {"awr": Attribute.AWARENESS, "chr": Attribute.CHARM}
# A spreadsheet may show a fraction rounded to one or two places.
_DECIMAL_LEVELS = {
    **dict.fromkeys(("125", "1250", "13", "12", "1"), "1/8"),
    **dict.fromkeys(("25", "250", "2500", "3"), "1/4"),
    **dict.fromkeys(("5", "50", "500", "5000"), "1/2"),
}
_LEVEL = re.compile(
    r"(?:(?:level|lvl|lv|l|cr)[.:]? ?)?"
    r"(?:0?(?P<whole>[0-9]{1,2})(?:[.,]00?|st|nd|rd|th)?|1 ?[/⁄] ?(?P<part>[248])|0?[.,](?P<decimals>[0-9]+))"
)


def modifier_of(score: int) -> int:
    return (score - 10) // 2


def read_attribute(typed: str) -> Attribute:
    return _SHORT_NAMES.get(typed.strip().lower()) or pick(typed, Attribute, str, "attribute")


def read_level(typed: str) -> str:
    level = ""
    if found := _LEVEL.fullmatch(plain_signs(typed).lower()):
        level = f"1/{found['part']}" if found["part"] else found["whole"]
        level = level or _DECIMAL_LEVELS.get(found["decimals"], "")
    if level not in LEVELS:
        raise Refusal(f"{quote(typed)} is not a level. Give 0, 1/8, 1/4, 1/2, or 1 to 25.")
    return level
