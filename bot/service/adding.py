"""Adding Horrors and allies to a fight, and correcting a creature's numbers."""

from bot.service.call import Call
from bot.service.play import play
from bot.service.questions import may_ask
from bot.storage.sheets import SavedSheets
from bot.ui.posts import Reply
from rules import authority
from rules.commands.roster import AddAlly, AddHorror, Edit
from rules.input.fields import Stats
from rules.model.sheet import Kind, Sheet
from rules.refusal import Refusal
from rules.text import candidates


def saved_or_new(
    saved_sheets: SavedSheets, name: str, *, is_new: bool, may_be_new: bool, needs: str
) -> Sheet | None:
    """The saved sheet that a name means. The start of a name will do, unless the stats make a new one."""
    if (exact := saved_sheets.named(name)) or is_new or not saved_sheets.count():
        return exact
    if may_be_new and not candidates(name, saved_sheets.names(), str):
        return None
    try:
        return saved_sheets.find(name)
    except Refusal as refusal:
        raise Refusal(f"{refusal} For a new {saved_sheets.noun}, give {needs} too.") from None


@may_ask
def add_ally(call: Call, typed: Stats, player: int | None) -> Reply:
    return play(call, AddAlly(typed, player))


@may_ask
def edit(call: Call, typed: Stats, target: str, player: int | None) -> Reply:
    return play(call, Edit(target, typed, player))


@may_ask
def add_horror(call: Call, typed: Stats, count: int, hidden: bool, together: bool = False) -> Reply:
    loaded, bestiary, name = call.running(), call.saved(Kind.HORROR), typed.name or ""
    authority.require_overseer(loaded.fight, call.actor)
    is_new = typed.level is not None or typed.hp is not None
    saved = saved_or_new(bestiary, name, is_new=is_new, may_be_new=False, needs="a level or hp")
    return play(call, AddHorror(typed, count, hidden, saved, together), loaded)
