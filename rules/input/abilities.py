"""Making, revising and saving an ability from what was typed."""

from msgspec.structs import replace

from rules.input.ability_fields import ABILITY_FIELDS, AbilityText
from rules.model.ability import Ability, Cost, Effect
from rules.model.homebrew import Homebrew
from rules.model.sheet import Sheet
from rules.refusal import refuse_if
from rules.text import namesakes, pick, read_name


def read_ability(typed: AbilityText, homebrew: Homebrew) -> Ability:
    return revised_ability(Ability(read_name(typed.name)), typed, homebrew)


def revised_ability(ability: Ability, typed: AbilityText, homebrew: Homebrew) -> Ability:
    """The ability with what was typed in place of its own."""
    old = ability
    for name, value in typed.given.items():
        ability = replace(ability, **ABILITY_FIELDS[name].read(value, ability, homebrew))
    if (
        typed.cost is None
        and ability.effect != old.effect
        and (ability.is_only_about_hits or old.is_only_about_hits)
    ):
        ability = replace(ability, cost=_OWN_COSTS.get(ability.effect, Cost.ACTION))
    refuse_if(why_unsound(ability))
    return ability


_OWN_COSTS: dict[Effect | None, Cost] = {
    Effect.NEGATE: Cost.REACTION,
    Effect.HALVE: Cost.REACTION,
    Effect.WARD: Cost.FREE,
}


def why_unsound(ability: Ability) -> str | None:
    """A part that could never do anything is refused."""
    if not (ability.takes_a_target or ability.effect or ability.text):
        return (
            "Give it damage, or a status. An ability may instead have healing, a barrier, an effect or text."
        )
    if ability.is_only_about_hits and ability.takes_a_target:
        return f"An ability that can {ability.effect} does nothing else. Save the rest as another."
    if ability.takes_back_a_hit and ability.cost in (Cost.ACTION, Cost.BONUS):
        return f"To {ability.effect} a hit is a reaction. Leave cost out."
    if ability.turns and not ability.status:
        return "Status turns need a status. Give a status too, or leave the turns out."
    if ability.half_on_resist and not (ability.resist and ability.damage):
        return "Half damage if resisted needs damage, and an attribute to resist with. Give both."
    if ability.resist and (ability.automatic or not ability.is_attack):
        return "Only damage or a status can be resisted, and only if it is not automatic. Leave resist out."
    return None


def find_ability(sheet: Sheet, typed: str) -> Ability:
    return pick(typed, sheet.abilities, lambda ability: ability.name, "saved attack or ability")


def teach_ability(sheet: Sheet, typed: AbilityText | Ability, homebrew: Homebrew, *, remove: bool) -> Ability:
    """Saves, changes or drops an ability. Only what was typed changes."""
    if remove:
        ability = find_ability(sheet, typed.name)
    elif isinstance(typed, Ability):
        ability = typed
    elif namesakes(typed.name, sheet.abilities, lambda saved: saved.name):
        ability = revised_ability(find_ability(sheet, typed.name), typed, homebrew)
    else:
        ability = read_ability(typed, homebrew)
    (sheet.forget if remove else sheet.learn)(ability)
    return find_ability(sheet, ability.name) if not remove else ability
