"""An Overseer's prepared encounters."""

from sqlite3 import Connection

import msgspec

from bot.storage import retention, servers
from rules import limits
from rules.input.lineups import Entry
from rules.model.grid import Layout
from rules.text import fold

_MINE = "server = ? AND owner = ?"


class Lineups:
    def __init__(self, db: Connection, server: int, owner: int) -> None:
        self._db, self._whose = db, (server, owner)

    def names(self) -> list[str]:
        query = f"SELECT name FROM lineups WHERE {_MINE} ORDER BY key"
        return [name for (name,) in self._db.execute(query, self._whose)]

    def entries(self, name: str) -> list[Entry]:
        query = f"SELECT entries FROM lineups WHERE {_MINE} AND key = ?"
        (stored,) = self._db.execute(query, (*self._whose, fold(name))).fetchone()
        return msgspec.json.decode(stored, type=list[Entry])

    def put(self, name: str, entries: list[Entry]) -> None:
        servers.ensure(self._db, self._whose[0])
        row = (*self._whose, fold(name), name, msgspec.json.encode(entries))
        self._db.execute(
            "INSERT INTO lineups (server, owner, key, name, entries) VALUES (?, ?, ?, ?, ?)"
            " ON CONFLICT (server, owner, key) DO UPDATE"
            " SET name = excluded.name, entries = excluded.entries",
            row,
        )
        limits.room_for(len(self.names()), limits.PREPARED_ENCOUNTERS, "prepared encounters each")
        retention.require_room(self._db, self._whose[0])

    def layout(self, name: str) -> Layout | None:
        query = f"SELECT layout FROM lineups WHERE {_MINE} AND key = ?"
        (stored,) = self._db.execute(query, (*self._whose, fold(name))).fetchone()
        return msgspec.json.decode(stored, type=Layout) if stored else None

    def set_layout(self, name: str, layout: Layout | None) -> None:
        values = (msgspec.json.encode(layout), layout.grid.background) if layout else (None, None)
        query = f"UPDATE lineups SET layout = ?, background = ? WHERE {_MINE} AND key = ?"
        self._db.execute(query, (*values, *self._whose, fold(name)))
        retention.require_room(self._db, self._whose[0])

    def delete(self, name: str) -> None:
        self._db.execute(f"DELETE FROM lineups WHERE {_MINE} AND key = ?", (*self._whose, fold(name)))
