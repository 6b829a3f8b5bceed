"""Commands that are stored, until their reply has gone out."""

from sqlite3 import Connection

from msgspec import Struct
from msgspec.structs import astuple


class Unanswered(Struct):
    id: int
    server: int
    channel: int
    user: int
    token: str
    request: int
    result: str
    is_public: bool
    file_name: str | None = None
    file: bytes | None = None


def add(db: Connection, command: Unanswered) -> None:
    db.execute("REPLACE INTO unanswered VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?)", astuple(command))


def delete(db: Connection, id_: int) -> None:
    db.execute("DELETE FROM unanswered WHERE id = ?", (id_,))


def every(db: Connection) -> list[Unanswered]:
    return [Unanswered(*row) for row in db.execute("SELECT * FROM unanswered")]
