"""What happened, with every number in it. `Event.public` gives the players' version."""

from typing import ClassVar, Self

from msgspec.structs import astuple

from rules.attributes import Attribute
from rules.dice import Roll
from rules.model.ability import Ability
from rules.model.creature import State, Totals
from rules.model.fight import Awaited, FinalTerms
from rules.model.homebrew import HouseRules
from rules.model.sheet import Kind
from rules.visibility.redaction import Public, Redactable
from rules.visibility.views import (
    Check,
    CheckRoll,
    CreatureView,
    Health,
    HpChange,
    Mention,
    Numbers,
    StatusView,
)


class Event(Redactable, frozen=True):
    """For the Overseer alone, unless it is also `Public`."""

    is_whispered: ClassVar[bool] = False  # if it is secret, they are told at once, and not only in the log


class About(Event, frozen=True):
    """An event with a subject. While that is hidden, players never hear of the event."""

    who: Mention

    @property
    def involved(self) -> list[Mention]:
        """Its subject, and whoever else it names."""
        return [part for part in astuple(self) if isinstance(part, Mention)]


class OnTheSheet(Public, About, frozen=True):
    """A change to a creature's sheet, which is as secret as the sheet."""

    def public(self) -> Self | None:
        return None if self.who.kind is Kind.HORROR else super().public()


class Started(Public, Event, frozen=True):
    name: str
    overseer: int
    imported: bool = False


class Standing(Public, frozen=True):
    who: Mention
    state: State
    health: Health | None
    totals: Totals


class Ended(Public, Event, frozen=True):
    name: str
    rounds: int
    standings: tuple[Standing, ...]


class HandedOver(Public, Event, frozen=True):
    user: int


class CoOverseerSet(Public, Event, frozen=True):
    user: int
    removed: bool


class RulesSet(Public, Event, frozen=True):
    rules: HouseRules
    reminder_hours: float
    before: tuple[HouseRules, float]


class Joined(Public, About, frozen=True):
    view: CreatureView


class Renamed(Public, About, frozen=True):
    old_name: str


class Corrected(OnTheSheet, frozen=True):
    view: CreatureView


class Reassigned(Public, About, frozen=True):
    player: int


class Removed(Public, About, frozen=True):
    pass


class Rested(Public, About, frozen=True):
    health: Health | None
    fatigue: int


class Learned(OnTheSheet, frozen=True):
    attack: Ability
    removed: bool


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


class EscapeAwaited(Public, About, frozen=True):
    """An escape that waits for its DT."""


class StatusRecalled(Public, About, frozen=True):
    applied: StatusView


class ConfusionRolled(Public, About, frozen=True):
    target: Mention | None
    direction: str = ""


class NobodyLeft(Public, Event, frozen=True):
    pass


class Skipped(Public, About, frozen=True):
    kind: Awaited
    declined: bool = False


class Dropped(Public, About, frozen=True):
    """A waiting hit or an owed roll that will never be settled."""

    kind: Awaited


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


class Stood(Public, About, frozen=True):
    numbers: Numbers | None


class Moved(Public, About, frozen=True):
    feet: int
    numbers: Numbers | None
    fear: StatusView | None = None
    direction: str = ""  # which Confusion drew


class Checked(Public, About, frozen=True):
    check: Check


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


class ActionTraded(OnTheSheet, frozen=True):
    """For a second bonus action."""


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


class Sprinted(Public, About, frozen=True):
    numbers: Numbers | None


class PickedUp(Public, About, frozen=True):
    is_ready: bool


class PartyStarted(Public, Event, frozen=True):
    overseer: int


class Seated(Public, Event, frozen=True):
    """The party, as a fight starts."""

    hunters: tuple[CreatureView, ...]


class SatOut(Public, About, frozen=True):
    pass


class LeftParty(Public, About, frozen=True):
    as_copy: bool = False  # a copy fights on
    for_another_table: bool = False


class Disbanded(Public, Event, frozen=True):
    pass


class RoundPassed(Public, Event, frozen=True):
    pass


class Ailing(Public, Event, frozen=True):
    """Those who are still dying or afflicted, between fights."""

    hunters: tuple[CreatureView, ...]


class StandsIn(Public, About, frozen=True):
    player: int


class Copied(Public, About, frozen=True):
    pass


class Accepted(Public, About, frozen=True):
    view: CreatureView


class RecordStands(Public, About, frozen=True):
    """An imported file differs from the saved Hunter."""

    owner: int
    saved: CreatureView
    in_file: CreatureView


class XpEarned(Event, frozen=True):
    is_whispered = True
    xp: int
    without_level: int  # defeated Horrors that are worth none


class XpGiven(Public, About, frozen=True):
    amount: int
    total: int


class FatigueGiven(Public, About, frozen=True):
    total: int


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
