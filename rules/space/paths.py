"""The cheapest way to each square, found a whole ring of equal cost at a time."""

from collections.abc import Callable, Sequence
from functools import partial, reduce
from math import dist
from operator import or_

from msgspec import Struct

from rules import limits
from rules.space.ground import ROW, Ground, bit, each, filled, inside, shifted, touching, union
from rules.space.squares import FEET, STEPS, Box, Square, Step

_AROUND = filled(Box(0, 0, 3, 3))
FEW_SQUARES = 100  # for which sight is simply traced from each


class Walker(Struct, frozen=True):
    at: Box
    foes: tuple[Box, ...] = ()  # it cannot pass these
    others: tuple[Box, ...] = ()  # it can pass these, and not stop there
    feared: Box | None = None  # no step brings it closer
    heading: Step | None = None  # the only way that it can step


class Route(Struct, frozen=True):
    squares: tuple[Square, ...]  # from where it starts
    feet: int

    @property
    def end(self) -> Square:
        return self.squares[-1]


class Routes:
    """Where a walker can go with so many feet, or with any number."""

    def __init__(self, ground: Ground, walker: Walker, feet: int | None = None) -> None:
        self._ground, self._walker, size = ground, walker, walker.at.width
        fits = inside(ground.open, size)
        free = fits & ~touching(union(walker.foes), size)
        self._difficult = touching(ground.difficult, size)
        self._stops = free & ~touching(union(walker.others), size) | bit(walker.at.corner)
        self._arrivals = {step: self._may_arrive(step, fits) & free for step in _steps(walker)}
        self._rings = self._spread(None if feet is None else feet // FEET)

    def _may_arrive(self, step: Step, fits: int) -> int:
        """The squares that this step can lead to, without cutting a corner or nearing a fear."""
        allowed = shifted(fits, (step[0], 0)) & shifted(fits, (0, step[1])) if all(step) else -1
        if feared := self._walker.feared:
            for gap in range(limits.MAP_SIDE):
                near = self.within(feared, gap)
                allowed &= ~near | shifted(near, step)
        return allowed

    def _spread(self, most: int | None) -> list[int]:
        """Ring n is what costs n steps. Difficult ground is entered one ring late."""
        rings = [seen := bit(self._walker.at.corner)]
        moves = [(step[1] * ROW + step[0], arrivals) for step, arrivals in self._arrivals.items()]
        wading = 0
        while (rings[-1] or wading) and len(rings) - 1 != most:
            found = 0
            if ring := rings[-1]:
                for by, arrivals in moves:
                    found |= (ring << by if by > 0 else ring >> -by) & arrivals
                found &= ~seen
                seen |= found
            difficult = found & self._difficult
            rings.append(found ^ difficult | wading)
            wading = difficult
        return rings

    def within(self, box: Box, gap: int) -> int:
        """The corners at which the walker would be no farther than that from the box."""
        reach, extra = box.grown(gap), self._walker.at.width - 1
        return filled(Box(reach.x - extra, reach.y - extra, reach.width + extra, reach.height + extra))

    def reachable(self, feet: int | None = None) -> int:
        return reduce(or_, self._rings[: None if feet is None else feet // FEET + 1]) & self._stops

    def cheapest(self, goals: int, suits: Callable[[Box], bool] | None = None) -> Route | None:
        """Of goals that cost the same, the one most directly ahead."""
        goals, start = goals & self._stops, self._walker.at
        for cost, ring in enumerate(self._rings):
            if ring & goals:
                for x, y in sorted(each(ring & goals), key=partial(dist, start.corner)):
                    if not suits or suits(Box(x, y, start.width, start.height)):
                        return Route(self._path((x, y), cost), cost * FEET)
        return None

    def in_reach_of(self, targets: Sequence[Box], feet: int | None) -> Route | None:
        """To the cheapest square that has them all in sight, and within so many feet if any are given."""
        goals = -1
        for target in targets:
            if feet is not None:
                goals &= self.within(target, feet // FEET)
            if goals < 0 or goals.bit_count() > FEW_SQUARES:
                goals &= touching(self._ground.might_see(target), self._walker.at.width)
        return self.cheapest(goals, lambda box: all(self._ground.in_sight(box, target) for target in targets))

    def toward(self, target: Box, feet: int | None) -> Route | None:
        """As far along the way to its side as those feet go; with no way there, as near as can be."""
        route = self.in_reach_of([target], FEET)
        for gap in range(2, self._walker.at.gap(target)) if not route else ():
            if route := self.cheapest(self.within(target, gap)):
                break
        return self.as_far_as_it_goes(route, feet) if route else None

    def as_far_as_it_goes(self, route: Route, feet: int | None) -> Route | None:
        reachable = self.reachable(feet)
        return self.cheapest(next(here for here in map(bit, reversed(route.squares)) if here & reachable))

    def away_from(self, target: Box, feet: int | None) -> Route | None:
        """Away from its own place is as far as it can go."""
        reachable, start = self.reachable(feet), self._walker.at
        for gap in range(limits.MAP_SIDE, start.gap(target) - 1, -1):
            near = filled(Box(*start.corner).grown(gap)) if target == start else self.within(target, gap)
            if beyond := reachable & ~near:
                return self.cheapest(beyond)
        return None

    def _path(self, end: Square, cost: int) -> tuple[Square, ...]:
        """Back from the end, by the shortest-looking of the ways that cost the same."""
        start, path = self._walker.at.corner, [end]
        while cost:
            x, y = path[-1]
            here = bit((x, y))
            cost -= 2 if here & self._difficult else 1
            before = list(each(self._rings[cost] & _AROUND << (y * ROW + x) >> (ROW + 1)))
            if before[1:]:
                before = [(a, b) for a, b in before if self._arrivals.get((x - a, y - b), 0) & here]
                before.sort(key=lambda square: dist(start, square) + dist(square, path[-1]))
            path.append(before[0])
        return tuple(reversed(path))


def _steps(walker: Walker) -> list[Step]:
    """Straight ones first."""
    return [walker.heading] if walker.heading else sorted(STEPS.values(), key=all)
