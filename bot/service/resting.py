"""A full rest, in a fight or between fights."""

from collections.abc import Iterator
from contextlib import suppress

from bot.service.call import Call
from bot.service.play import play
from bot.storage import codec, fights
from bot.ui import sheets
from bot.ui.escape import bold
from bot.ui.posts import Post, Reply
from rules import commands
from rules.refusal import Refusal
from rules.sheet import Kind, Sheet
from rules.state import Fight


def rest(call: Call, clear_fatigue: bool) -> Reply:
    """In a fight, its party. After one, its Overseer rests its Hunters. Anyone else rests their own."""
    row = call.newest()
    if row and not row.ended:
        return play(call, commands.Rest(clear_fatigue))
    party = list(_party(call, row.fight())) if row else []
    busy, lines = set(_in_running_fights(call)), []
    for owner, sheet in party or [(call.actor.id, sheet) for sheet in call.shelf(Kind.HUNTER).all()]:
        if (owner, sheet.name) in busy:
            lines.append(f"{bold(sheet.name)} is in another fight, and can only rest there.")
        elif not sheet.dead:
            sheet.rest(clear_fatigue=clear_fatigue)
            call.shelf(Kind.HUNTER, owner).put(sheet)
            lines.append(sheets.saved_line(sheet))
    if not lines:
        raise Refusal("There is no living saved Hunter to rest. Joining a fight saves one.")
    return Reply(Post("\n".join(["### A full rest", *lines])))


def _party(call: Call, ended: Fight) -> Iterator[tuple[int, Sheet]]:
    for hunter in ended.creatures if call.oversees(ended) else ():
        if hunter.saved and hunter.saved_by and not hunter.unclaimed:
            shelf = call.shelf(Kind.HUNTER, hunter.saved_by)
            if sheet := shelf.get(hunter.saved.name) or shelf.get(hunter.name):
                yield hunter.saved_by, sheet


def _in_running_fights(call: Call) -> Iterator[tuple[int | None, str]]:
    for row in fights.running_on(call.db, call.server):
        with suppress(codec.Unreadable):
            yield from (
                (c.saved_by, c.saved.name) for c in row.fight().creatures if c.saved and not c.unclaimed
            )
