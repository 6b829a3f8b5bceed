"""Ending a fight: by command, even if it is damaged, or because its channel is gone."""

from msgspec.structs import replace

from bot.service import journal
from bot.service.call import Call, LoadedFight, SetAside
from bot.service.play import play
from bot.storage import codec, fights, messages, sheets
from bot.ui.posts import Reply
from rules import authority
from rules.authority import Actor
from rules.commands.encounter import End
from rules.model import integrity
from rules.model.fight import Fight


def end(call: Call, *, is_unattended: bool = False) -> Reply:
    try:
        with call.whole_or_not_at_all("ending"):
            return play(call, End(is_unattended))
    except SetAside:
        raise
    except Exception:
        row = fights.running_in(call.db, call.channel)
        if not row or _is_sound(row):
            raise
    authority.require_overseer_or_manager(row.overseer, call.actor, "end a damaged fight")
    sheets.release_all(call.db, row.id, row.overseer)
    loaded = LoadedFight(row, Fight(row.name, f"{call.command_id:x}", row.overseer, ended=True))
    news = journal.plain_news(
        "This fight could not be read, so it ends without a recap. `/log` still has it."
    )
    journal.record_start(call, loaded, news)
    return journal.reply(call, loaded, None, news)


def _is_sound(row: fights.FightRow) -> bool:
    try:
        row.undone()
        return not any(integrity.faults(row.fight()))
    except codec.Unreadable:
        return False


def close_channel(call: Call) -> None:
    """The records have every wound already. A party that was fighting in a thread goes back to its parent."""
    for row in fights.held_by(call.db, call.server, call.channel):
        if not row.ended:
            end(
                replace(call.another_step(row), actor=Actor(row.overseer, "The channel was deleted")),
                is_unattended=True,
            )
        messages.delete_all_in(call.db, row.id, row.channel)
        if row.home != row.parent or row.parent == call.channel:
            sheets.release_all(call.db, row.id, row.overseer)
            fights.set_home(call.db, row.id, None)
