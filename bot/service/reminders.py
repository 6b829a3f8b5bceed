"""Nudging whoever a fight by post is waiting for."""

from contextlib import suppress
from sqlite3 import Connection

from bot.storage import codec, fights
from bot.ui import controls, offers
from bot.ui.custom_ids import OpenLog, TakeOfferAsOverseer
from bot.ui.escape import bold
from bot.ui.posts import Button, Post
from rules.model.fight import Fight

DEEDS = {"next": "pass", "act": "act"}


def take_due(db: Connection, now: float) -> tuple[list[tuple[int, Post]], float | None]:
    """Each reminder that is due, with its channel, and when the next is. Each is given out once."""
    nudges = []
    for row in fights.take_due_reminders(db, now):
        with suppress(codec.Unreadable):
            nudges.append((row.channel, _nudge(row.fight())))
    return nudges, fights.next_reminder(db)


def _nudge(fight: Fight) -> Post:
    users = tuple(dict.fromkeys(fight.awaited_users().values()))
    lines = [f"⏰ {bold(fight.name)} has waited {fight.reminder_hours:g} h.", *controls.waiting_lines(fight)]
    if not fight.waiting and fight.current:
        lines.append(f"<@{users[0]}> take {bold(fight.current.name)}'s turn.")
    theirs = next((offer for offer in offers.shown(fight) if offer.owner), None)
    extra = [Button("Catch up", OpenLog("mine"))]
    if theirs and theirs.owner and theirs.owner.player not in (None, fight.overseer):
        label = f"Overseer: {DEEDS.get(theirs.action, 'roll')} for {theirs.owner.name}"
        extra.append(Button(label, TakeOfferAsOverseer(theirs.id)))
    return Post("\n".join(lines), controls.buttons(fight, *extra), pings=users[:100])
