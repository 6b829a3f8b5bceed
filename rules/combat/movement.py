"""Moving, sprinting and getting up. Feet are counted only once the fight has begun."""

from rules import authority
from rules.actions import costs
from rules.context import Context
from rules.events import Moved, Sprinted, Stood
from rules.model.ability import Cost
from rules.model.creature import Creature
from rules.model.fight import Fight
from rules.statuses import applying
from rules.statuses.table import Trait
from rules.visibility import views
from rules.visibility.views import Numbers, mention


def why_not_stand(fight: Fight, creature: Creature) -> str | None:
    return _why_not_spend(fight, creature, _standing_cost(creature), "stand")


def stand(context: Context, creature: Creature) -> None:
    prone = creature.status_with(Trait.PRONE)
    assert prone
    _spend(context.fight, creature, _standing_cost(creature))
    applying.detach(context, creature, prone)
    context.tell(Stood(mention(creature), Numbers(creature) if context.fight.begun else None))


def why_not_move(fight: Fight, creature: Creature, feet: int) -> str | None:
    if creature.status_with(Trait.PRONE) and not creature.stopped_by:
        return f"{creature.name} is Prone, and has to /stand first."
    return _why_not_spend(fight, creature, feet, "move")


def move(context: Context, creature: Creature, feet: int) -> None:
    fight, fear = context.fight, creature.status_with(Trait.AFRAID)
    _spend(fight, creature, feet)
    numbers, turn = Numbers(creature) if fight.begun else None, fight.turn_of(creature)
    direction = turn.direction if turn and creature.status_with(Trait.CONFUSED) else ""
    context.tell(
        Moved(
            mention(creature),
            feet,
            numbers,
            views.status_view(fight, creature, fear) if fear else None,
            direction,
        )
    )


def why_not_sprint(fight: Fight, creature: Creature) -> str | None:
    return costs.why_not_spend(fight, creature, Cost.ACTION) or why_not_move(fight, creature, 0)


def sprint(context: Context, creature: Creature) -> None:
    costs.spend(context.fight, creature, Cost.ACTION)
    creature.is_sprinting = True
    context.tell(Sprinted(mention(creature), Numbers(creature)))


def _standing_cost(creature: Creature) -> int:
    return creature.speed // 2


def _why_not_spend(fight: Fight, creature: Creature, feet: int, deed: str) -> str | None:
    if objection := authority.out_of_turn(fight, creature):
        return objection
    if cause := creature.stopped_by:
        return f"{creature.name} is {cause} and can't {deed}."
    if fight.begun and feet > (left := creature.movement_left):
        return f"That takes {feet} ft, and {creature.name} has {left} ft left until their next turn."
    return None


def _spend(fight: Fight, creature: Creature, feet: int) -> None:
    creature.feet_spent += feet if fight.begun else 0
