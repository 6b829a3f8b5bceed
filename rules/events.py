"""What happened, with every number in it. `views.public` gives the players' version."""

from enum import Enum, auto

from msgspec import Struct
from msgspec.structs import astuple

from rules.dice import Roll
from rules.homebrew import HouseRules
from rules.sheet import Attack, Sheet
from rules.state import Ask, Record, State, Terms
from rules.views import Card, Check, EffectView, Health, Numbers, Tag, Throw, Toll, Veiled


class Event(Struct, frozen=True):
    pass


class About(Event, frozen=True):
    """An event with a subject. While that is hidden, players never hear of the event."""

    who: Tag

    @property
    def involved(self) -> list[Tag]:
        """Its subject, and whoever else it names."""
        return [part for part in astuple(self) if isinstance(part, Tag)]


class Started(Event, frozen=True):
    name: str
    overseer: int
    imported: bool = False


class Standing(Veiled, frozen=True):
    who: Tag
    state: State
    health: Health | None
    record: Record


class Ended(Event, frozen=True):
    name: str
    rounds: int
    standings: tuple[Standing, ...]


class HandedOver(Event, frozen=True):
    user: int


class Deputized(Event, frozen=True):
    user: int
    removed: bool


class RulesSet(Event, frozen=True):
    rules: HouseRules
    reminder_hours: float
    before: tuple[HouseRules, float]


class Joined(About, frozen=True):
    card: Card


class Renamed(About, frozen=True):
    old_name: str


class Corrected(About, frozen=True):
    card: Card


class Reassigned(About, frozen=True):
    player: int


class Removed(About, frozen=True):
    pass


class Rested(About, frozen=True):
    health: Health | None
    fatigue: int


class Learned(About, frozen=True):
    attack: Attack
    removed: bool


class PaceRolled(About, frozen=True):
    throw: Throw | None


class HeldBack(About, frozen=True):
    """A newcomer whose place in the order has passed."""

    round: int


class RoundBegan(Event, frozen=True):
    round: int
    order: tuple[Tag, ...] = ()  # given in the first round


class TurnBegan(About, frozen=True):
    round: int
    card: Card


class TurnEnding(About, frozen=True):
    pass


class Straining(About, frozen=True):
    """An escape that waits for its DT."""


class Hindered(About, frozen=True):
    effect: EffectView


class Bewildered(About, frozen=True):
    target: Tag | None
    direction: str


class NobodyLeft(Event, frozen=True):
    pass


class Skipped(About, frozen=True):
    kind: Ask
    declined: bool = False


class Damaged(About, frozen=True):
    roll: Roll
    apparent: int  # what the table can work out: before secret defences
    toll: Toll | None
    health: Health | None
    status: str = ""  # the one that ticked
    source: Tag | None = None
    stopped_by: str = ""


class Healed(About, frozen=True):
    roll: Roll
    apparent: int  # before the maximum
    toll: Toll | None
    health: Health | None
    status: str = ""
    source: Tag | None = None
    halved: bool = False
    stopped_by: str = ""


class Downed(About, frozen=True):
    pass


class Woke(About, frozen=True):
    pass


class DeathRolled(About, frozen=True):
    roll: Roll
    held: bool
    marks: int


class Died(About, frozen=True):
    at_once: bool


class Defeated(About, frozen=True):
    pass


class Revived(About, frozen=True):
    health: Health | None


class Tended(About, frozen=True):
    """An attempt to stabilize `who`."""

    helper: Tag | None
    means: str
    check: Check | None


class TermsSet(About, frozen=True):
    terms: Terms


class FinalRolled(About, frozen=True):
    check: Check


class FinalActed(About, frozen=True):
    action: str


class Afflicted(About, frozen=True):
    effect: EffectView
    changed: bool = False

    @property
    def involved(self) -> list[Tag]:
        return list(filter(None, (self.who, self.effect.source)))


class Unaffected(About, frozen=True):
    status: str
    because: str


class Freed(About, frozen=True):
    status: str
    reason: str


class Resisted(About, frozen=True):
    status: str
    check: Check


class Struggled(About, frozen=True):
    check: Check
    grappler: Tag | None
    hold: Throw | None


class Stood(About, frozen=True):
    numbers: Numbers | None


class Moved(About, frozen=True):
    feet: int
    numbers: Numbers | None


class Checked(About, frozen=True):
    check: Check


class Attacked(About, frozen=True):
    attack: str
    throw: Throw | None
    critical: bool
    reaction: bool


class Aimed(About, frozen=True):
    """Whether an attack lands on `who`. A check with an attribute is their own, to resist it."""

    check: Check
    hit: bool


class Requested(About, frozen=True):
    status: str
    how: str
    attack: Attack | None
    helper: Tag | None = None


class Decided(About, frozen=True):
    status: str
    attack: Attack | None
    allowed: bool
    lapsed: str = ""  # why an allowed attack can no longer be made


class Carried(Event, frozen=True):
    """A saved Hunter was updated, apart from the fields that had changed elsewhere too."""

    kept: Sheet
    unsaved: Sheet
    conflicts: tuple[str, ...]


class Why(Enum):
    NO_ROOM = auto()
    GONE = auto()
    UNCLAIMED = auto()


class Unsaved(Event, frozen=True):
    sheet: Sheet
    why: Why
