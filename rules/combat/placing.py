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
from rules.space.ground import each, filled, inside, union
from rules.space.squares import Box, Square
from rules.statuses import applying
from rules.statuses.table import Trait
from rules.visibility import views
from rules.visibility.views import mention


def put(context: Context, creature: Creature, square: Square | None) -> None:
    creature.square = square
    end_parted_holds(context, [creature])


def end_parted_holds(context: Context, moved: Sequence[Creature]) -> None:
    """Any move parts a creature from one who is unseen and stays behind, or it would tell where that is."""
    fight, ids = context.fight, {creature.id for creature in moved}
    for held in fight.creatures:
        for hold in [applied for applied in held.statuses if Trait.HELD in applied.status.traits]:
            grappler = fight.find(hold.source)
            if grappler and grappler.box and held.box and ids & {held.id, grappler.id}:
                is_unseen = any(one.id not in ids and fight.is_in_fog(one) for one in (held, grappler))
                if is_unseen or held.box.gap(grappler.box) > 1:
                    applying.end(context, held, hold, "they are parted")


def free_square(fight: Fight, creature: Creature, room: int, near: Square | None) -> Square | None:
    """In that room, the nearest to that square; with none, to the middle of the creature's own edge."""
    assert fight.grid
    bounds, size = fight.grid.box, creature.size
    free, middle = inside(room, size), (bounds.height - size) // 2
    near = near or (None if creature.is_enemy else fight.grid.entrance)
    if near:
        bands = (Box(*near).grown(gap) for gap in range(limits.MAP_SIDE))
    else:
        columns = range(bounds.width)[:: -1 if creature.is_enemy else 1]
        bands = (Box(column, 0, 1, bounds.height) for column in columns)
    for band in bands if free else ():
        if found := free & filled(band):
            return min(each(found), key=lambda square: dist(square, near or (square[0], middle)))
    return None


def settle(context: Context, first: Sequence[Creature] = ()) -> None:
    """Places newcomers, and moves aside whoever is in a wall or on someone. The `first` stay put."""
    fight = context.fight
    if not (grid := fight.grid):
        return
    for creature in fight.creatures:
        if creature.box and not grid.holds(creature.box):  # it has grown at the edge
            x = min(creature.box.x, grid.width - creature.size)
            y = min(creature.box.y, grid.box.height - creature.size)
            creature.square = (x, y) if min(x, y) >= 0 else None
    kept = {creature.id for creature in first}
    living = sorted((c for c in fight.creatures if not c.dead), key=lambda c: (c.id not in kept, c.is_enemy))
    known, whole = grid.ground(full=False), grid.ground(full=True)
    fog = known.unwalled & ~known.open
    homeless, taken = _in_the_way([c for c in living if not c.hidden and not fight.is_in_fog(c)], known.walls)
    for creature in homeless:  # with no room in view, the party takes fog for floor: that gives nothing away
        rooms = (known.open,) if creature.is_enemy else (known.open, known.unwalled)
        taken |= _house(context, creature, taken, *rooms)
    in_fog = [c for c in living if c.is_enemy and not c.hidden and not fight.seen_at(c)]
    homeless, taken = _in_the_way(in_fog, whole.walls | taken)
    for creature in homeless:
        taken |= _house(context, creature, taken, whole.open & fog, whole.open)
    placed = union(c.box for c in first if c.box and not c.hidden and not c.dead)
    homeless, lurking = _in_the_way([c for c in living if c.hidden], whole.walls | placed)
    for creature in homeless:
        lurking |= _house(context, creature, taken | lurking, whole.open)


def _in_the_way(creatures: list[Creature], taken: int) -> tuple[list[Creature], int]:
    """Those who need a square, and what is taken once the rest keep theirs."""
    homeless = []
    for creature in creatures:
        if creature.box and not (squares := filled(creature.box)) & taken:
            taken |= squares
        else:
            homeless.append(creature)
    return homeless, taken


def _house(context: Context, creature: Creature, taken: int, *rooms: int) -> int:
    """In the first room that has space, or else off the map until one has. Returns the squares it takes."""
    fight, old = context.fight, creature.square
    square = next(filter(None, (free_square(fight, creature, room & ~taken, old) for room in rooms)), None)
    if old and square:
        put(context, creature, square)
        context.tell(MadeWay(mention(creature), views.place(fight, creature)))
    else:
        creature.square = square
    return filled(creature.box) if creature.box else 0
