"""Events of abilities, hits, damage and healing."""

from rules.dice import Roll
from rules.events.base import About, OnTheSheet
from rules.model.ability import Ability
from rules.visibility.redaction import Public
from rules.visibility.views import (
    Check,
    CheckRoll,
    Health,
    HpChange,
    Mention,
)


class Learned(OnTheSheet, frozen=True):
    attack: Ability
    removed: bool


class Damaged(Public, About, frozen=True):
    roll: Roll | None  # None if the hit had waited, or is dealt anew
    apparent: int  # what the table can work out: before secret defences
    change: HpChange | None
    health: Health | None
    status: str = ""  # the one that ticked
    source: Mention | None = None
    stopped_by: str = ""


class Healed(Public, About, frozen=True):
    roll: Roll
    apparent: int  # before the maximum
    change: HpChange | None
    health: Health | None
    status: str = ""
    source: Mention | None = None
    halved: bool = False
    stopped_by: str = ""


class Attacked(Public, About, frozen=True):
    attack: str
    rolled: CheckRoll | None
    critical: bool
    reaction: bool
    text: str = ""


class Aimed(Public, About, frozen=True):
    """Whether an attack lands on `who`. A check with an attribute is their own, to resist it."""

    check: Check
    hit: bool


class Used(Public, About, frozen=True):
    """An ability that is no attack."""

    ability: str
    text: str


class Shielded(Public, About, frozen=True):
    roll: Roll
    health: Health | None


class Regenerated(OnTheSheet, frozen=True):
    amount: int
    health: Health | None


class Warded(Public, About, frozen=True):
    ability: str


class WardNotAllowed(Public, About, frozen=True):
    ability: str


class Threatened(Public, About, frozen=True):
    """A hit that waits for a reaction."""

    roll: Roll
    amount: int


class HitChanged(Public, About, frozen=True):
    how: str  # negate, halve or spare
    by: Mention | None  # whose reaction it was; None for the Overseer's word
    ability: str
    health: Health | None
    statuses: tuple[str, ...] = ()  # which go with a negated hit
