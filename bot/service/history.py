"""Undo and redo: moving the head over whole commands."""

from collections.abc import Callable
from functools import partial

import msgspec

from bot.service import journal, records, tables
from bot.service.call import Call, LoadedFight
from bot.storage import codec, fights, log, snapshots
from bot.storage.snapshots import Receipt, Snapshot
from bot.ui import group_checks, logbook
from bot.ui.custom_ids import Redo, Undo
from bot.ui.escape import bold, flatten
from bot.ui.lines import REMINDER_MARK, Line, lines_of
from bot.ui.posts import Button, Post, Reply
from rules import authority
from rules.commands.checks import yet_to_roll
from rules.dice.undone import Undone, replay, rewind
from rules.model.fight import Fight
from rules.refusal import Refusal
from rules.text import listed

QUOTE_LENGTH = 900
REROLL = "The undone dice will be rolled anew."


def undo(call: Call, *, reroll: bool = False, button: int | None = None) -> Reply:
    loaded, head = _head(call, button, "undo")
    parent = snapshots.find(call.db, head.parent)
    if not parent:
        raise Refusal("There is nothing earlier to go back to.")
    snapshots.set_redo(call.db, parent.step, head.step)
    step = log.mark(call.db, head.step, undone=True)
    undone = rewind(loaded.row.undone(), head.draws, in_public=bool(step.public_text), reroll=reroll)
    note = REROLL if reroll else "Rolled again, the dice show the same faces." if head.draws else ""
    before = loaded.fight
    parent.redo, state = (
        head.step,
        _aside(call, loaded, partial(snapshots.before, loaded.row.state, head, parent)),
    )
    news = _news(
        "↩️ **Undone**", step, note, _go_to(call, loaded, parent, state, undone=head.receipts, redone=[])
    )
    if reroll:
        news.logged = journal.News(
            [Line(REROLL)] if step.public_text else [], [Line(REROLL)], step.public_about, step.full_about
        )
    return _announce(call, loaded, before, undone, news, may_redo=True)


def redo(call: Call, *, button: int | None = None) -> Reply:
    loaded, head = _head(call, button, "redo")
    child = snapshots.find(call.db, head.redo)
    if not child:
        raise Refusal("There is nothing to redo. /redo follows an /undo.")
    step, undone = log.mark(call.db, child.step, undone=False), replay(loaded.row.undone(), child.draws)
    # In public, a button for secret steps alone would give them away.
    more = snapshots.has_public_redo(call.db, child.step) if step.public_text else child.redo is not None
    before = loaded.fight
    state = _aside(call, loaded, partial(snapshots.after, loaded.row.state, child))
    news = _news(
        "↪️ **Redone**", step, "", _go_to(call, loaded, child, state, undone=[], redone=child.receipts)
    )
    return _announce(call, loaded, before, undone, news, may_redo=more)


def _aside(call: Call, loaded: LoadedFight, work: Callable[[], bytes]) -> bytes:
    return call.aside("state", work, given=(loaded.row.state, loaded.row.moved_by), slow=loaded.is_large)


def _head(call: Call, button: int | None, deed: str) -> tuple[LoadedFight, Snapshot]:
    """A button names the step that it came with, and works until the table next changes."""
    row = _latest_table(call, deed) if button is None else fights.of_step(call.db, button)
    stale = Refusal(f"That button is out of date. /{deed} works on the latest change.")
    if not row or not row.home:
        raise stale
    loaded, head = call.load(row), snapshots.find(call.db, row.head)
    authority.require_overseer(loaded.fight, call.actor, deed)
    if not head or button not in (None, row.head, row.moved_by) or loaded.is_away(call):
        raise stale
    if loaded.is_solo and tables.solo(call).is_rebuilt:
        raise Refusal(f"Your Hunters have changed since, so there is nothing to {deed}.")
    return loaded, head


def _latest_table(call: Call, deed: str) -> fights.FightRow:
    """The fight here, or else whichever of the actor's tables changed last."""
    if running := fights.running_in(call.db, call.channel):
        return running
    here = [t for home in (call.channel, call.parent) for t in tables.at_home_in(call, home) if t.fight.ended]
    rows = [table.row for table in here if authority.takes_part(table.fight, call.actor)]
    rows += filter(None, [fights.numbered(call.db, call.actor.id, call.server)])
    if not rows and not here:
        raise Refusal(f"There has been no fight here, so there is nothing to {deed}.")
    return max(rows or [table.row for table in here], key=lambda row: row.recency)


def _go_to(
    call: Call,
    loaded: LoadedFight,
    head: Snapshot,
    state: bytes,
    *,
    undone: list[Receipt],
    redone: list[Receipt],
) -> str:
    """Moves the table and its records to that snapshot. Returns any warning."""
    before, row, stored = loaded.fight, loaded.row, call.decode(state).following(call.homebrew())
    reopens = before.ended and not stored.ended
    if reopens and (row.channel != call.channel or fights.running_in(call.db, call.channel)):
        raise Refusal("That would reopen the last fight. Do it where that was fought, with no other running.")
    loaded.fight = records.unseat_the_changed(call, before, stored, redone)
    if loaded.fight is not stored:
        old, state = state, codec.encode(loaded.fight, limited=False)
        row.size += snapshots.amend(call.db, head, old, state)
    fights.set_state(call.db, row, state)
    records.write_through(call, loaded, before)
    records.restore(call, before, undone)
    row.head, row.moved_by = head.step, call.id
    present, saved = {c.id for c in before.hunters}, {c.id for c in stored.hunters if c.saved_by}
    back = [bold(c.name) for c in loaded.fight.hunters if c.id in saved - present and not c.saved_by]
    return (
        f"⚠️ {listed(back, 'and')}: back as a stand-in, since the saved Hunter has moved on." if back else ""
    )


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


def _announce(
    call: Call, loaded: LoadedFight, before: Fight, undone: Undone, news: journal.News, *, may_redo: bool
) -> Reply:
    loaded.row.undone_dice = msgspec.json.encode(undone)
    journal.record(call, loaded, before, news)
    redo = [Button("Redo", Redo(call.id))] if may_redo else []
    reopened = (asked for asked in loaded.fight.group_checks if asked not in before.group_checks)
    rolls = [group_checks.roll_button(asked) for asked in reopened if yet_to_roll(loaded.fight, asked)]
    reply = journal.reply(call, loaded, before, news, *rolls[-1:], *redo, Button("Undo", Undo(call.id)))
    if not call.oversees(loaded.fight):
        reply.private = Post("That took back your appointment, so you no longer oversee this fight.")
    return reply
