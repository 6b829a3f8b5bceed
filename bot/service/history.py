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


def undo(call: Call, *, reroll: bool = False, step: int | None = None) -> Reply:
    table, head = _head(call, step, "undo")
    parent = fights.snapshot(call.db, head.parent)
    if not parent:
        raise Refusal("There is nothing earlier to go back to.")
    undone = {} if reroll else table.row.undone()
    if not reroll:
        ledger.rewind(undone, head.draws)
    fights.set_redo(call.db, parent.step, head.step)
    note = (
        "The dice will be rolled anew."
        if reroll
        else "Rolled again, the dice show the same faces." * bool(head.draws)
    )
    redo_button = Button("Redo", f"redo:{parent.step}")
    return _move(call, table, parent, head, undone, "↩️ **Undone**", note, redo_button)


def redo(call: Call, *, step: int | None = None) -> Reply:
    table, head = _head(call, step, "redo")
    child = fights.snapshot(call.db, head.redo)
    if not child:
        raise Refusal("There is nothing to redo. /redo follows an /undo.")
    undone = table.row.undone()
    ledger.replay(undone, child.draws)
    return _move(call, table, child, child, undone, "↪️ **Redone**", "")


def _head(call: Call, expected: int | None, deed: str) -> tuple[Table, fights.Snapshot]:
    row = call.newest()
    if not row:
        raise Refusal(f"There has been no fight here, so there is nothing to {deed}.")
    table, head = Table(row, row.fight()), fights.snapshot(call.db, row.head)
    authority.require_overseer(table.fight, call.actor, deed)
    if not head or expected not in (None, row.head):
        raise Refusal(f"That button is out of date. /{deed} works on the latest change.")
    return table, head


def _move(
    call: Call,
    table: Table,
    target: fights.Snapshot,
    crossed: fights.Snapshot,
    undone: ledger.Undone,
    headline: str,
    note: str,
    *extra: Button,
) -> Reply:
    """Moves the head to `target`, over the step `crossed`."""
    before, table.fight = table.fight, codec.decode(target.state)
    table.row.head, table.row.undone_dice = target.step, msgspec.json.encode(undone)
    warnings: list[Event] = []
    if crossed.receipts:
        fights.set_receipts(call.db, crossed.step, carrying.take_back(call, crossed.receipts, warnings))
    step = log.mark(call.db, crossed.step, undone=crossed is not target)

    def announce(text: str) -> str:
        quoted = logbook.excerpt([f"> {line}" for line in flatten(text)], QUOTE_LENGTH, "> …")
        return "\n".join(filter(None, (headline, quoted, note and f"-# {note}", narrate(warnings))))

    public = announce(step.public_text) if step.public_text else ""
    news = journal.News(public, announce(step.full_text), step.public_about, step.full_about)
    journal.record(call, table, before, news)
    reply = journal.reply(call, table, before, news, *extra, Button("Undo", f"undo:{target.step}"))
    if not reply.public:  # also for an Overseer who has just undone their own appointment
        reply.private = reply.private or Post(headline)
    return reply
