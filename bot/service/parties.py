"""The party's own commands, where they need more than one step at the table here."""

from bot.service import tables
from bot.service.call import Call
from bot.service.play import play, play_aside
from bot.ui.posts import Reply, in_private
from rules.commands.base import Scope
from rules.commands.encounter import HandOver
from rules.commands.party import Leave
from rules.model.fight import Fight
from rules.refusal import Refusal


def leave(call: Call, hunter: str | None) -> Reply:
    """It works from any channel, so nobody is held at a table that they can no longer reach."""
    theirs = [table for table in tables.own_tables(call) if not table.is_solo]
    named = [table for table in theirs if hunter and table.fight.saved_hunter(call.actor.id, hunter)]
    running = call.running_if_any()
    here = [t for t in ([running] if running else tables.parties_here(call)) if _plays_in(call, t.fight)]
    found = named or here[:1] or theirs
    if len(found) != 1:
        raise Refusal("Say who with the hunter option." if found else "You have no Hunter in a party.")
    if not found[0].is_away(call):
        return play(call, Leave(hunter), found[0])
    play_aside(call, Leave(hunter), found[0])
    return in_private(f"You have left the fight in <#{found[0].row.channel}>.")


def _plays_in(call: Call, fight: Fight) -> bool:
    return any(call.actor.id == (hunter.saved_by or hunter.away or hunter.player) for hunter in fight.hunters)


def hand_over(call: Call, user: int) -> Reply:
    loaded = tables.find(call, scope=Scope.PARTY)
    theirs = (
        table.fight for table in tables.at_home_in(call, loaded.row.home) if table.row.id != loaded.row.id
    )
    if loaded.fight.ended and any(party.overseer == user and party.hunters for party in theirs):
        raise Refusal(
            "They have a party here already. Have these players join it, or have it disbanded first."
        )
    return play(call, HandOver(user), loaded)
