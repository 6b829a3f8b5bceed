"""What the bot does unasked: catching up after a restart, and clearing out old data."""

import logging
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial

import discord
from discord.ext import tasks

from bot.cogs.base import Cog
from bot.delivery.alarm import now
from bot.storage import fights, servers
from bot.storage.database import Closing

log = logging.getLogger(__name__)

DAY = 24 * 3600
KEEP_LEFT_SERVERS = 30 * DAY
KEEP_UNDO = 7 * DAY
MAY_BE_BEHIND = 3600  # a tracker whose fight changed this shortly before the bot stopped


@contextmanager
def _chore(name: str) -> Iterator[None]:
    """An error would end a loop for good, and whatever a chore misses is found again later."""
    try:
        yield
    except Closing:
        pass
    except Exception:
        log.exception("%s has to wait", name)


class Chores(Cog):
    async def cog_unload(self) -> None:
        self.bot.alarm.cancel()
        self.tidy.cancel()

    @Cog.listener()
    async def on_ready(self) -> None:
        if self.tidy.is_running():
            return
        self.bot.alarm.set(now())
        self.tidy.start()
        with _chore("Catching up on trackers"):
            for fight in await self.bot.database.run(lambda db: fights.last_changed(db, MAY_BE_BEHIND)):
                self.bot.trackers.refresh(fight)
                await self.bot.trackers.finish(patience=0.2)

    @Cog.listener()
    async def on_guild_remove(self, guild: discord.Guild) -> None:
        with _chore("Noting a removal"):
            await self.bot.database.run(lambda db: servers.note_presence(db, guild.id, left_at=now()))

    @Cog.listener()
    async def on_guild_join(self, guild: discord.Guild) -> None:
        with _chore("Noting a return"):
            await self.bot.database.run(lambda db: servers.note_presence(db, guild.id, left_at=None))

    @tasks.loop(hours=6)
    async def tidy(self) -> None:
        """A server that is down is still listed, so an outage never counts as leaving."""
        if self.bot.is_closed() or any(shard.is_closed() for shard in self.bot.shards.values()):
            return
        present, at, run = {guild.id for guild in self.bot.guilds}, now(), self.bot.database.run
        with _chore("Clearing out old data"):
            await run(lambda db: servers.note_all_presence(db, present.__contains__, at))
            await run(lambda db: servers.purge(db, at - KEEP_LEFT_SERVERS))
            for fight in await run(lambda db: fights.unshed(db, at - KEEP_UNDO)):
                await run(partial(fights.shed, fight=fight))
