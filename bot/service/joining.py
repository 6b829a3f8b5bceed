"""Bringing saved Hunters and Horrors into a fight."""

import re

from msgspec.structs import replace

from bot.service.call import Call, Table
from bot.service.play import play
from bot.ui import forms, sheets
from bot.ui.posts import CHOICES, Button, Menu, Post, Reply
from rules import authority, commands, offers
from rules.attributes import Attribute, read_attribute
from rules.refusal import Refusal
from rules.sheet import Kind
from rules.stats import Stats
from rules.text import listed, plain_signs, quote


def join(call: Call, typed: Stats, player: int | None = None) -> Reply:
    table = call.table()
    if not typed.given and not player:
        return join_by_click(call, table)
    authority.require_may_join(table.fight, call.actor, player or call.actor.id)
    shelf = call.shelf(Kind.HUNTER, player)
    sized = typed.max_hp is not None
    if typed.name is not None:
        saved = shelf.get(typed.name)
        if not saved and not sized and typed.hp is None and shelf.count():
            try:
                saved = shelf.find(typed.name)
            except Refusal as refusal:
                raise Refusal(f"{refusal} For a new Hunter, give max_hp too.") from None
    elif not sized and (living := [sheet for sheet in shelf.all() if not sheet.dead]):
        if len(living) > 1:
            raise Refusal(f"Say which Hunter with the name option: {listed(sheet.name for sheet in living)}.")
        saved = living[0]
    elif player:
        raise Refusal("Give the Hunter's name and max_hp too.")
    else:
        typed = replace(typed, name=call.actor.name.replace(",", ""))
        saved = shelf.get(call.actor.name)
    reply = play(call, commands.Join(typed, player, saved), table)
    if not saved and not shelf.get(typed.name or ""):
        reply.private = Post(
            f"Not saved for next time: {shelf.limit} Hunters is the most. See `/hunter delete`."
        )
    return reply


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
        return Reply(form=forms.join(key, call.actor.name))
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


def add_horror(call: Call, typed: Stats, count: int, hidden: bool) -> Reply:
    table, bestiary, name = call.table(), call.shelf(Kind.HORROR), typed.name or ""
    authority.require_overseer(table.fight, call.actor)
    saved = bestiary.get(name)
    if not saved and typed.level is None and typed.hp is None and bestiary.count():
        try:
            saved = bestiary.find(name)
        except Refusal as refusal:
            raise Refusal(f"{refusal} For a new Horror, give a level or hp too.") from None
    return play(call, commands.AddHorror(typed, count, hidden, saved), table)
