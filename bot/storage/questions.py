"""Commands that wait for their sender's answer to a question: the newest of each person on each server."""

from sqlite3 import Connection

from bot.storage import retention, servers


def keep(db: Connection, server: int, user: int, id_: int, at: float, job: str, arguments: bytes) -> None:
    servers.ensure(db, server)
    db.execute("REPLACE INTO questions VALUES (?, ?, ?, ?, ?, ?)", (server, user, id_, at, job, arguments))
    retention.require_room(db, server)


def find(db: Connection, server: int, user: int, id_: int) -> tuple[str, bytes] | None:
    query = "SELECT job, arguments FROM questions WHERE server = ? AND user = ? AND id = ?"
    found: tuple[str, bytes] | None = db.execute(query, (server, user, id_)).fetchone()
    return found


def close(db: Connection, server: int, user: int, id_: int) -> None:
    db.execute("DELETE FROM questions WHERE server = ? AND user = ? AND id = ?", (server, user, id_))


def expire(db: Connection, asked_before: float) -> bool:
    """Deletes one old question. False once there are none."""
    query = "DELETE FROM questions WHERE rowid = (SELECT rowid FROM questions WHERE asked_at <= ?)"
    return bool(db.execute(query, (asked_before,)).rowcount)
