"""A fight, whole. Everything that a restart or an undo must bring back is in here.

Once it has ended, what is left of it is the party, which plays on until the next fight takes it over.
"""

from collections.abc import Iterator
from enum import StrEnum
from typing import Annotated

from msgspec import Meta, Struct, field
from msgspec.structs import replace

from rules import limits
from rules.attributes import Attribute
from rules.dice import Mode
from rules.limits import Count, Name, Note, Number, Signed, Title, Token, UserId
from rules.model.ability import Ability
from rules.model.creature import Creature
from rules.model.grid import Grid
from rules.model.hits import Blow, Hit
from rules.model.homebrew import Homebrew, HouseRules
from rules.model.sheet import Kind
from rules.space.squares import Box
from rules.text import fold


class Awaited(StrEnum):
    DEATH_ROLL = "death_roll"
    THRESHOLD = "threshold"
    RESISTANCE = "resistance"
    FINAL_TERMS = "final_terms"
    FINAL_ROLL = "final_roll"
    FINAL_ACTION = "final_action"
    REACTION = "reaction"


FOR_THE_OVERSEER = (Awaited.THRESHOLD, Awaited.FINAL_TERMS)
FINAL_STAND = (Awaited.FINAL_TERMS, Awaited.FINAL_ROLL, Awaited.FINAL_ACTION)


class FinalTerms(Struct, frozen=True):
    attribute: Attribute
    dt: Number
    limits: Note


class Prompt(Struct, omit_defaults=True):
    """A roll or ruling that the fight waits for."""

    kind: Awaited
    creature: Count
    token: Token
    status: Note = ""
    to_escape: bool = False
    terms: FinalTerms | None = None
    is_left_over: bool = False  # from a fight that has ended
    blow: Blow | None = None  # the one that waits for a reaction


class AimedAbility(Struct, frozen=True, omit_defaults=True):
    ability: Ability = field(name="attack")
    targets: Annotated[tuple[Count, ...], Meta(min_length=1, max_length=limits.CREATURES)]
    mode: Mode = Mode.NORMAL
    dt: Number | None = None
    modifier: Signed = 0
    at_random: bool = False  # its user is Confused, and no target has been drawn


class Plea(Struct, frozen=True):
    """A player's command that breaks a rule."""

    user: UserId
    command: str  # its class
    options: str  # JSON


class Request(Struct, omit_defaults=True):
    """What the Overseer allows or denies: a treatment, unless one of the last three is set.

    It holds nothing up.
    """

    token: Token
    creature: Count  # the patient or the attacker
    status: Note = ""
    how: Note = ""
    aimed: AimedAbility | None = field(default=None, name="volley")
    abilities: tuple[Name, ...] = ()  # to be approved for good
    plea: Plea | None = None


class Answer(Struct, frozen=True, omit_defaults=True):
    """One creature's part in a group check."""

    creature: Count
    made: bool = False
    faces: tuple[Number, ...] = ()  # none if a status decided it
    modifier: Signed = 0
    success: bool | None = None
    critical: bool = False


class GroupCheck(Struct, frozen=True):
    """A check that each player rolls when they like. It holds nothing up."""

    token: Token
    attribute: Attribute
    dt: Number | None
    mode: Mode
    sense: Note | None
    answers: tuple[Answer, ...]


class Award(Struct, frozen=True):
    """A fight's XP, until the Overseer gives it."""

    token: Token
    xp: Count
    hunters: tuple[Count, ...]


class Phase(StrEnum):
    END_TICKS = "end_ticks"
    CHECKS = "checks"
    CHECK = "check"
    EXPIRIES = "expiries"
    DEATH_ROLL = "death_roll"
    NEXT_TURN = "next_turn"


class TurnStep(Struct, frozen=True, omit_defaults=True):
    phase: Phase
    status: Note = ""


class Turn(Struct, omit_defaults=True):
    creature: Count
    token: Token
    action_spent: bool = False
    bonus_spent: bool = False
    drawn: Count | None = None  # whom Confusion makes it attack
    direction: Note = ""  # and which way it moves
    tried_stabilizing: bool = False
    tried_escaping: bool = False
    steps: Annotated[list[TurnStep], Meta(max_length=2 * limits.STATUSES_PER_CREATURE)] = []  # once ending
    rolls_unasked: bool = False  # it was ended with its death roll
    hand_to: Count | None = None
    is_passed: bool = False  # by the Overseer, for a player who does not answer


