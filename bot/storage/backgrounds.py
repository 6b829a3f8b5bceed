"""Maps' backgrounds. Discord's links to attachments expire, so the bot keeps its own copy."""

from hashlib import sha256
from sqlite3 import Connection

from bot.storage import retention, servers


def keep(db: Connection, server: int, picture: bytes) -> str:
    """Returns its digest, which is all that a map holds."""
    digest = sha256(picture).hexdigest()[:32]
    servers.ensure(db, server)
    db.execute("INSERT OR IGNORE INTO backgrounds VALUES (?, ?, ?)", (server, digest, picture))
    retention.require_room(db, server)
    return digest


def note_use(db: Connection, fight: int, digest: str) -> None:
    db.execute("INSERT OR IGNORE INTO background_uses VALUES (?, ?)", (fight, digest))


def find(db: Connection, server: int, digest: str) -> bytes | None:
    row = db.execute(
        "SELECT picture FROM backgrounds WHERE server = ? AND digest = ?", (server, digest)
    ).fetchone()
    return row[0] if row else None


def drop_unused(db: Connection) -> bool:
    """Deletes one that no prepared encounter has, and no undo can bring back. False once there are none."""
    query = """
        DELETE FROM backgrounds WHERE rowid = (
            SELECT rowid FROM backgrounds AS kept WHERE NOT EXISTS (
                SELECT 1 FROM lineups WHERE server = kept.server AND background = kept.digest
            ) AND NOT EXISTS (
                SELECT 1 FROM fights JOIN background_uses ON fight = id
                WHERE server = kept.server AND digest = kept.digest AND NOT (ended AND shed)
            )
        )"""
    return bool(db.execute(query).rowcount)
