"""Moving and getting up. Feet are counted only once the fight has begun."""

from rules import authority, commands, effects, limits
from rules.events import Moved, Stood
from rules.refusal import Refusal
from rules.scene import Scene
from rules.state import Creature
from rules.statuses import Trait
from rules.views import Numbers, tag


def standing_cost(creature: Creature) -> int:
    return creature.speed // 2


def stand(scene: Scene, command: commands.Stand) -> None:
    creature = scene.own(command.creature, "creature", lambda one: one.effect_with(Trait.PRONE))
    prone = creature.effect_with(Trait.PRONE)
    if not prone:
        raise Refusal(f"{creature.name} is not Prone, so there is no need to stand.")
    cost = standing_cost(creature)
    _spend(scene, creature, cost, "stand")
    effects.detach(scene, creature, prone)
    scene.tell(Stood(tag(creature), Numbers(creature) if scene.fight.begun else None))


def move(scene: Scene, command: commands.Move) -> None:
    creature = scene.own(command.creature, "creature")
    if creature.effect_with(Trait.PRONE) and not creature.stopped_by:
        raise Refusal(f"{creature.name} is Prone. Use /stand first.")
    _spend(scene, creature, limits.within("feet", command.feet, 1, limits.NUMBER), "move")
    scene.tell(Moved(tag(creature), command.feet, Numbers(creature) if scene.fight.begun else None))


def _spend(scene: Scene, creature: Creature, feet: int, deed: str) -> None:
    authority.require_own_turn(scene.fight, scene.actor, creature)
    if cause := creature.stopped_by:
        raise Refusal(f"{creature.name} is {cause} and can't {deed}. That has to end first.")
    if scene.fight.begun:
        if feet > (left := creature.movement_left):
            raise Refusal(
                f"That takes {feet} ft, and {creature.name} has {left} ft left until their next turn."
            )
        creature.feet_spent += feet
