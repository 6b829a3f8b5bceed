"""Starting, playing and ending a fight."""

import msgspec

from bot.formats import export
from bot.service import carrying, journal
from bot.service.call import Call, LoadedFight, SetAside
from bot.storage import codec, fights, retention, servers
from bot.storage.transactions import savepoint
from bot.ui.custom_ids import Undo
from bot.ui.escape import bold
from bot.ui.posts import Button, Post, Reply, in_private
from rules import authority, engine
from rules.commands.base import Command
from rules.commands.encounter import End
from rules.dice.undone import Dice
from rules.engine import Outcome
from rules.events import Event
from rules.model import integrity
from rules.model.fight import Fight
from rules.refusal import Refusal
from rules.text import listed

WELCOME = (
    "**Players:** press **Join**. On your turn, use the buttons on the newest message.\n"
    "**Overseer:** add Horrors with `/horror add`, then press **Begin**."
)


def start(call: Call, name: str | None) -> Reply:
    reply = _open(call, engine.start(call.actor, name, call.homebrew(), call.id))
    assert reply.public
    reply.public = msgspec.structs.replace(reply.public, text=f"{reply.public.text}\n{WELCOME}")
    return reply


def import_fight(call: Call, file: bytes) -> Reply:
    fight = call.aside("file", lambda: export.read(file)).copy()
    unlinked = listed(map(bold, carrying.relink(call, fight)), "and")
    reply = _open(call, engine.adopt(call.actor, fight, call.homebrew()))
    note = f"\nNot saved on this server, so nothing will carry over: {unlinked}." if unlinked else ""
    reply.private = Post(f"Imported. `/tracker` shows every number.{note}")
    return reply


def _open(call: Call, outcome: Outcome) -> Reply:
    previous, fight = call.newest(), outcome.fight
    if previous and not previous.ended:
        raise Refusal("A fight is already running here. End it with /encounter end, or use a thread.")
    if previous:
        retention.prune(call.db, previous.id)  # the chores see to the rest of a long fight
    number = previous.number + 1 if previous else 1
    row = fights.FightRow(
        call.id, call.server, call.channel, number, fight.name, fight.overseer,
        started_at=call.now, changed_at=call.now, ended=False, head=call.id,
    )  # fmt: skip
    servers.ensure(call.db, call.server)
    fights.insert(call.db, row)
    reply = _first_step(call, LoadedFight(row, fight), journal.news_of(outcome))
    retention.require_room(call.db, call.server)
    return reply


def _first_step(call: Call, loaded: LoadedFight, news: journal.News) -> Reply:
    """A step that cannot be undone."""
    journal.record(
        call, loaded, None, news, fights.Snapshot(call.id, None, None, [], [], codec.encode(loaded.fight))
    )
    return journal.reply(call, loaded, None, news)


def play(call: Call, command: Command, loaded: LoadedFight | None = None) -> Reply:
    """Applies a command. The snapshot, the log, the dice and the saved Hunters commit together."""
    loaded = loaded or call.running()
    row, before, homebrew = loaded.row, loaded.fight, call.homebrew()

    def apply() -> tuple[Outcome, Dice, bytes, journal.News]:
        dice = Dice(call.die, row.undone())
        outcome = engine.apply(before, call.actor, command, dice, homebrew, call.id)
        return outcome, dice, codec.encode(outcome.fight), journal.news_of(outcome)

    outcome, dice, state, news = call.aside(
        "play", apply, given=(row.moved_by, homebrew), slow=loaded.is_large
    )
    loaded.fight, warnings = outcome.fight, list[Event]()
    receipts = carrying.save_hunters(call, before, outcome, warnings)
    if warnings:
        news = journal.news_of(msgspec.structs.replace(outcome, events=outcome.events + warnings))
    servers.tally(call.db, call.server, call.channel, dice.shown)
    if command.only_looks and outcome.fight == before:
        journal.record(call, loaded, before, news)
        return journal.reply(call, loaded, before, news)
    row.undone_dice = msgspec.json.encode(dice.undone)
    journal.record(
        call, loaded, before, news, fights.Snapshot(call.id, row.head, None, dice.draws, receipts, state)
    )
    return journal.reply(call, loaded, before, news, Button("Undo", Undo(call.id)))


def end(call: Call) -> Reply:
    try:
        with savepoint(call.db, "ending"):
            return play(call, End())
    except SetAside:
        raise
    except Exception:
        row = call.newest()
        if not row or row.ended or _is_sound(row):
            raise
    authority.require_overseer_or_manager(row.overseer, call.actor, "end a damaged fight")
    loaded = LoadedFight(row, Fight(row.name, f"{call.id:x}", row.overseer, ended=True))
    text = "This fight could not be read, so it ends without a recap. `/log` still has it."
    return _first_step(call, loaded, journal.plain_news(text))


def _is_sound(row: fights.FightRow) -> bool:
    try:
        row.undone()
        return not any(integrity.faults(row.fight()))
    except codec.Unreadable:
        return False


def export_fight(call: Call) -> Reply:
    loaded = call.running()
    authority.require_overseer(loaded.fight, call.actor, "export the fight")
    file = call.aside("file", lambda: export.write(loaded.fight), slow=loaded.is_large)
    text = "The whole fight, secrets included. `/encounter import` restores it in any channel."
    return in_private(text, file=("encounter.json", file))
