"""A table's messages, from the commit that words them until Discord shows their last version."""

from sqlite3 import Connection

from msgspec import Struct
from msgspec.structs import astuple

Key = tuple[int, int, int]


class MessageRow(Struct):
    fight: int
    step: int
    part: int
    channel: int
    story: str
    is_open: bool
    lasting: str = ""
    id: int | None = None
    start: int = 0
    shown: int = 0
    scene: int = 0
    has_picture: bool = False

    @property
    def key(self) -> Key:
        return self.fight, self.step, self.part


_THAT_ONE = "fight = ? AND step = ? AND part = ?"


def open_one(db: Connection, fight: int) -> MessageRow | None:
    row = db.execute("SELECT * FROM messages WHERE fight = ? AND is_open", (fight,)).fetchone()
    return MessageRow(*row) if row else None


def closed_with_a_picture(db: Connection, fight: int) -> list[MessageRow]:
    query = "SELECT * FROM messages WHERE fight = ? AND has_picture AND NOT is_open"
    return [MessageRow(*row) for row in db.execute(query, (fight,))]


def put(db: Connection, row: MessageRow) -> None:
    db.execute("REPLACE INTO messages VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)", astuple(row))


def note_shown(db: Connection, key: Key, id_: int | None, start: int, shown: int) -> None:
    db.execute(
        f"UPDATE messages SET id = ?, start = ?, shown = ? WHERE {_THAT_ONE}", (id_, start, shown, *key)
    )


def delete(db: Connection, key: Key) -> None:
    db.execute(f"DELETE FROM messages WHERE {_THAT_ONE}", key)


def delete_all_in(db: Connection, fight: int, channel: int) -> None:
    db.execute("DELETE FROM messages WHERE fight = ? AND channel = ?", (fight, channel))


def unfinished(db: Connection) -> list[MessageRow]:
    """Those that Discord does not yet show as they should be, oldest first."""
    query = (
        "SELECT * FROM messages WHERE NOT (is_open OR has_picture) OR shown < length(story)"
        " ORDER BY abs(step), part"
    )
    return [MessageRow(*row) for row in db.execute(query)]
