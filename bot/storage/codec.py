"""A fight as stored bytes."""

from functools import cache
from threading import Lock
from typing import TypeVar

import msgspec
from msgspec import Struct

from rules.refusal import Refusal
from rules.state import Fight

T = TypeVar("T")
FORMAT = 1
REMEMBERED = 64  # states; decoding 100 creatures takes longer than a whole autocomplete may
SIZE_LIMIT = 2 * 2**20


class Unreadable(Refusal):
    def __init__(self) -> None:
        super().__init__("This channel's fight is damaged and can't be read. /encounter end clears it.")


class _Snapshot(Struct):
    format: int
    fight: Fight


_recent: dict[bytes | None, Fight] = {}
_recent_lock = Lock()
_decoder = cache(msgspec.json.Decoder)


def encode(fight: Fight) -> bytes:
    stored = msgspec.json.encode(_Snapshot(FORMAT, fight))
    _remember(stored, fight)
    return stored


def load(stored: bytes | None, kind: type[T]) -> T:
    """Any stored part of a fight."""
    try:
        return _decoder(kind).decode(stored)  # type: ignore[arg-type, no-any-return]
    except (msgspec.DecodeError, UnicodeError, TypeError) as error:  # TypeError: not bytes at all
        raise Unreadable from error


def decode(stored: bytes | None) -> Fight:
    """Shared between callers, so never changed: the engine works on a copy."""
    if known := _recent.get(stored):
        return known
    snapshot = load(stored, _Snapshot)
    if snapshot.format != FORMAT:
        raise Unreadable
    _remember(stored, snapshot.fight)
    return snapshot.fight


def _remember(stored: bytes | None, fight: Fight) -> None:
    with _recent_lock:  # the tracker decodes on the event loop's thread
        _recent[stored] = fight
        if len(_recent) > REMEMBERED:
            del _recent[next(iter(_recent))]
