"""Seating a Hunter at the table here: a new one, a saved one, a copy or a stand-in."""

from collections.abc import Sequence
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from bot.service import tables
from bot.service.adding import saved_or_new
from bot.service.call import Call, LoadedFight
from bot.service.play import play, play_aside
from bot.service.questions import Question, may_ask
from bot.ui import controls, hunter_form, sheets
from bot.ui.custom_ids import AnswerJoining, Claim, Click, JoinParty, TakeOffer
from bot.ui.escape import bold, escape
from bot.ui.forms import Fields, Submitted, handle
from bot.ui.posts import CHOICES, Button, Menu, Post, Reply, Style, in_private
from rules import authority
from rules.combat import adopting
from rules.commands.joining import Accept, Join, TakeFileVersion, Withdraw
from rules.input.fields import Stats
from rules.input.scores import Reading
from rules.model.creature import Creature
from rules.model.fight import Fight
from rules.model.record import record_of
from rules.model.sheet import Kind, Sheet
from rules.refusal import Refusal
from rules.text import candidates, listed, namesakes
from rules.visibility import views

NEW_HUNTER = ",new"  # no name has a comma


class Arrival(Struct, frozen=True):
    """A `/join`, with its sender's answers so far."""

    typed: Stats
    player: int | None = None
    overseer: int | None = None  # whose party, if a button said
    reading: Reading | None = None
    how: Literal["bring", "copy", "saved", "stand-in"] | None = None


@may_ask
def join(call: Call, arrival: Arrival) -> Reply:
    loaded = tables.to_join(call, arrival.overseer)
    typed, player = replace(arrival.typed, reading=arrival.reading), arrival.player
    if player and player != call.actor.id:
        return play(call, _for_another(call, loaded.fight, typed, player), loaded)
    if not typed.given:
        return by_click(call, loaded, JoinParty(loaded.fight.overseer), [], None)
    saved_sheets = call.saved(Kind.HUNTER)
    name = _default_name(call, loaded.fight, typed) if typed.name is None else typed.name
    own = [hunter for hunter in loaded.fight.hunters if call.actor.id in (hunter.player, hunter.saved_by)]
    for present in namesakes(name, own, lambda hunter: hunter.name):
        if present.stands_in and typed.given == ["name"] and not loaded.fight.sits_out(present):
            return _accept(call, loaded, present, arrival)
        return play(call, Join(replace(typed, name=present.name)), loaded)
    is_new = typed.max_hp is not None
    saved = saved_or_new(saved_sheets, name, is_new=is_new, may_be_new=typed.hp is not None, needs="max_hp")
    if not saved:
        has_room = saved_sheets.count() < saved_sheets.limit
        return play(call, Join(replace(typed, name=name), may_save=has_room), loaded)
    if not any(hunter.name == saved.name for hunter in own):
        authority.require_may_join(loaded.fight, call.actor, call.actor.id)
    note = "" if arrival.how == "copy" else _fetch(call, loaded, saved, arrival)
    return play(call, Join(typed, saved=saved, as_copy=arrival.how == "copy"), loaded, note=note)


def _for_another(call: Call, fight: Fight, typed: Stats, player: int) -> Join:
    """It reads nothing that they have saved."""
    authority.require_overseer(fight, call.actor, "join for someone else")
    theirs = [hunter.name for hunter in fight.hunters if hunter.player == player]
    known = candidates(typed.name, theirs, str) if typed.name else theirs
    if len(known) == 1 and typed.max_hp is None:
        return Join(replace(typed, name=known[0]), player)
    if typed.name is None or (typed.max_hp is None and typed.hp is None):
        raise Refusal("Ask them to press Join for a saved Hunter. For a stand-in, give name and max_hp.")
    return Join(typed, player)


def _default_name(call: Call, fight: Fight, typed: Stats) -> str:
    if typed.max_hp is not None:
        return call.actor.name.replace(",", "")
    living = [hunter.name for hunter in fight.hunters if hunter.player == call.actor.id and not hunter.dead]
    living = living or [sheet.name for sheet in call.saved(Kind.HUNTER).all() if not sheet.dead]
    if len(living) > 1:
        raise Refusal(f"Say which Hunter with the name option: {listed(living)}.")
    return living[0] if living else call.actor.name.replace(",", "")


def _fetch(call: Call, here: LoadedFight, record: Sheet, arrival: Arrival) -> str:
    """Takes the Hunter from the table that they are at, and returns a line that says so."""
    there = tables.by_id(call, call.saved(Kind.HUNTER).seat(record.name).fight)
    hunter = there and there.fight.saved_hunter(call.actor.id, record.name)
    if not there or not hunter or there.row.id == here.row.id:
        return ""
    is_fighting = not there.fight.ended and not there.fight.sits_out(hunter)
    if is_fighting and arrival.how is None:
        buttons = [Button("Bring them here", AnswerJoining(call.id, "bring"), Style.MAIN)]
        text = f"{bold(record.name)} is in a fight in <#{there.row.channel}>, and can be in only one party."
        if not here.fight.ended and not any(c.name == record.name for c in here.fight.hunters):
            buttons.append(Button("Play a copy", AnswerJoining(call.id, "copy")))
            text += " Nothing that happens to a copy is saved."
        raise Question(Post(text, tuple(buttons)))
    play_aside(call, Withdraw((hunter.id,)), there)
    return (
        "" if there.channel == call.channel else f"-# {escape(record.name)} has come from <#{there.channel}>."
    )


