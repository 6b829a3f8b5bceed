"""The floor: the least that a discord.py bot can do to store a command durably and show the result.

/floor commits 4 KB, replies "ok", and then edits the pinned message of the channel.
"""

import asyncio
import os

import aiosqlite
import discord
from discord import app_commands

STATE_BYTES = 4096


class Floor(discord.AutoShardedClient):
    def __init__(self, database: aiosqlite.Connection) -> None:
        super().__init__(intents=discord.Intents(guilds=True))
        self.database = database
        self.trackers: dict[int, asyncio.Task[discord.Message]] = {}
        self.tree = app_commands.CommandTree(self)
        self.tree.add_command(floor)

    async def setup_hook(self) -> None:
        await self.tree.sync()


async def post_tracker(channel: discord.TextChannel) -> discord.Message:
    tracker = await channel.send("Tracker")
    await tracker.pin()
    return tracker


@app_commands.command(description="Commit, reply and edit")
async def floor(interaction: discord.Interaction[Floor]) -> None:
    bot, channel = interaction.client, interaction.channel
    # Fresh bytes each time, because SQLite skips writing a page that did not change.
    state = os.urandom(STATE_BYTES)
    await bot.database.execute("INSERT OR REPLACE INTO states VALUES (?, ?)", (channel.id, state))
    await interaction.response.send_message("ok")
    if channel.id not in bot.trackers:
        bot.trackers[channel.id] = asyncio.create_task(post_tracker(channel))
    tracker = await bot.trackers[channel.id]
    await tracker.edit(content=f"Last command: {interaction.id}")


async def run(path: str) -> None:
    # In autocommit each statement is its own synced transaction, so commands never share a commit.
    async with aiosqlite.connect(path, isolation_level=None) as database:
        await database.executescript(
            """
            PRAGMA journal_mode = WAL;
            PRAGMA synchronous = FULL;
            CREATE TABLE IF NOT EXISTS states (channel INTEGER PRIMARY KEY, state BLOB NOT NULL);
            """
        )
        async with Floor(database) as bot:
            await bot.start(os.environ["DISCORD_TOKEN"])


def main(argv: list[str]) -> None:
    """Takes the path of the database; the token is in DISCORD_TOKEN."""
    (path,) = argv
    discord.utils.setup_logging()
    asyncio.run(run(path))
