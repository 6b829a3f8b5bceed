"""A turn's action and bonus action, and reactions outside it."""

from rules.model.ability import Cost
from rules.model.creature import Creature
from rules.model.fight import Awaited, Fight
from rules.statuses.table import Trait


def is_reaction(fight: Fight, creature: Creature, cost: Cost) -> bool:
    """A creature with a number of reactions spends one on anything outside its turn."""
    is_outside = creature.reactions is not None and fight.begun and fight.current is not creature
    return cost is Cost.REACTION or is_outside


def takes_the_action(fight: Fight, creature: Creature, cost: Cost) -> bool:
    turn = fight.turn_of(creature)
    buys_a_bonus = cost is Cost.BONUS and fight.rules.count_actions and turn and turn.bonus_spent
    return cost is Cost.ACTION or bool(buys_a_bonus)


def why_not_spend(fight: Fight, creature: Creature, cost: Cost, *, is_attack: bool = False) -> str | None:
    name, turn = creature.name, fight.turn_of(creature)
    if fight.ended or fight.prompt(creature, Awaited.FINAL_ACTION):
        return None
    if is_reaction(fight, creature, cost):
        is_out = (
            fight.begun and creature.reactions is not None and creature.reactions_used >= creature.reactions
        )
        return f"{name} has no reactions left this round." if is_out else None
    takes_action = takes_the_action(fight, creature, cost)
    if takes_action and not is_attack and (rage := creature.cause_of(Trait.MUST_ATTACK)):
        return f"{name} is {rage}, so their action must be an attack."
    if not fight.begun or not fight.rules.count_actions:
        return None
    if not turn:
        return f"It is not {name}'s turn, and outside it there are only reactions."
    if takes_action and turn.action_spent:
        return f"{name} has spent this turn's action{' and bonus action' if cost is Cost.BONUS else ''}."
    return None


def spend(fight: Fight, creature: Creature, cost: Cost) -> None:
    if is_reaction(fight, creature, cost):
        creature.reactions_used += fight.begun
    elif turn := fight.turn_of(creature):
        turn.action_spent |= takes_the_action(fight, creature, cost)
        turn.bonus_spent |= cost is Cost.BONUS
