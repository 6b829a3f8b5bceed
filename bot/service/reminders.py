"""Moving a fight by post: a nudge for whoever it waits for, and as long after that, word to the Overseer."""

from contextlib import suppress
from sqlite3 import Connection

from bot.service import live
from bot.service.call import Call, LoadedFight
from bot.service.play import play
from bot.storage import codec, fights, messages
from bot.ui import turn_message
from bot.ui.custom_ids import ActFor, OpenLog, PassForThem
from bot.ui.escape import bold
from bot.ui.lines import lines_of
from bot.ui.posts import Button, Reply, Style, Update
from rules import authority
from rules.authority import Actor
from rules.commands.absence import PassFor, why_not_pass_for
from rules.engine import no_die
from rules.refusal import Refusal
from rules.text import listed

DISCORD_EPOCH = 1_420_070_400  # a reminder takes the id that an interaction would have at its time


def take_due(db: Connection, now: float) -> tuple[list[Update], float | None]:
    """The messages of each reminder that is due, and when the next is. Each is given out once."""
    updates: list[Update] = []
    for row in fights.due_for_a_reminder(db, now):
        next_at = None
        with suppress(codec.Unreadable):
            step = int((now - DISCORD_EPOCH) * 1000) << 22
            call = Call(db, row.server, row.channel, Actor(0), step, now, no_die, updates=updates)
            loaded, old = call.load(row), messages.open_one(db, row.id)
            call.may_attach = bool(old and old.scene)
            (_tell_the_overseer if row.nudged else _nudge)(call, loaded)
            next_at = None if row.nudged else now + loaded.fight.reminder_hours * 3600
        fights.note_reminder(db, row.id, next_at)
    return updates, fights.next_reminder(db)


def _nudge(call: Call, loaded: LoadedFight) -> None:
    fight = loaded.fight
    users = tuple(dict.fromkeys(fight.awaited_users().values()))[:100]
    text = f"⏰ {bold(fight.name)} has waited {fight.reminder_hours:g} h."
    if not fight.waiting and fight.current and not fight.current.is_unattended:
        text += f"\n{turn_message.ping_line(users[0])} It is {bold(fight.current.name)}'s turn."
    live.tell(call, loaded, fight, lines_of(text), Button("Catch up", OpenLog("mine")), pings=users)


def _tell_the_overseer(call: Call, loaded: LoadedFight) -> None:
    fight = loaded.fight
    theirs = {token: user for token, user in fight.awaited_users().items() if user != fight.overseer}
    whom = listed((f"<@{user}>" for user in dict.fromkeys(theirs.values())), "and") or "you"
    text = f"⏰ <@{fight.overseer}> {bold(fight.name)} has waited {2 * fight.reminder_hours:g} h for {whom}."
    text += "\n-# This is the last reminder until someone acts."
    buttons = [Button("Act for them", ActFor())] if theirs else []
    if not why_not_pass_for(fight):
        has_turn = fight.current and fight.runner(fight.current) in theirs.values()
        label = "Pass their turn" if has_turn else "Roll for them"
        buttons.insert(0, Button(label, PassForThem(next(iter(theirs))), Style.MAIN))
    live.tell(call, loaded, fight, lines_of(text), *buttons, pings=(fight.overseer,))


def pass_for_them(call: Call, awaited: str) -> Reply:
    loaded = call.running()
    authority.require_overseer(loaded.fight, call.actor, "pass for a player")
    if awaited not in loaded.fight.awaited_users():
        raise Refusal("They have acted since, so nothing is passed.")
    return play(call, PassFor(), loaded)
