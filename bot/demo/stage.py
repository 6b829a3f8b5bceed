"""A server, two channels and some people around the real bot."""

from collections.abc import AsyncIterator, Iterator
from contextlib import asynccontextmanager
from itertools import takewhile
from pathlib import Path
from typing import Any

import discord
import simcord

from bot import internals
from bot.client import Deathmark, create_bot
from bot.config import Config
from bot.ui.escape import without_markup
from rules.dice import Die

PEOPLE = ("Overseer", "Amy", "David", "John")


class Stage:
    def __init__(self, env: simcord.Env, bot: Deathmark) -> None:
        self.env, self.bot = env, bot
        self.guild = env.create_guild("Obscured")
        self.channel = self.guild.create_text_channel("crypt")
        self.other_channel = self.guild.create_text_channel("cellar")
        manager = self.guild.create_role("Manager", permissions=discord.Permissions(manage_guild=True))
        self.people = {
            name: self.guild.add_member(env.create_user(name), roles=[manager] if name == "Overseer" else [])
            for name in PEOPLE
        }

    def change_channel(self) -> None:
        self.channel, self.other_channel = self.other_channel, self.channel

    async def type(self, who: str, command: str, /, **options: Any) -> simcord.InteractionResult:
        return await self.people[who].slash(self.channel, command, **options)

    def button(self, who: str, label: str) -> tuple[discord.Message, str]:
        """The newest button with these words that the person can see."""
        for message in reversed(self.channel.history(viewer=self.people[who])):
            for part in parts(message):
                if isinstance(part, discord.Button) and label in (part.label or ""):
                    return message, part.custom_id or ""
        raise LookupError(f"{who} sees no button that says {label!r}")

    async def press(self, who: str, label: str) -> simcord.InteractionResult:
        message, key = self.button(who, label)
        return await self.people[who].click(message, custom_id=key)

    def plain(self, message: discord.Message) -> str:
        """A message's text as it reads, without its markup."""
        shown = [part.content for part in parts(message) if isinstance(part, discord.TextDisplay)]
        text = "\n".join([message.content, *shown]).strip()
        for name, person in self.people.items():
            text = text.replace(person.mention, f"@{name}")
        return without_markup(text)


def added_to(old: str, text: str) -> str:
    """The lines of an edited message from the first that differs."""
    pairs = zip(old.splitlines(), text.splitlines(), strict=False)
    kept = len(list(takewhile(lambda pair: pair[0] == pair[1], pairs)))
    return "\n".join(text.splitlines()[kept:])


def parts(parent: object) -> Iterator[discord.Component]:
    for part in getattr(parent, "components", None) or getattr(parent, "children", ()):
        yield part
        yield from parts(part)


@asynccontextmanager
async def running(database: Path, die: Die) -> AsyncIterator[tuple[simcord.Env, Deathmark]]:
    internals.silence_voice_warnings()
    bot = create_bot(Config(database=str(database), commands_per_minute=0), die)
    try:
        async with simcord.run(bot, shard_count=1) as env:
            yield env, bot
    finally:
        await bot.close()
