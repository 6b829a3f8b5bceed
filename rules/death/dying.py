"""Being Downed, death rolls and death."""

from rules import dice
from rules.context import Context
from rules.events import DeathRolled, Defeated, Died, Downed, Woke
from rules.model.creature import Creature
from rules.model.fight import Awaited, Fight
from rules.statuses import applying
from rules.visibility.views import mention

HOLDS_ON = 11
FATAL_MARKS = 3


def fall(context: Context, creature: Creature) -> None:
    """At 0 HP a Hunter is Downed, and anything else is defeated."""
    if not creature.makes_death_rolls:
        kill(context, creature)
        return
    context.tell(Downed(mention(creature)))
    creature.token = context.token()
    applying.fall_prone(creature)
    applying.release_grapples(context, creature)


def wake(context: Context, hunter: Creature) -> None:
    hunter.marks = 0
    context.fight.drop_prompts(hunter, Awaited.DEATH_ROLL)


def rise(context: Context, creature: Creature, hp: int) -> None:
    """Raises HP. Any rise above 0 wakes a Downed Hunter and clears their marks."""
    was_downed = creature.downed
    creature.set_hp(hp)
    if was_downed and creature.hp:
        wake(context, creature)
        context.tell(Woke(mention(creature)))


def kill(context: Context, creature: Creature, *, at_once: bool = False) -> None:
    creature.dead, creature.marks, creature.statuses, creature.barrier = True, 0, [], 0
    cancel_waiting(context, creature)
    if creature.makes_death_rolls:
        context.tell(Died(mention(creature), at_once))
        context.wait_for(Awaited.FINAL_TERMS, creature)
    else:
        context.tell(Defeated(mention(creature)))
    applying.release_grapples(context, creature)


def cancel_waiting(context: Context, creature: Creature) -> None:
    fight = context.fight
    fight.drop_prompts(creature, *Awaited)
    fight.forget_hit(creature)
    fight.requests = [request for request in fight.requests if request.creature != creature.id]


def owe_roll(context: Context, hunter: Creature) -> None:
    context.wait_for(Awaited.DEATH_ROLL, hunter)


def roll(context: Context, hunter: Creature) -> None:
    """A bare 2d10, which pays the oldest roll owed if there is one."""
    if owed := context.fight.prompt(hunter, Awaited.DEATH_ROLL):
        context.fight.waiting.remove(owed)
    context.fight.forget_hit(hunter)
    rolled = context.roll(hunter, "death", dice.PAIR)
    held = rolled.total >= HOLDS_ON
    hunter.token = context.token()
    if held:
        hunter.totals.death_rolls_held += 1
    else:
        hunter.marks += 1
    context.tell(DeathRolled(mention(hunter), rolled, held, hunter.marks))
    if hunter.marks == FATAL_MARKS:
        kill(context, hunter)


def why_not_alive(creature: Creature) -> str | None:
    dead = f"{creature.name} is {creature.state}. Only the Overseer's /revive changes that."
    return dead if creature.dead else None


def why_not_downed(hunter: Creature, otherwise: str) -> str | None:
    return why_not_alive(hunter) or (None if hunter.downed else f"{hunter.name} is not Downed, {otherwise}.")


def why_not_help(fight: Fight, hunter: Creature) -> str | None:
    """An owed roll comes before any healing or stabilizing."""
    owed = f"{hunter.name} owes a death roll, which comes first."
    return owed if fight.prompt(hunter, Awaited.DEATH_ROLL) else None
