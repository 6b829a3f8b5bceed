"""A prepared encounter's Horrors, as typed: `Ghoul x3, Wraith hidden`."""

import re

from msgspec import Struct

from rules import limits
from rules.refusal import Refusal
from rules.text import clean, pick, unaccented

_HIDDEN_AFTER = re.compile(r"[ (\[]+hidden[)\]]?$", re.IGNORECASE)
_TOGETHER = re.compile(r"[ (\[]+together[)\]]?$", re.IGNORECASE)
_COUNTED = (
    re.compile(r"(?P<name>.+?) ?[(\[]? ?[x×*] ?(?P<count>[0-9]{1,9})[)\]]?", re.IGNORECASE),
    re.compile(r"(?P<count>[0-9]{1,9}) ?[x×*]? (?P<name>.+)", re.IGNORECASE),
)


class Entry(Struct, frozen=True, omit_defaults=True):
    name: str  # in the bestiary
    count: int = 1
    hidden: bool = False
    together: bool = False

    def __str__(self) -> str:
        count = f" x{self.count}" * (self.count > 1)
        return f"{self.name}{count}{' hidden' * self.hidden}{' together' * self.together}"


def read_lineup(typed: str, bestiary: list[str]) -> list[Entry]:
    parts = [part for part in map(clean, re.split(r"[,;\n]", typed)) if part]
    if not parts or len(parts) > limits.CREATURES:
        raise Refusal(f"List 1 to {limits.CREATURES} Horrors of your bestiary, like Ghoul x3, Wraith hidden.")
    if not bestiary:
        raise Refusal("Your bestiary is empty. Put the Horrors in it first, with /horror save.")
    whole = {unaccented(name) for name in bestiary}
    read = {part: _read_entry(part, bestiary, whole) for part in dict.fromkeys(parts)}
    entries = [read[part] for part in parts]
    for hidden in (False, True):
        count = sum(entry.count for entry in entries if entry.hidden == hidden)
        limits.room_for(count, limits.CREATURES, "creatures")
    return entries


def _read_entry(typed: str, bestiary: list[str], whole: set[str]) -> Entry:
    """Peels off a count, `hidden` and `together`, in any order, until what is left is a whole name."""
    name, count, hidden, together = typed[: limits.NOTE_LENGTH], None, False, False
    while unaccented(name) not in whole:
        found = next(filter(None, (pattern.fullmatch(name) for pattern in _COUNTED)), None)
        if not hidden and (peeled := _HIDDEN_AFTER.sub("", name)) != name:
            name, hidden = peeled, True
        elif not together and (peeled := _TOGETHER.sub("", name)) != name:
            name, together = peeled, True
        elif found and count is None:
            name, count = found["name"], limits.within("a count", int(found["count"]), 1, limits.CREATURES)
        elif not hidden and name.lower().startswith("hidden "):
            name, hidden = name[len("hidden ") :], True
        elif count and unaccented(name).endswith("s") and unaccented(name)[:-1] in whole:
            name = name[:-1]
        else:
            break
    return Entry(pick(name, bestiary, str, "saved Horror"), count or 1, hidden, together)
