"""Looking for a name or an id in all that a database holds, with no list of its tables."""

import sqlite3
import zlib
from contextlib import closing, suppress


def _found(data, needles):
    """An id is looked for as text and as the integer of SQLite and MessagePack, and a name in any case."""
    return any(
        needle.to_bytes(8) in data or b"%d" % needle in data
        if isinstance(needle, int)
        else needle.lower().encode() in data.lower()
        for needle in needles
    )


def _readable(value):
    if not isinstance(value, bytes):
        return str(value).encode()
    with suppress(zlib.error):
        return zlib.decompress(value.removeprefix(b"z"))  # which marks a compressed delta
    return value


def in_columns(path, *needles):
    with closing(sqlite3.connect(path)) as db:
        db.row_factory = sqlite3.Row
        return {
            f"{table}.{column}"
            for (table,) in db.execute("SELECT name FROM sqlite_master WHERE type = 'table'").fetchall()
            for row in db.execute(f"SELECT * FROM {table}")
            for column, value in dict(row).items()
            if _found(_readable(value), needles)
        }


def in_files(path, *needles):
    """Closing a file drops the process's locks on it, so nothing else may write to it meanwhile."""
    return {file.name for file in path.parent.glob(f"{path.name}*") if _found(file.read_bytes(), needles)}


def anywhere(path, *needles):
    return in_columns(path, *needles) | in_files(path, *needles)