def _are_all_dead(creatures: Iterator[Creature]) -> bool:
    """And there is at least one."""
    first = next(creatures, None)
    return first is not None and first.dead and all(creature.dead for creature in creatures)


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
    benched: Annotated[list[Creature], Meta(max_length=limits.CREATURES)] = []  # Hunters who sit this one out
    disbanded: bool = False
    last_id: Count = 0
    waiting: Annotated[list[Prompt], Meta(max_length=limits.WAITING)] = []  # oldest first
    requests: Annotated[list[Request], Meta(max_length=limits.REQUESTS + limits.CREATURES)] = []
    hits: tuple[Hit, ...] = ()  # each creature's last, while it can be taken back
    group_checks: tuple[GroupCheck, ...] = ()
    xp_of_the_removed: Count = 0
    awards: tuple[Award, ...] = ()
    grid: Grid | None = None

    @property
    def begun(self) -> bool:
        return self.round > 0

    @property
    def current(self) -> Creature | None:
        return self.find(self.turn.creature) if self.turn else None

    @property
    def acting_enemy(self) -> Creature | None:
        """The only creature that is a source without being named."""
        current = self.current
        return current if current and current.is_enemy and current.can_act else None

    @property
    def won(self) -> bool:
        """Every Horror in view is defeated. A hidden one must make no difference."""
        return _are_all_dead(c for c in reversed(self.creatures) if c.is_enemy and not c.hidden)

    @property
    def lost(self) -> bool:
        """Every Hunter is dead, and has made their Final Stand."""
        is_over = _are_all_dead(creature for creature in self.creatures if creature.kind is Kind.HUNTER)
        return is_over and not any(prompt.kind in FINAL_STAND for prompt in self.waiting)

    @property
    def visible(self) -> list[Creature]:
        return [creature for creature in self.creatures if not creature.hidden]

    def seen_at(self, creature: Creature) -> Box | None:
        """Where the table sees it on the map. Fog hides Horrors, and never the party."""
        box = creature.box
        if not box or not self.grid or creature.hidden:
            return None
        return None if creature.is_enemy and all(self.grid.fogged(box)) else box

    def is_in_fog(self, creature: Creature) -> bool:
        return creature.square is not None and not self.seen_at(creature)

    @property
    def hunters(self) -> list[Creature]:
        """The party, with those who sit out."""
        return [creature for creature in self.creatures if creature.kind is Kind.HUNTER] + self.benched

    def sits_out(self, hunter: Creature) -> bool:
        return any(other.id == hunter.id for other in self.benched)

    def saved_hunter(self, owner: int, name: str) -> Creature | None:
        return next((c for c in self.hunters if c.saved_by == owner and fold(c.name) == fold(name)), None)

    def copy(self) -> "Fight":
        """Shares only what never changes. A field that can change has to be listed here, or a test fails."""
        return replace(
            self,
            co_overseers=self.co_overseers.copy(),
            turn=replace(self.turn, steps=self.turn.steps.copy()) if self.turn else None,
            creatures=[creature.copy() for creature in self.creatures],
            benched=[hunter.copy() for hunter in self.benched],
            waiting=list(map(replace, self.waiting)),
            requests=list(map(replace, self.requests)),
        )

    def following(self, homebrew: Homebrew) -> "Fight":
        """The fight with each custom status of an attack as it is now. A party has the server's rules."""
        fight = replace(self, rules=homebrew.rules) if self.ended else self
        if not homebrew.custom_statuses and not homebrew.former_statuses:
            return fight

        def followed(creatures: list[Creature]) -> list[Creature]:
            return [
                replace(c, abilities=attacks)
                if (attacks := homebrew.follow(c.abilities)) != c.abilities
                else c
                for c in creatures
            ]

        return replace(fight, creatures=followed(self.creatures), benched=followed(self.benched))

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
        return self.in_order(self.visible)

    def in_order(self, some: list[Creature]) -> list[Creature]:
        """For a few, which is quicker than ordering everyone."""
        awareness = Attribute.AWARENESS
        return sorted(some, key=lambda c: (-(c.pace or 0), -c.modifier(awareness))) if self.begun else some

    def prompt(self, creature: Creature, *kinds: Awaited) -> Prompt | None:
        return next((p for p in self.waiting if p.creature == creature.id and p.kind in kinds), None)

    def hit_on(self, creature: Creature) -> Hit | None:
        return next((hit for hit in self.hits if hit.creature == creature.id), None)

    def forget_hit(self, creature: Creature) -> None:
        if self.hit_on(creature):
            self.hits = tuple(hit for hit in self.hits if hit.creature != creature.id)

    def drop_prompts(self, creature: Creature, *kinds: Awaited) -> None:
        self.waiting = [p for p in self.waiting if p.creature != creature.id or p.kind not in kinds]

    def answerer(self, prompt: Prompt) -> int:
        return (
            self.overseer if prompt.kind in FOR_THE_OVERSEER else self.runner(self.creature(prompt.creature))
        )

    def runner(self, creature: Creature) -> int:
        """Who decides what it does."""
        return self.overseer if creature.is_unattended else creature.player or self.overseer

    def awaited_users(self) -> dict[str, int]:
        """Who is holding the fight up, by the token of the turn or prompt that they hold."""
        if self.waiting:
            return {prompt.token: self.answerer(prompt) for prompt in self.waiting}
        current = self.current
        return {self.turn.token: self.runner(current)} if self.turn and current else {}

    def turn_of(self, creature: Creature) -> Turn | None:
        """The turn, if it is this creature's and has not started to end."""
        turn = self.turn
        return turn if turn and turn.creature == creature.id and not turn.steps else None
