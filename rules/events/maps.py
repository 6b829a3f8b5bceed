"""Events of the map."""

from typing import Self

from msgspec.structs import replace

from rules.events.base import About, Event
from rules.model.grid import Terrain
from rules.visibility.redaction import Public
from rules.visibility.views import Feet, Mention, Place


class MapMade(Public, Event, frozen=True):
    width: int
    height: int


class MapRemoved(Public, Event, frozen=True):
    pass


class TerrainSet(Public, Event, frozen=True):
    areas: tuple[Place, ...]  # one that touches fog is secret
    terrain: Terrain | None
    is_seen: bool  # whether anything in view has changed

    def public(self) -> Self | None:
        if not any(area.secret for area in self.areas):
            return self
        return replace(self, areas=(), terrain=None) if self.is_seen else None


class FogSet(Public, Event, frozen=True):
    areas: tuple[Place, ...]
    is_lifted: bool


class EntranceSet(Event, frozen=True):
    at: Place


class Placed(Public, About, frozen=True):
    """Put on a square, without walking. The table hears nothing of what stays in fog."""

    to: Place | None
    was_seen: bool

    def public(self) -> Self | None:
        return None if not self.was_seen and (not self.to or self.to.secret) else super().public()


class MadeWay(Public, About, frozen=True):
    to: Place | None

    def public(self) -> Self | None:
        return super().public() if self.to and not self.to.secret else None


class Walked(Public, About, frozen=True):
    to: Place | None
    was_seen: bool
    feet: Feet | None
    is_first: bool  # to come within reach for something else

    def public(self) -> Self | None:
        return None if not self.was_seen and (not self.to or self.to.secret) else super().public()


class UnseenInArea(Event, frozen=True):
    """An area catches only those in view. The rest are the Overseer's to deal with."""

    is_whispered = True
    horrors: tuple[Mention, ...]


class LayoutUnused(Event, frozen=True):
    """A prepared encounter has come to a fight that has a map of its own."""