def _accept(call: Call, loaded: LoadedFight, stand_in: Creature, arrival: Arrival) -> Reply:
    if not (saved := call.saved(Kind.HUNTER).get(stand_in.name)):
        return play(call, Accept(stand_in.id), loaded)
    there = tables.by_id(call, call.saved(Kind.HUNTER).seat(saved.name).fight)
    if arrival.how is None and record_of(loaded.fight, stand_in) != saved:
        as_saved = adopting.own_table(None, call.actor.id, [saved], "0")
        (own,) = views.creature_views(as_saved, as_saved.creatures, full=False)
        (other,) = views.creature_views(loaded.fight, [stand_in], full=False)
        lines = [
            f"You have a saved {bold(saved.name)} who differs. Which is true? The other is lost.",
            f"Saved: {sheets.what_differs(own, other)}",
            f"Stand-in: {sheets.what_differs(other, own)}",
            *([f"-# Either takes them from their table in <#{there.channel}>."] if there else []),
        ]
        buttons = (
            Button("Use my saved Hunter", AnswerJoining(call.id, "saved"), Style.MAIN),
            Button("Save the stand-in over them", AnswerJoining(call.id, "stand-in"), Style.GRAVE),
        )
        raise Question(Post("\n".join(lines), buttons))
    note = _fetch(call, loaded, saved, arrival)
    return play(call, Accept(stand_in.id, None if arrival.how == "stand-in" else saved), loaded, note=note)


def claim(call: Call, clicked: Claim) -> Reply:
    """Accepts a stand-in, or takes an imported file's version of a saved Hunter."""
    loaded = tables.to_join(call, clicked.overseer)
    hunter = next((hunter for hunter in loaded.fight.hunters if handle(hunter) == clicked.handle), None)
    if not hunter or not (hunter.offered if clicked.from_file else hunter.stands_in):
        raise Refusal("That button is out of date. /party show has the party as it is.")
    if clicked.from_file:
        return play(call, TakeFileVersion(hunter.id), loaded)
    if hunter.player != call.actor.id:
        raise Refusal(f"Only {hunter.name}'s player can accept them.")
    return join(call, Arrival(Stats(name=hunter.name), overseer=clicked.overseer))


def by_click(
    call: Call,
    loaded: LoadedFight,
    click: JoinParty | TakeOffer,
    picked: Sequence[str],
    submitted: Submitted | None,
) -> Reply:
    """One Hunter joins at once; several are a choice; with none there is a form."""
    fight = loaded.fight
    if submitted is not None or NEW_HUNTER in picked:
        return _new_hunter(call, fight, click, Fields(submitted))
    if picked:
        return join(call, Arrival(Stats(name=picked[0]), overseer=fight.overseer))
    if present := [hunter for hunter in authority.hunters_of(fight, call.actor.id) if not hunter.dead]:
        names = listed((bold(hunter.name) for hunter in present), "and")
        text = f"You are here already, as {names}. `/join name` adds another."
        return in_private(text, *controls.claims(None, replace(fight, creatures=present, benched=[])))
    authority.require_may_join(fight, call.actor, call.actor.id)
    taken = {hunter.name for hunter in authority.hunters_of(fight, call.actor.id)}
    living: list[Sheet] = [
        hunter for hunter in fight.benched if hunter.player == call.actor.id and not hunter.dead
    ]
    living = living or [s for s in call.saved(Kind.HUNTER).all() if not s.dead and s.name not in taken]
    if not living:
        return _new_hunter(call, fight, click, Fields())
    if len(living) == 1:
        return join(call, Arrival(Stats(name=living[0].name), overseer=fight.overseer))
    menu = Menu("Choose a Hunter", click.custom_id, {sheet.name: sheet.name for sheet in living[:CHOICES]})
    text = "\n".join(["Who joins?", *map(sheets.saved_line, living[:CHOICES])])
    return Reply(private=Post(text, (Button("New Hunter", replace(click, picked=NEW_HUNTER)),), (menu,)))


def _new_hunter(call: Call, fight: Fight, click: Click, form: Fields) -> Reply:
    hunters = call.saved(Kind.HUNTER)
    typed = hunter_form.new_hunter(
        form, "Your Hunter", "" if hunters.get(call.actor.name) else call.actor.name
    )
    if blank := form.form(click):
        return Reply(form=blank)
    if namesake := hunters.named(typed.name or ""):
        raise Refusal(
            f"You have a saved Hunter called {namesake.name}. Choose another name, or /join with it."
        )
    return join(call, Arrival(typed, overseer=fight.overseer))
