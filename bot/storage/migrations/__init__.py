"""Bringing a database to the newest format: numbered SQL files, and what SQL cannot do."""

import sqlite3
from collections.abc import Iterator
from pathlib import Path

from bot.storage.log import STEP_OVERHEAD
from bot.storage.migrations import from_format_2
from rules.text import unaccented

APPLICATION_ID = int.from_bytes(b"Dmrk")
SCRIPTS = {int(file.name.partition("_")[0]): file for file in Path(__file__).parent.glob("*.sql")}
NEWEST = max(SCRIPTS)


def _recount_sizes(db: sqlite3.Connection) -> None:
    db.execute(
        "UPDATE fights SET size ="
        f" (SELECT total({STEP_OVERHEAD} + length(CAST(public_text || full_text AS BLOB)))"
        " + total(length(state)) FROM steps LEFT JOIN snapshots ON step = steps.id WHERE fight = fights.id)"
        " + (SELECT total(length(state)) FROM heads WHERE fight = fights.id)"
    )


# They use today's storage code, so they run after every script.
_CONVERSIONS = {3: from_format_2.convert, 4: _recount_sizes}


def upgrade(db: sqlite3.Connection, version: int) -> None:
    """In one transaction, so a failure leaves the file as it was."""
    db.create_function("unaccented", 1, unaccented)
    with db:
        db.execute("BEGIN")
        pending = sorted(number for number in SCRIPTS if number > version)
        for number in pending:
            for statement in _statements(SCRIPTS[number]):
                db.execute(statement)
        for number in pending:
            if convert := _CONVERSIONS.get(number):
                convert(db)
        db.execute(f"PRAGMA application_id={APPLICATION_ID}")
        db.execute(f"PRAGMA user_version={NEWEST}")


def _statements(script: Path) -> Iterator[str]:
    """One by one, since `executescript` would commit."""
    statement = ""
    for line in script.read_text(encoding="utf-8").splitlines(keepends=True):
        statement += line
        if sqlite3.complete_statement(statement):
            yield statement
            statement = ""
