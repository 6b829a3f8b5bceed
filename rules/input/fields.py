"""The fields of a sheet that people type, each declared once, in `Stats`.

Slash options, spreadsheet columns, bounds and the sheet's wording all come from these declarations.
"""

import re
from collections.abc import Callable, Iterable
from contextlib import suppress
from enum import StrEnum
from typing import Annotated, Any, get_args, get_type_hints

from msgspec import Struct

from rules import limits
from rules.attributes import HUNTER_LEVELS, LEVELS, Attribute, read_attribute, read_level
from rules.input.scores import Reading
from rules.model.creature import Creature
from rules.model.homebrew import Homebrew
from rules.model.sheet import Kind, Sheet
from rules.refusal import Refusal
from rules.statuses.table import IGNORES_DEFENCES
from rules.text import candidates, fold, is_nothing, quote, read_name, read_note, split_list

Read = Callable[[Any, Sheet, Homebrew], object]
EVERYONE = frozenset(Kind)
_NOT_HUNTERS = EVERYONE - {Kind.HUNTER}


class StatField(Struct, frozen=True, kw_only=True):
    help: str
    stored: str  # the attribute of Sheet that holds it
    read: Read | None  # None if `stats.revise` reads it together with others
    shown: Callable[[Sheet], str] | None  # None if the sheet's opening words have it
    kinds: frozenset[Kind] = EVERYONE  # whose commands and spreadsheets have it
    headings: tuple[str, ...] = ()  # of its column, besides its name
    exclusive: bool = False  # /edit refuses it for any other kind
    only_corrects: bool = False  # it is no option of the commands that make a creature
    suggest: Callable[[Homebrew], Iterable[str]] | None = None
    is_list: bool = False
    choices: type[StrEnum] | None = None


def _number(label: str, low: int, high: int) -> Read:
    return lambda typed, sheet, homebrew: limits.within(label, typed, low, high)


def _attribute(attribute: Attribute, *headings: str) -> StatField:
    starts = (attribute.lower()[:length] for length in (3, 4, 5))
    text = "A modifier like +2, or a score like 14"
    return StatField(help=text, stored="scores", read=None, shown=None, headings=(*starts, *headings))


def _defence(stored: str, effect: str, *headings: str) -> StatField:
    return StatField(
        help=f"Damage types that {effect}, with commas",
        stored=stored,
        read=_read_types,
        shown=lambda sheet: f"{stored} to {', '.join(types)}" if (types := getattr(sheet, stored)) else "",
        headings=headings,
        suggest=lambda homebrew: (*(t for t in homebrew.damage_types if t not in IGNORES_DEFENCES), "none"),
        is_list=True,
    )


def _read_types(typed: str, sheet: Sheet, homebrew: Homebrew) -> tuple[str, ...]:
    if is_nothing(typed):
        return ()
    types: list[str] = []
    for part in split_list(re.sub(r"[;/&+|\n]|\band\b", ",", typed)):
        whole = candidates(part, homebrew.damage_types, str)
        types += map(homebrew.damage_type, [part] if whole else part.split())
    if any(kind in IGNORES_DEFENCES for kind in types):
        raise Refusal("True damage ignores every defence. Leave it out.")
    return tuple(sorted(set(types)))


def _read_level(typed: str, sheet: Sheet, homebrew: Homebrew) -> str:
    if sheet.kind is not Kind.HUNTER:
        return read_level(typed)
    with suppress(Refusal):
        if (level := read_level(typed)) in HUNTER_LEVELS:
            return level
    raise Refusal(f"A Hunter's level is 1 to {limits.HUNTER_LEVEL}, not {quote(typed)}.")


def read_materials(typed: str) -> str:
    if is_nothing(typed):
        return ""
    parts = split_list(
        re.sub(r"[;/&+|]|\b(and|or)\b", ",", read_note(typed, "a material", limits.TITLE_LENGTH).lower())
    )
    return read_note(", ".join(parts), "a material", limits.TITLE_LENGTH)


def read_width(typed: str) -> int:
    words = {"tiny": 1, "small": 1, "medium": 1, "large": 2, "huge": 3}
    digits = re.fullmatch(r"([1-3])(?:[.,]0+|[x×]\1|squares?)?", fold(typed))
    if not (width := int(digits[1]) if digits else words.get(fold(typed))):
        raise Refusal(f"Give the size as 1, 2 or 3 squares, not {quote(typed)}.")
    return width


def _xp(sheet: Sheet) -> str:
    return f"{sheet.xp:,} XP" if sheet.xp or (sheet.level and sheet.kind is Kind.HUNTER) else ""


def _reactions(sheet: Sheet) -> str:
    used = sheet.reactions_used if isinstance(sheet, Creature) else 0
    return "" if sheet.reactions is None else f"reactions {max(0, sheet.reactions - used)}/{sheet.reactions}"


