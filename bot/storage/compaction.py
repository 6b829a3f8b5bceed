"""Getting erased data out of the files. Each of these runs outside any transaction.

SQLite zeroes what is deleted, but a page that it rearranged earlier may keep a stale copy of a row in its
unused middle. Only rewriting the file removes those, and that cannot be done in batches.
"""

import logging
import sqlite3

log = logging.getLogger(__name__)

PAGES_AT_ONCE = 200
QUICK_TO_REWRITE = 2 * 2**20  # bytes
_INCREMENTAL = 2


def note_due(db: sqlite3.Connection) -> None:
    """In the transaction that erases, so that no kill comes between."""
    db.execute("INSERT OR IGNORE INTO meta VALUES ('rewrite', 'due')")


def is_due(db: sqlite3.Connection) -> bool:
    return db.execute("SELECT 1 FROM meta WHERE key = 'rewrite'").fetchone() is not None


def _pragma(db: sqlite3.Connection, name: str) -> int:
    return int(db.execute(f"PRAGMA {name}").fetchone()[0])


def give_back(db: sqlite3.Connection) -> bool:
    """Returns a batch of free pages to the file system. False once there are none."""
    free = _pragma(db, "freelist_count")
    db.executescript(f"PRAGMA incremental_vacuum({PAGES_AT_ONCE})")  # `execute` would stop after one
    return _pragma(db, "freelist_count") < free


def empty_wal(db: sqlite3.Connection) -> bool:
    """False if a reader, such as a backup, is in the way. It is not waited for."""
    patience = _pragma(db, "busy_timeout")
    db.execute("PRAGMA busy_timeout=0")
    try:
        return not _pragma(db, "wal_checkpoint(TRUNCATE)")
    finally:
        db.execute(f"PRAGMA busy_timeout={patience}")


def rewrite(db: sqlite3.Connection) -> None:
    """The working copy is as large as the file, so it is made on disk."""
    store = _pragma(db, "temp_store")
    try:
        db.executescript("PRAGMA temp_store=FILE; PRAGMA auto_vacuum=INCREMENTAL; VACUUM;")
        db.executescript("DELETE FROM meta WHERE key = 'rewrite'")
    finally:
        db.execute(f"PRAGMA temp_store={store}")


def rewrite_if_quick(db: sqlite3.Connection) -> None:
    if is_due(db) and _pragma(db, "page_count") * _pragma(db, "page_size") <= QUICK_TO_REWRITE:
        rewrite(db)


def catch_up(db: sqlite3.Connection) -> None:
    """At a start. The file of an older release cannot give pages back until it has been rewritten."""
    try:
        if is_due(db) or _pragma(db, "auto_vacuum") != _INCREMENTAL:
            rewrite(db)
        empty_wal(db)
    except sqlite3.OperationalError as error:
        log.warning("The database will be compacted at a later start: %s", error)
