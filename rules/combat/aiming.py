"""Aiming an ability's area on the map."""

from msgspec.structs import replace

from rules.combat import walking
from rules.model.ability import Ability
from rules.model.creature import Creature
from rules.model.fight import Fight
from rules.space import areas
from rules.space.areas import area_of
from rules.space.paths import Route
from rules.space.squares import Box, Square
from rules.statuses.table import Trait


def centre(user: Creature, ability: Ability, aim: Box) -> Box:
    """A cube or sphere with no range at all is around its user."""
    area = area_of(ability.area)
    assert area and user.box
    return user.box if ability.range == 0 and not area.starts_at_its_user else aim


def squares(fight: Fight, user: Creature, ability: Ability, aim: Box) -> set[Square]:
    area = area_of(ability.area)
    assert area and user.box and fight.grid
    ground = fight.grid.ground(full=walking.knows_all(fight, user))
    covered = areas.covered(ground, area, user.box, centre(user, ability, aim))
    return covered.intersection(user.box.grown(1).squares()) if user.cause_of(Trait.BLIND) else covered


def caught(fight: Fight, user: Creature, ability: Ability, covered: set[Square]) -> list[Creature]:
    """Friends too, and the unseen. Its user is spared an attack that is centred on them."""
    is_spared = ability.is_attack and ability.range == 0
    return [
        creature
        for creature in (*fight.order(), *(c for c in fight.creatures if c.hidden))
        if creature.box
        and not creature.dead
        and not (creature is user and is_spared)
        and not covered.isdisjoint(creature.box.squares())
    ]


def must_reach(user: Creature, ability: Ability, *, is_at_a_creature: bool) -> bool:
    """A line or cone that is aimed at a square only points that way."""
    area = area_of(ability.area)
    assert area
    return is_at_a_creature if area.starts_at_its_user else ability.range != 0


def preview(
    fight: Fight, user: Creature, ability: Ability, aim: Box
) -> tuple[Route | None, set[Square], list[Creature]]:
    """The walk that aiming at a creature would take, the squares, and who in view would be caught."""
    route = None
    if must_reach(user, ability, is_at_a_creature=True):
        route = walking.way_into_reach(fight, user, [aim], walking.reach_of(user, ability))
    then = after(fight, user, route)
    covered = squares(then, moved := then.creature(user.id), ability, aim)
    return route, covered, [c for c in caught(then, moved, ability, covered) if then.seen_at(c)]


def after(fight: Fight, user: Creature, route: Route | None) -> Fight:
    moved = replace(user, square=route.end) if route else user
    return replace(fight, creatures=[moved if creature is user else creature for creature in fight.creatures])