# fmt: off
class Stats(Struct, frozen=True, kw_only=True):
    """Stats as typed. Whatever is None stays as it is."""

    name: Annotated[str | None, StatField(
        help="Its name", stored="name", read=lambda typed, *_: read_name(typed), shown=None,
        headings=("hunter", "huntername", "horror", "horrorname", "character", "charactername"),
    )] = None
    level: Annotated[str | None, StatField(
        help="0, 1/8, 1/4, 1/2, or 1 to 25: sets HP, CT, HT and attributes", stored="level",
        read=_read_level, shown=None, headings=("lvl",), suggest=lambda _: LEVELS,
    )] = None
    max_hp: Annotated[int | None, StatField(
        help="Maximum HP", stored="max_hp", read=None, shown=None, kinds=frozenset({Kind.HUNTER}),
        headings=("maximumhp", "hpmax", "maxhitpoints"),
    )] = None
    hp: Annotated[int | None, StatField(
        help="Current HP", stored="hp", read=None, shown=None, headings=("currenthp", "hitpoints"),
    )] = None
    strength: Annotated[str | None, _attribute(Attribute.STRENGTH)] = None
    durability: Annotated[str | None, _attribute(Attribute.DURABILITY)] = None
    intellect: Annotated[str | None, _attribute(Attribute.INTELLECT)] = None
    awareness: Annotated[str | None, _attribute(Attribute.AWARENESS, "awr")] = None
    dexterity: Annotated[str | None, _attribute(Attribute.DEXTERITY)] = None
    charm: Annotated[str | None, _attribute(Attribute.CHARM, "chr")] = None
    core: Annotated[str | None, StatField(
        help="The core attribute", stored="core", shown=None, headings=("coreattribute",), choices=Attribute,
        read=lambda typed, *_: None if is_nothing(typed) else read_attribute(typed),
    )] = None
    ct: Annotated[int | None, StatField(
        help="Core Threshold", stored="given_ct", read=_number("a CT", 1, limits.NUMBER), shown=None,
        headings=("corethreshold",),
    )] = None
    ht: Annotated[int | None, StatField(
        help="Hit Threshold", stored="given_ht", read=_number("an HT", 1, limits.NUMBER), shown=None,
        headings=("hitthreshold",),
    )] = None
    speed: Annotated[int | None, StatField(
        help="Speed in feet", stored="base_speed", read=_number("a Speed", 0, limits.NUMBER), shown=None,
        headings=("speedft",),
    )] = None
    size: Annotated[str | None, StatField(
        help="Squares wide on a map: 1, 2 or 3", stored="size", kinds=_NOT_HUNTERS,
        read=lambda typed, *_: read_width(typed), suggest=lambda _: ("3", "2", "1"),
        shown=lambda sheet: f"{sheet.size} squares wide" if sheet.size > 1 else "",
    )] = None
    resistant: Annotated[str | None, _defence("resistant", "are halved", "resistance", "resistances")] = None
    vulnerable: Annotated[str | None, _defence(
        "vulnerable", "are doubled", "vulnerability", "vulnerabilities",
    )] = None
    immune: Annotated[str | None, _defence("immune", "do nothing", "immunity", "immunities")] = None
    fatigue: Annotated[int | None, StatField(
        help="Points of Fatigue", stored="fatigue", read=_number("Fatigue", 0, limits.MODIFIER), shown=None,
        kinds=frozenset({Kind.HUNTER}), only_corrects=True,
    )] = None
    xp: Annotated[int | None, StatField(
        help="XP since the last level", stored="xp", read=_number("XP", 0, limits.XP), shown=_xp,
        kinds=frozenset({Kind.HUNTER}), exclusive=True, only_corrects=True, headings=("experience", "exp"),
    )] = None
    reactions: Annotated[int | None, StatField(
        help="Attacks that it may make outside its turn each round", stored="reactions",
        read=_number("reactions", 0, limits.MODIFIER), shown=_reactions, kinds=frozenset({Kind.HORROR}),
    )] = None
    regenerates: Annotated[int | None, StatField(
        help="HP that it regains as each of its turns starts", stored="regenerates", kinds=_NOT_HUNTERS,
        read=_number("regenerates", 0, limits.NUMBER), headings=("regeneration", "regen"),
        shown=lambda sheet: f"regenerates {sheet.regenerates}" if sheet.regenerates else "",
    )] = None
    weak_to: Annotated[str | None, StatField(
        help="Materials that double damage to it, like silver", stored="weak_to", kinds=_NOT_HUNTERS,
        read=lambda typed, *_: read_materials(typed),
        shown=lambda sheet: sheet.weak_to and f"weak to {sheet.weak_to}",
    )] = None
    notes: Annotated[str | None, StatField(
        help="Anything to remember; a Horror's are secret", stored="notes", kinds=_NOT_HUNTERS,
        read=lambda typed, *_: "" if is_nothing(typed) else read_note(typed, "notes"),
        shown=lambda sheet: sheet.notes and f"“{sheet.notes}”",
    )] = None
    # fmt: on

    # These two are typed with the rest, but no sheet keeps them.
    pace: int | None = None
    reading: Reading | None = None  # the answer, if they were asked what their numbers are

    @property
    def given(self) -> list[str]:
        return [name for name in (*FIELDS, "pace") if getattr(self, name) is not None]


_HINTS = get_type_hints(Stats, include_extras=True)
FIELDS: dict[str, StatField] = {
    name: hint.__metadata__[0] for name, hint in _HINTS.items() if name not in ("pace", "reading")
}
TYPES: dict[str, type] = {name: get_args(get_args(_HINTS[name])[0])[0] for name in FIELDS}
