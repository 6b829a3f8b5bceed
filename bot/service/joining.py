"""Bringing creatures into a fight, saved or typed, and correcting their numbers."""

import re

from msgspec.structs import replace

from bot.service.call import Call, Table
from bot.service.play import play
from bot.service.questions import may_ask
from bot.storage.sheets import Shelf
from bot.ui import forms, sheets
from bot.ui.posts import CHOICES, Button, Form, Menu, Post, Reply
from rules import authority, commands, offers
from rules.attributes import Attribute, read_attribute
from rules.refusal import Refusal
from rules.sheet import Kind, Sheet
from rules.stats import Stats
from rules.text import candidates, listed, plain_signs, quote


@may_ask
def join(call: Call, typed: Stats, player: int | None) -> Reply:
    table = call.table()
    if not typed.given and not player:
        return join_by_click(call, table)
    authority.require_may_join(table.fight, call.actor, player or call.actor.id)
    shelf = call.shelf(Kind.HUNTER, player)
    if typed.name is None:
        typed = replace(typed, name=_default_name(call, shelf, typed, player))
    is_new = typed.max_hp is not None
    saved = _saved(shelf, typed.name or "", is_new=is_new, may_be_new=typed.hp is not None, needs="max_hp")
    return play(call, commands.Join(typed, player, saved), table)


def _default_name(call: Call, shelf: Shelf, typed: Stats, player: int | None) -> str:
    living = [sheet.name for sheet in shelf.all() if not sheet.dead] if typed.max_hp is None else []
    if len(living) > 1:
        raise Refusal(f"Say which Hunter with the name option: {listed(living)}.")
    if player and not living:
        raise Refusal("Give the Hunter's name and max_hp too.")
    return living[0] if living else call.actor.name.replace(",", "")


def _saved(shelf: Shelf, name: str, *, is_new: bool, may_be_new: bool, needs: str) -> Sheet | None:
    """The saved sheet that a name means. The start of a name will do, unless the stats make a new one."""
    if (exact := shelf.named(name)) or is_new or not shelf.count():
        return exact
    try:
        return shelf.find(name)
    except Refusal as refusal:
        if may_be_new and not candidates(name, shelf.names(), str):
            return None
        raise Refusal(f"{refusal} For a new {shelf.noun}, give {needs} too.") from None


def new_hunter_form(call: Call, table: Table) -> Form:
    name = "" if call.shelf(Kind.HUNTER).get(call.actor.name) else call.actor.name
    return forms.join(offers.joining(table.fight).key, name)


def join_by_click(call: Call, table: Table) -> Reply:
    """One saved Hunter joins at once; several are a choice; with none there is a form."""
    fight = table.fight
    if present := [hunter.name for hunter in authority.hunters_of(fight, call.actor.id) if not hunter.dead]:
        raise Refusal(f"You are in this fight already, as {listed(present, 'and')}. /join name adds another.")
    authority.require_may_join(fight, call.actor, call.actor.id)
    taken = {hunter.saved.name for hunter in authority.hunters_of(fight, call.actor.id) if hunter.saved}
    living = [sheet for sheet in call.shelf(Kind.HUNTER).all() if not sheet.dead and sheet.name not in taken]
    key = offers.joining(fight).key
    if not living:
        return Reply(form=new_hunter_form(call, table))
    if len(living) == 1:
        return play(call, commands.Join(Stats(), saved=living[0]), table)
    menu = Menu("Choose a Hunter", key, {sheet.name: sheet.name for sheet in living[:CHOICES]})
    text = "\n".join(["Who joins?", *map(sheets.saved_line, living)])
    return Reply(private=Post(text, (Button("New Hunter", f"{key}|{forms.NEW_HUNTER}"),), (menu,)))


def read_attributes(typed: str) -> dict[str, str]:
    """`Str +1, Dex 14`, or six numbers in the sheet's order."""
    text = plain_signs(typed)
    number = r"[-+]?[0-9]+(?: ?\([-+][0-9]+\))?"
    numbers, words = re.findall(number, text), re.findall(r"[^\W\d_]+", text)
    attributes = list(map(read_attribute, words)) or list(Attribute)
    if (
        len(attributes) != len(numbers)
        or len(set(attributes)) != len(attributes)
        or re.search(r"[-+] ", text)
    ):
        raise Refusal(f"I can't read {quote(typed)} as attributes. Write them like Str +1, Dex 14, Int -1.")
    return {attribute.lower(): value for attribute, value in zip(attributes, numbers, strict=True)}


@may_ask
def add_ally(call: Call, typed: Stats, player: int | None) -> Reply:
    return play(call, commands.AddAlly(typed, player))


@may_ask
def edit(call: Call, typed: Stats, target: str, player: int | None) -> Reply:
    return play(call, commands.Edit(target, typed, player))


@may_ask
def add_horror(call: Call, typed: Stats, count: int, hidden: bool) -> Reply:
    table, bestiary, name = call.table(), call.shelf(Kind.HORROR), typed.name or ""
    authority.require_overseer(table.fight, call.actor)
    is_new = typed.level is not None or typed.hp is not None
    saved = _saved(bestiary, name, is_new=is_new, may_be_new=False, needs="a level or hp")
    return play(call, commands.AddHorror(typed, count, hidden, saved), table)
