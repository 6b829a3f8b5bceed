"""A full rest, in a fight or between fights."""

from collections.abc import Iterator

from bot.service import carrying
from bot.service.call import Call
from bot.service.play import play
from bot.storage import fights
from bot.ui import sheets
from bot.ui.escape import escape
from bot.ui.posts import Post, Reply
from rules.commands.roster import Rest
from rules.model.sheet import Kind, Sheet
from rules.refusal import Refusal


def rest(call: Call, clear_fatigue: bool) -> Reply:
    """In a fight, its party. After one, its Overseer rests its Hunters. Anyone else rests their own."""
    row = call.newest()
    if row and not row.ended:
        return play(call, Rest(clear_fatigue))
    party = list(_party(call, row)) if row else []
    busy, rested, away = carrying.elsewhere(call), [], []
    for owner, sheet in party or [(call.actor.id, sheet) for sheet in call.saved(Kind.HUNTER).all()]:
        if fight := busy.get((owner, sheet.name)):
            away.append(f"{sheet.name} is in another fight, {fight}, and can only rest there.")
        elif not sheet.dead:
            sheet.rest(clear_fatigue=clear_fatigue)
            call.saved(Kind.HUNTER, owner).put(sheet)
            rested.append(sheets.saved_line(sheet))
    if not rested:
        raise Refusal(
            away[0] if away else "There is no living saved Hunter to rest. Joining a fight saves one."
        )
    return Reply(Post("\n".join(["### A full rest", *rested, *map(escape, away)])))


def _party(call: Call, row: fights.FightRow) -> Iterator[tuple[int, Sheet]]:
    """The Hunters at the fight's end who have not played under another Overseer since."""
    ended, last_step = row.fight(), fights.snapshot(call.db, row.head)
    if not last_step or not call.oversees(ended):
        return
    saved_as = {(r.owner, r.name): r.after.name for r in last_step.receipts if r.after}
    for hunter in ended.creatures:
        if hunter.saved and hunter.saved_by and not hunter.unclaimed:
            name = saved_as.get((hunter.saved_by, hunter.saved.name), hunter.saved.name)
            sheet = call.saved(Kind.HUNTER, hunter.saved_by).get(name)
            if sheet and sheet.overseer in (None, ended.overseer):
                yield hunter.saved_by, sheet
