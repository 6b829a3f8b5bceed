"""Events of rounds, turns and movement."""

from rules.events.base import About, Event, OnTheSheet
from rules.model.fight import Awaited
from rules.visibility.redaction import Public
from rules.visibility.views import (
    CheckRoll,
    CreatureView,
    Mention,
    Numbers,
    StatusView,
)


class PaceRolled(Public, About, frozen=True):
    rolled: CheckRoll | None


class HeldBack(Public, About, frozen=True):
    """A newcomer whose place in the order has passed."""

    round: int


class RoundBegan(Public, Event, frozen=True):
    round: int
    order: tuple[Mention, ...] = ()  # given in the first round


class TurnBegan(Public, About, frozen=True):
    round: int
    view: CreatureView


class TurnEnding(Public, About, frozen=True):
    pass


class NobodyLeft(Public, Event, frozen=True):
    pass


class Skipped(Public, About, frozen=True):
    kind: Awaited
    declined: bool = False


class Dropped(Public, About, frozen=True):
    """A waiting hit or an owed roll that will never be settled."""

    kind: Awaited


class Stood(Public, About, frozen=True):
    numbers: Numbers | None


class Moved(Public, About, frozen=True):
    feet: int
    numbers: Numbers | None
    fear: StatusView | None = None
    direction: str = ""  # which Confusion drew


class ActionTraded(OnTheSheet, frozen=True):
    """For a second bonus action."""


class Sprinted(Public, About, frozen=True):
    numbers: Numbers | None


class PickedUp(Public, About, frozen=True):
    is_ready: bool


class WentAway(Public, About, frozen=True):
    friend: int | None  # who plays them meanwhile


class CameBack(Public, About, frozen=True):
    pass


class TurnPassed(Public, About, frozen=True):
    is_away: bool  # or else the Overseer has passed it
