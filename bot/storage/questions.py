"""Commands that wait for their sender's answer to a question: the newest of each person on each server."""

from sqlite3 import Connection

from bot.storage import retention, servers

FORM = "form"  # the job of a refused form, of which each person has one more


def keep(db: Connection, server: int, user: int, id_: int, at: float, job: str, arguments: bytes) -> None:
    servers.ensure(db, server)
    row = (server, user, id_, at, job, arguments, job == FORM)
    db.execute("REPLACE INTO questions VALUES (?, ?, ?, ?, ?, ?, ?)", row)
    retention.require_room(db, server)


def find(
    db: Connection, server: int, user: int, id_: int, *, is_form: bool = False
) -> tuple[str, bytes] | None:
    query = "SELECT job, arguments FROM questions WHERE server = ? AND user = ? AND id = ? AND is_form = ?"
    found: tuple[str, bytes] | None = db.execute(query, (server, user, id_, is_form)).fetchone()
    return found


def close(db: Connection, server: int, user: int, id_: int) -> None:
    query = "DELETE FROM questions WHERE server = ? AND user = ? AND id = ? AND NOT is_form"
    db.execute(query, (server, user, id_))


def expire(db: Connection, asked_before: float) -> bool:
    """Deletes one old question. False once there are none."""
    query = "DELETE FROM questions WHERE rowid = (SELECT rowid FROM questions WHERE asked_at <= ?)"
    return bool(db.execute(query, (asked_before,)).rowcount)
