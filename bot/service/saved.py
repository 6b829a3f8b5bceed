"""Listing and deleting saved sheets, and looking after the bestiary."""

from rules.input.ability_fields import AbilityText

from functools import partial

from bot.formats import spreadsheet
from bot.service import hunters
from bot.service.call import Call
from bot.service.play import play
from bot.service.questions import may_ask
from bot.ui import phrases, sheets
from bot.ui.custom_ids import SavedPage
from bot.ui.escape import bold
from bot.ui.posts import Reply, in_private, pager
from rules.commands.abilities import Learn
from rules.input import stats
from rules.input.abilities import teach_ability
from rules.input.fields import Stats
from rules.model.sheet import Kind
from rules.refusal import Refusal
from rules.text import is_numbered, unaccented

PAGE_ENTRIES = 15
EMPTY = {
    Kind.HUNTER: "You have no saved Hunters here. `/hunter create` makes one, and `/hunter import` several.",
    Kind.HORROR: "Your bestiary is empty. `/horror save` adds a Horror, and `/horror import` several.",
}


def show_all(call: Call, kind: Kind, page: int = 0) -> Reply:
    saved_sheets = call.saved(kind)
    count = -(-saved_sheets.count() // PAGE_ENTRIES)
    page = max(0, min(page, count - 1))
    lines = map(sheets.saved_line, saved_sheets.all(page * PAGE_ENTRIES, PAGE_ENTRIES))
    return in_private("\n".join(lines) or EMPTY[kind], *pager(partial(SavedPage, kind), page, count))


def show_horror(call: Call, name: str) -> Reply:
    return in_private(sheets.saved(call.saved(Kind.HORROR).find(name)))


@may_ask
def save_horror(call: Call, typed: Stats) -> Reply:
    bestiary = call.saved(Kind.HORROR)
    if sheet := bestiary.named(typed.name or ""):
        stats.revise_horror(sheet, typed, call.homebrew())
    else:
        sheet = stats.new_sheet(Kind.HORROR, typed, call.homebrew())
    bestiary.put(sheet)
    return in_private(f"Saved. `/horror attack` gives it attacks.\n{sheets.saved(sheet)}")


def teach_horror(call: Call, name: str, typed: AbilityText, remove: bool) -> Reply:
    """Those in this channel's fight can use the attack at once."""
    bestiary = call.saved(Kind.HORROR)
    sheet = bestiary.find(name)
    attack = teach_ability(sheet, typed, call.homebrew(), remove=remove)
    bestiary.put(sheet)
    loaded = call.running_if_any()
    if loaded and call.oversees(loaded.fight):
        horrors = [
            c for c in loaded.fight.creatures if c.kind is Kind.HORROR and is_numbered(c.name, sheet.name)
        ]
        if pupils := [c.name for c in horrors if not remove or attack in c.abilities]:
            return play(call, Learn(",".join(pupils), attack, remove), loaded)
    return in_private(phrases.learned(sheet.name, attack, removed=remove))


def delete(call: Call, kind: Kind, name: str) -> Reply:
    saved_sheets = call.saved(kind)
    sheet = saved_sheets.find(name)
    if unaccented(sheet.name) != unaccented(name):
        raise Refusal(f"Deleting takes the whole name. Did you mean {sheet.name}?")
    if kind is Kind.HUNTER:
        hunters.unseat(call, sheet.name)
    saved_sheets.delete(sheet.name)
    file = (f"{kind}.csv", spreadsheet.write(kind, [sheet]))
    return in_private(
        f"{bold(sheet.name)} is deleted. `/{kind} import` with this file brings it back.", file=file
    )
