"""Events of falling, death rolls, stabilizing and the Final Stand."""

from rules.dice import Roll
from rules.events.base import About
from rules.model.fight import FinalTerms
from rules.visibility.redaction import Public
from rules.visibility.views import (
    Check,
    Health,
    Mention,
)


class Downed(Public, About, frozen=True):
    pass


class Woke(Public, About, frozen=True):
    pass


class DeathRolled(Public, About, frozen=True):
    roll: Roll
    held: bool
    marks: int


class Died(Public, About, frozen=True):
    at_once: bool


class Defeated(Public, About, frozen=True):
    pass


class Revived(Public, About, frozen=True):
    health: Health | None


class StabilizeTried(Public, About, frozen=True):
    """An attempt to stabilize `who`."""

    helper: Mention | None
    means: str
    check: Check | None


class TermsSet(Public, About, frozen=True):
    terms: FinalTerms


class FinalRolled(Public, About, frozen=True):
    check: Check


class FinalActed(Public, About, frozen=True):
    action: str
