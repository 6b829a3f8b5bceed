"""The demo on a Discord-like page. It shows one channel at a time, and Enter in the terminal changes it."""

import asyncio
import os
import sys
import tempfile
import webbrowser
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from pathlib import Path
from threading import Thread

from simcord.preview import Preview

from bot.client import system_die
from bot.demo import scenery
from bot.demo.stage import Stage, running
from rules.dice import Die


@asynccontextmanager
async def staged(die: Die = system_die) -> AsyncIterator[Stage]:
    with tempfile.TemporaryDirectory() as folder:
        async with running(Path(folder) / "demo.db", die) as (env, bot):
            stage = Stage(env, bot)
            await scenery.set_up_the_crypt(stage)
            stage.change_channel()
            await scenery.set_up_the_cellar(stage)
            stage.change_channel()
            yield stage


@asynccontextmanager
async def page(stage: Stage, port: int | None = None) -> AsyncIterator[Preview]:
    viewers = list(stage.people.values())
    async with stage.env.preview(stage.channel, viewers=viewers, layout="channel", port=port) as preview:
        # Left alone, it stops at the bot's last message, with the hint below the fold.
        await preview.show(stage.channel.history(viewer=viewers[0])[-1])
        yield preview


async def serve(port: int | None) -> None:
    loop, entered = asyncio.get_running_loop(), asyncio.Event()

    def read_keys() -> None:
        while os.read(sys.stdin.fileno(), 1024):  # a buffered read would hold its lock through the exit
            loop.call_soon_threadsafe(entered.set)

    Thread(target=read_keys, daemon=True).start()
    async with staged() as stage:
        while await _show(stage, port, entered):
            stage.change_channel()


async def _show(stage: Stage, port: int | None, entered: asyncio.Event) -> bool:
    """True if the other channel is wanted."""
    entered.clear()
    async with page(stage, port) as preview:
        print(f"The demo's #{stage.channel.name} is at {preview.url}")
        print(
            f"Enter opens #{stage.other_channel.name} instead. Ctrl-C stops it, and nothing is kept.",
            flush=True,
        )
        await asyncio.to_thread(webbrowser.open, preview.url)
        waits = asyncio.create_task(entered.wait()), asyncio.create_task(preview.wait_closed())
        try:
            await asyncio.wait(waits, return_when=asyncio.FIRST_COMPLETED)
        finally:
            for wait in waits:
                wait.cancel()
    return entered.is_set()


def main(port: int | None) -> None:
    asyncio.run(serve(port))
