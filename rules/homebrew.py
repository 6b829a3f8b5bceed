"""What a server adds to the book: house rules, statuses and damage types."""

import re
from enum import StrEnum

from msgspec import Struct
from msgspec.structs import replace

from rules import dice, limits
from rules.attributes import Attribute
from rules.refusal import Refusal
from rules.statuses import BOOK, DAMAGE_TYPES, Status, Timing, Trait
from rules.text import clean, fold, listed, pick, plain_signs, quote, read_name, read_note, split_list


class HorrorHp(StrEnum):
    WORD = "word"
    EXACT = "exact"
    HIDDEN = "hidden"


class HouseRules(Struct, frozen=True, omit_defaults=True):
    automatic_death_rolls: bool = False
    players_roll_resistance: bool = False
    ticks_force_death_rolls: bool = True
    antihealing_blocks_stabilizing: bool = False
    criticals_double_dice: bool = False
    horror_hp: HorrorHp = HorrorHp.WORD

    def changed(self, changes: dict[str, bool | HorrorHp]) -> "HouseRules":
        return replace(self, **changes)


# What a custom status can do: a label, the term that it sets, and the value.
FEATURES: dict[str, tuple[str, object]] = {
    "Ticks at turn end": ("timing", Timing.END),
    **{f"Ends on a check: {attribute}": ("resist", attribute) for attribute in Attribute},
    "Speed 0": ("speed_percent", 0),
    "Speed halved": ("speed_percent", 50),
    "Speed half as much again": ("speed_percent", 150),
    "Speed doubled": ("speed_percent", 200),
    **{f"HT {bonus:+}": ("ht_bonus", bonus) for bonus in (-5, -4, -3, -2, -1, 1, 2, 3, 4, 5)},
    "Can't move or act": ("traits", (Trait.CANNOT_ACT,)),
    "Not hostile": ("hostile", False),
}


class Homebrew(Struct, omit_defaults=True):
    rules: HouseRules = HouseRules()
    custom_statuses: tuple[Status, ...] = ()
    custom_types: tuple[str, ...] = ()
    overseer_role: int | None = None

    @property
    def statuses(self) -> tuple[Status, ...]:
        return BOOK + self.custom_statuses

    @property
    def damage_types(self) -> tuple[str, ...]:
        return DAMAGE_TYPES + self.custom_types

    def status(self, typed: str) -> Status:
        return pick(typed, self.statuses, lambda status: status.name, "status")

    def damage_type(self, typed: str) -> str:
        return pick(typed, self.damage_types, str, "damage type")

    def amount(self, typed: str, default_type: str = "") -> dice.Expression:
        return dice.parse_amount(typed, self.damage_types, default_type)

    def set_damage_types(self, typed: str) -> None:
        names = split_list(plain_signs(typed.replace("\n", ",")).lower())  # as the dice parser reads them
        types = dict.fromkeys(re.sub(r" (damage|dmg)$", "", name) for name in names)
        for name in types:
            if not re.fullmatch(r"[^\W\d_]{3,20}( [^\W\d_]{1,15})?", name) or dice.is_filler(name):
                raise Refusal(f"Name a damage type with one or two words of letters, not {quote(name)}.")
        limits.room_for(len(types), limits.CUSTOM_DAMAGE_TYPES, "custom damage types")
        self.custom_types = tuple(name for name in types if name not in DAMAGE_TYPES)

    def define_status(
        self, name: str, text: str, tick: str, turns: str, features: list[str], replacing: str = ""
    ) -> Status:
        name = read_name(name)
        others = [status for status in self.custom_statuses if fold(status.name) != fold(replacing)]
        if any(fold(status.name) == fold(name) for status in (*BOOK, *others)):
            raise Refusal(f"There is already a status called {name}. Choose another name.")
        limits.room_for(len(others) + 1, limits.CUSTOM_STATUSES, "custom statuses")
        status = Status(name, read_note(text, "a description"), turns=_read_turns(turns))
        if amount := clean(tick):
            amount, heals = re.subn(r"^heals? | healing$", "", amount, flags=re.IGNORECASE)
            terms = dice.parse_amount(amount) if heals else self.amount(amount)
            status = replace(status, tick=dice.spell_to_keep(terms), heals=bool(heals))
        for label in features:
            term, value = FEATURES[label]
            if len(rivals := [other for other in features if FEATURES[other][0] == term]) > 1:
                raise Refusal(f"Choose only one of {listed(map(quote, rivals), 'and')}.")
            status = replace(status, **{term: value})
        self.custom_statuses = (*others, status)
        return status

    def custom_status(self, typed: str) -> Status:
        return pick(typed, self.custom_statuses, lambda status: status.name, "custom status")

    def delete_status(self, typed: str) -> Status:
        doomed = self.custom_status(typed)
        self.custom_statuses = tuple(status for status in self.custom_statuses if status is not doomed)
        return doomed


def _read_turns(typed: str) -> int:
    found = re.fullmatch(r"(?:([0-9]{1,3}) ?(?:turns?|rounds?)?)?", clean(typed).lower())
    if not found:
        raise Refusal(f"Give the duration as a number of turns, not {quote(typed)}.")
    return int(found[1] or 0)
