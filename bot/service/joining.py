"""Bringing creatures into a fight, saved or typed, and correcting their numbers."""

import re
from typing import Any

from msgspec.structs import replace

from bot.service.call import Call, LoadedFight
from bot.service.play import play
from bot.service.questions import may_ask
from bot.storage.sheets import SavedSheets
from bot.ui import offers, sheets
from bot.ui.custom_ids import TakeOffer
from bot.ui.forms import Fields
from bot.ui.offers.offer import Press
from bot.ui.posts import CHOICES, Button, Menu, Post, Reply
from rules import authority, limits
from rules.attributes import Attribute, read_attribute
from rules.commands.roster import AddAlly, AddHorror, Edit, Join
from rules.input.fields import Stats
from rules.model.sheet import Kind, Sheet
from rules.refusal import Refusal
from rules.text import candidates, listed, plain_signs, quote

NEW_HUNTER = ",new"  # no name has a comma


@may_ask
def join(call: Call, typed: Stats, player: int | None) -> Reply:
    loaded = call.running()
    if not typed.given and not player:
        return join_by_click(call, loaded)
    authority.require_may_join(loaded.fight, call.actor, player or call.actor.id)
    saved_sheets = call.saved(Kind.HUNTER, player)
    if typed.name is None:
        typed = replace(typed, name=_default_name(call, saved_sheets, typed, player))
    is_new = typed.max_hp is not None
    saved = _saved(
        saved_sheets, typed.name or "", is_new=is_new, may_be_new=typed.hp is not None, needs="max_hp"
    )
    return play(call, Join(typed, player, saved), loaded)


def _default_name(call: Call, saved_sheets: SavedSheets, typed: Stats, player: int | None) -> str:
    living = [sheet.name for sheet in saved_sheets.all() if not sheet.dead] if typed.max_hp is None else []
    if len(living) > 1:
        raise Refusal(f"Say which Hunter with the name option: {listed(living)}.")
    if player and not living:
        raise Refusal("Give the Hunter's name and max_hp too.")
    return living[0] if living else call.actor.name.replace(",", "")


def _saved(
    saved_sheets: SavedSheets, name: str, *, is_new: bool, may_be_new: bool, needs: str
) -> Sheet | None:
    """The saved sheet that a name means. The start of a name will do, unless the stats make a new one."""
    if (exact := saved_sheets.named(name)) or is_new or not saved_sheets.count():
        return exact
    try:
        return saved_sheets.find(name)
    except Refusal as refusal:
        if may_be_new and not candidates(name, saved_sheets.names(), str):
            return None
        raise Refusal(f"{refusal} For a new {saved_sheets.noun}, give {needs} too.") from None


def join_by_press(call: Call, loaded: LoadedFight, press: Press) -> Reply:
    if press.was_submitted or press.picked == [NEW_HUNTER]:
        return _new_hunter(call, loaded, press)
    return join(call, Stats(name=press.picked[0]), None) if press.picked else join_by_click(call, loaded)


def _new_hunter(call: Call, loaded: LoadedFight, form: Fields) -> Reply:
    form.title, hunters, most = "Join the fight", call.saved(Kind.HUNTER), limits.NAME_LENGTH
    own_name = "" if hunters.get(call.actor.name) else call.actor.name[:most]
    name = form.text("name", "Hunter's name", value=own_name, length=most)
    max_hp, hp = form.number("max_hp", "Maximum HP", "14"), form.optional_number("hp", "Current HP, if hurt")
    typed = form.text(
        "attributes", "Attributes, as modifiers or scores", "Str +1, Dex 14, Int -1", required=False
    )
    core = form.word("core", "Core attribute", Attribute, required=False)
    if blank := form.form(TakeOffer(offers.joining(loaded.fight).id)):
        return Reply(form=blank)
    if namesake := hunters.named(name):
        raise Refusal(
            f"You have a saved Hunter called {namesake.name}. Choose another name, or /join with it."
        )
    stats = Stats(name=name, max_hp=max_hp, hp=hp, core=core)
    return join(call, replace(stats, **read_attributes(typed)) if typed else stats, None)


def join_by_click(call: Call, loaded: LoadedFight) -> Reply:
    """One saved Hunter joins at once; several are a choice; with none there is a form."""
    fight = loaded.fight
    if present := [hunter.name for hunter in authority.hunters_of(fight, call.actor.id) if not hunter.dead]:
        raise Refusal(f"You are in this fight already, as {listed(present, 'and')}. /join name adds another.")
    authority.require_may_join(fight, call.actor, call.actor.id)
    taken = {hunter.saved.name for hunter in authority.hunters_of(fight, call.actor.id) if hunter.saved}
    living = [sheet for sheet in call.saved(Kind.HUNTER).all() if not sheet.dead and sheet.name not in taken]
    offer_id = offers.joining(fight).id
    if not living:
        return _new_hunter(call, loaded, Fields())
    if len(living) == 1:
        return play(call, Join(Stats(), saved=living[0]), loaded)
    menu = Menu("Choose a Hunter", offer_id, {sheet.name: sheet.name for sheet in living[:CHOICES]})
    text = "\n".join(["Who joins?", *map(sheets.saved_line, living)])
    return Reply(private=Post(text, (Button("New Hunter", TakeOffer(offer_id, NEW_HUNTER)),), (menu,)))


def read_attributes(typed: str) -> dict[str, Any]:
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
    return play(call, AddAlly(typed, player))


@may_ask
def edit(call: Call, typed: Stats, target: str, player: int | None) -> Reply:
    return play(call, Edit(target, typed, player))


@may_ask
def add_horror(call: Call, typed: Stats, count: int, hidden: bool) -> Reply:
    loaded, bestiary, name = call.running(), call.saved(Kind.HORROR), typed.name or ""
    authority.require_overseer(loaded.fight, call.actor)
    is_new = typed.level is not None or typed.hp is not None
    saved = _saved(bestiary, name, is_new=is_new, may_be_new=False, needs="a level or hp")
    return play(call, AddHorror(typed, count, hidden, saved), loaded)
