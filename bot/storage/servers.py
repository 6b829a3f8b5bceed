"""What is kept per server: its homebrew, its dice, and whether the bot is still in it."""

from collections.abc import Callable
from sqlite3 import Connection

import msgspec

from rules.dice.undone import Faces
from rules.model.homebrew import Homebrew

TALLIED_SIDES = (4, 6, 8, 10, 12, 20)

_DECODER = msgspec.json.Decoder(Homebrew)


def ensure(db: Connection, server: int) -> None:
    db.execute("INSERT OR IGNORE INTO servers (id) VALUES (?)", (server,))


def every(db: Connection) -> list[int]:
    return [server for (server,) in db.execute("SELECT id FROM servers")]


def homebrew(db: Connection, server: int) -> Homebrew:
    row = db.execute("SELECT homebrew FROM servers WHERE id = ?", (server,)).fetchone()
    return _DECODER.decode(row[0]) if row and row[0] else Homebrew()


def save_homebrew(db: Connection, server: int, value: Homebrew) -> None:
    ensure(db, server)
    db.execute("UPDATE servers SET homebrew = ? WHERE id = ?", (msgspec.json.encode(value), server))


def tally(db: Connection, server: int, channel: int, faces: Faces) -> None:
    if rows := [(server, channel, sides, face) for sides, face in faces if sides in TALLIED_SIDES]:
        db.executemany(
            "INSERT INTO faces VALUES (?, ?, ?, ?, 1)"
            " ON CONFLICT (server, channel, sides, face) DO UPDATE SET times = times + 1",
            rows,
        )


def tallies(db: Connection, server: int, channel: int) -> dict[int, list[int]]:
    """For each die that has been rolled, how often each face came up."""
    found: dict[int, list[int]] = {}
    query = "SELECT sides, face, times FROM faces WHERE server = ? AND channel = ? ORDER BY sides"
    for sides, face, times in db.execute(query, (server, channel)):
        found.setdefault(sides, [0] * sides)[face - 1] = times
    return found


def note_presence(db: Connection, server: int, *, left_at: float | None) -> None:
    db.execute(
        "UPDATE servers SET left_at = ? WHERE id = ? AND (left_at IS NULL) != (? IS NULL)",
        (left_at, server, left_at),
    )


def note_all_presence(db: Connection, is_member: Callable[[int], bool], now: float) -> None:
    for server, left_at in db.execute("SELECT id, left_at FROM servers").fetchall():
        if is_member(server) != (left_at is None):
            note_presence(db, server, left_at=None if left_at else now)


def registered_commands(db: Connection) -> str | None:
    row = db.execute("SELECT value FROM meta WHERE key = 'commands'").fetchone()
    return row[0] if row else None


def note_registered_commands(db: Connection, digest: str) -> None:
    db.execute("REPLACE INTO meta VALUES ('commands', ?)", (digest,))
