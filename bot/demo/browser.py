"""A fight that is ready to begin, on a Discord-like page."""

import asyncio
import tempfile
import webbrowser
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from functools import partial
from pathlib import Path

from simcord.preview import Preview

from bot.client import system_die
from bot.demo.stage import Stage, running
from rules.dice import Die

HINT = (
    'Press Begin, then use "Viewing as" at the top to be whoever is pinged. As me, press Join. '
    "Replies may land below the fold, so scroll down."
)


async def set_up(stage: Stage) -> None:
    """Amy and David are on the map, with attacks. John is left to press Join."""
    assert stage.bot.user
    await stage.bot.user.edit(username="Deathmark")
    await stage.type("Overseer", "horror save", name="Ghoul", level="1", vulnerable="fire", reactions=1)
    await stage.type(
        "Overseer", "horror attack", horror="Ghoul", name="Claw", damage="1d6+2 slashing", range="5"
    )
    await stage.type(
        "Overseer",
        "horror attack",
        horror="Ghoul",
        name="Bite",
        damage="1d4 piercing",
        status="Poisoned",
        range="5",
    )
    await _prepare_the_crypt(stage)
    await stage.type("Overseer", "party start")
    await stage.type("Amy", "join", name="Amy", max_hp=12, intellect="+2", dexterity="14", core="Dexterity")
    await stage.type("Amy", "hunter attack", hunter="Amy", name="Revolver", damage="d6 ballistic", range="40")
    await stage.type(
        "David", "join", name="David", max_hp=14, strength="+2", durability="+1", core="Strength"
    )
    await stage.type(
        "David", "hunter attack", hunter="David", name="Hatchet", damage="d8 slashing", range="5"
    )
    await stage.type("Overseer", "encounter load", name="The Crypt")
    await stage.people["John"].send(stage.channel, HINT)


async def _prepare_the_crypt(stage: Stage) -> None:
    """Two Ghouls among the pillars, and their hidden master in a vault under fog."""
    overseer = partial(stage.type, "Overseer")
    await overseer("horror save", name="Wraith", level="2", size="2")
    await overseer(
        "horror ability", horror="Wraith", name="Wail", damage="1d8 mental", resist="Charm", area="cone 20"
    )
    await overseer("encounter prepare", name="The Crypt", horrors="Ghoul x2 together, Wraith hidden")
    lay_out = partial(overseer, prepared="The Crypt")
    await lay_out("map create", size="12x9")
    await lay_out("map terrain", area="A1-B2, A8-B9, E3, E7, I1-I4, I6-I9", kind="wall")
    await lay_out("map terrain", area="F4-G5, G6", kind="difficult")
    await lay_out("map fog", area="J1-L9")
    for target, at in (("party", "B5"), ("Ghoul 1", "G3"), ("Ghoul 2", "H7"), ("Wraith", "K4")):
        await lay_out("map place", target=target, at=at)


@asynccontextmanager
async def page(die: Die = system_die, port: int | None = None) -> AsyncIterator[tuple[Stage, Preview]]:
    with tempfile.TemporaryDirectory() as folder:
        async with running(Path(folder) / "demo.db", die) as (env, bot):
            stage = Stage(env, bot)
            await set_up(stage)
            viewers = list(stage.people.values())
            async with env.preview(stage.channel, viewers=viewers, layout="channel", port=port) as preview:
                yield stage, preview


async def serve(port: int | None) -> None:
    async with page(port=port) as (_, preview):
        print(f"The demo is at {preview.url}")
        print("Ctrl-C stops it. Nothing is kept.", flush=True)
        await asyncio.to_thread(webbrowser.open, preview.url)
        await preview.wait_closed()


def main(port: int | None) -> None:
    asyncio.run(serve(port))
