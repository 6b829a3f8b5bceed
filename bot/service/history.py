"""Undo and redo: moving the head over whole commands."""

import msgspec

from bot.service import carrying, journal
from bot.service.call import Call, Table
from bot.storage import codec, fights, log
from bot.ui import logbook
from bot.ui.escape import flatten
from bot.ui.narration import narrate
from bot.ui.posts import Button, Post, Reply
from rules import authority, ledger
from rules.events import Event
from rules.refusal import Refusal

QUOTE_LENGTH = 900


def undo(call: Call, *, reroll: bool = False, button: int | None = None) -> Reply:
    table, head = _head(call, button, "undo")
    parent = fights.snapshot(call.db, head.parent)
    if not parent:
        raise Refusal("There is nothing earlier to go back to.")
    fights.set_redo(call.db, parent.step, head.step)
    step, undone, note = log.mark(call.db, head.step, undone=True), table.row.undone(), ""
    if reroll:
        note = "Its dice will be rolled anew."
        if step.public_text:  # only then is the table told
            undone.clear()
    elif head.draws:
        note = "Rolled again, the dice show the same faces."
        ledger.rewind(undone, head.draws)
    news = _news("↩️ **Undone**", step, note, _reverse_saves(call, head))
    return _move(call, table, parent, undone, news, Button("Redo", f"redo:{call.moment}"))


def redo(call: Call, *, button: int | None = None) -> Reply:
    table, head = _head(call, button, "redo")
    child = fights.snapshot(call.db, head.redo)
    if not child:
        raise Refusal("There is nothing to redo. /redo follows an /undo.")
    step, undone = log.mark(call.db, child.step, undone=False), table.row.undone()
    ledger.replay(undone, child.draws)
    return _move(call, table, child, undone, _news("↪️ **Redone**", step, "", _reverse_saves(call, child)))


def _head(call: Call, button: int | None, deed: str) -> tuple[Table, fights.Snapshot]:
    """A button names the step that it came with, and works while that is the head or the last step."""
    row = call.newest()
    if not row:
        raise Refusal(f"There has been no fight here, so there is nothing to {deed}.")
    table, head = Table(row, row.fight()), fights.snapshot(call.db, row.head)
    authority.require_may_rewind(table.fight, call.actor, row.overseer, deed)
    if not head or (button not in (None, row.head) and button != _last_step(call, row)):
        raise Refusal(f"That button is out of date. /{deed} works on the latest change.")
    return table, head


def _last_step(call: Call, row: fights.Row) -> int:
    return log.entries(call.db, log.Filter(row.id, full=True), None, newer=False, most=1)[0].id


def _reverse_saves(call: Call, crossed: fights.Snapshot) -> str:
    """Takes back what the step, or its undoing, did to saved Hunters. Returns any warnings."""
    warnings: list[Event] = []
    if crossed.receipts:
        fights.set_receipts(call.db, crossed.step, carrying.take_back(call, crossed.receipts, warnings))
    return narrate(warnings)


def _news(headline: str, step: log.Step, note: str, warnings: str) -> journal.News:
    def announce(text: str) -> str:
        quoted = logbook.excerpt([f"> {line}" for line in flatten(text)], QUOTE_LENGTH, "> …")
        quoted += "\n"  # a blank line ends the quote
        return "\n".join(filter(None, (headline, quoted, note and f"-# {note}", warnings)))

    public = announce(step.public_text) if step.public_text else ""
    return journal.News(public, announce(step.full_text), step.public_about, step.full_about)


def _move(
    call: Call, table: Table, head: fights.Snapshot, undone: ledger.Undone, news: journal.News, *extra: Button
) -> Reply:
    before, table.fight = table.fight, codec.decode(head.state)
    table.row.head, table.row.undone_dice = head.step, msgspec.json.encode(undone)
    journal.record(call, table, before, news)
    reply = journal.reply(call, table, before, news, *extra, Button("Undo", f"undo:{call.moment}"))
    if not reply.public and not reply.private:  # they have gone back to before they were appointed
        reply.private = Post("Done. `/redo` brings you back to where you were the Overseer.")
    return reply
