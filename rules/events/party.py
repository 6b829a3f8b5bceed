"""Events of the party, and of play between fights."""

from rules.events.base import About, Event
from rules.visibility.redaction import Public
from rules.visibility.views import (
    CreatureView,
)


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
