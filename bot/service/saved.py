"""Listing and deleting saved sheets, and looking after the bestiary."""

from functools import partial

from bot.formats import spreadsheet
from bot.service import hunters
from bot.service.call import Call
from bot.service.questions import may_ask
from bot.ui import sheets
from bot.ui.custom_ids import SavedPage
from bot.ui.escape import bold
from bot.ui.posts import Reply, in_private, pager
from rules.input import stats
from rules.input.fields import Stats
from rules.model.sheet import Kind
from rules.refusal import Refusal
from rules.text import unaccented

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
