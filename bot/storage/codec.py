"""A fight as stored bytes."""

from functools import cache
from typing import TypeVar

import msgspec
from msgspec import Struct

from rules.refusal import Refusal
from rules.state import Fight

T = TypeVar("T")
FORMAT = 1
SIZE_LIMIT = 2 * 2**20


class Unreadable(Refusal):
    def __init__(self) -> None:
        super().__init__("This channel's fight is damaged and can't be read. /encounter end clears it.")


class _Snapshot(Struct):
    format: int
    fight: Fight


_decoder = cache(msgspec.json.Decoder)


def encode(fight: Fight) -> bytes:
    return msgspec.json.encode(_Snapshot(FORMAT, fight))


def load(stored: bytes | None, kind: type[T]) -> T:
    """Any stored part of a fight."""
    try:
        return _decoder(kind).decode(stored)  # type: ignore[arg-type, no-any-return]
    except (msgspec.DecodeError, UnicodeError, TypeError) as error:  # TypeError: not bytes at all
        raise Unreadable from error


def decode(stored: bytes | None) -> Fight:
    snapshot = load(stored, _Snapshot)
    if snapshot.format != FORMAT:
        raise Unreadable
    return snapshot.fight
