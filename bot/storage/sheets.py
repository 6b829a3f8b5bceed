"""Saved Hunters and bestiaries."""

from sqlite3 import Connection

import msgspec

from bot.storage import servers
from rules import limits
from rules.sheet import Kind, Sheet
from rules.text import fold, pick

_DECODER = msgspec.json.Decoder(Sheet)
_MINE = "server = ? AND owner = ? AND kind = ?"


class Shelf:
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
        return _DECODER.decode(row[0]) if row else None

    def find(self, typed: str) -> Sheet:
        sheet = self.get(typed) or self.get(pick(typed, self.names(), str, f"saved {self.noun}"))
        assert sheet
        return sheet

    def count(self) -> int:
        return int(self._db.execute(f"SELECT count(*) FROM sheets WHERE {_MINE}", self._whose).fetchone()[0])

    def names(self, containing: str = "", most: int = -1) -> list[str]:
        """Those that start with the text come first."""
        wanted = fold(containing)
        found: list[tuple[str]] = []
        for matches in ("key >= ?4 AND key < ?4 || char(1114111)", "instr(key, ?4) > 1"):
            if len(found) != most:
                query = f"SELECT name FROM sheets WHERE {_MINE} AND {matches} ORDER BY key LIMIT ?5"
                found += self._db.execute(query, (*self._whose, wanted, most - len(found))).fetchall()
        return [name for (name,) in found]

    def all(self, skip: int = 0, most: int = -1) -> list[Sheet]:
        query = f"SELECT sheet FROM sheets WHERE {_MINE} ORDER BY key LIMIT ? OFFSET ?"
        return [_DECODER.decode(sheet) for (sheet,) in self._db.execute(query, (*self._whose, most, skip))]

    def put(self, *sheets: Sheet) -> None:
        servers.ensure(self._db, self._whose[0])
        rows = [(*self._whose, fold(sheet.name), sheet.name, msgspec.json.encode(sheet)) for sheet in sheets]
        self._db.executemany("REPLACE INTO sheets VALUES (?, ?, ?, ?, ?, ?)", rows)
        limits.room_for(self.count(), self.limit, f"saved {self.noun}s each")

    def delete(self, name: str) -> None:
        self._db.execute(f"DELETE FROM sheets WHERE {_MINE} AND key = ?", (*self._whose, fold(name)))


def delete_all_of(db: Connection, owner: int) -> int:
    return db.execute("DELETE FROM sheets WHERE owner = ?", (owner,)).rowcount
