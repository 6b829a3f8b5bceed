"""Events of what players ask of the Overseer."""

from rules.events.base import About, OnTheSheet
from rules.model.ability import Ability
from rules.visibility.redaction import Public
from rules.visibility.views import (
    Mention,
)


class Requested(Public, About, frozen=True):
    status: str
    how: str
    attack: Ability | None
    helper: Mention | None = None


class Decided(Public, About, frozen=True):
    status: str
    attack: Ability | None
    allowed: bool
    lapsed: str = ""  # why what is allowed can no longer be done
    abilities: tuple[str, ...] = ()
    is_plea: bool = False


class ApprovalAsked(Public, About, frozen=True):
    abilities: tuple[Ability, ...]


class Pleaded(Public, About, frozen=True):
    deed: str
    targets: tuple[Mention, ...]
    rules: tuple[str, ...]


class Bent(OnTheSheet, frozen=True):
    """A Horror's charges and reactions are secret, and so is going beyond them."""

    is_whispered = True
    rule: str
