"""The events of one command, and the table of each kind's words."""

from collections import defaultdict
from collections.abc import Callable
from typing import Any, TypeVar

from bot.ui.escape import bold
from bot.ui.lines import Line, Opens
from rules.events import About, Event
from rules.visibility.views import Mention

E = TypeVar("E", bound=Event)
Words = str | list[Line]  # empty where the lines around it say enough
WORDS: dict[type[Event], Callable[[Any, "Story"], Words]] = {}


OPENS: dict[type[Event], Opens] = {}


def words_for(
    kind: type[E], opens: Opens | None = None
) -> Callable[[Callable[[E, "Story"], Words]], Callable[[E, "Story"], Words]]:
    OPENS.update({kind: opens} if opens else {})
    return lambda tell: WORDS.setdefault(kind, tell)


class Story:
    def __init__(self, events: list[Event]) -> None:
        self._by_kind: dict[type[Event], list[Any]] = defaultdict(list)
        for event in events:
            self._by_kind[type(event)].append(event)
        self._subjects = {(type(event), event.who.id) for event in events if isinstance(event, About)}
        self._told: set[object] = set()

    def all(self, kind: type[E]) -> list[E]:
        return self._by_kind[kind]

    def has(self, kind: type[About], who: Mention) -> bool:
        return (kind, who.id) in self._subjects

    def first(self, thing: object) -> bool:
        """True once, for a roll or a status that several targets share."""
        is_new = thing not in self._told
        self._told.add(thing)
        return is_new


def name(event: About) -> str:
    return bold(event.who.name)
