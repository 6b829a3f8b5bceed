"""Giving everyone a square of their own.

Those in view are placed by what the table can see. So a secret one may share a square, until it is revealed.
"""

from collections.abc import Sequence
from math import dist

from rules import limits
from rules.context import Context
from rules.events import MadeWay
from rules.model.creature import Creature
from rules.model.fight import Fight
from rules.space.ground import each, filled, inside
from rules.space.squares import Box, Square
from rules.statuses import applying
from rules.statuses.table import Trait
from rules.visibility import views
from rules.visibility.views import mention


def put(context: Context, creature: Creature, square: Square | None) -> None:
    """A hold ends when the two are parted."""
    fight, creature.square = context.fight, square
    own = [(creature, applied) for applied in creature.statuses if Trait.HELD in applied.status.traits]
    for held, hold in (*own, *applying.holds_of(fight, creature)):
        grappler = fight.find(hold.source)
        if held.box and grappler and grappler.box and held.box.gap(grappler.box) > 1:
            applying.end(context, held, hold, "they are parted")


def free_square(
    fight: Fight, creature: Creature, taken: int, near: Square | None, *, full: bool
) -> Square | None:
    """The nearest to that square; with none, to the middle of the creature's own edge."""
    assert fight.grid
    ground, size = fight.grid.ground(full=full), creature.size
    free, middle = inside(ground.open & ~taken, size), (ground.height - size) // 2
    near = near or (None if creature.is_enemy else fight.grid.entrance)
    if near:
        bands = (Box(*near).grown(gap) for gap in range(limits.MAP_SIDE))
    else:
        columns = range(ground.width)[:: -1 if creature.is_enemy else 1]
        bands = (Box(column, 0, 1, ground.height) for column in columns)
    for band in bands if free else ():
        if found := free & filled(band):
            return min(each(found), key=lambda square: dist(square, near or (square[0], middle)))
    return None


def settle(context: Context, first: Sequence[Creature] = ()) -> None:
    """Places newcomers, and moves aside whoever is in a wall or on someone. The `first` stay put."""
    fight = context.fight
    if not fight.grid:
        return
    everyone = sorted(fight.creatures, key=lambda c: (all(c is not kept for kept in first), c.is_enemy))
    for creature in everyone:
        if creature.box and not fight.grid.holds(creature.box):  # it has grown at the edge
            bounds = fight.grid.box
            x, y = (
                min(creature.box.x, bounds.width - creature.size),
                min(creature.box.y, bounds.height - creature.size),
            )
            creature.square = (x, y) if min(x, y) >= 0 else None
    in_view = [c for c in everyone if not c.hidden and not fight.is_in_fog(c)]
    taken = _separate(context, in_view, 0, full=False)
    _separate(
        context, [c for c in everyone if c.hidden or fight.is_in_fog(c) or not c.square], taken, full=True
    )


def _separate(context: Context, creatures: list[Creature], taken: int, *, full: bool) -> int:
    fight, homeless = context.fight, []
    assert fight.grid
    walls = fight.grid.ground(full=full).walls
    for creature in creatures:
        if creature.dead:
            continue
        if creature.box and not (squares := filled(creature.box)) & (taken | walls):
            taken |= squares
        else:
            homeless.append(creature)
    for creature in homeless:
        old = creature.square
        if square := free_square(fight, creature, taken, old, full=full):
            creature.square = square
            taken |= filled(Box(*square, creature.size, creature.size))
            if old:
                put(context, creature, square)
                context.tell(MadeWay(mention(creature), views.place(fight, creature)))
    return taken
