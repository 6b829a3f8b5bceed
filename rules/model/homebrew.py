"""What a server adds to the book: house rules, statuses and damage types."""

import re
from collections.abc import Iterable
from enum import StrEnum

from msgspec import Struct
from msgspec.structs import replace

from rules import dice, limits
from rules.attributes import Attribute
from rules.model.ability import Ability
from rules.refusal import Refusal
from rules.statuses.table import BOOK, BOOK_NAMES, DAMAGE_TYPES, Status, Timing, Trait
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
    count_actions: bool = True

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
    # Attacks and exported files still name what has been renamed or removed since.
    former_statuses: dict[str, Status] = {}  # by a name that it had, as it was last defined
    former_types: tuple[str, ...] = ()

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

    def for_files(self) -> "Homebrew":
        """Knows every name that an export from this server can hold. `follow` then updates the result."""
        current = {fold(status.name) for status in self.statuses}
        former = (
            replace(status, name=name, origin=status.key)
            for name, status in self.former_statuses.items()
            if fold(name) not in current
        )
        types = tuple(dict.fromkeys((*self.custom_types, *self.former_types)))
        return replace(self, custom_statuses=(*self.custom_statuses, *former), custom_types=types)

    def follow(self, abilities: tuple[Ability, ...]) -> tuple[Ability, ...]:
        """The attacks, each with its custom status as it was last defined."""
        if not any(ability.status and ability.status.name not in BOOK_NAMES for ability in abilities):
            return abilities
        latest = self._by_key()
        return tuple(
            replace(a, status=latest.get(a.status.key, a.status)) if a.status else a for a in abilities
        )

    def _by_key(self) -> dict[str, Status]:
        return {status.key: status for status in (*self.former_statuses.values(), *self.custom_statuses)}

    def remember(self, statuses: Iterable[Status] = (), types: Iterable[str] = ()) -> None:
        """Keeps the newest of what is no longer on offer."""
        latest = self._by_key()
        former = self.former_statuses | {status.name: status for status in statuses}
        kept = list(former.items())[-limits.FORMER_NAMES :]
        self.former_statuses = {name: latest.get(status.key, status) for name, status in kept}
        gone = (kind for kind in dict.fromkeys((*self.former_types, *types)) if kind not in self.damage_types)
        self.former_types = tuple(gone)[-limits.FORMER_NAMES :]

    def set_damage_types(self, typed: str) -> None:
        names = [
            plain_signs(name).lower() for name in split_list(typed.replace("\n", ","))
        ]  # as dice are read
        types = dict.fromkeys(re.sub(r" (damage|dmg)$", "", name) for name in names)
        for name in types:
            if not re.fullmatch(r"[^\W\d_]{3,20}( [^\W\d_]{1,15})?", name) or dice.is_filler(name):
                raise Refusal(f"Name a damage type with one or two words of letters, not {quote(name)}.")
        limits.room_for(len(types), limits.CUSTOM_DAMAGE_TYPES, "custom damage types")
        before, self.custom_types = (
            self.custom_types,
            tuple(name for name in types if name not in DAMAGE_TYPES),
        )
        self.remember(types=before)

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
        edited = [old for old in self.custom_statuses if old not in others]
        key = edited[0].key if edited else name
        while any(other.key == key for other in others):  # one that has been renamed had this name first
            key += ","
        status = replace(status, origin=key if key != name else "")
        self.custom_statuses = (*others, status)
        self.remember(old for old in edited if old.name != name)
        return status

    def custom_status(self, typed: str) -> Status:
        return pick(typed, self.custom_statuses, lambda status: status.name, "custom status")

    def delete_status(self, typed: str) -> Status:
        doomed = self.custom_status(typed)
        self.custom_statuses = tuple(status for status in self.custom_statuses if status is not doomed)
        self.remember([doomed])
        return doomed


def _read_turns(typed: str) -> int:
    found = re.fullmatch(r"(?:([0-9]{1,3}) ?(?:turns?|rounds?)?)?", clean(typed).lower())
    if not found:
        raise Refusal(f"Give the duration as a number of turns up to {limits.NUMBER}, not {quote(typed)}.")
    return int(found[1] or 0)
