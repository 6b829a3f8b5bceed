"""A fight that is ready to begin, on a Discord-like page."""

import asyncio
import tempfile
import webbrowser
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from pathlib import Path

from simcord.preview import Preview

from bot.client import system_die
from bot.demo.stage import Stage, running
from rules.dice import Die

HINT = 'Press Begin, then use "Viewing as" at the top to be whoever is pinged. As me, press Join.'


async def set_up(stage: Stage) -> None:
    """Amy and David are in, with attacks. John is left to press Join."""
    assert stage.bot.user
    await stage.bot.user.edit(username="Deathmark")
    await stage.type("Overseer", "horror save", name="Ghoul", level="1", vulnerable="fire", reactions=1)
    await stage.type("Overseer", "horror attack", horror="Ghoul", name="Claw", damage="1d6+2 slashing")
    await stage.type(
        "Overseer", "horror attack", horror="Ghoul", name="Bite", damage="1d4 piercing", status="Poisoned"
    )
    await stage.type("Overseer", "encounter start", name="The Crypt")
    await stage.type("Amy", "join", name="Amy", max_hp=12, intellect="+2", dexterity="14", core="Dexterity")
    await stage.type("Amy", "hunter attack", hunter="Amy", name="Revolver", damage="d6 ballistic")
    await stage.type(
        "David", "join", name="David", max_hp=14, strength="+2", durability="+1", core="Strength"
    )
    await stage.type("David", "hunter attack", hunter="David", name="Hatchet", damage="d8 slashing")
    await stage.type("Overseer", "horror add", name="Wraith", level="2", hidden=True)
    await stage.type("Overseer", "horror add", name="Ghoul", count=2)
    await stage.people["John"].send(stage.channel, HINT)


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
