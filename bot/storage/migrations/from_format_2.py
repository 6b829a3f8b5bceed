"""What format 3 needs changed inside the values that format 2 stored."""

import re
from contextlib import suppress
from sqlite3 import Connection

import msgspec

from bot.storage import codec, servers
from bot.storage.migrations import seating
from rules import dice
from rules.dice.undone import Draw, Faces
from rules.model.sheet import DEFENCES, Sheet

_REMINDER = re.compile(r"^(?=• \*\*|-# Round [0-9]|Unconscious: )", re.MULTILINE)


def convert(db: Connection) -> None:
    _list_undone_rolls(db)
    _mark_reminders(db)
    for (server,) in db.execute("SELECT id FROM servers WHERE homebrew IS NOT NULL").fetchall():
        _remember_removed_homebrew(db, server)
    seating.seat_hunters(db)


def _list_undone_rolls(db: Connection) -> None:
    for fight, stored in db.execute("SELECT id, undone_dice FROM fights").fetchall():
        with suppress(codec.Unreadable):
            by_key = codec.load(stored, dict[str, list[Faces]])
            draws = [Draw(key, faces, seen=True) for key, rolls in by_key.items() for faces in rolls]
            db.execute("UPDATE fights SET undone_dice = ? WHERE id = ?", (msgspec.json.encode(draws), fight))


def _mark_reminders(db: Connection) -> None:
    """Format 2 knew a reminder in the log by its wording."""
    db.create_function("marked", 1, lambda text: _REMINDER.sub("\x1f", text))
    db.execute("UPDATE steps SET public_text = marked(public_text), full_text = marked(full_text)")


def _remember_removed_homebrew(db: Connection, server: int) -> None:
    """Saved sheets may name statuses and types that the server has removed. Their exports must read."""
    homebrew = servers.homebrew(db, server)
    known = {status.name for status in homebrew.statuses}
    for (stored,) in db.execute("SELECT sheet FROM sheets WHERE server = ?", (server,)).fetchall():
        sheet = msgspec.json.decode(stored, type=Sheet)
        types = [kind for defence in DEFENCES for kind in getattr(sheet, defence)]
        types += [kind for attack in sheet.abilities for kind in dice.types_in(attack.damage) if kind]
        homebrew.remember(
            (a.status for a in sheet.abilities if a.status and a.status.name not in known), types
        )
    servers.save_homebrew(db, server, homebrew)
