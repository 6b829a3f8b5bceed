"""Saved Hunters and bestiaries."""

from collections.abc import Iterator
from sqlite3 import Connection
from typing import NamedTuple

import msgspec

from bot.storage import retention, servers
from rules import limits
from rules.model.homebrew import Homebrew
from rules.model.sheet import Kind, Sheet
from rules.refusal import Refusal
from rules.text import fold, namesakes, pick, unaccented

EncodedSheet = tuple[str, str, bytes, str]  # key, name, sheet, unaccented name

_DECODER = msgspec.json.Decoder(Sheet)
_MINE = "server = ? AND owner = ? AND kind = ?"
_PUT = (
    "INSERT INTO sheets (server, owner, kind, key, name, sheet, unaccented) VALUES (?, ?, ?, ?, ?, ?, ?)"
    " ON CONFLICT (server, owner, kind, key) DO UPDATE"
    " SET name = excluded.name, sheet = excluded.sheet, unaccented = excluded.unaccented"
)


class Seat(NamedTuple):
    fight: int | None = None  # the one table that may change the Hunter
    released_by: int | None = None  # with none: the Overseer whose undo or import may seat them again


class SavedSheets:
    """One person's saved sheets of one kind, on one server."""

    def __init__(self, db: Connection, server: int, owner: int, kind: Kind) -> None:
        self._db = db
        self._whose = (server, owner, kind.value)
        self.kind = kind
        self.noun = kind.title()
        self.limit = limits.SAVED_HUNTERS if kind is Kind.HUNTER else limits.SAVED_HORRORS

    def get(self, name: str) -> Sheet | None:
        query = f"SELECT sheet FROM sheets WHERE {_MINE} AND key = ?"
        row = self._db.execute(query, (*self._whose, fold(name))).fetchone()
        return decode(row[0], servers.homebrew(self._db, self._whose[0])) if row else None

    def named(self, typed: str) -> Sheet | None:
        """The sheet of that whole name, with or without its accents."""
        return self.get(typed) or (self.find(typed) if namesakes(typed, self.names(typed), str) else None)

    def find(self, typed: str) -> Sheet:
        sheet = self.get(typed) or self.get(pick(typed, self.names(), str, f"saved {self.noun}"))
        assert sheet
        return sheet

    def count(self) -> int:
        return int(self._db.execute(f"SELECT count(*) FROM sheets WHERE {_MINE}", self._whose).fetchone()[0])

    def names(self, containing: str = "", most: int = -1) -> list[str]:
        """Those that start with the text come first."""
        wanted = unaccented(containing)
        found: list[tuple[str]] = []
        for matches in ("unaccented >= ?4 AND unaccented < ?4 || char(1114111)", "instr(unaccented, ?4) > 1"):
            if len(found) != most:
                query = f"SELECT name FROM sheets WHERE {_MINE} AND {matches} ORDER BY unaccented LIMIT ?5"
                found += self._db.execute(query, (*self._whose, wanted, most - len(found))).fetchall()
        return [name for (name,) in found]

    def all(self, skip: int = 0, most: int = -1) -> Iterator[Sheet]:
        """Read at once, and decoded as they are asked for, on any thread."""
        rows, homebrew = self.stored(skip, most), servers.homebrew(self._db, self._whose[0])
        return (decode(sheet, homebrew) for sheet in rows.values())

    def stored(self, skip: int = 0, most: int = -1) -> dict[str, bytes]:
        """By folded name."""
        query = f"SELECT key, sheet FROM sheets WHERE {_MINE} ORDER BY key LIMIT ? OFFSET ?"
        return dict(self._db.execute(query, (*self._whose, most, skip)))

    def put(self, *sheets: Sheet) -> None:
        self.put_encoded(encoded(*sheets))

    def put_encoded(self, rows: list[EncodedSheet]) -> None:
        servers.ensure(self._db, self._whose[0])
        self._db.executemany(_PUT, [self._whose + row for row in rows])
        limits.room_for(self.count(), self.limit, f"saved {self.noun}s each")
        retention.require_room(self._db, self._whose[0])

    def rewrite(self, name: str, sheet: Sheet) -> None:
        """Changes the sheet of that name, which may rename it."""
        if sheet.name == name:  # the usual case, which leaves the indexes alone
            query = f"UPDATE sheets SET sheet = ? WHERE {_MINE} AND key = ?"
            self._db.execute(query, (msgspec.json.encode(sheet), *self._whose, fold(name)))
            return
        if fold(sheet.name) != fold(name) and self.get(sheet.name):
            raise Refusal(
                f"{name}'s owner has a saved Hunter called {sheet.name} already. Choose another name."
            )
        query = f"UPDATE sheets SET (key, name, sheet, unaccented) = (?, ?, ?, ?) WHERE {_MINE} AND key = ?"
        self._db.execute(query, (*encoded(sheet)[0], *self._whose, fold(name)))

    def seat(self, name: str) -> Seat:
        query = f"SELECT fight, released_by FROM sheets WHERE {_MINE} AND key = ?"
        return Seat(*self._db.execute(query, (*self._whose, fold(name))).fetchone() or ())

    def set_seat(self, name: str, seat: Seat) -> None:
        query = f"UPDATE sheets SET fight = ?, released_by = ? WHERE {_MINE} AND key = ?"
        self._db.execute(query, (seat.fight, seat.released_by, *self._whose, fold(name)))

    def tables(self) -> list[int]:
        query = f"SELECT DISTINCT fight FROM sheets WHERE {_MINE} AND fight"
        return [fight for (fight,) in self._db.execute(query, self._whose)]

    def unseated(self) -> list[Sheet]:
        rows = self._db.execute(f"SELECT sheet FROM sheets WHERE {_MINE} AND fight IS NULL", self._whose)
        homebrew = servers.homebrew(self._db, self._whose[0])
        return [decode(sheet, homebrew) for (sheet,) in rows]

    def delete(self, name: str) -> None:
        self._db.execute(f"DELETE FROM sheets WHERE {_MINE} AND key = ?", (*self._whose, fold(name)))


def decode(stored: bytes, homebrew: Homebrew) -> Sheet:
    sheet = _DECODER.decode(stored)
    sheet.abilities = homebrew.follow(sheet.abilities)
    return sheet


def encoded(*sheets: Sheet) -> list[EncodedSheet]:
    return [(fold(s.name), s.name, msgspec.json.encode(s), unaccented(s.name)) for s in sheets]


def release_all(db: Connection, fight: int, overseer: int) -> None:
    db.execute("UPDATE sheets SET fight = NULL, released_by = ? WHERE fight = ?", (overseer, fight))


def tables_of(db: Connection, owner: int) -> list[int]:
    """On every server."""
    query = (
        "SELECT DISTINCT fight FROM sheets WHERE server IN (SELECT id FROM servers) AND owner = ? AND fight"
    )
    return [fight for (fight,) in db.execute(query, (owner,))]


def count_of(db: Connection, owner: int) -> int:
    query = "SELECT count(*) FROM sheets WHERE server IN (SELECT id FROM servers) AND owner = ?"
    return int(db.execute(query, (owner,)).fetchone()[0])


def delete_hunters_of(db: Connection, owner: int) -> None:
    query = "DELETE FROM sheets WHERE server IN (SELECT id FROM servers) AND owner = ? AND kind = ?"
    db.execute(query, (owner, Kind.HUNTER.value))
