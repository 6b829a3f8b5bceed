"""A creature's sheet: what is true of it between fights too."""

from collections.abc import Mapping
from enum import StrEnum
from typing import Annotated

from msgspec import Meta, Struct, field
from msgspec.structs import replace

from rules import limits
from rules.attributes import CORE_SCORE, NON_CORE_GAP, Attribute, modifier_of
from rules.limits import Count, Experience, Name, Note, Number, Points, Signed, Token, UserId
from rules.model.ability import Ability, Needs
from rules.statuses.table import Status, Timing
from rules.text import fold

DEFENCES = ("resistant", "vulnerable", "immune")
Types = Annotated[tuple[Name, ...], Meta(max_length=2 * limits.CUSTOM_DAMAGE_TYPES)]


class Kind(StrEnum):
    HUNTER = "hunter"
    HORROR = "horror"
    ALLY = "ally"


class AppliedStatus(Struct, omit_defaults=True, gc=False):
    """A status on a creature. It has its own copy of the terms, and counts its bearer's turns."""

    status: Status
    source: Count | None = None
    threshold: Signed | None = None
    threshold_is_secret: bool = False
    ticked_on: Count = 0  # the bearer's turn when it landed or last ticked
    ticks_left: Number | None = None
    last_turn: Count | None = None
    keeper: UserId | None = None  # whose secret the threshold is, if not this table's Overseer's
    batch: Token | None = None  # shared by those applied at once with no DT, so that one is asked for

    @property
    def name(self) -> str:
        return self.status.name

    def ticks(self, timing: Timing, turn: int) -> bool:
        return bool(self.status.tick) and self.status.timing is timing and turn > self.ticked_on


AppliedStatuses = Annotated[list[AppliedStatus], Meta(max_length=limits.STATUSES_PER_CREATURE + 1)]


class Sheet(Struct, kw_only=True, omit_defaults=True):
    """Copies share its values, so they are replaced and never changed. A creature has its own statuses."""

    name: Name
    kind: Kind
    max_hp: Points
    hp: Points
    dead: bool = False
    barrier: Points = 0
    marks: Annotated[int, Meta(ge=0, le=2)] = 0
    statuses: AppliedStatuses = field(default=[], name="effects")
    scores: Mapping[Attribute, Number] = {}  # an attribute that was given is here or in `modifiers`
    modifiers: Mapping[Attribute, Signed] = {}
    core: Attribute | None = None
    level: str | None = None
    xp: Experience = 0
    given_ct: Number | None = None
    given_ht: Number | None = None
    base_speed: Number = 30
    size: limits.Width = 1  # squares across
    resistant: Types = ()
    vulnerable: Types = ()
    immune: Types = ()
    fatigue: Number = 0
    reactions: Number | None = None  # per round
    items_used: Number = 0  # healing items since the last rest
    regenerates: Number = 0  # HP, as its turn starts
    weak_to: Note = ""  # materials, with commas
    notes: Note = ""
    abilities: Annotated[tuple[Ability, ...], Meta(max_length=limits.ABILITIES_PER_CREATURE)] = field(
        default=(), name="attacks"
    )
    charges_used: Mapping[Name, Number] = {}
    approvals: Mapping[Name, UserId] = {}  # ability -> the Overseer who allowed it

    @property
    def is_enemy(self) -> bool:
        """On the other side from the Hunters."""
        return self.kind is Kind.HORROR

    @property
    def has_secret_numbers(self) -> bool:
        return self.kind is Kind.HORROR

    @property
    def makes_death_rolls(self) -> bool:
        return self.kind is Kind.HUNTER

    @property
    def downed(self) -> bool:
        return not self.hp and not self.dead

    @property
    def stat_level(self) -> str | None:
        """The level that gives it its numbers. A Hunter's gives none."""
        return None if self.kind is Kind.HUNTER else self.level

    @property
    def chosen_core(self) -> Attribute | None:
        return self.core or (Attribute.STRENGTH if self.stat_level else None)

    @property
    def core_attribute(self) -> Attribute | None:
        """With none chosen, the best of the six stands in."""
        if self.chosen_core or not (self.scores or self.modifiers):
            return self.chosen_core
        return max(
            Attribute, key=lambda a: (self.rested_modifier(a), self.scores.get(a, 0), a in self.modifiers)
        )

    def rested_modifier(self, attribute: Attribute) -> int:
        if attribute in self.scores:
            return modifier_of(self.scores[attribute])
        if attribute in self.modifiers or not (level := self.stat_level):
            return self.modifiers.get(attribute, 0)
        gap = 0 if attribute is self.chosen_core else NON_CORE_GAP
        return modifier_of(CORE_SCORE[level] - gap)

    def modifier(self, attribute: Attribute) -> int:
        return self.rested_modifier(attribute) - self.fatigue

    @property
    def core_modifier(self) -> int:
        return self.modifier(self.core_attribute) if self.core_attribute else -self.fatigue

    @property
    def ct(self) -> int | None:
        core = self.core_attribute if self.kind is Kind.HUNTER else self.chosen_core
        return 11 + self.rested_modifier(core) if core and self.given_ct is None else self.given_ct

    @property
    def base_ht(self) -> int:
        ht = self.given_ht
        if ht is None and self.kind is not Kind.HUNTER:
            ht = self.ct
        return (10 + self.rested_modifier(Attribute.DEXTERITY) if ht is None else ht) - self.fatigue

    def charges_left(self, ability: Ability) -> int | None:
        most = max(1, self.core_modifier) if ability.core_charges else ability.charges
        return None if most is None else max(0, most - self.charges_used.get(ability.name, 0))

    def needs(self, ability: Ability) -> Needs:
        has_charges = ability.charges is not None or ability.core_charges
        is_weapon = self.kind is Kind.HUNTER and ability.damage and not has_charges
        return ability.needs or (Needs.WEAPON if is_weapon else Needs.NOTHING)

    def spend_charge(self, ability: Ability, charges: int = 1) -> None:
        if self.charges_left(ability) is not None and any(own.name == ability.name for own in self.abilities):
            used = min(self.charges_used.get(ability.name, 0) + charges, limits.NUMBER)
            self.charges_used = _without(self.charges_used, ability.name) | (
                {ability.name: used} if used > 0 else {}
            )

    def rest(self, *, clear_fatigue: bool) -> None:
        self.hp, self.barrier, self.items_used, self.charges_used = self.max_hp, 0, 0, {}
        self.fatigue = 0 if clear_fatigue else max(0, self.fatigue - 1)

    def as_sheet(self) -> "Sheet":
        return Sheet(**{name: getattr(self, name) for name in Sheet.__struct_fields__})

    def learn(self, ability: Ability) -> None:
        """Saves an ability. One of the same name is replaced, and loses its approval if it differs."""
        old = next((old for old in self.abilities if fold(old.name) == fold(ability.name)), None)
        if not old:
            limits.room_for(
                len(self.abilities) + 1, limits.ABILITIES_PER_CREATURE, "attacks and abilities each"
            )
            self.abilities += (ability,)
        elif old != (ability := replace(ability, name=old.name)):
            self.abilities = tuple(ability if other is old else other for other in self.abilities)
            self.approvals = _without(self.approvals, old.name)

    def forget(self, ability: Ability) -> None:
        self.abilities = tuple(other for other in self.abilities if other != ability)
        self.approvals = _without(self.approvals, ability.name)
        self.charges_used = _without(self.charges_used, ability.name)


def _without(counts: Mapping[str, int], name: str) -> dict[str, int]:
    return {other: count for other, count in counts.items() if other != name}
