"""Fights, as they are now."""

from operator import attrgetter
from sqlite3 import Connection

import msgspec
from msgspec import Struct

from bot.storage import codec
from rules.dice.undone import Undone
from rules.model.fight import Fight


class FightRow(Struct):
    id: int
    server: int
    channel: int
    number: int
    name: str
    overseer: int
    started_at: float
    changed_at: float
    ended: bool
    head: int
    steps: int = 0
    undone_dice: bytes = b"[]"
    latest: str = ""
    remind_at: float | None = None
    tracker: int | None = None
    pinned: bool = False
    problems: bytes = b"{}"
    size: int = 0
    moved_by: int = 0
    home: int | None = None
    parent: int | None = None
    nudged: bool = False
    state: bytes | None = None  # the head's

    @property
    def recency(self) -> tuple[float, int]:
        return self.changed_at, abs(self.moved_by)

    def fight(self) -> Fight:
        return codec.decode(self.state)

    def undone(self) -> Undone:
        return codec.load(self.undone_dice, Undone)


_COLUMNS = FightRow.__struct_fields__
_SELECT = (
    f"SELECT {', '.join(f'fights.{column}' for column in _COLUMNS[:-1])}, CAST(state AS BLOB)"
    " FROM fights LEFT JOIN heads ON fight = id"
)
_RUNNING = _SELECT.replace("FROM fights", "FROM fights INDEXED BY running_fights")
_INSERT = f"INSERT INTO fights ({', '.join(_COLUMNS[:-1])}) VALUES ({', '.join('?' * len(_COLUMNS[:-1]))})"
_CHANGING = (
    "overseer", "changed_at", "head", "steps", "undone_dice", "latest", "remind_at",
    "size", "moved_by", "nudged",
)  # fmt: skip
_UPDATE = f"UPDATE fights SET {', '.join(f'{column} = ?' for column in _CHANGING)}, shed = 0 WHERE id = ?"
_changing_values = attrgetter(*_CHANGING)


def newest_in(db: Connection, channel: int) -> FightRow | None:
    row = db.execute(f"{_SELECT} WHERE channel = ? ORDER BY number DESC LIMIT 1", (channel,)).fetchone()
    return FightRow(*row) if row else None


def running_in(db: Connection, channel: int) -> FightRow | None:
    row = db.execute(f"{_RUNNING} WHERE channel = ? AND NOT ended", (channel,)).fetchone()
    return FightRow(*row) if row else None


def at_home_in(db: Connection, home: int, overseer: int) -> list[FightRow]:
    """A channel's parties: that Overseer's, and the few that changed last. The newest is first."""
    query = (
        f"{_SELECT} WHERE home = ? ORDER BY overseer = ? DESC, changed_at DESC, abs(moved_by) DESC LIMIT 10"
    )
    rows = [FightRow(*row) for row in db.execute(query, (home, overseer))]
    return sorted(rows, key=lambda row: row.recency, reverse=True)


def held_by(db: Connection, server: int, channel: int) -> list[FightRow]:
    """The fights and parties of a channel and its threads."""
    query = f"{_SELECT} WHERE server = ? AND home AND ? IN (channel, fights.parent, home)"
    return [FightRow(*row) for row in db.execute(query, (server, channel))]


def set_home(db: Connection, fight: int, home: int | None) -> None:
    db.execute("UPDATE fights SET home = ? WHERE id = ?", (home, fight))


def of_step(db: Connection, step: int) -> FightRow | None:
    row = db.execute(f"{_SELECT} WHERE id = (SELECT fight FROM steps WHERE id = ?)", (step,)).fetchone()
    return FightRow(*row) if row else None


def numbered(db: Connection, channel: int, number: int) -> FightRow | None:
    row = db.execute(f"{_SELECT} WHERE channel = ? AND number = ?", (channel, number)).fetchone()
    return FightRow(*row) if row else None


def by_id(db: Connection, fight: int) -> FightRow | None:
    row = db.execute(f"{_SELECT} WHERE id = ?", (fight,)).fetchone()
    return FightRow(*row) if row else None


def titles(db: Connection, channel: int) -> list[tuple[int, str, float]]:
    """The number, name and start of a channel's last 1,000 fights, newest first."""
    query = "SELECT number, name, started_at FROM fights WHERE channel = ? ORDER BY number DESC LIMIT 1000"
    return db.execute(query, (channel,)).fetchall()


def insert(db: Connection, row: FightRow) -> None:
    db.execute(_INSERT, msgspec.structs.astuple(row)[:-1])


def update(db: Connection, row: FightRow) -> None:
    db.execute(_UPDATE, (*_changing_values(row), row.id))


def set_ended(db: Connection, row: FightRow, ended: bool) -> None:
    """Apart from `update`, since it is indexed and seldom changes."""
    if ended != row.ended:
        row.ended = ended
        db.execute("UPDATE fights SET ended = ? WHERE id = ?", (ended, row.id))


def set_state(db: Connection, row: FightRow, state: bytes) -> None:
    """It counts towards the row's size, which is still to be stored."""
    row.size += len(state) - len(row.state or b"")
    if state != row.state:
        codec.forget(row.state)
    row.state = state
    db.execute(
        "INSERT INTO heads VALUES (?, ?) ON CONFLICT (fight) DO UPDATE SET state = excluded.state",
        (row.id, state),
    )


def update_tracker(db: Connection, fight: int, message: int | None, pinned: bool, problems: bytes) -> None:
    query = "UPDATE fights SET tracker = ?, pinned = ?, problems = ? WHERE id = ?"
    db.execute(query, (message, pinned, problems, fight))


def last_changed(db: Connection, within: float) -> list[int]:
    """The fights that changed in the last seconds before the bot's last write, newest first."""
    query = (
        "SELECT id FROM fights WHERE changed_at >= (SELECT max(changed_at) FROM fights) - ?"
        " AND (tracker OR NOT ended) ORDER BY changed_at DESC"
    )
    return [fight for (fight,) in db.execute(query, (within,))]


def due_for_a_reminder(db: Connection, now: float) -> list[FightRow]:
    return [FightRow(*row) for row in db.execute(f"{_SELECT} WHERE remind_at <= ?", (now,))]


def note_reminder(db: Connection, fight: int, next_at: float | None) -> None:
    db.execute("UPDATE fights SET remind_at = ?, nudged = 1 WHERE id = ?", (next_at, fight))


def channels_in_use(db: Connection, since: float) -> list[tuple[int, int]]:
    """The server and channel of each running fight, and of each party that has played since then."""
    query = (
        "SELECT server, channel FROM fights WHERE NOT ended"
        " UNION SELECT server, home FROM fights WHERE home != overseer AND ended AND changed_at >= ?"
    )
    return db.execute(query, (since,)).fetchall()


def next_reminder(db: Connection) -> float | None:
    at: float | None = db.execute("SELECT min(remind_at) FROM fights WHERE remind_at IS NOT NULL").fetchone()[
        0
    ]
    return at
