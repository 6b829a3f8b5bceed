"""Moving on a map, and coming within reach of a target before acting on it."""

from collections.abc import Sequence

from msgspec.structs import replace

from rules.combat import movement, placing
from rules.context import Context
from rules.events import Walked
from rules.model.ability import Ability, Effect
from rules.model.creature import Creature
from rules.model.fight import Fight
from rules.refusal import RuleBroken
from rules.space.areas import area_of
from rules.space.paths import Route, Routes
from rules.space.squares import FEET, Box, name_of_box
from rules.statuses.table import Trait
from rules.text import listed
from rules.visibility import views
from rules.visibility.scene import walker_of
from rules.visibility.views import Feet, mention


def routes(
    fight: Fight, creature: Creature, feet: int | None = None, *, full: bool = False, is_bound: bool = True
) -> Routes:
    assert fight.grid
    walker = walker_of(fight, creature, full=full, is_bound=is_bound)
    return Routes(fight.grid.ground(full=full), walker, feet)


def knows_all(fight: Fight, creature: Creature) -> bool:
    """A Horror that the table cannot see finds its way by the whole map."""
    return fight.is_in_fog(creature)


def feet_left(fight: Fight, creature: Creature) -> int | None:
    """None while they are not counted."""
    if movement.why_not_move(fight, creature, 0):
        return 0
    return creature.movement_left if fight.begun else None


def walk(
    context: Context, creature: Creature, route: Route, *, is_first: bool = False, is_secret: bool = False
) -> None:
    """A route that `is_secret` was found through fog, so its trail is not shown."""
    fight, was_seen = context.fight, bool(context.fight.seen_at(creature))
    assert fight.grid
    creature.feet_spent += route.feet if fight.begun else 0
    told_at = len(context.events)
    placing.put(context, creature, route.end)
    if was_seen or fight.seen_at(creature):
        fight.grid = replace(fight.grid, trail=() if is_secret else route.squares)
    feet = Feet(
        route.feet, creature.movement_left if fight.begun else None, creature.has_secret_numbers or is_secret
    )
    context.events.insert(
        told_at, Walked(mention(creature), views.place(fight, creature), was_seen, feet, is_first)
    )


def why_bound(fight: Fight, creature: Creature) -> str:
    walker = walker_of(fight, creature, full=False)
    if walker.heading and fight.turn:
        cause = creature.cause_of(Trait.CONFUSED)
        return f"{creature.name} is {cause}, and can move only {fight.turn.direction}."
    return (
        f"{creature.name} is {creature.cause_of(Trait.AFRAID)}, and can take no step toward what they fear."
    )


def reach_of(user: Creature, ability: Ability) -> int | None:
    """In feet. None is any distance."""
    holds = ability.status and Trait.HELD in ability.status.traits
    by_hand = ability.effect is Effect.STABILIZE and ability.range is None
    if holds or by_hand or user.cause_of(Trait.BLIND):
        return FEET
    if (area := area_of(ability.area)) and (area.starts_at_its_user or ability.range == 0):
        return max(FEET, area.feet // FEET // 2 * FEET if area.shape == "cube" else area.feet)
    return None if ability.range is None else max(FEET, ability.range)


def is_in_reach(fight: Fight, creature: Creature, target: Box, feet: int | None) -> bool:
    assert fight.grid and creature.box
    is_near = feet is None or creature.box.gap(target) * FEET <= feet
    return is_near and fight.grid.ground(full=knows_all(fight, creature)).in_sight(creature.box, target)


def way_into_reach(fight: Fight, creature: Creature, targets: list[Box], feet: int | None) -> Route | None:
    """With the movement that is left. It is no step at all where they are in reach already."""
    assert creature.square
    if all(is_in_reach(fight, creature, target, feet) for target in targets):
        return Route((creature.square,), 0)
    search = routes(fight, creature, feet_left(fight, creature), full=knows_all(fight, creature))
    return search.in_reach_of(targets, feet)


def approach(
    context: Context,
    creature: Creature,
    targets: Sequence[Creature | Box],
    feet: int | None = FEET,
    *,
    asks_first: bool = False,
) -> None:
    """Walks within reach and sight if it can, and else heeds the distance. A Final Stand has its own limits.

    One that `asks_first` stops even the Overseer, who may not have counted the squares.
    """
    fight, full = context.fight, knows_all(context.fight, creature)
    if not creature.box or creature.dead:
        return
    feet = FEET if creature.cause_of(Trait.BLIND) else feet
    named: dict[str, Box] = {}
    for target in targets:
        if isinstance(target, Box):
            named[name_of_box(target)] = target
        elif fight.is_in_fog(target) and not full:
            context.heed(creature, f"{creature.name} can't see {target.name} in the fog.")
        elif target.box and target is not creature:
            named[target.name] = target.box
    if route := way_into_reach(fight, creature, list(named.values()), feet):
        if route.feet:
            walk(context, creature, route, is_first=True, is_secret=full)
        return
    name, box = next(pair for pair in named.items() if not is_in_reach(fight, creature, pair[1], feet))
    nearer = routes(fight, creature, full=full).toward(box, feet_left(fight, creature))
    context.nearer = (nearer.end, nearer.feet) if nearer and nearer.feet else None
    rule = _why_out_of_reach(fight, creature, name, box, feet)
    if asks_first and not context.is_allowed:
        raise RuleBroken(rule)
    context.heed(creature, rule)


def come_within_reach(
    context: Context, user: Creature, ability: Ability, targets: list[Creature], *, asks_first: bool = False
) -> None:
    """Only an attack needs sight where there is no range."""
    reach = reach_of(user, ability)
    if ability.takes_a_target and (reach or ability.is_attack):
        approach(context, user, targets, reach, asks_first=asks_first)


def _why_out_of_reach(fight: Fight, creature: Creature, name: str, box: Box, feet: int | None) -> str:
    assert creature.box
    distance = creature.box.gap(box) * FEET
    if feet is None or distance <= feet:
        fact = f"{name} is {distance} ft away, and out of {creature.name}'s sight."
    else:
        fact = f"{name} is {distance} ft away, and that reaches {feet} ft."
    if stopped := movement.why_not_move(fight, creature, 0):
        return f"{fact} {stopped}"
    full, left = knows_all(fight, creature), feet_left(fight, creature)
    if not (route := routes(fight, creature, full=full, is_bound=False).in_reach_of([box], feet)):
        return f"{fact} {creature.name} has no way there."
    if left is not None and route.feet > left:
        return f"{fact} Getting there takes {route.feet} ft, and {creature.name} has {left} ft left."
    if routes(fight, creature, left, full=full).in_reach_of([box], feet):
        return f"{fact} No square has every target in reach."
    return f"{fact} {why_bound(fight, creature)}"


def why_not_nearest(fight: Fight, attacker: Creature, targets: list[Creature]) -> str | None:
    """The Enraged attack the nearest who stands in sight, or any of them in a tie."""
    cause, own = attacker.cause_of(Trait.MUST_ATTACK), attacker.box
    if not cause or not own:
        return None
    gaps = {
        other.name: own.gap(box)
        for other in fight.creatures
        if other is not attacker
        and other.hp
        and (box := fight.seen_at(other))
        and is_in_reach(fight, attacker, box, None)
    }
    least = min(gaps.values(), default=None)
    if least is None or any(gaps.get(target.name) == least for target in targets):
        return None
    nearest = listed(name for name, gap in gaps.items() if gap == least)
    return f"{attacker.name} is {cause}, and must attack the nearest: {nearest}."
