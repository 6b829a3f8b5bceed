"""Searches from one corner of the largest map to the other, timed in this process."""

from collections.abc import Callable
from itertools import product
from random import Random
from statistics import median
from timeit import repeat

from benchmarks import terrain
from benchmarks.plan import Plan
from benchmarks.report import Row
from benchmarks.rig import Invalid
from rules import limits
from rules.model.grid import Grid, Terrain
from rules.space.ground import Ground, bit
from rules.space.paths import Route, Routes, Walker
from rules.space.squares import Box

SIDE = limits.MAP_SIDE
TARGET = 10  # ms
FEARED = Box(0, 0)
SEARCHES: dict[str, Callable[[Routes, Box], Route | None]] = {
    "to a square": lambda routes, goal: routes.cheapest(bit(goal.corner)),
    "toward": lambda routes, goal: routes.toward(goal, None),
    "away": lambda routes, _: routes.away_from(FEARED, None),
    "into sight": lambda routes, goal: routes.in_reach_of([goal], None),
}


def _ground(walls: list[Box]) -> Ground:
    floor = Grid(SIDE, Terrain.FLOOR.letter * SIDE**2)
    return floor.changed(walls, lambda _: Terrain.WALL.letter).ground(full=True)


def _row(name: str, ground: Ground, size: int, samples: int) -> Row:
    """The slowest kind of search, each of which starts from nothing. A fear can leave no way to the goal."""
    start, goal = Box(1, 0, size, size), Box(SIDE - size, SIDE - size, size, size)
    if not (way := Routes(ground, Walker(start)).cheapest(bit(goal.corner))):
        raise Invalid(f"No way leads across the {name}.")

    def milliseconds(feared: Box | None, search: Callable[[Routes, Box], Route | None]) -> float:
        walker = Walker(start, feared=feared)
        return 1000 * median(repeat(lambda: search(Routes(ground, walker), goal), number=1, repeat=samples))

    free, afraid = (
        max((milliseconds(fear, s), kind) for kind, s in SEARCHES.items()) for fear in (None, FEARED)
    )
    return Row(
        f"A path of {way.feet:,} ft on {SIDE}x{SIDE}, {name}, size {size}",
        f"{free[0]:.2f} ms ({free[1]}); Terrified {afraid[0]:.2f} ms ({afraid[1]})",
        "", "", f"< {TARGET} ms", max(free[0], afraid[0]) < TARGET,
    )  # fmt: skip


async def searches(plan: Plan) -> list[Row]:
    layouts: dict[str, Callable[[int], list[Box]]] = {
        "open ground": lambda _: [],
        "scattered walls": lambda _: terrain.scattered_walls(Random(plan.seed), SIDE),
        "maze": lambda size: terrain.maze(SIDE, size),
    }
    return [
        _row(name, _ground(layouts[name](size)), size, plan.block_size)
        for name, size in product(layouts, (1, limits.CREATURE_SIDE))
    ]
