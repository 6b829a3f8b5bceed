"""A fight, whole. Everything that a restart or an undo must bring back is in here."""

from enum import StrEnum
from typing import Annotated

from msgspec import Meta, Struct, field
from msgspec.structs import replace

from rules import limits
from rules.attributes import Attribute
from rules.dice import Mode
from rules.homebrew import Homebrew, HouseRules
from rules.limits import Count, Name, Note, Number, Points, Signed, Title, Token, UserId
from rules.sheet import Attack, Kind, Sheet
from rules.statuses import OUT_COLD, Status, Timing, Trait
from rules.text import fold

TRAIL_LENGTH = 32


class State(StrEnum):
    UP = "up"
    DOWNED = "downed"
    DEAD = "dead"
    DEFEATED = "defeated"


class Effect(Struct, omit_defaults=True):
    """A status on a creature. It has its own copy of the terms, and counts its bearer's turns."""

    status: Status
    source: Count | None = None
    threshold: Signed | None = None
    threshold_is_secret: bool = False
    ticked_on: Count = 0  # the bearer's turn when it landed or last ticked
    ticks_left: Number | None = None
    last_turn: Count | None = None

    @property
    def name(self) -> str:
        return self.status.name

    def ticks(self, timing: Timing, turn: int) -> bool:
        return bool(self.status.tick) and self.status.timing is timing and turn > self.ticked_on


class Record(Struct, omit_defaults=True):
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
    hidden: bool = False
    stem: Note = ""  # a hidden Horror's name without its number
    pace: Signed | None = None
    marks: Annotated[int, Meta(ge=0, le=2)] = 0
    effects: Annotated[list[Effect], Meta(max_length=limits.STATUSES_PER_CREATURE + 1)] = []
    turns: Count = 0  # own turns started
    last_round: Count = 0  # the round of its latest turn
    first_round: Count = 0  # a newcomer may have to wait for the next
    feet_spent: Count = 0
    reactions_used: Count = 0
    record: Record = field(default_factory=Record)
    saved: Sheet | None = None  # the saved Hunter as it was on joining; never changed
    saved_by: UserId | None = None
    unclaimed: bool = False  # a stranger brought it in, so it is not saved back until its owner takes part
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
    def downed(self) -> bool:
        return not self.hp and not self.dead

    @property
    def in_play(self) -> bool:
        return not self.dead and not self.hidden

    @property
    def is_horror(self) -> bool:
        return self.kind is Kind.HORROR

    def effect_with(self, trait: Trait) -> Effect | None:
        for effect in self.effects:
            if trait in effect.status.traits:
                return effect
        return None

    def effect_named(self, name: str) -> Effect | None:
        return next((effect for effect in self.effects if effect.name == name), None)

    def cause_of(self, trait: Trait) -> str | None:
        """The status or state that gives it this trait, if any does."""
        if not self.hp and trait in OUT_COLD:
            return "Downed" if self.downed else self.state.value
        effect = self.effect_with(trait)
        return effect.name if effect else None

    @property
    def can_act(self) -> bool:
        return not self.cause_of(Trait.CANNOT_ACT)

    @property
    def stopped_by(self) -> str | None:
        stopping = (effect.name for effect in self.effects if not effect.status.speed_percent)
        return self.cause_of(Trait.CANNOT_ACT) or next(stopping, None)

    @property
    def speed(self) -> int:
        speed = self.base_speed if self.can_act else 0
        for effect in self.effects:
            speed = speed * effect.status.speed_percent // 100
        return speed

    @property
    def movement_left(self) -> int:
        return max(0, self.speed - self.feet_spent)

    @property
    def ht(self) -> int:
        return self.base_ht + sum(effect.status.ht_bonus for effect in self.effects)

    def copy(self) -> "Creature":
        return replace(
            self,
            scores=self.scores.copy(),
            modifiers=self.modifiers.copy(),
            charges_used=self.charges_used.copy(),
            approvals=self.approvals.copy(),
            effects=list(map(replace, self.effects)),
            record=replace(self.record, hp_trail=self.record.hp_trail.copy()),
        )

    def set_hp(self, hp: int) -> None:
        self.hp = max(0, min(hp, self.max_hp))
        trail = self.record.hp_trail
        if self.kind is Kind.HUNTER and trail[-1:] != [self.hp]:
            if len(trail) == TRAIL_LENGTH:  # halve it, keeping the start and the dips
                trail[1:] = [min(trail[index : index + 2]) for index in range(1, TRAIL_LENGTH, 2)]
            trail.append(self.hp)


class Ask(StrEnum):
    DEATH_ROLL = "death_roll"
    THRESHOLD = "threshold"
    RESISTANCE = "resistance"
    FINAL_TERMS = "final_terms"
    FINAL_ROLL = "final_roll"
    FINAL_ACTION = "final_action"


