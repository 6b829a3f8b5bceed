"""Looking after saved Hunters and the bestiary."""

from functools import partial

from bot.formats import spreadsheet
from bot.service.call import Call
from bot.service.play import play
from bot.service.questions import may_ask
from bot.storage import sheets as stored
from bot.ui import phrases, sheets
from bot.ui.custom_ids import Forget, SavedPage
from bot.ui.escape import bold
from bot.ui.posts import Button, Post, Reply, Style, in_private, pager
from rules.commands.attacks import Learn
from rules.input import stats
from rules.input.attacks import AttackText, teach_attack
from rules.input.fields import Stats
from rules.model.sheet import Kind
from rules.refusal import Refusal
from rules.text import counted, fold, is_numbered, unaccented

PAGE_ENTRIES = 15
EMPTY = {
    Kind.HUNTER: "You have no saved Hunters here. Joining a fight saves one, and `/hunter import` several.",
    Kind.HORROR: "Your bestiary is empty. `/horror save` adds a Horror, and `/horror import` several.",
}


def show_all(call: Call, kind: Kind, page: int = 0) -> Reply:
    saved_sheets = call.saved(kind)
    count = -(-saved_sheets.count() // PAGE_ENTRIES)
    page = max(0, min(page, count - 1))
    lines = map(sheets.saved_line, saved_sheets.all(page * PAGE_ENTRIES, PAGE_ENTRIES))
    return in_private("\n".join(lines) or EMPTY[kind], *pager(partial(SavedPage, kind), page, count))


def show(call: Call, kind: Kind, name: str) -> Reply:
    return in_private(sheets.saved(call.saved(kind).find(name)))


@may_ask
def edit_hunter(call: Call, typed: Stats, name: str) -> Reply:
    saved_sheets = call.saved(Kind.HUNTER)
    sheet = saved_sheets.find(name)
    if not typed.given:
        raise Refusal("Say what to change, such as hp, max_hp or an attribute.")
    old_name = sheet.name
    stats.revise(sheet, typed, call.homebrew())
    sheet.dead &= not sheet.hp
    if fold(sheet.name) != fold(old_name) and saved_sheets.get(sheet.name):
        raise Refusal(f"You have a Hunter called {sheet.name} already. Choose another name.")
    if sheet.name != old_name and _fighting_as(call, old_name):
        raise Refusal(f"{old_name} is in this fight. Rename them with /edit.")
    saved_sheets.delete(old_name)
    saved_sheets.put(sheet)
    fighting = _fighting_as(call, old_name)
    later = "\n-# This applies from their next fight. `/edit` changes this one." if fighting else ""
    return in_private(f"Saved.\n{sheets.saved(sheet)}{later}")


@may_ask
def save_horror(call: Call, typed: Stats) -> Reply:
    bestiary = call.saved(Kind.HORROR)
    if sheet := bestiary.named(typed.name or ""):
        stats.revise_horror(sheet, typed, call.homebrew())
    else:
        sheet = stats.new_sheet(Kind.HORROR, typed, call.homebrew())
    bestiary.put(sheet)
    return in_private(f"Saved. `/horror attack` gives it attacks.\n{sheets.saved(sheet)}")


def teach(call: Call, kind: Kind, name: str, typed: AttackText, remove: bool) -> Reply:
    """Those in this channel's fight can use the attack at once. A Hunter's is saved when they leave it."""
    saved_sheets = call.saved(kind)
    sheet = saved_sheets.find(name)
    if kind is Kind.HUNTER and (fighter := _fighting_as(call, sheet.name)):
        return play(call, Learn(fighter, typed, remove))
    attack = teach_attack(sheet, typed, call.homebrew(), remove=remove)
    saved_sheets.put(sheet)
    loaded = call.running_if_any() if kind is Kind.HORROR else None
    if loaded and call.oversees(loaded.fight):
        horrors = [
            c for c in loaded.fight.creatures if c.kind is Kind.HORROR and is_numbered(c.name, sheet.name)
        ]
        if pupils := [c.name for c in horrors if not remove or attack in c.attacks]:
            return play(call, Learn(",".join(pupils), attack, remove), loaded)
    return in_private(phrases.learned(sheet.name, attack, removed=remove))


def _fighting_as(call: Call, saved_name: str) -> str | None:
    loaded = call.running_if_any()
    mine = [c for c in loaded.fight.creatures if c.saved_by == c.player == call.actor.id] if loaded else []
    return next((hunter.name for hunter in mine if hunter.saved and hunter.saved.name == saved_name), None)


def delete(call: Call, kind: Kind, name: str) -> Reply:
    saved_sheets = call.saved(kind)
    sheet = saved_sheets.find(name)
    if unaccented(sheet.name) != unaccented(name):
        raise Refusal(f"Deleting takes the whole name. Did you mean {sheet.name}?")
    saved_sheets.delete(sheet.name)
    file = (f"{kind}.csv", spreadsheet.write(kind, [sheet]))
    return in_private(
        f"{bold(sheet.name)} is deleted. `/{kind} import` with this file brings it back.", file=file
    )


def offer_to_forget(call: Call) -> Reply:
    text = "This deletes all your saved Hunters and your bestiary, on every server. It can't be undone."
    return in_private(text, Button("Delete them all", Forget(), Style.GRAVE))


def forget(call: Call) -> Reply:
    count = stored.delete_all_of(call.db, call.actor.id)
    return Reply(private=Post(f"Deleted {counted(count, 'saved sheet')}."), replaces=True)
