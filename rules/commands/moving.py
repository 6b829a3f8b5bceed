"""Moving: by feet with no map, and to a square, toward or away on one."""

from collections.abc import Callable
from functools import partial

from rules import limits
from rules.combat import movement, walking
from rules.commands.base import Deed, Who, find, find_own
from rules.commands.maps import grid_of
from rules.context import Context
from rules.death import dying
from rules.model.creature import Creature
from rules.model.fight import Fight
from rules.refusal import Refusal, refuse_if
from rules.space.ground import bit, each, filled
from rules.space.paths import Route, Routes
from rules.space.squares import Box, name_of, name_of_box, read_square
from rules.visibility.scene import walker_of


class Move(Deed, frozen=True):
    public = True
    feet: int | None = None  # on a map, the most to go toward or away
    creature: Who | None = None
    to: str | None = None
    toward: Who | None = None
    away: Who | None = None

    @property
    def deed(self) -> str:
        if self.to is not None:
            return f"move to {self.to}"
        return "move toward" if self.toward else "move away from" if self.away else f"move {self.feet} ft"

    def apply(self, context: Context) -> None:
        fight, creature = context.fight, find_own(context, self.creature, "creature")
        if self.feet is not None:
            limits.within("feet", self.feet, 1, limits.NUMBER)
        refuse_if(dying.why_not_alive(creature))
        ways = sum(way is not None for way in (self.to, self.toward, self.away))
        refuse_if("Give only one of to, toward and away." if ways > 1 else None)
        if creature.square:
            self._on_the_map(context, creature)
        elif ways:
            grid_of(fight)
            raise Refusal(f"{creature.name} is not on the map. The Overseer can /map place them.")
        elif self.feet is None:
            raise Refusal("Say how far, with the feet option.")
        else:
            context.heed(creature, movement.why_not_move(fight, creature, self.feet))
            movement.move(context, creature, self.feet)

    def _on_the_map(self, context: Context, creature: Creature) -> None:
        fight, full = context.fight, walking.knows_all(context.fight, creature)
        context.heed(creature, movement.why_not_move(fight, creature, 0))
        left = creature.movement_left if fight.begun and not creature.stopped_by else None
        search, is_in_fog = self._search(
            context, creature, self.feet if left is None else min(left, self.feet or left)
        )
        full |= is_in_fog
        route = search(walking.routes(fight, creature, full=full))
        if not route and not full and context.by_overseer and creature.is_enemy:
            route, full = (
                search(walking.routes(fight, creature, full=True)),
                True,
            )  # the only way may be through fog
        if not route or not route.feet or (left is not None and route.feet > left):
            free = search(walking.routes(fight, creature, full=full, is_bound=False))
            if free and free.feet and (not route or not route.feet or free.feet <= (left or 0)):
                context.heed(creature, walking.why_bound(fight, creature))
                route = free
        if not route or not route.feet:
            raise Refusal(self._why_no_way(creature, left, is_there=route is not None))
        if left is not None and route.feet > left:
            reachable = walking.routes(fight, creature, left, full=full)
            nearer = reachable.as_far_as_it_goes(route, left)
            context.nearer = (
                (nearer.end, nearer.feet) if nearer and nearer.feet and fight.turn_of(creature) else None
            )
            context.heed(creature, movement.why_not_move(fight, creature, route.feet))
        context.names_the_hidden |= is_in_fog or fight.is_in_fog(creature)
        walking.walk(context, creature, route, is_secret=full)

    def _search(
        self, context: Context, creature: Creature, feet: int | None
    ) -> tuple[Callable[[Routes], Route | None], bool]:
        """How to find the route, and whether it leads into fog, where only the Overseer sends anyone."""
        fight, grid = context.fight, grid_of(context.fight)
        if self.to is not None:
            square = read_square(self.to, grid.box)
            box = Box(*square, creature.size, creature.size)
            refuse_if(None if grid.holds(box) else f"{creature.name} does not fit at {name_of(square)}.")
            is_in_fog = any(grid.fogged(box))
            refuse_if(
                f"{name_of(square)} is under fog. Ask the Overseer to reveal it."
                if is_in_fog and not context.by_overseer
                else None
            )
            refuse_if(_why_not_stop_at(fight, creature, box, full=is_in_fog))
            return lambda routes: routes.cheapest(bit(square)), is_in_fog
        if (who := self.toward or self.away) is None:
            heading = walker_of(fight, creature, full=False).heading
            refuse_if(None if heading and self.feet else "On a map, say where with to, toward or away.")
            assert creature.box
            return partial(Routes.away_from, target=creature.box, feet=feet), False
        other = find(context, who)
        is_in_fog = fight.is_in_fog(other)
        if (
            not other.box
            or other is creature
            or (is_in_fog and not (context.by_overseer and creature.is_enemy))
        ):
            raise Refusal(f"Name someone else whom {creature.name} can see on the map.")
        return partial(
            Routes.toward if self.toward else Routes.away_from, target=other.box, feet=feet
        ), is_in_fog

    def _why_no_way(self, creature: Creature, left: int | None, *, is_there: bool) -> str:
        if self.to is not None:
            return (
                f"{creature.name} is there already."
                if is_there
                else f"Walls or foes leave {creature.name} no way there."
            )
        limit = "" if left is None else f" with {left} ft left"
        return f"{creature.name} can get no {'nearer' if self.toward else 'farther'}{limit}."


def _why_not_stop_at(fight: Fight, creature: Creature, box: Box, *, full: bool) -> str | None:
    for wall in each(filled(box) & grid_of(fight).ground(full=full).walls):
        return f"There is a wall at {name_of(wall)}."
    for other in fight.creatures:
        there = other.box if full else fight.seen_at(other)
        if there and other is not creature and not other.dead and not there.gap(box):
            return f"{other.name} is at {name_of_box(there)}. Choose a square beside them, or use toward."
    return None
