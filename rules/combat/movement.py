"""Moving and getting up. Feet are counted only once the fight has begun."""

from rules import authority
from rules.context import Context
from rules.events import Moved, Stood
from rules.model.creature import Creature
from rules.model.fight import Fight
from rules.statuses import applying
from rules.statuses.table import Trait
from rules.visibility.views import Numbers, mention


def why_not_stand(fight: Fight, creature: Creature, *, by_overseer: bool = False) -> str | None:
    if not creature.status_with(Trait.PRONE):
        return f"{creature.name} is not Prone, so there is no need to stand."
    return _why_not_spend(fight, creature, _standing_cost(creature), "stand", by_overseer)


def stand(context: Context, creature: Creature) -> None:
    prone = creature.status_with(Trait.PRONE)
    assert prone
    _spend(context.fight, creature, _standing_cost(creature))
    applying.detach(context, creature, prone)
    context.tell(Stood(mention(creature), Numbers(creature) if context.fight.begun else None))


def why_not_move(fight: Fight, creature: Creature, feet: int, *, by_overseer: bool = False) -> str | None:
    if creature.status_with(Trait.PRONE) and not creature.stopped_by:
        return f"{creature.name} is Prone. Use /stand first."
    return _why_not_spend(fight, creature, feet, "move", by_overseer)


def move(context: Context, creature: Creature, feet: int) -> None:
    _spend(context.fight, creature, feet)
    context.tell(Moved(mention(creature), feet, Numbers(creature) if context.fight.begun else None))


def _standing_cost(creature: Creature) -> int:
    return creature.speed // 2


def _why_not_spend(fight: Fight, creature: Creature, feet: int, deed: str, by_overseer: bool) -> str | None:
    if not by_overseer and (objection := authority.out_of_turn(fight, creature)):
        return objection
    if cause := creature.stopped_by:
        return f"{creature.name} is {cause} and can't {deed}. That has to end first."
    if fight.begun and feet > (left := creature.movement_left):
        return f"That takes {feet} ft, and {creature.name} has {left} ft left until their next turn."
    return None


def _spend(fight: Fight, creature: Creature, feet: int) -> None:
    creature.feet_spent += feet if fight.begun else 0
