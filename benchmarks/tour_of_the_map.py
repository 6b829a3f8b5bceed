"""The tour's scenes on a map. They start on the hero's turn, and leave it so, with no map."""

from functools import cache
from random import Random

from benchmarks import terrain
from benchmarks.stage import HERO, VILLAIN, Stage
from rules import limits
from rules.space.squares import name_of
from tests.loopback.messages import File

PREPARED = "Wave 0"


def side_at(scale: int) -> int:
    """In squares: the largest map at ten times the usual size."""
    return min(limits.MAP_SIDE, 12 + 4 * scale)


@cache
def _background(side: int) -> bytes:
    return terrain.background(Random(side), 40 * side)


async def _lay_out(stage: Stage, note: str = "", **prepared: str) -> None:
    do, overseer, side = stage.do, stage.overseer, side_at(stage.scale)
    image = File("crypt.jpg", _background(side))
    with_an_image = f"{note} with a background".strip()
    await do.slash(overseer, "map create", with_an_image, size=f"{side}x{side}", image=image, **prepared)
    await do.slash(overseer, "map show", with_an_image, **prepared)
    await do.slash(overseer, "map remove", note, **prepared)
    await do.slash(overseer, "map create", note, size=f"{side}x{side}", **prepared)
    for area in terrain.areas(terrain.scattered_walls(stage.table.mix.random, side)):
        await do.slash(overseer, "map terrain", note, area=area, kind="wall", **prepared)
    fog = f"{name_of((4, side - 3))}-{name_of((8, side - 1))}"
    await do.slash(overseer, "map fog", note, area=fog, **prepared)
    await do.slash(overseer, "map place", f"{note} the party".strip(), target="party", at="B9", **prepared)
    await do.slash(overseer, "map show", note, **prepared)


async def prepare_a_map(stage: Stage) -> None:
    await _lay_out(stage, "prepared", prepared=PREPARED)
    typing = stage.overseer.autocomplete("map place", "target", "", prepared=PREPARED)
    await stage.do.send("autocomplete `/map place target`", typing, "prepared")


async def play_on_a_map(stage: Stage) -> None:
    do, overseer, player = stage.do, stage.overseer, stage.player
    for name, shape in (("Sabre", {"range": "5"}), ("Firebomb", {"range": "30", "area": "sphere 10"})):
        await do.prepare(player, "hunter attack", hunter=HERO, name=name, damage="2d6", **shape)
    await _lay_out(stage)
    await do.slash(overseer, "map place", target=HERO, at="D2")  # no wall is this near an edge
    await do.slash(overseer, "map place", "2 squares wide", target=VILLAIN, at="K1", size=2)
    await do.slash(player, "map show", "for a player")
    for scene in (_moving, _attacking, _the_villains_turn):
        await scene(stage)
    await do.slash(overseer, "map remove")


async def _moving(stage: Stage) -> None:
    do, player = stage.do, stage.player
    for way, where in (("to", "G2"), ("toward", VILLAIN), ("away", VILLAIN)):
        await do.slash(player, "move", f"{way} on a map", **{way: where})
        await do.slash(stage.overseer, "undo", "on a map")
    await do.press(player, "moves")
    await do.press(player, "go", "a listed place", label=" ft")
    await stage.undo()
    await do.press(player, "moves")
    await do.submit(player, await do.press(player, "go", label="Move to a square"), to="F1")
    await stage.undo()


async def _attacking(stage: Stage) -> None:
    do, player = stage.do, stage.player
    await do.choose(player, "pick/attack", "walking there first", f"Sabre → {VILLAIN}")
    await stage.undo()
    await do.slash(player, "attack", "walking there first", target=VILLAIN, attack="Sabre")
    await stage.undo()
    await do.press(player, "attack", "on a map", label="Firebomb")
    await do.press(player, "attack", "an area's preview", label=f"Firebomb → {VILLAIN}")
    await do.press(player, "attack", "an area, confirmed", label="Use Firebomb")
    await stage.undo()
    await do.slash(player, "use", "an area at a square", ability="Firebomb", at="J2")
    await stage.undo()
    await do.slash(player, "damage", "on a map", target=VILLAIN, amount="1")


async def _the_villains_turn(stage: Stage) -> None:
    do, overseer = stage.do, stage.overseer
    await do.press(stage.player, "next", "on a map")
    await do.press(overseer, "attacks", "for a Horror on a map")
    await do.press(overseer, "panel/moves")
    await do.press(overseer, "panel/go", "a listed place", label=" ft")
    await do.press(overseer, "panel/more", "on a map")
    await do.submit(overseer, await do.press(overseer, "panel/go", label="Move to a square"), to="L1")
    await stage.undo(3)
