"""What every event is."""

from typing import ClassVar, Self

from msgspec.structs import astuple

from rules.model.sheet import Kind
from rules.visibility.redaction import Public, Redactable
from rules.visibility.views import (
    Mention,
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
