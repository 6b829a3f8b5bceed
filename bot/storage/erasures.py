"""Requests to be forgotten, and the rows of other people that an erasure has to read and rewrite."""

from collections.abc import Callable, Iterator
from sqlite3 import Connection

import msgspec
from msgspec import Struct
from msgspec.structs import astuple

from bot.storage import compaction
from bot.storage.log import Step
from bot.storage.messages import MessageRow
from rules.refusal import Refusal


class Erasure(Struct):
    """One that is under way. It holds whatever could not be found again after a restart."""

    alias: int  # takes the place of the user's id
    user: int
    names: set[str]  # known when it was asked for
    server: int  # where that was, or 0
    renames: dict[int, dict[str, str]] = {}  # by fight; someone else's name maps to itself


def begin(db: Connection, user: int, names: set[str], server: int) -> Erasure:
    if erasure := next((erasure for erasure in pending(db) if erasure.user == user), None):
        erasure.names |= names
    else:
        alias = db.execute("INSERT INTO erasures (subject) VALUES (?)", (user,)).lastrowid
        erasure = Erasure(alias or 0, user, names, server)
    save(db, erasure)
    return erasure


def save(db: Connection, erasure: Erasure) -> None:
    db.execute("UPDATE erasures SET findings = ? WHERE id = ?", (msgspec.json.encode(erasure), erasure.alias))


def pending(db: Connection) -> list[Erasure]:
    rows = db.execute("SELECT findings FROM erasures WHERE subject > 0")
    return [msgspec.json.decode(findings, type=Erasure) for (findings,) in rows]


def finish(db: Connection, erasure: Erasure) -> None:
    db.execute("UPDATE erasures SET subject = NULL, findings = NULL WHERE id = ?", (erasure.alias,))
    compaction.note_due(db)


def require_none_for(db: Connection, user: int) -> None:
    """Whatever they did meanwhile would be half erased."""
    if db.execute("SELECT 1 FROM erasures WHERE subject = ?", (user,)).fetchone():
        raise Refusal("I am still erasing your data. Try again in a few minutes.")


def overseen_by(db: Connection, user: int) -> list[int]:
    query = "SELECT id FROM fights WHERE home IS NOT NULL AND overseer = ?1 AND home != ?1"
    return [fight for (fight,) in db.execute(query, (user,))]


def disown_own_tables(db: Connection, erasure: Erasure) -> None:
    """They take the alias for a channel, where nothing finds them until they are deleted."""
    query = "UPDATE fights SET channel = ?, home = NULL WHERE channel = ?"
    db.execute(query, (erasure.alias, erasure.user))


def fights_of(db: Connection, server: int) -> list[int]:
    return [fight for (fight,) in db.execute("SELECT id FROM fights WHERE server = ?", (server,))]


def steps_of(db: Connection, fight: int) -> Iterator[Step]:
    """Each is read when it is asked for, so other jobs may come between."""
    query, number = "SELECT * FROM steps WHERE fight = ? AND number > ? ORDER BY number LIMIT 1", -1
    while row := db.execute(query, (fight, number)).fetchone():
        yield (step := Step(*row))
        number = step.number


def rewrite_step(db: Connection, old: Step, new: Step) -> None:
    columns, values = ", ".join(Step.__struct_fields__[1:]), astuple(new)[1:]
    db.execute(
        f"UPDATE steps SET ({columns}) = ({', '.join('?' * len(values))}) WHERE id = ?", (*values, new.id)
    )
    grow(db, new.fight, new.size - old.size)


def grow(db: Connection, fight: int, by: int) -> None:
    db.execute("UPDATE fights SET size = size + ? WHERE id = ?", (by, fight))


def drop_snapshot(db: Connection, fight: int, step: int) -> None:
    for (size,) in db.execute("SELECT length(state) FROM snapshots WHERE step = ?", (step,)).fetchall():
        db.execute("DELETE FROM snapshots WHERE step = ?", (step,))
        grow(db, fight, -size)


def rewrite_fight(db: Connection, fight: int, name: str, overseer: int, latest: str, undone: bytes) -> None:
    query = "UPDATE fights SET (name, overseer, latest, undone_dice) = (?, ?, ?, ?) WHERE id = ?"
    db.execute(query, (name, overseer, latest, undone, fight))


def messages_of(db: Connection, fight: int) -> list[MessageRow]:
    return [MessageRow(*row) for row in db.execute("SELECT * FROM messages WHERE fight = ?", (fight,))]


def rewrite_sheets(
    db: Connection, server: int, erasure: Erasure, rewrite: Callable[[bytes], bytes]
) -> Iterator[bool]:
    """Other people's, which say who approved an ability, keeps a secret or released them."""
    query = "SELECT DISTINCT owner FROM sheets WHERE server = ?"
    for (owner,) in db.execute(query, (server,)).fetchall():
        theirs = db.execute(
            "SELECT kind, key, sheet FROM sheets WHERE server = ? AND owner = ?"
            " AND (released_by = ? OR instr(sheet, ?))",
            (server, owner, erasure.user, str(erasure.user).encode()),
        ).fetchall()
        changes = db.executemany(
            "UPDATE sheets SET sheet = ?1, released_by = nullif(released_by, ?2)"
            " WHERE (server, owner, kind, key) = (?3, ?4, ?5, ?6) AND (sheet != ?1 OR released_by = ?2)",
            [(rewrite(sheet), erasure.user, server, owner, kind, key) for kind, key, sheet in theirs],
        )
        yield changes.rowcount > 0


def delete_leftovers(db: Connection, server: int, user: int, names: set[str]) -> None:
    """The dice of their own table, and other people's questions about them, which are easily asked again."""
    db.execute("DELETE FROM faces WHERE server = ? AND channel = ?", (server, user))
    needles = [user.to_bytes(8), *(text.encode() for text in (str(user), *names))]
    query = "DELETE FROM questions WHERE server = ? AND instr(arguments, ?)"
    db.executemany(query, [(server, needle) for needle in needles])
