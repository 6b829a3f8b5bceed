"""What can be said of a creature, and the one filter between that and the players.

A value that may hold a secret is `Veiled` and knows its public form. `public` applies that to
every field of an event or a view, so no caller decides what to leave out.
"""

from typing import Self, TypeVar

from msgspec import Struct
from msgspec.structs import replace

from rules.attributes import Attribute
from rules.dice import Roll
from rules.homebrew import HorrorHp
from rules.sheet import Kind
from rules.state import Creature, Effect, Fight, State
from rules.statuses import Status


class Veiled(Struct, frozen=True):
    def public(self) -> Self | None:
        return public(self)


V = TypeVar("V", bound=Struct)


def public(value: V) -> V | None:
    """The value as players may see it. It is None when its subject, `who`, is hidden."""
    changes: dict[str, object] = {}
    for field in value.__struct_fields__:
        part = getattr(value, field)
        if isinstance(part, Veiled):
            if (shown := part.public()) is None and field == "who":
                return None
            if shown is not part:
                changes[field] = shown
        elif isinstance(part, tuple) and part and isinstance(part[0], Veiled):
            changes[field] = tuple(filter(None, (item.public() for item in part)))
    return replace(value, **changes) if changes else value


class Tag(Veiled, frozen=True):
    """A mention of a creature."""

    id: int
    name: str
    kind: Kind
    key: str
    hidden: bool

    def public(self) -> Self | None:
        return None if self.hidden else self


class Health(Veiled, frozen=True):
    points: tuple[int, int] | None  # HP and maximum
    word: str | None
    shown: HorrorHp

    def public(self) -> Self | None:
        if self.shown is HorrorHp.EXACT:
            return self
        return replace(self, points=None) if self.shown is HorrorHp.WORD else None


class Toll(Veiled, frozen=True):
    """What damage or healing came to, after defences and the maximum."""

    amount: int
    reasons: tuple[str, ...]
    secret: bool

    def public(self) -> Self | None:
        return None if self.secret else self


class Threshold(Veiled, frozen=True):
    value: int
    label: str = "DT"
    secret: bool = False

    def public(self) -> Self | None:
        return None if self.secret else self


class Throw(Veiled, frozen=True):
    """2d10 and a modifier."""

    roll: Roll
    modifier: int
    secret: bool

    @property
    def total(self) -> int:
        return self.roll.total + self.modifier

    def public(self) -> Self | None:
        return None if self.secret else self


class Check(Veiled, frozen=True):
    attribute: Attribute | None
    throw: Throw | None
    against: Threshold | None
    success: bool | None
    critical: bool = False
    decided_by: str = ""  # the status that made the roll needless


class Numbers(Veiled, frozen=True):
    creature: Creature

    def public(self) -> Self | None:
        creature = self.creature
        if creature.is_horror:
            return None
        if not any(effect.source or effect.threshold_is_secret for effect in creature.effects):
            return self
        return replace(self, creature=replace(creature, effects=list(map(_bare, creature.effects))))


def _bare(effect: Effect) -> Effect:
    """Without its source, which may be hidden, or a secret threshold. `EffectView` tells those."""
    threshold = None if effect.threshold_is_secret else effect.threshold
    return replace(effect, source=None, threshold=threshold, threshold_is_secret=False)


class EffectView(Veiled, frozen=True):
    status: Status
    source: Tag | None
    threshold: Threshold | None
    ticks_left: int | None
    turns_left: int | None  # turns yet to start; 0 means that it ends with this one


class Card(Veiled, frozen=True):
    who: Tag
    state: State
    health: Health | None
    marks: int
    effects: tuple[EffectView, ...]
    numbers: Numbers | None


def tag(creature: Creature) -> Tag:
    return Tag(creature.id, creature.name, creature.kind, creature.key, creature.hidden)


def tag_if_any(creature: Creature | None) -> Tag | None:
    return tag(creature) if creature else None


def health(fight: Fight, creature: Creature) -> Health:
    hp, most = creature.hp, creature.max_hp
    if not creature.is_horror:
        return Health((hp, most), None, HorrorHp.EXACT)
    word = "Unhurt" if hp == most else "Hurt" if 2 * hp > most else "Wounded" if 4 * hp > most else "Failing"
    return Health((hp, most), word if hp else None, fight.rules.horror_hp)


def threshold(effect: Effect) -> Threshold | None:
    if effect.threshold is None:
        return None
    return Threshold(effect.threshold, secret=effect.threshold_is_secret)


def effect_view(fight: Fight, bearer: Creature, effect: Effect) -> EffectView:
    return EffectView(
        effect.status,
        tag_if_any(fight.find(effect.source)) if effect.source else None,
        threshold(effect),
        effect.ticks_left,
        None if effect.last_turn is None else effect.last_turn - bearer.turns,
    )


def card(fight: Fight, creature: Creature) -> Card:
    effects = tuple(effect_view(fight, creature, effect) for effect in creature.effects)
    return Card(
        tag(creature), creature.state, health(fight, creature), creature.marks, effects, Numbers(creature)
    )


def cards(fight: Fight, creatures: list[Creature], *, full: bool) -> list[Card]:
    every = (card(fight, creature) for creature in creatures)
    return list(every if full else filter(None, map(public, every)))


def roster(fight: Fight, *, full: bool) -> list[Creature]:
    """Those whom the viewer knows of, in turn order."""
    return fight.order() + [creature for creature in fight.creatures if creature.hidden and full]
