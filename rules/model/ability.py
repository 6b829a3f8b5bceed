"""An ability, of which an attack is a case."""

from enum import StrEnum

from msgspec import Struct
from msgspec.structs import replace

from rules.attributes import Attribute
from rules.limits import Name, Note, Number, Signed
from rules.statuses.table import Status


class Cost(StrEnum):
    ACTION = "action"
    BONUS = "bonus"
    REACTION = "reaction"
    FREE = "free"


class Effect(StrEnum):
    STABILIZE = "stabilize"
    NEGATE = "negate"
    HALVE = "halve"
    WARD = "ward"  # works by itself: an instant death becomes being Downed


class Needs(StrEnum):
    WEAPON = "weapon"
    VOICE = "voice"
    NOTHING = "nothing"


class Ability(Struct, frozen=True, omit_defaults=True, gc=False):
    name: Name
    damage: Note = ""
    bonus: Signed | None = None  # None: the Core Modifier
    status: Status | None = None
    resist: Attribute | None = None  # resisted against CT instead of rolled against HT
    charges: Number | None = None
    core_charges: bool = False  # as many charges as the Core Modifier
    healing: Note = ""
    barrier: Note = ""
    turns: Number = 0  # of its status; 0: the status's own
    removes: Note = ""  # names of statuses, with commas
    text: Note = ""
    half_on_resist: bool = False
    automatic: bool = False
    cost: Cost = Cost.ACTION
    effect: Effect | None = None
    needs: Needs | None = None  # None: see `Sheet.needs`
    range: Number | None = None
    area: Note = ""
    material: Note = ""

    @property
    def is_attack(self) -> bool:
        return bool(self.damage or (self.status and (self.status.hostile or self.resist)))

    @property
    def takes_back_a_hit(self) -> bool:
        return self.effect in (Effect.NEGATE, Effect.HALVE)

    @property
    def is_only_about_hits(self) -> bool:
        return self.takes_back_a_hit or self.effect is Effect.WARD

    @property
    def takes_approval(self) -> bool:
        return self.status is not None or self.is_only_about_hits

    @property
    def takes_a_target(self) -> bool:
        helps = self.healing or self.barrier or self.removes or self.effect is Effect.STABILIZE
        return bool(self.damage or self.status or helps)

    @property
    def inflicts(self) -> Status | None:
        """A fixed length replaces the status's check."""
        return (
            replace(self.status, turns=self.turns, resist=None) if self.status and self.turns else self.status
        )
