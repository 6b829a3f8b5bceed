"""A fight's log: one step for each command, worded for the players and for the Overseer."""

from collections.abc import Iterator
from sqlite3 import Connection, IntegrityError

import msgspec
from msgspec import Struct

from rules.refusal import Refusal

STEP_OVERHEAD = 200  # bytes that a step takes on disk beyond its text


class Step(Struct):
    id: int
    fight: int
    number: int
    at: float
    actor: str
    public_text: str
    public_about: str
    full_text: str
    full_about: str
    ended_turn_of: int | None = None
    undone: bool = False
    actor_id: int | None = None

    @property
    def size(self) -> int:
        return STEP_OVERHEAD + len(self.public_text.encode()) + len(self.full_text.encode())


class LogEntry(Struct):
    """A step as one audience reads it."""

    id: int
    at: float
    actor: str
    text: str
    undone: bool


class Filter(Struct):
    fight: int
    full: bool
    about: int | None = None
    after: int = 0  # a step's number


def about(creatures: set[int]) -> str:
    return f",{','.join(map(str, creatures))},"


def has(db: Connection, step: int) -> bool:
    return db.execute("SELECT 1 FROM steps WHERE id = ?", (step,)).fetchone() is not None


def add(db: Connection, step: Step) -> None:
    try:
        db.execute(
            "INSERT INTO steps VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)", msgspec.structs.astuple(step)
        )
    except IntegrityError:
        if has(db, step.id):
            raise Refusal("That has been done already. /log shows the result.") from None
        raise


def mark(db: Connection, step: int, *, undone: bool) -> Step:
    db.execute("UPDATE steps SET undone = ? WHERE id = ?", (undone, step))
    return Step(*db.execute("SELECT * FROM steps WHERE id = ?", (step,)).fetchone())


def last_turn_end(db: Connection, fight: int, user: int) -> tuple[int, int | None]:
    """The number and id of the step that ended their last turn."""
    query = (
        "SELECT number, id FROM steps WHERE fight = ? AND ended_turn_of = ? AND NOT undone"
        " ORDER BY number DESC"
    )
    found: tuple[int, int] | None = db.execute(query, (fight, user)).fetchone()
    return found or (0, None)


def entries(
    db: Connection, wanted: Filter, beyond: int | None, *, newer: bool, most: int = -1
) -> Iterator[LogEntry]:
    """Entries going away from the step `beyond`, or from either end of the log."""
    audience = "full" if wanted.full else "public"
    edge = db.execute("SELECT number FROM steps WHERE id = ?", (beyond,)).fetchone()
    low = max(wanted.after, edge[0] + 1 if edge and newer else 0)
    high = edge[0] - 1 if edge and not newer else 2**62
    rows = db.execute(
        f"SELECT id, at, actor, {audience}_text, undone FROM steps WHERE fight = ? AND number BETWEEN ? AND ?"
        f" AND {audience}_text != '' AND instr({audience}_about, ?)"
        f" ORDER BY number {'ASC' if newer else 'DESC'} LIMIT ?",
        (wanted.fight, low, high, about({wanted.about}) if wanted.about else ",", most),
    )
    return (LogEntry(*row) for row in rows)
