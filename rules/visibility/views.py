"""What can be said of a creature. Each view that may hold a secret knows its public form."""

from typing import Self

from msgspec.structs import replace

from rules.attributes import Attribute
from rules.dice import Roll
from rules.model.creature import Creature, State
from rules.model.fight import Fight
from rules.model.homebrew import HorrorHp
from rules.model.sheet import AppliedStatus, Kind
from rules.space.squares import name_of
from rules.statuses.table import Status, Trait
from rules.visibility.redaction import Public, Redactable, only_public

HEALTH_WORDS = ("Unhurt", "Hurt", "Wounded", "Failing")


class Mention(Redactable, frozen=True):
    """A mention of a creature."""

    id: int
    name: str
    kind: Kind
    key: str
    hidden: bool

    def public(self) -> Self | None:
        return None if self.hidden else self


class Health(Redactable, frozen=True):
    points: tuple[int, int] | None  # HP and maximum
    word: str | None
    shown: HorrorHp
    barrier: int = 0

    def public(self) -> Self | None:
        if self.shown is HorrorHp.EXACT:
            return self
        return replace(self, points=None, barrier=0) if self.shown is HorrorHp.WORD else None


class HpChange(Redactable, frozen=True):
    """What damage or healing came to, after defences and the maximum."""

    amount: int
    reasons: tuple[str, ...]
    secret: bool

    def public(self) -> Self | None:
        return None if self.secret else self


class Place(Redactable, frozen=True):
    """A square or rectangle, by its name."""

    name: str
    secret: bool

    def public(self) -> Self | None:
        return None if self.secret else self


class Feet(Redactable, frozen=True):
    walked: int
    left: int | None  # None before feet are counted
    secret: bool

    def public(self) -> Self | None:
        return None if self.secret else self


class Threshold(Redactable, frozen=True):
    value: int
    label: str = "DT"
    secret: bool = False

    def public(self) -> Self | None:
        return None if self.secret else self


class CheckRoll(Redactable, frozen=True):
    """2d10 and a modifier."""

    roll: Roll
    modifier: int
    secret: bool

    @property
    def total(self) -> int:
        return self.roll.total + self.modifier

    def public(self) -> Self | None:
        return None if self.secret else self


class Check(Public, frozen=True):
    attribute: Attribute | None
    rolled: CheckRoll | None
    against: Threshold | None
    success: bool | None
    critical: bool = False
    decided_by: str = ""  # the status that made the roll needless


class Numbers(Redactable, frozen=True):
    creature: Creature

    def public(self) -> Self | None:
        creature = self.creature
        if creature.has_secret_numbers:
            return None
        if not creature.offered and not any(s.source or s.threshold_is_secret for s in creature.statuses):
            return self
        bare = list(map(_bare, creature.statuses))
        return replace(self, creature=replace(creature, statuses=bare, offered=None))


def _bare(applied: AppliedStatus) -> AppliedStatus:
    """Without its source, which may be hidden, or a secret threshold. `StatusView` tells those."""
    threshold = None if applied.threshold_is_secret else applied.threshold
    return replace(applied, source=None, threshold=threshold, threshold_is_secret=False)


class StatusView(Public, frozen=True):
    status: Status
    source: Mention | None
    threshold: Threshold | None
    ticks_left: int | None
    turns_left: int | None  # turns yet to start; 0 means that it ends with this one
    is_moot: bool = False  # Prone, on someone who is out cold


class CreatureView(Public, frozen=True):
    who: Mention
    state: State
    health: Health | None
    marks: int
    statuses: tuple[StatusView, ...]
    numbers: Numbers | None


def mention(creature: Creature) -> Mention:
    return Mention(creature.id, creature.name, creature.kind, creature.key, creature.hidden)


def mention_if_any(creature: Creature | None) -> Mention | None:
    return mention(creature) if creature else None


def health(fight: Fight, creature: Creature) -> Health:
    hp, most = creature.hp, creature.max_hp
    if not creature.has_secret_numbers:
        return Health((hp, most), None, HorrorHp.EXACT, creature.barrier)
    return Health((hp, most), health_word(creature) if hp else None, fight.rules.horror_hp, creature.barrier)


def health_word(creature: Creature) -> str:
    hp, most = creature.hp, creature.max_hp
    return HEALTH_WORDS[(hp < most) + (2 * hp <= most) + (4 * hp <= most)]


def place(fight: Fight, creature: Creature) -> Place | None:
    return Place(name_of(creature.square), not fight.seen_at(creature)) if creature.square else None


def threshold(applied: AppliedStatus) -> Threshold | None:
    """None, too, where it is another Overseer's secret."""
    if applied.threshold is None or applied.keeper:
        return None
    return Threshold(applied.threshold, secret=applied.threshold_is_secret)


def status_view(fight: Fight, bearer: Creature, applied: AppliedStatus) -> StatusView:
    return StatusView(
        applied.status,
        mention_if_any(fight.find(applied.source)) if applied.source else None,
        threshold(applied),
        applied.ticks_left,
        None if applied.last_turn is None else applied.last_turn - bearer.turns,
        Trait.PRONE in applied.status.traits and bearer.cause_of(Trait.HELPLESS) is not None,
    )


def creature_view(fight: Fight, creature: Creature) -> CreatureView:
    statuses = tuple(status_view(fight, creature, applied) for applied in creature.statuses)
    return CreatureView(
        mention(creature),
        creature.state,
        health(fight, creature),
        creature.marks,
        statuses,
        Numbers(creature),
    )


def creature_views(fight: Fight, creatures: list[Creature], *, full: bool) -> list[CreatureView]:
    every = (creature_view(fight, creature) for creature in creatures)
    return list(every) if full else only_public(every)


def roster(fight: Fight, *, full: bool) -> list[Creature]:
    """Those whom the viewer knows of, in turn order."""
    return fight.order() + [creature for creature in fight.creatures if creature.hidden and full]
