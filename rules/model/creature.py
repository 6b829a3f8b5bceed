"""A creature in a fight: its sheet, and what the fight has done to it."""

from enum import StrEnum
from typing import Annotated

from msgspec import Meta, Struct, field
from msgspec.structs import replace

from rules import limits
from rules.limits import Count, Note, Points, Signed, Token, UserId
from rules.model.sheet import AppliedStatus, Kind, Sheet
from rules.space.squares import Box, Square
from rules.statuses.table import OUT_COLD, Trait
from rules.text import fold

TRAIL_LENGTH = 32


class State(StrEnum):
    UP = "up"
    DOWNED = "downed"
    DEAD = "dead"
    DEFEATED = "defeated"


class Totals(Struct, omit_defaults=True):
    """What the recap tells. Damage to a Horror counts as rolled."""

    dealt: Count = 0
    taken: Count = 0
    death_rolls_held: Count = 0
    final_stand: Annotated[str, Meta(max_length=2 * limits.NOTE_LENGTH)] = ""
    hp_trail: Annotated[list[Points], Meta(max_length=TRAIL_LENGTH)] = []


class Creature(Sheet, kw_only=True, omit_defaults=True):
    id: Count
    token: Token  # renewed by whatever it does that no turn limits, so a double click is stale
    player: UserId | None = None
    away: UserId | None = None  # its own player, while they are away; `player` is a friend, if it is lent
    lent_to: UserId | None = None  # that friend, even while they are away too
    hidden: bool = False
    waits_in_fog: bool = False  # it is hidden only until no fog covers it
    stem: Note = ""  # a hidden Horror's name without its number
    pace: Signed | None = None
    square: Square | None = None  # its northwest one, on a map
    group: Token | None = None  # Horrors that share one Pace
    turns: Count = 0  # own turns started
    last_round: Count = 0  # the round of its latest turn
    first_round: Count = 0  # a newcomer may have to wait for the next
    feet_spent: Count = 0
    reactions_used: Count = 0
    is_sprinting: bool = False
    weapon_unready: bool = False  # picked up since its turn last started
    totals: Totals = field(default_factory=Totals, name="record")
    saved_by: UserId | None = None  # whose saved Hunter of this name it is, change for change
    is_copy: bool = False  # of a Hunter who is elsewhere; it is never saved, and goes when the fight ends
    offered: Sheet | None = None  # an imported file's version, which its owner may take
    first_name: Note = ""  # if its key is not its name

    @property
    def key(self) -> str:
        """What the log and the dice know it by, which outlasts a rename and an undone join."""
        return fold(self.first_name or self.name)

    @property
    def state(self) -> State:
        if self.dead:
            return State.DEAD if self.kind is Kind.HUNTER else State.DEFEATED
        return State.UP if self.hp else State.DOWNED

    @property
    def stands_in(self) -> bool:
        """A Hunter who is saved only once their player accepts them."""
        return self.kind is Kind.HUNTER and not self.saved_by and not self.is_copy

    @property
    def box(self) -> Box | None:
        return Box(*self.square, self.size, self.size) if self.square else None

    @property
    def is_unattended(self) -> bool:
        """Its player is away, and has lent it to nobody."""
        return self.away is not None and self.away == self.player

    @property
    def in_play(self) -> bool:
        return not self.dead and not self.hidden

    def status_with(self, trait: Trait) -> AppliedStatus | None:
        for applied in self.statuses:
            if trait in applied.status.traits:
                return applied
        return None

    def status_named(self, name: str) -> AppliedStatus | None:
        return next((applied for applied in self.statuses if applied.name == name), None)

    def cause_of(self, trait: Trait) -> str | None:
        """The status or state that gives it this trait, if any does."""
        if not self.hp and trait in OUT_COLD:
            return "Downed" if self.downed else self.state.value
        applied = self.status_with(trait)
        return applied.name if applied else None

    @property
    def can_act(self) -> bool:
        return not self.cause_of(Trait.CANNOT_ACT)

    @property
    def stopped_by(self) -> str | None:
        stopping = (applied.name for applied in self.statuses if not applied.status.speed_percent)
        return self.cause_of(Trait.CANNOT_ACT) or next(stopping, None)

    @property
    def speed(self) -> int:
        speed = self.base_speed * (2 if self.is_sprinting else 1) if self.can_act else 0
        for applied in self.statuses:
            speed = speed * applied.status.speed_percent // 100
        return speed

    @property
    def movement_left(self) -> int:
        return max(0, self.speed - self.feet_spent)

    @property
    def ht(self) -> int:
        return self.base_ht + sum(applied.status.ht_bonus for applied in self.statuses)

    def copy(self) -> "Creature":
        totals = replace(self.totals, hp_trail=self.totals.hp_trail.copy())
        return replace(self, statuses=list(map(replace, self.statuses)), totals=totals)

    def set_hp(self, hp: int) -> None:
        self.hp = max(0, min(hp, self.max_hp))
        trail = self.totals.hp_trail
        if self.kind is Kind.HUNTER and trail[-1:] != [self.hp]:
            if len(trail) == TRAIL_LENGTH:  # halve it, keeping the start and the dips
                trail[1:] = [min(trail[index : index + 2]) for index in range(1, TRAIL_LENGTH, 2)]
            trail.append(self.hp)
