"""A fight as stored bytes."""

import msgspec
from msgspec import Struct

from rules.refusal import Refusal
from rules.state import Fight

FORMAT = 1
SIZE_LIMIT = 2 * 2**20


class Unreadable(Refusal):
    def __init__(self) -> None:
        super().__init__("This channel's fight is damaged and can't be read. /encounter end clears it.")


class _Snapshot(Struct):
    format: int
    fight: Fight


_DECODER = msgspec.json.Decoder(_Snapshot)


def encode(fight: Fight) -> bytes:
    return msgspec.json.encode(_Snapshot(FORMAT, fight))


def decode(stored: bytes | None) -> Fight:
    try:
        snapshot = _DECODER.decode(stored or b"")
    except (msgspec.DecodeError, UnicodeError) as error:
        raise Unreadable from error
    if snapshot.format != FORMAT:
        raise Unreadable
    return snapshot.fight