FOR_THE_OVERSEER = (Ask.THRESHOLD, Ask.FINAL_TERMS)
FINAL_STAND = (Ask.FINAL_TERMS, Ask.FINAL_ROLL, Ask.FINAL_ACTION)


class Terms(Struct, frozen=True):
    attribute: Attribute
    dt: Number
    limits: Note


class Prompt(Struct, omit_defaults=True):
    """A roll or ruling that the fight waits for."""

    kind: Ask
    creature: Count
    token: Token
    status: Note = ""
    to_escape: bool = False
    terms: Terms | None = None


class Volley(Struct, frozen=True, omit_defaults=True):
    """An attack, aimed."""

    attack: Attack
    targets: Annotated[tuple[Count, ...], Meta(min_length=1, max_length=limits.CREATURES)]
    mode: Mode = Mode.NORMAL
    dt: Number | None = None


class Request(Struct, omit_defaults=True):
    """A treatment or an attack that the Overseer allows or denies. It holds nothing up."""

    token: Token
    creature: Count  # the patient or the attacker
    status: Name
    how: Note = ""
    volley: Volley | None = None


class Phase(StrEnum):
    END_TICKS = "end_ticks"
    CHECKS = "checks"
    CHECK = "check"
    EXPIRIES = "expiries"
    DEATH_ROLL = "death_roll"
    NEXT_TURN = "next_turn"


class Step(Struct, frozen=True, omit_defaults=True):
    phase: Phase
    status: Note = ""


class Turn(Struct, omit_defaults=True):
    creature: Count
    token: Token
    tried_stabilizing: bool = False
    tried_escaping: bool = False
    steps: Annotated[list[Step], Meta(max_length=2 * limits.STATUSES_PER_CREATURE)] = []  # once ending
    rolls_unasked: bool = False  # it was ended with its death roll
    hand_to: Count | None = None


class Fight(Struct, omit_defaults=True):
    name: Title
    token: Token
    overseer: UserId
    co_overseers: Annotated[list[UserId], Meta(max_length=limits.CO_OVERSEERS)] = []
    rules: HouseRules = HouseRules()
    reminder_hours: Annotated[float, Meta(ge=0, le=limits.REMINDER_HOURS)] = 0.0
    round: Count = 0
    turn: Turn | None = None
    ended: bool = False
    creatures: Annotated[list[Creature], Meta(max_length=2 * limits.CREATURES)] = []  # as they joined
    last_id: Count = 0
    waiting: Annotated[list[Prompt], Meta(max_length=limits.WAITING)] = []  # oldest first
    requests: Annotated[list[Request], Meta(max_length=limits.REQUESTS)] = []

    @property
    def begun(self) -> bool:
        return self.round > 0

    @property
    def current(self) -> Creature | None:
        return self.find(self.turn.creature) if self.turn else None

    @property
    def visible(self) -> list[Creature]:
        return [creature for creature in self.creatures if not creature.hidden]

    def copy(self) -> "Fight":
        """Shares only what never changes. A field that can change has to be listed here, or a test fails."""
        return replace(
            self,
            co_overseers=self.co_overseers.copy(),
            turn=replace(self.turn, steps=self.turn.steps.copy()) if self.turn else None,
            creatures=[creature.copy() for creature in self.creatures],
            waiting=list(map(replace, self.waiting)),
            requests=list(map(replace, self.requests)),
        )

    def following(self, homebrew: Homebrew) -> "Fight":
        """The fight with each saved attack's custom status as it is defined now."""
        if not homebrew.custom_statuses and not homebrew.former_statuses:
            return self
        creatures = [
            replace(
                c,
                attacks=attacks,
                saved=c.saved and replace(c.saved, attacks=homebrew.follow(c.saved.attacks)),
            )
            if (attacks := homebrew.follow(c.attacks)) != c.attacks
            else c
            for c in self.creatures
        ]
        return replace(self, creatures=creatures)

    def find(self, creature_id: int | None) -> Creature | None:
        for creature in self.creatures:
            if creature.id == creature_id:
                return creature
        return None

    def creature(self, creature_id: int) -> Creature:
        found = self.find(creature_id)
        assert found, "prompts and requests leave with their creature"
        return found

    def order(self) -> list[Creature]:
        """Everyone in view: by Pace, then Awareness, then who joined first."""
        if not self.begun:
            return self.visible
        return sorted(self.visible, key=lambda c: (-(c.pace or 0), -c.modifier(Attribute.AWARENESS)))

    def prompt(self, creature: Creature, *kinds: Ask) -> Prompt | None:
        return next((p for p in self.waiting if p.creature == creature.id and p.kind in kinds), None)

    def drop_prompts(self, creature: Creature, *kinds: Ask) -> None:
        self.waiting = [p for p in self.waiting if p.creature != creature.id or p.kind not in kinds]

    def turn_of(self, creature: Creature) -> Turn | None:
        """The turn, if it is this creature's and has not started to end."""
        turn = self.turn
        return turn if turn and turn.creature == creature.id and not turn.steps else None
