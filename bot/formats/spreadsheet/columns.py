"""The columns of a spreadsheet, and the headings that people give them."""

import re
from functools import lru_cache

from msgspec import Struct

from rules.attributes import Attribute
from rules.input.ability_fields import ABILITY_FIELDS
from rules.input.fields import FIELDS
from rules.model.sheet import Kind
from rules.refusal import Refusal
from rules.text import clean, fold, listed, quote

HEADING_LENGTH = 60  # the rest of a heading is not looked at

ATTRIBUTES = tuple(attribute.lower() for attribute in Attribute)
ATTACK = ("attack", *ABILITY_FIELDS)  # the columns of one ability
FIRST_ATTACK = ATTACK[:6]  # those that every export has had
STARTS_ATTACK = ("attack", "damage", "status")  # the other parts mean nothing without one of these
VITALS = ("max_hp", "level", "hp")  # a creature needs one of these
CURRENT_HP = "currenthp"  # a heading of hp that can never mean the maximum
NAMES = ("name", "attack", "status", "removes", "text", "notes", "material", "weak_to")  # these hold any text
COLUMNS = {
    kind: (*(name for name, field in FIELDS.items() if kind in field.kinds), *extra, *ATTACK)
    for kind, extra in ((Kind.HUNTER, ("dead",)), (Kind.HORROR, ()))
}
_HEADINGS = {
    **{name.replace("_", ""): name for names in COLUMNS.values() for name in names},
    **{heading: name for name, field in FIELDS.items() for heading in field.headings},
    **{f"{of}{name.replace('_', '')}": name for of in ("attack", "ability") for name in ABILITY_FIELDS},
    "ability": "attack", "abilityname": "attack",
    "attackname": "attack", "dmg": "damage", "attackdmg": "damage", "tohit": "bonus",
}  # fmt: skip


class Column(Struct, frozen=True):
    field: str
    slot: str = ""  # which of a row's attacks: the 2 of `Damage 2`

    def __str__(self) -> str:
        return f"{self.field} {self.slot}".strip()


def shown(heading: str) -> str:
    return clean(heading.strip()[:HEADING_LENGTH])


def column_of(heading: str) -> Column | None:
    return _column_of(heading.strip()[:HEADING_LENGTH])


@lru_cache(maxsize=512)
def _column_of(heading: str) -> Column | None:
    parts = re.fullmatch(r"(\D*)(?:(\d{1,2})(\D*))?", re.sub(r"[\W_]", "", fold(heading)))
    if not parts or not (field := _HEADINGS.get(parts[1] + (parts[3] or ""))):
        return None
    return Column(field, parts[2] or "") if field in ATTACK or not parts[2] else None


def is_header(cells: list[str]) -> bool:
    fields = {column.field for column in map(column_of, cells) if column}
    return "name" in fields and not fields.isdisjoint(VITALS)


def columns_for(kind: Kind, headings: list[str]) -> dict[int, Column]:
    """The columns that this kind of creature has, by their place in a row."""
    columns: dict[int, Column] = {}
    found = list(map(column_of, headings))
    slots = {column.slot for column in found if column and column.field in STARTS_ATTACK}
    for place, column in enumerate(found):
        if column and column.field in ATTACK and column.slot not in slots:
            continue
        if column and column.field in (*COLUMNS[kind], "max_hp"):
            if same := [headings[other] for other in columns if columns[other] == column]:
                both = listed((quote(shown(heading)) for heading in (*same, headings[place])), "and")
                advice = "Number them, as in Attack 1, Damage 1." if column.field in ATTACK else "Keep one."
                raise Refusal(f"The columns {both} mean the same. {advice}")
            columns[place] = column
    if kind is Kind.HUNTER and not any(column.field in ("max_hp", "hp") for column in columns.values()):
        raise Refusal("A Hunter's level gives no HP. Add a max_hp column.")
    return columns
