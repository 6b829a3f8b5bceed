"""Events about the fight as a whole, and who is in it."""

from rules.events.base import About, Event, OnTheSheet
from rules.model.creature import State, Totals
from rules.model.homebrew import HouseRules
from rules.visibility.redaction import Public
from rules.visibility.views import (
    CreatureView,
    Health,
    Mention,
)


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


class NeverRevealed(Event, frozen=True):
    """The Horrors that were still hidden as the fight ended."""

    is_whispered = True
    horrors: tuple[Mention, ...]
