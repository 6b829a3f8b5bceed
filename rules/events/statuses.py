"""Events of statuses and checks."""

from rules.attributes import Attribute
from rules.events.base import About, Event
from rules.visibility.redaction import Public
from rules.visibility.views import (
    Check,
    CheckRoll,
    Mention,
    StatusView,
)


class EscapeAwaited(Public, About, frozen=True):
    """An escape that waits for its DT."""


class StatusRecalled(Public, About, frozen=True):
    applied: StatusView


class ConfusionRolled(Public, About, frozen=True):
    target: Mention | None
    direction: str = ""


class StatusApplied(Public, About, frozen=True):
    applied: StatusView
    changed: bool = False

    @property
    def involved(self) -> list[Mention]:
        return list(filter(None, (self.who, self.applied.source)))


class StatusIgnored(Public, About, frozen=True):
    status: str
    because: str


class StatusEnded(Public, About, frozen=True):
    status: str
    reason: str


class Resisted(Public, About, frozen=True):
    status: str
    check: Check


class EscapeRolled(Public, About, frozen=True):
    check: Check
    grappler: Mention | None
    hold: CheckRoll | None


class Checked(Public, About, frozen=True):
    check: Check


class CheckAsked(Public, Event, frozen=True):
    attribute: Attribute
    of: tuple[Mention, ...]


class Opposed(Public, About, frozen=True):
    check: Check
    defender: Mention | None
    defence: Check


class Secretly(Event, frozen=True):
    """What only the Overseer hears of, though it could be public."""

    event: Checked | Opposed
