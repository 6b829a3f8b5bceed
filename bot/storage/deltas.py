"""How one stored state differs from another, so that undo and redo can each turn one into the other."""

import zlib
from typing import Literal

import msgspec

from bot.storage import codec

Change = tuple[int, bytes, bytes]  # where it starts in the older text, what was there, and what is now
_Delta = tuple[list[Change], int, int]  # with checksums of the older text and of the newer

_PLAIN, _PACKED = b"d", b"z"  # a whole state starts with neither
_WORTH_PACKING = 600  # bytes
_CREATURE, _MAP = b'"id":', b'"grid":'  # any cut is right; these keep unrelated changes apart
NONE = _PLAIN + msgspec.msgpack.encode(([], 0, 0))  # it fits any text
_decoder = msgspec.msgpack.Decoder(_Delta)


def is_delta(stored: bytes) -> bool:
    return stored[:1] in (_PLAIN, _PACKED)


def between(old: bytes, new: bytes) -> bytes:
    if old == new:
        return NONE
    changes: list[Change] = []
    _compare(old, new, 0, (_MAP, _CREATURE), changes)
    plain = msgspec.msgpack.encode((changes, zlib.crc32(old), zlib.crc32(new)))
    return _PACKED + zlib.compress(plain, 1) if len(plain) > _WORTH_PACKING else _PLAIN + plain


def _compare(old: bytes, new: bytes, at: int, cuts: tuple[bytes, ...], changes: list[Change]) -> None:
    if cuts and len(olds := old.split(cuts[0])) == len(news := new.split(cuts[0])):
        for was, now in zip(olds, news, strict=True):
            if was != now:
                _compare(was, now, at, cuts[1:], changes)
            at += len(was) + len(cuts[0])
        return
    start = _shared(old, new, "little")
    end = _shared(old[start:], new[start:], "big")
    changes.append((at + start, old[start : len(old) - end], new[start : len(new) - end]))


def _shared(one: bytes, other: bytes, order: Literal["little", "big"]) -> int:
    """How many bytes are the same from the start if `little`, and else from the end."""
    most = min(len(one), len(other))
    differences = int.from_bytes(one, order) ^ int.from_bytes(other, order)
    return min(most, ((differences & -differences).bit_length() - 1) // 8) if differences else most


def _read(delta: bytes) -> _Delta:
    if not is_delta(delta):
        raise codec.Unreadable
    try:
        return _decoder.decode(zlib.decompress(delta[1:]) if delta[:1] == _PACKED else delta[1:])
    except (zlib.error, msgspec.DecodeError) as error:
        raise codec.Unreadable from error


def changes_in(delta: bytes) -> list[Change]:
    return _read(delta)[0]


def forward(old: bytes, delta: bytes) -> bytes:
    return old if delta == NONE else _changed(old, *_read(delta))


def backward(new: bytes, delta: bytes) -> bytes:
    if delta == NONE:
        return new
    changes, old_sum, new_sum = _read(delta)
    reversed_changes, growth = [], 0
    for at, was, now in changes:
        reversed_changes.append((at + growth, now, was))
        growth += len(now) - len(was)
    return _changed(new, reversed_changes, new_sum, old_sum)


def _changed(text: bytes, changes: list[Change], its_sum: int, changed_sum: int) -> bytes:
    parts: list[bytes] = []
    done = 0
    for at, was, now in changes:
        parts += (text[done:at], now)
        done = at + len(was)
    changed = b"".join((*parts, text[done:]))
    if (zlib.crc32(text), zlib.crc32(changed)) != (its_sum, changed_sum):
        raise codec.Unreadable
    return changed
