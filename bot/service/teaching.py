"""Saving, changing and dropping the abilities of a saved Hunter or Horror."""

from msgspec.structs import replace

from bot.service import hunters
from bot.service.call import Call
from bot.service.play import play
from bot.ui import ability_form, phrases, sheets
from bot.ui.custom_ids import AbilityForm
from bot.ui.forms import Fields, Submitted
from bot.ui.posts import Reply, in_private
from rules.commands.abilities import Learn
from rules.input.abilities import read_ability, teach_ability
from rules.input.ability_fields import AbilityText
from rules.model.ability import Ability
from rules.model.sheet import Kind
from rules.refusal import Refusal
from rules.text import is_numbered, namesakes


def by_options(
    call: Call, kind: Kind, whose: str, name: str | None, parts: AbilityText, remove: bool
) -> Reply:
    """With no parts given, a form asks for them."""
    if not parts.given and not remove:
        return by_form(call, kind, whose, name, None)
    if name is None:
        raise Refusal("Give the ability's name too.")
    return teach(call, kind, whose, replace(parts, name=name), remove)


def by_form(call: Call, kind: Kind, whose: str, name: str | None, submitted: Submitted | None) -> Reply:
    sheet, fields = call.saved(kind).find(whose), Fields(submitted)
    old = next(iter(namesakes(name or "", sheet.abilities, lambda ability: ability.name)), None)
    typed = ability_form.ask(fields, sheet.name, old, name or "")
    if form := fields.form(AbilityForm(kind, sheet.name)):
        return Reply(form=form)
    return teach(call, kind, sheet.name, read_ability(typed, call.homebrew()), remove=False)


def teach(call: Call, kind: Kind, whose: str, typed: AbilityText | Ability, remove: bool) -> Reply:
    return (_teach_hunter if kind is Kind.HUNTER else _teach_horror)(call, whose, typed, remove)


def _teach_hunter(call: Call, name: str, typed: AbilityText | Ability, remove: bool) -> Reply:
    sheet = call.saved(Kind.HUNTER).find(name)
    if seat := hunters.seat_of(call, sheet.name):
        table, hunter = seat
        is_here = table.channel == call.channel and not table.fight.sits_out(hunter)
        if is_here and hunter.player == call.actor.id:
            return play(call, Learn((hunter.id,), typed, remove), table)
    ability = teach_ability(sheet, typed, call.homebrew(), remove=remove)
    hunters.save(call, {sheet.name: sheet})
    seat = hunters.seat_of(call, sheet.name)
    pending = sheets.not_allowed(seat[0].fight, seat[1]) if seat else ""
    return in_private(phrases.learned(sheet.name, ability, removed=remove) + pending)


def _teach_horror(call: Call, name: str, typed: AbilityText | Ability, remove: bool) -> Reply:
    """Those in this channel's fight can use the ability at once."""
    bestiary = call.saved(Kind.HORROR)
    sheet = bestiary.find(name)
    ability = teach_ability(sheet, typed, call.homebrew(), remove=remove)
    bestiary.put(sheet)
    loaded = call.running_if_any()
    if loaded and call.oversees(loaded.fight):
        horrors = [
            c for c in loaded.fight.creatures if c.kind is Kind.HORROR and is_numbered(c.name, sheet.name)
        ]
        if pupils := [
            c.name for c in horrors if not remove or any(a.name == ability.name for a in c.abilities)
        ]:
            return play(call, Learn(",".join(pupils), ability, remove), loaded)
    return in_private(phrases.learned(sheet.name, ability, removed=remove))
