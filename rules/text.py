"""Reading names and notes as people type them."""

import re
import unicodedata
from collections.abc import Callable, Iterable
from functools import lru_cache
from typing import TypeVar

from rules import limits
from rules.refusal import Refusal

T = TypeVar("T")

# Controls, direction overrides and invisible fillers. The joiners that emoji and Persian need stay.
_UNSEEN = re.compile(
    "[\x00-\x08\x0e-\x1b\x7f-\x84\x86-\x9f\xad\u061c\u115f\u1160\u180e\u200b\u200e\u200f"
    "\u202a-\u202e\u2060-\u2069\u2800\u3164\ud800-\udfff\ufeff\uffa0]"
)
_SAME_IN_A_NAME = str.maketrans(dict.fromkeys("’‘ʼ´`′", "'") | dict.fromkeys(" \u200c\u200d\ufe0f"))
_MINUS_SIGNS = str.maketrans(dict.fromkeys("−–—‐‑‒", "-"))


def clean(typed: str) -> str:
    """One line of visible text."""
    return " ".join(unicodedata.normalize("NFC", _UNSEEN.sub("", typed)).split())


@lru_cache(maxsize=4096)
def fold(name: str) -> str:
    """What two spellings of one name have in common."""
    return unicodedata.normalize("NFKC", clean(name).translate(_SAME_IN_A_NAME)).casefold()


def plain_signs(typed: str) -> str:
    return clean(unicodedata.normalize("NFKC", typed)).translate(_MINUS_SIGNS)


def quote(typed: str) -> str:
    shown = clean(typed)
    return f"“{shown[:50]}…”" if len(shown) > 50 else f"“{shown}”"


def listed(words: Iterable[str], joiner: str = "or", most: int = 8) -> str:
    items = list(words)
    if len(items) > most:
        items[most:] = [f"{len(items) - most} more"]
    return f"{', '.join(items[:-1])} {joiner} {items[-1]}" if len(items) > 1 else "".join(items)


def counted(count: int, noun: str) -> str:
    return f"{count} {noun}" if count == 1 else f"{count} {noun}s"


def read_note(typed: str, label: str, most: int = limits.NOTE_LENGTH) -> str:
    note = clean(typed)
    if not fold(note[: most + 1]) or len(note) > most:
        raise Refusal(f"Give {label} of 1 to {most} characters.")
    return note


def read_name(typed: str) -> str:
    name = read_note(typed, "a name", limits.NAME_LENGTH)
    if "," in name:
        raise Refusal("Leave commas out of names: they separate targets.")
    return name


def split_list(typed: str) -> list[str]:
    return [part for part in map(clean, typed.split(",")) if part]


def pick(typed: str, options: Iterable[T], name_of: Callable[[T], str], what: str) -> T:
    """The option with that name, or else the only one whose name starts so."""
    wanted = fold(typed)
    every = list(options)
    starting = []
    for option in every:
        name = fold(name_of(option))
        if name == wanted:
            return option
        if wanted and name.startswith(wanted):
            starting.append(option)
    if len(starting) == 1:
        return starting[0]
    if starting:
        raise Refusal(f"{quote(typed)} could be {listed(map(name_of, starting))}. Type more of it.")
    advice = f"Choose {listed(map(name_of, every))}." if every else "There are none yet."
    raise Refusal(f"There is no {what} called {quote(typed)}. {advice}")
