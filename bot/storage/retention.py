"""What is deleted, and when. Each call deletes a small batch, so that no other job waits long for it."""

from collections.abc import Iterable
from sqlite3 import Connection

from bot.storage import compaction, owned
from bot.storage.log import STEP_OVERHEAD
from rules.refusal import Refusal

SERVER_LIMIT = 256 * 2**20
CHECK_EVERY = 64 * 2**10  # bytes by which a fight grows between two looks at its server's total
BATCH_BYTES = 2**20
BATCH_ROWS = 200
BATCHES_PER_COMMAND = 8


def used_by(db: Connection, server: int) -> int:
    query = (
        "SELECT (SELECT total(size) FROM fights WHERE server = ?1)"
        " + (SELECT total(length(sheet)) FROM sheets WHERE server = ?1)"
        " + (SELECT total(length(entries)) + total(length(layout)) FROM lineups WHERE server = ?1)"
        " + (SELECT total(length(picture)) FROM backgrounds WHERE server = ?1)"
        " + (SELECT total(length(arguments)) FROM questions WHERE server = ?1)"
    )
    return int(db.execute(query, (server,)).fetchone()[0])


def make_room(db: Connection, server: int) -> bool:
    """Over the limit, the oldest undo steps go, then the start of the longest log. False if nothing can."""
    for _ in range(BATCHES_PER_COMMAND):
        if used_by(db, server) <= SERVER_LIMIT:
            break
        if not (_drop_oldest_undo(db, server) or _shorten_longest_log(db, server)):
            return False
    return True


def require_room(db: Connection, server: int) -> None:
    """After writing something that is never deleted unasked."""
    if not make_room(db, server):
        raise Refusal(
            f"This server has used its {SERVER_LIMIT // 2**20} MiB. Delete saved Horrors, or end old fights."
        )


def _drop_oldest_undo(db: Connection, server: int) -> bool:
    oldest = db.execute(
        "SELECT id, (SELECT step FROM steps CROSS JOIN snapshots ON step = steps.id WHERE fight = fights.id"
        " AND steps.number >= undo_from AND step != head ORDER BY steps.number LIMIT 1) AS oldest"
        " FROM fights WHERE server = ? AND NOT shed AND oldest ORDER BY abs(oldest) LIMIT 1",
        (server,),
    ).fetchone()
    return bool(oldest and drop_undo(db, oldest[0]))


def drop_undo(db: Connection, fight: int) -> bool:
    """Drops a batch of a fight's oldest snapshots, and never its head. False once there are none."""
    batch = _batch(
        db.execute(
            "SELECT step, length(state), steps.number FROM fights CROSS JOIN steps ON fight = fights.id"
            " CROSS JOIN snapshots ON step = steps.id"
            " WHERE fights.id = ? AND steps.number >= undo_from AND step != head ORDER BY steps.number",
            (fight,),
        )
    )
    if batch:
        db.executemany("DELETE FROM snapshots WHERE step = ?", [row[:1] for row in batch])
        head = "coalesce((SELECT number FROM steps WHERE id = head), 0)"  # which may be older than these
        query = f"UPDATE fights SET size = size - ?, undo_from = min(?, {head}) WHERE id = ?"
        db.execute(query, (sum(row[1] for row in batch), batch[-1][2] + 1, fight))
    return bool(batch)


def _shorten_longest_log(db: Connection, server: int) -> bool:
    """A fight that holds no party goes whole once its log has."""
    query = "SELECT id, ended AND home IS NULL FROM fights WHERE server = ? ORDER BY size DESC"
    for fight, is_past in db.execute(query, (server,)).fetchall():
        if _drop_log(db, fight):
            return True
        if is_past:
            db.execute("DELETE FROM fights WHERE id = ?", (fight,))
            return True
    return False


def _drop_log(db: Connection, fight: int) -> bool:
    batch = _batch(
        db.execute(
            f"SELECT id, {STEP_OVERHEAD} + length(CAST(public_text || full_text AS BLOB)) FROM steps"
            " WHERE fight = ?1 AND id != (SELECT head FROM fights WHERE id = ?1) ORDER BY number",
            (fight,),
        )
    )
    db.executemany("DELETE FROM steps WHERE id = ?", [row[:1] for row in batch])
    db.execute("UPDATE fights SET size = size - ? WHERE id = ?", (sum(row[1] for row in batch), fight))
    return bool(batch)


def _batch(rows: Iterable[tuple[int, ...]]) -> list[tuple[int, ...]]:
    """The first rows, whose second column is their size."""
    batch, size = [], 0
    for row in rows:
        batch.append(row)
        size += row[1]
        if size >= BATCH_BYTES or len(batch) == BATCH_ROWS:
            break
    return batch


def prune(db: Connection, fight: int) -> bool:
    """Works towards leaving a fight only its head's snapshot. False once that is so."""
    if not (dropped := drop_undo(db, fight)):
        db.execute("UPDATE fights SET shed = 1 WHERE id = ?", (fight,))
    return dropped


def due_for_pruning(db: Connection, ended_before: float) -> list[int]:
    """The ended fights that can no longer be undone: old ones, and those that another has followed."""
    query = "SELECT id FROM fights WHERE ended AND NOT shed AND (changed_at <= ? OR home IS NULL)"
    return [fight for (fight,) in db.execute(query, (ended_before,))]


def purge(db: Connection, left_before: float) -> bool:
    """Works towards deleting the servers that the bot left. False once they are gone."""
    gone = db.execute("SELECT id FROM servers WHERE left_at <= ?", (left_before,)).fetchone()
    return bool(gone) and drop_server(db, *gone)


def drop_server(db: Connection, server: int) -> bool:
    """Works towards deleting it. False once it is gone."""
    if fight := db.execute("SELECT id FROM fights WHERE server = ?", (server,)).fetchone():
        drop_fight(db, *fight)
        return True
    if owned.delete_some_of(db, server):
        return True
    compaction.note_due(db)
    return bool(db.execute("DELETE FROM servers WHERE id = ?", (server,)).rowcount)


def drop_fight(db: Connection, fight: int) -> bool:
    """Works towards deleting it. False once it is gone."""
    if not (dropped := drop_undo(db, fight) or _drop_log(db, fight)):
        db.execute("DELETE FROM fights WHERE id = ?", (fight,))
    return dropped
