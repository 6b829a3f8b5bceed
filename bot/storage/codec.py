"""A fight as stored bytes: JSON, compressed if it is large."""

import zlib
from functools import cache
from threading import Lock
from typing import TypeVar

import msgspec
from msgspec import Struct

from rules.model.fight import Fight
from rules.refusal import Refusal

T = TypeVar("T")
FORMAT = 1
SIZE_LIMIT = 2 * 2**20
LARGE = 48 * 2**10  # bytes of JSON, or about 100 creatures in play
CACHE_SIZE = 4 * 2**20  # bytes of JSON kept decoded; 100 creatures take longer to decode than an autocomplete


class Unreadable(Refusal):
    def __init__(self) -> None:
        super().__init__("This channel's fight is damaged and can't be read. /encounter end clears it.")


class _Snapshot(Struct):
    format: int
    fight: Fight


class _Cache:
    """The newest states, by their stored bytes. Several threads use it."""

    def __init__(self) -> None:
        self.entries: dict[bytes | None, tuple[Fight, int]] = {}
        self._size = 0
        self._lock = Lock()

    def drop(self, stored: bytes | None) -> None:
        with self._lock:
            self._size -= self.entries.pop(stored, (None, 0))[1]

    def add(self, stored: bytes | None, fight: Fight, size: int) -> None:
        size = max(size, CACHE_SIZE // 64)
        with self._lock:
            if stored not in self.entries:
                self.entries[stored] = fight, size
                self._size += size
            while self._size > CACHE_SIZE:
                self._size -= self.entries.pop(next(iter(self.entries)))[1]


_cache = _Cache()
_decoder = cache(msgspec.json.Decoder)


def forget(stored: bytes | None) -> None:
    """A state that is no longer its fight's newest."""
    _cache.drop(stored)


def is_large(stored: bytes | None) -> bool:
    return isinstance(stored, bytes) and (len(stored) > LARGE or _is_compressed(stored))


def is_slow_to_decode(stored: bytes | None) -> bool:
    return is_large(stored) and stored not in _cache.entries


def _is_compressed(stored: bytes) -> bool:
    return stored.startswith(b"x")  # zlib's first byte, where JSON has a brace


def packed(text: bytes) -> bytes:
    return zlib.compress(text, 1) if len(text) > LARGE else text


def unpacked(stored: bytes | None) -> bytes:
    if not isinstance(stored, bytes):
        raise Unreadable
    try:
        return zlib.decompress(stored) if _is_compressed(stored) else stored
    except zlib.error as error:
        raise Unreadable from error


def encode(fight: Fight, *, limited: bool = True, cached: bool = True) -> bytes:
    text = msgspec.json.encode(_Snapshot(FORMAT, fight))
    if len(text) > SIZE_LIMIT and limited:
        raise Refusal("This fight is as large as one can get. Remove some creatures first.")
    stored = packed(text)
    if cached:
        _cache.add(stored, fight, len(text))
    return stored


def load(stored: bytes | None, kind: type[T]) -> T:
    """Any stored part of a fight."""
    try:
        return _decoder(kind).decode(stored)  # type: ignore[arg-type, no-any-return]
    except (msgspec.DecodeError, UnicodeError, TypeError) as error:  # TypeError: not bytes at all
        raise Unreadable from error


def decode(stored: bytes | None, *, cached: bool = True) -> Fight:
    """Shared between callers, so never changed: the engine works on a copy."""
    if known := _cache.entries.get(stored):
        return known[0]
    text = unpacked(stored)
    snapshot = load(text, _Snapshot)
    if snapshot.format != FORMAT:
        raise Unreadable
    if cached:  # a sweep of old states would push out those in play
        _cache.add(stored, snapshot.fight, len(text))
    return snapshot.fight
