"""What a map adds to a reply: with a new picture, and without one."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from dataclasses import replace
from random import Random
from statistics import median

from benchmarks import seeding, terrain
from benchmarks.generate import Move
from benchmarks.plan import Plan
from benchmarks.replies import accepted
from benchmarks.report import Row, time_row
from benchmarks.rig import Invalid, open_rig
from benchmarks.tables import Contender, FightTable
from benchmarks.targets import floor_tables, opened, race
from rules.space.ground import bit, union
from rules.space.squares import Box, name_of
from tests.loopback.messages import File

SIDE, CREATURES = 20, 12
BACKGROUND_PIXELS = 2000  # across


class OverseersTable(FightTable):
    """The Overseer sends the whole mix, since a player's attack out of sight would be refused.

    Checks are left out: they never touch the table's message, and would pass for replies with no new picture.
    """

    def next_move(self) -> Move:
        while (move := self.mix.move()).path == "check":
            pass
        return replace(move, hunter=None)

    async def lay_out(self, random: Random, **image: File) -> None:
        """Scattered walls, and everyone on a square at random."""
        walls = terrain.scattered_walls(random, SIDE)
        await accepted(self.overseer.slash("map create", size=f"{SIDE}x{SIDE}", **image))
        for area in terrain.areas(walls):
            await accepted(self.overseer.slash("map terrain", area=area, kind="wall"))
        free = [square for square in Box(0, 0, SIDE, SIDE).squares() if not bit(square) & union(walls)]
        for name, square in zip(self.mix.everyone, random.sample(free, CREATURES), strict=True):
            await accepted(self.overseer.slash("map place", target=name, at=name_of(square)))


@asynccontextmanager
async def _table(plan: Plan) -> AsyncIterator[OverseersTable]:
    """Each has the same cast and commands, in a process of its own."""
    async with open_rig(plan.folder) as rig:
        table = OverseersTable(rig, plan.seed, CREATURES)
        with seeding.filling(rig) as db:
            seeding.add_fight(db, table)
        async with opened(rig, [table]):
            yield table


def _picture_rows(what: str, contender: Contender, floor: Contender, most_kib: int) -> list[Row]:
    drawn = [result for result in contender.results if result.picture]
    sizes = [result.picture / 1024 for result in drawn]
    return [
        time_row(f"A reply with {what}", [result.seconds for result in drawn], floor.times, 12),
        Row(
            f"The largest of those {len(drawn)} pictures",
            f"{max(sizes):.0f} KiB (median {median(sizes):.0f})",
            "", "", f"< {most_kib} KiB", max(sizes) < most_kib,
        ),
    ]  # fmt: skip


async def replies(plan: Plan) -> list[Row]:
    image = File("crypt.jpg", terrain.background(Random(plan.seed), BACKGROUND_PIXELS))
    async with (
        floor_tables(plan) as bare,
        _table(plan) as none,
        _table(plan) as plain,
        _table(plan) as painted,
    ):
        await plain.lay_out(Random(plan.seed))
        await painted.lay_out(Random(plan.seed), image=image)
        floor, mapless, on_plain, on_painted = await race(plan, *bare, none, plain, painted)
        if not plain.rig.has_pillow_loaded:
            raise Invalid("Pillow is not seen even in a bot that draws.")
        loaded = none.rig.has_pillow_loaded
    pairs = zip(on_plain.results, mapless.results, strict=True)
    undrawn, same = zip(
        *((one.seconds, other.seconds) for one, other in pairs if not one.picture), strict=True
    )
    return [
        *_picture_rows(f"a new picture, {SIDE}x{SIDE} with {CREATURES} creatures", on_plain, floor, 100),
        *_picture_rows("a new picture on a background", on_painted, floor, 300),
        time_row(
            f"The {len(undrawn)} replies with no new picture", undrawn, same, 1.2, "the same with no map"
        ),
        Row(
            "A bot that has drawn no map has Pillow loaded",
            "yes" if loaded else "no",
            "",
            "",
            "no",
            not loaded,
        ),
    ]
