"""Whether an ability can be used now."""

from collections.abc import Iterator

from msgspec.structs import replace

from rules import authority
from rules.actions import costs
from rules.input.ability_fields import ARMS_REACH
from rules.model.ability import Ability, Effect, Needs
from rules.model.creature import Creature
from rules.model.fight import Fight
from rules.model.hits import Hit
from rules.statuses.table import Trait


def objections(fight: Fight, user: Creature, ability: Ability) -> Iterator[str]:
    """Each rule that using it would break, whoever its target is."""
    name, needs = user.name, user.needs(ability)
    if unable := authority.unable_even_at_the_last(fight, user):
        yield unable
        return
    if user.charges_left(ability) == 0:
        yield f"{ability.name} has no charges left."
    if cost := costs.why_not_spend(fight, user, ability.cost, is_attack=ability.is_attack):
        yield cost
    if user.dead:
        return  # a Final Stand's limits are the Overseer's
    if needs is Needs.WEAPON and (cause := user.cause_of(Trait.NO_WEAPON)):
        yield f"{name} is {cause}, and {ability.name} needs a weapon."
    elif needs is Needs.WEAPON and user.weapon_unready:
        yield f"{name}'s weapon is not ready until their next turn."
    if needs is Needs.VOICE and (cause := user.cause_of(Trait.NO_VOICE)):
        yield f"{name} is {cause}, and {ability.name} needs a voice."
    is_far = (ability.range or 0) > ARMS_REACH and not user.square  # a map knows who is adjacent
    if is_far and (cause := user.cause_of(Trait.BLIND)):
        yield f"{name} is {cause}, and {ability.name} has a range over {ARMS_REACH} ft."


def is_ready(fight: Fight, user: Creature, ability: Ability) -> bool:
    return not any(objections(fight, user, ability)) and not authority.needs_approval(fight, user, ability)


def as_the_hit_came(creature: Creature, hit: Hit | None) -> Creature:
    """What a hit did to a creature does not stop it from reacting to that hit."""
    if not hit:
        return creature
    statuses = [applied for applied in creature.statuses if applied.name not in hit.added] + list(hit.removed)
    hp = creature.hp + hit.hp_lost
    return replace(creature, statuses=statuses, hp=hp, dead=creature.dead and not hp)


def reactions(fight: Fight, creature: Creature, hit: Hit | None = None) -> list[Ability]:
    """Those with which it could negate or halve that hit, or one that is yet to land."""
    own = [ability for ability in creature.abilities if ability.takes_back_a_hit]
    if not own or (hit and not (hit.is_open and hit.could_act)):
        return []
    return [ability for ability in own if is_ready(fight, as_the_hit_came(creature, hit), ability)]


def wards(fight: Fight, hunter: Creature) -> list[Ability]:
    """They work by themselves, so the Downed have them too."""
    return [
        ability
        for ability in hunter.abilities
        if ability.effect is Effect.WARD
        and hunter.charges_left(ability) != 0
        and not authority.needs_approval(fight, hunter, ability)
    ]
