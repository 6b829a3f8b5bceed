"""Undo and redo: moving the head over whole commands."""

import msgspec

from bot.service import carrying, journal
from bot.service.call import Call, LoadedFight
from bot.storage import codec, fights, log
from bot.ui import logbook
from bot.ui.custom_ids import Redo, Undo
from bot.ui.escape import flatten
from bot.ui.lines import REMINDER_MARK, Line, as_message, lines_of
from bot.ui.narration import narrate
from bot.ui.posts import Button, Post, Reply
from rules import authority
from rules.dice.undone import Undone, replay, rewind
from rules.events import Event
from rules.refusal import Refusal

QUOTE_LENGTH = 900
REROLL = "The undone dice will be rolled anew."


def undo(call: Call, *, reroll: bool = False, button: int | None = None) -> Reply:
    loaded, head = _head(call, button, "undo")
    parent = fights.snapshot(call.db, head.parent)
    if not parent:
        raise Refusal("There is nothing earlier to go back to.")
    fights.set_redo(call.db, parent.step, head.step)
    step = log.mark(call.db, head.step, undone=True)
    undone = rewind(loaded.row.undone(), head.draws, in_public=bool(step.public_text), reroll=reroll)
    note = REROLL if reroll else "Rolled again, the dice show the same faces." if head.draws else ""
    news = _news("↩️ **Undone**", step, note, _reverse_saves(call, head))
    if reroll:
        news.logged = journal.News(
            [Line(REROLL)] if step.public_text else [], [Line(REROLL)], step.public_about, step.full_about
        )
    return _move(call, loaded, parent, undone, news, may_redo=True)


def redo(call: Call, *, button: int | None = None) -> Reply:
    loaded, head = _head(call, button, "redo")
    child = fights.snapshot(call.db, head.redo)
    if not child:
        raise Refusal("There is nothing to redo. /redo follows an /undo.")
    step, undone = log.mark(call.db, child.step, undone=False), replay(loaded.row.undone(), child.draws)
    # In public, a button for secret steps alone would give them away.
    more = fights.has_public_redo(call.db, child.step) if step.public_text else child.redo is not None
    news = _news("↪️ **Redone**", step, "", _reverse_saves(call, child))
    return _move(call, loaded, child, undone, news, may_redo=more)


def _head(call: Call, button: int | None, deed: str) -> tuple[LoadedFight, fights.Snapshot]:
    """A button names the step that it came with, and works until the fight next changes."""
    row = call.newest()
    if not row:
        raise Refusal(f"There has been no fight here, so there is nothing to {deed}.")
    loaded, head = LoadedFight(row, row.fight()), fights.snapshot(call.db, row.head)
    authority.require_overseer(loaded.fight, call.actor, deed)
    if not head or button not in (None, row.head, row.moved_by):
        raise Refusal(f"That button is out of date. /{deed} works on the latest change.")
    return loaded, head


def _reverse_saves(call: Call, crossed: fights.Snapshot) -> str:
    """Takes back what the step, or its undoing, did to saved Hunters. Returns any warnings."""
    warnings: list[Event] = []
    if crossed.receipts:
        fights.set_receipts(call.db, crossed.step, carrying.take_back(call, crossed.receipts, warnings))
    return as_message(narrate(warnings))


def _news(headline: str, step: log.Step, note: str, warnings: str) -> journal.News:
    def announce(text: str) -> list[Line]:
        quoted = logbook.excerpt(
            [f"> {line}" for line in flatten(text.replace(REMINDER_MARK, ""))], QUOTE_LENGTH, "> …"
        )
        quoted += "\n"  # a blank line ends the quote
        return lines_of("\n".join(filter(None, (headline, quoted, note and f"-# {note}", warnings))))

    public = announce(step.public_text) if step.public_text else []
    return journal.News(
        public, announce(step.full_text), logged=journal.News([], [])
    )  # the step is struck out


def _move(
    call: Call,
    loaded: LoadedFight,
    head: fights.Snapshot,
    undone: Undone,
    news: journal.News,
    *,
    may_redo: bool,
) -> Reply:
    before, loaded.fight = loaded.fight, codec.decode(head.state).following(call.homebrew())
    loaded.row.head, loaded.row.moved_by = head.step, call.id
    loaded.row.undone_dice = msgspec.json.encode(undone)
    journal.record(call, loaded, before, news)
    redo = [Button("Redo", Redo(call.id))] if may_redo else []
    reply = journal.reply(call, loaded, before, news, *redo, Button("Undo", Undo(call.id)))
    if not call.oversees(loaded.fight):
        reply.private = Post("That took back your appointment, so you no longer oversee this fight.")
    return reply
