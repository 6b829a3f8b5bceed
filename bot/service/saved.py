"""Looking after saved Hunters and the bestiary."""

import re

from bot.formats import spreadsheet
from bot.service.call import Call
from bot.service.play import play
from bot.storage import sheets as stored
from bot.ui import phrases, sheets
from bot.ui.escape import bold, escape
from bot.ui.posts import Button, Post, Reply, Style, pager, whisper
from rules import commands, stats
from rules.refusal import Refusal
from rules.sheet import Kind, Sheet
from rules.stats import AttackText, Stats
from rules.text import counted, fold, listed

PAGE_ENTRIES = 15
_EMPTY = {
    Kind.HUNTER: "You have no saved Hunters here. Joining a fight saves one, and `/hunter import` several.",
    Kind.HORROR: "Your bestiary is empty. `/horror save` adds a Horror, and `/horror import` several.",
}


def show_all(call: Call, kind: Kind, page: int = 0) -> Reply:
    shelf = call.shelf(kind)
    count = -(-shelf.count() // PAGE_ENTRIES)
    page = max(0, min(page, count - 1))
    lines = map(sheets.saved_line, shelf.all(page * PAGE_ENTRIES, PAGE_ENTRIES))
    return whisper("\n".join(lines) or _EMPTY[kind], *pager(f"shelf:{kind}", page, count))


def show(call: Call, kind: Kind, name: str) -> Reply:
    return whisper(sheets.saved(call.shelf(kind).find(name)))


def edit_hunter(call: Call, name: str, typed: Stats) -> Reply:
    shelf = call.shelf(Kind.HUNTER)
    sheet = shelf.find(name)
    if not typed.given:
        raise Refusal("Say what to change, such as hp, max_hp or an attribute.")
    old_name = sheet.name
    stats.revise(sheet, typed, call.homebrew())
    sheet.dead &= not sheet.hp
    if fold(sheet.name) != fold(old_name) and shelf.get(sheet.name):
        raise Refusal(f"You have a Hunter called {sheet.name} already. Choose another name.")
    if sheet.name != old_name and _fighting_as(call, old_name):
        raise Refusal(f"{old_name} is in this fight. Rename them with /edit.")
    shelf.delete(old_name)
    shelf.put(sheet)
    fighting = _fighting_as(call, old_name)
    later = "\n-# This applies from their next fight. `/edit` changes this one." if fighting else ""
    return whisper(f"Saved.\n{sheets.saved(sheet)}{later}")


def save_horror(call: Call, typed: Stats) -> Reply:
    bestiary = call.shelf(Kind.HORROR)
    if sheet := bestiary.get(typed.name or ""):
        stats.restock(sheet, typed, call.homebrew())
    else:
        sheet = stats.new_sheet(Kind.HORROR, typed, call.homebrew())
    bestiary.put(sheet)
    return whisper(f"Saved. `/horror attack` gives it attacks.\n{sheets.saved(sheet)}")


def teach(call: Call, kind: Kind, name: str, typed: AttackText, remove: bool) -> Reply:
    """Those in this channel's fight can use the attack at once. A Hunter's is saved when they leave it."""
    shelf = call.shelf(kind)
    sheet = shelf.find(name)
    if kind is Kind.HUNTER and (fighter := _fighting_as(call, sheet.name)):
        return play(call, commands.Learn(fighter, typed, remove))
    attack = stats.teach(sheet, typed, call.homebrew(), remove=remove)
    shelf.put(sheet)
    table = call.table_if_any() if kind is Kind.HORROR else None
    if table and call.oversees(table.fight):
        alike = re.compile(re.escape(fold(sheet.name)) + "[0-9]*")
        horrors = [c for c in table.fight.creatures if c.is_horror and alike.fullmatch(fold(c.name))]
        if pupils := [c.name for c in horrors if not remove or attack in c.attacks]:
            return play(call, commands.Learn(",".join(pupils), typed, remove), table)
    return whisper(phrases.learned(sheet.name, attack, removed=remove))


def _fighting_as(call: Call, saved_name: str) -> str | None:
    table = call.table_if_any()
    mine = [c for c in table.fight.creatures if c.saved_by == c.player == call.actor.id] if table else []
    return next((hunter.name for hunter in mine if hunter.saved and hunter.saved.name == saved_name), None)


def delete(call: Call, kind: Kind, name: str) -> Reply:
    shelf = call.shelf(kind)
    sheet = shelf.find(name)
    if fold(sheet.name) != fold(name):
        raise Refusal(f"Deleting takes the whole name. Did you mean {sheet.name}?")
    shelf.delete(sheet.name)
    file = (f"{kind}.csv", spreadsheet.write(kind, [sheet]))
    return whisper(
        f"{bold(sheet.name)} is deleted. `/{kind} import` with this file brings it back.", file=file
    )


def offer_to_forget(call: Call) -> Reply:
    text = "This deletes all your saved Hunters and your bestiary, on every server. It can't be undone."
    return whisper(text, Button("Delete them all", "forget:", Style.GRAVE))


def forget(call: Call) -> Reply:
    count = stored.delete_all_of(call.db, call.actor.id)
    return Reply(private=Post(f"Deleted {counted(count, 'saved sheet')}."), replaces=True)


def export(call: Call, kind: Kind) -> Reply:
    if not (every := call.shelf(kind).all()):
        return whisper(_EMPTY[kind])
    return whisper(
        f"{counted(len(every), kind.title())}.", file=(f"{kind}s.csv", spreadsheet.write(kind, every))
    )


def template(call: Call, kind: Kind) -> Reply:
    text = f"Fill in this template, save it as CSV UTF-8, and attach it to `/{kind} import`."
    return whisper(text, file=(f"{kind}-template.csv", spreadsheet.template(kind)))


def import_file(call: Call, kind: Kind, file: bytes) -> Reply:
    shelf = call.shelf(kind)
    found, ignored = spreadsheet.read(kind, file, call.homebrew(), shelf.limit)
    known = set(map(fold, shelf.names()))
    shelf.put(*found)
    lines = [f"Imported {counted(len(found), kind.title())}: {_names(found)}."]
    if replaced := [sheet for sheet in found if fold(sheet.name) in known]:
        lines.append(f"That replaced the saved {_names(replaced)}.")
    if ignored:
        lines.append(
            f"Columns that I don't know, and left out: {listed((escape(h[:30]) for h in ignored), 'and')}."
        )
    return whisper("\n".join(lines))


def _names(found: list[Sheet]) -> str:
    return listed((bold(sheet.name) for sheet in found), "and")
