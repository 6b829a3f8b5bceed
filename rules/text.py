"""Reading names and notes as people type them."""

import re
import unicodedata
from collections.abc import Callable, Iterable
from functools import lru_cache, wraps
from typing import Literal, TypeVar

from rules import limits
from rules.refusal import Refusal

T = TypeVar("T")

# Normalizing takes time with the square of the length. Longer text is left alone, to be refused later.
LONGEST_NORMALIZED = 1000
LONGEST_CACHED = 64

# Controls, direction overrides and invisible fillers. The joiners that emoji and Persian need stay.
_UNSEEN = re.compile(
    "[\x00-\x08\x0e-\x1b\x7f-\x84\x86-\x9f\xad\u061c\u115f\u1160\u180e\u200b\u200e\u200f"
    "\u202a-\u202e\u2060-\u2069\u2800\u3164\ud800-\udfff\ufeff\uffa0]"
)
_SAME_IN_A_NAME = str.maketrans(dict.fromkeys("’‘ʼ´`′", "'") | dict.fromkeys(" \u200c\u200d\ufe0f"))
_MINUS_SIGNS = str.maketrans(dict.fromkeys("−–—‐‑‒", "-"))
_ACCENTS = re.compile("[\u0300-\u036f]")
_SAME_WITHOUT_MARKS = str.maketrans(
    dict.fromkeys('"“”„‟«»‹›‚‛', "'")
    | dict.fromkeys("−–—‐‑‒", "-")
    | {"ø": "o", "ł": "l", "đ": "d", "ı": "i", "æ": "ae", "œ": "oe"}
)


def cached_if_short(convert: Callable[[str], str]) -> Callable[[str], str]:
    """Remembers names and never long text, which bounds the cache in bytes."""
    cached = lru_cache(maxsize=2048)(convert)
    return wraps(convert)(lambda text: cached(text) if len(text) <= LONGEST_CACHED else convert(text))


def _normalized(form: Literal["NFC", "NFD", "NFKC"], text: str) -> str:
    return unicodedata.normalize(form, text) if len(text) <= LONGEST_NORMALIZED else text


def composed(text: str) -> str:
    return _normalized("NFC", text)


def clean(typed: str) -> str:
    """One line of visible text."""
    return composed(" ".join(_UNSEEN.sub("", typed).split()))


@cached_if_short
def fold(name: str) -> str:
    """What makes two spellings one name. Saved sheets and the log are keyed by it."""
    return _normalized("NFKC", clean(name).translate(_SAME_IN_A_NAME)).casefold()


@cached_if_short
def unaccented(name: str) -> str:
    """The name as any keyboard can type it: folded, with no accents and one kind of quote and dash."""
    return composed(_ACCENTS.sub("", _normalized("NFD", fold(name)))).translate(_SAME_WITHOUT_MARKS)


def is_nothing(typed: str) -> bool:
    return fold(typed) in ("", "none", "-")


def plain_signs(typed: str) -> str:
    return clean(_normalized("NFKC", typed)).translate(_MINUS_SIGNS)


def quote(typed: str) -> str:
    shown = clean(typed[:200])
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
    """Each different item once."""
    return [part for part in map(clean, dict.fromkeys(typed.split(","))) if part]


def namesakes(typed: str, options: Iterable[T], name_of: Callable[[T], str]) -> list[T]:
    """The option with that whole name, or else those that differ from it only in accents and quotes."""
    wanted = unaccented(typed)
    alike = [option for option in options if unaccented(name_of(option)) == wanted]
    return [option for option in alike if fold(name_of(option)) == fold(typed)][:1] or alike


def candidates(typed: str, options: Iterable[T], name_of: Callable[[T], str]) -> list[T]:
    """What the text can mean: a whole name, or else a start that cuts no number in two."""
    every, wanted = list(options), unaccented(typed)
    if (whole := namesakes(typed, every, name_of)) or not wanted:
        return whole

    def starts(name: str) -> bool:
        return name.startswith(wanted) and not (wanted[-1] + name[len(wanted)]).isdigit()

    return [option for option in every if starts(unaccented(name_of(option)))]


def _with_that_word(typed: str, options: list[T], name_of: Callable[[T], str]) -> list[T]:
    """As “drake” is of Bone Drake. A number alone is no name."""
    wanted = unaccented(typed)
    has_a_letter = len(wanted) > 2 and not wanted.isdigit()
    return [
        option for option in options if has_a_letter and wanted in map(unaccented, name_of(option).split())
    ]


def pick(typed: str, options: Iterable[T], name_of: Callable[[T], str], what: str) -> T:
    """The only option that the text can mean."""
    every = list(options)
    match candidates(typed, every, name_of) or _with_that_word(typed, every, name_of):
        case [only]:
            return only
        case []:
            advice = f"Choose {listed(map(name_of, every), most=15)}." if every else "There are none yet."
            raise Refusal(f"There is no {what} called {quote(typed)}. {advice}")
        case several:
            raise Refusal(f"{quote(typed)} could be {listed(map(name_of, several))}. Type more of it.")


def pick_several(typed: str, options: Iterable[T], name_of: Callable[[T], str], what: str) -> list[T]:
    """Each option that a list with commas names, once."""
    by_name = {fold(name_of(option)): option for option in options}
    names = split_list(typed) or [typed]
    picked = (by_name.get(fold(name)) or pick(name, by_name.values(), name_of, what) for name in names)
    return list({id(option): option for option in picked}.values())


def is_numbered(name: str, stem: str) -> bool:
    """Whether the name is the stem itself, or one of its copies, like Ghoul 2."""
    return fold(stem) in (fold(name), fold(without_number(name)))


@cached_if_short
def without_number(name: str) -> str:
    return re.sub(r" [0-9]+$", "", name)
