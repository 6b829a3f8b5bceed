"""The heaviest play on a map that the limits allow. Each input is sent as it is yielded."""

from collections.abc import AsyncIterator
from functools import cache
from math import isqrt
from random import Random

from benchmarks import terrain
from benchmarks.controls import newest
from benchmarks.heavy_inputs import Input
from benchmarks.replies import accepted
from benchmarks.rig import Invalid
from bot.picture import uploads
from rules import limits
from tests.loopback.interactions import Interaction
from tests.loopback.messages import File
from tests.loopback.users import User

SIZE = f"{limits.MAP_SIDE}x{limits.MAP_SIDE}"
(MAZE,) = terrain.areas(terrain.maze(limits.MAP_SIDE))
MISSED_STEPS = 300


@cache
def _largest_background() -> bytes:
    return terrain.background(Random(0), isqrt(uploads.MOST_PIXELS))


def _press(user: User, action: str, label: str = "") -> Interaction:
    message, part, _ = newest(user.channel, f"button `{action}`", label)
    return user.click(message, part["custom_id"])


async def crowded_map(member: User) -> AsyncIterator[Input]:
    typed, image = member.slash, File("crypt.jpg", _largest_background())
    await accepted(typed("encounter start"))
    for count, hidden in ((limits.CREATURES - 1, False), (limits.CREATURES, True)):
        await accepted(typed("horror add", name="R", hp=limits.HP, count=count, hidden=hidden, pace=1))
    await accepted(typed("join", name="Mara", max_hp=limits.HP, speed=limits.NUMBER, pace=99))
    await accepted(typed("encounter rules", count_actions=False))
    sphere = {"area": f"sphere {limits.NUMBER}", "range": str(limits.NUMBER)}
    await accepted(typed("hunter attack", hunter="Mara", name="Nova", damage="2d6", **sphere))
    await accepted(typed("hunter attack", hunter="Mara", name="Rifle", damage="2d6"))
    await accepted(typed("encounter begin"))
    yield f"A {SIZE} map for 400 creatures, on 25 megapixels", typed("map create", size=SIZE, image=image)
    yield "`/map show` of that background", typed("map show")
    await accepted(typed("map remove"))
    yield f"A {SIZE} map for 400 creatures", typed("map create", size=SIZE)
    for ground in ("in the open", "in a maze"):
        yield f"`/map show` of 400 {ground}", typed("map show")
        yield f"**Move** with Speed 999 {ground}", _press(member, "moves")
        yield f"Going to its first choice {ground}", _press(member, "go", " ft")
        await accepted(typed("undo"))
        yield f"`/move toward` {ground}", typed("move", toward="R 1")
        await accepted(typed("undo"))
        yield f"The targets of a sphere of 999 ft {ground}", _press(member, "attack", "Nova")
        yield f"Its preview {ground}", _press(member, "attack", "Nova →")
        yield f"Using that sphere {ground}", typed("use", ability="Nova", at="Mara")
        yield f"An attack that needs sight {ground}", typed("attack", attack="Rifle", target="R 1")
        await accepted(typed("undo"))
        if ground == "in the open":
            yield "Walling 400 into a maze", typed("map terrain", area=MAZE, kind="wall")
    yield "Placing 200 at once", typed("map place", target="horrors", at="Z27")
    yield "Fog over them all", typed("map fog", area="all")


async def prepared_map(member: User) -> AsyncIterator[Input]:
    typed = member.slash
    await accepted(typed("horror save", name="R", hp=limits.HP, size="2"))
    await accepted(typed("encounter prepare", name="Horde", horrors=f"R x{limits.CREATURES}"))
    yield "A prepared map with 200 Horrors", typed("map create", size=SIZE, prepared="Horde")
    yield "Autocomplete on that prepared map", member.autocomplete("map place", "target", prepared="Horde")
    yield "Placing them on it", typed("map place", target="R", at="Z27", prepared="Horde")
    yield "Loading that prepared map", typed("encounter load", name="Horde")


async def absences(member: User) -> AsyncIterator[Input]:
    typed = member.slash
    players = [member.discord.add_user(member.channel, f"H{n}") for n in range(limits.CREATURES - 1)]
    await accepted(typed("encounter start"))
    await accepted(typed("horror add", name="R", hp=limits.HP, pace=99))
    for player in players:
        await accepted(player.slash("join", name=player.name, max_hp=limits.HP, pace=1))
        await accepted(player.slash("away"))
    await accepted(typed("encounter begin"))
    await accepted(typed("map create", size=SIZE))
    yield "Passing the turns of 199 away Hunters", (passing := typed("next"))
    if not any("Round 2" in m.text for m in member.channel.messages if m.written_at > passing.sent_at):
        raise Invalid("The turns of those who are away did not pass.")
    await accepted(typed("map remove"))  # or each step below would wait for a picture
    await accepted(players[0].slash("away", back=True))
    for _ in range(MISSED_STEPS):
        await accepted(typed("damage", target=players[0].name, amount="1"))
    await accepted(typed("next", to=players[0].name))
    await accepted(typed("map create", size=SIZE))
    yield f"**Catch up** after {MISSED_STEPS} steps", _press(players[0], "log/mine")
