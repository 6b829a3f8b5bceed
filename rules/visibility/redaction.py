"""The one filter between what happened and what the players see. Nothing passes it unless declared to."""

from collections.abc import Iterable
from enum import Enum
from operator import is_
from typing import Any, Self, TypeVar

from msgspec import Struct
from msgspec.structs import replace

from rules.dice import Roll
from rules.model.ability import Ability
from rules.model.creature import Totals
from rules.model.fight import FinalTerms
from rules.model.homebrew import HouseRules
from rules.statuses.table import Status

R = TypeVar("R", bound="Redactable")

# What can never hold a secret. Anything else that is not Redactable is an error.
_PLAIN = (str, int, float, type(None), Enum, Roll, Status, Ability, FinalTerms, Totals, HouseRules)
_PLAIN_TYPES = frozenset((bool, *_PLAIN))  # most parts, told apart at less cost


class Redactable(Struct, frozen=True):
    """A value that knows its public form. Until it says otherwise, it has none."""

    def public(self) -> Self | None:
        return None


class Public(Redactable, frozen=True):
    """Shown with each part in its public form. It is left out whole while its subject, `who`, is hidden."""

    def public(self) -> Self | None:
        changes = {}
        for name in self.__struct_fields__:
            part = getattr(self, name)
            if type(part) not in _PLAIN_TYPES and (shown := redact(part)) is not part:
                if shown is None and name == "who":
                    return None
                changes[name] = shown
        return replace(self, **changes) if changes else self


def redact(value: Any) -> Any:
    """The value as players may see it: the same object if nothing in it is secret."""
    if isinstance(value, Redactable):
        return value.public()
    if isinstance(value, _PLAIN):
        return value
    if isinstance(value, tuple | list | set | frozenset):
        shown = [public for item in value if (public := redact(item)) is not None or item is None]
        return value if len(shown) == len(value) and all(map(is_, shown, value)) else type(value)(shown)
    if isinstance(value, dict):
        return dict(pair for pair in map(redact, value.items()) if len(pair) == 2)
    raise TypeError(f"{type(value).__name__} is not declared public or Redactable")


def only_public(values: Iterable[R]) -> list[R]:
    return [shown for value in values if (shown := value.public())]
