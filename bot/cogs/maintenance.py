"""What the bot does unasked: catching up after a restart, and clearing out what is deleted or old."""

import asyncio
import logging
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from sqlite3 import Connection

import discord
from discord.ext import tasks

from bot.cogs.base import Cog
from bot.delivery import sender
from bot.delivery.retry import FAILURES
from bot.service import ending, erasing
from bot.storage import backgrounds, compaction, fights, questions, retention, servers
from bot.storage.database import Closing

log = logging.getLogger(__name__)

DAY = 24 * 3600
KEEP_LEFT_SERVERS = 30 * DAY
WATCH_PARTIES = 30 * DAY  # for a deleted channel; an idle party's Hunters can join elsewhere all the same
KEEP_UNDO = 7 * DAY
KEEP_QUESTIONS = DAY
MAY_BE_BEHIND = 3600  # a tracker whose fight changed this shortly before the bot stopped
READER_WAITS = (1, 10, 60)  # seconds, for a backup that keeps the WAL from being emptied


@contextmanager
def _logging_errors(name: str) -> Iterator[None]:
    """An error would end a loop for good, and whatever a chore misses is found again later."""
    try:
        yield
    except Closing:
        pass
    except Exception:
        log.exception("%s has to wait", name)


class Maintenance(Cog):
    async def cog_load(self) -> None:
        self._erasing = asyncio.Lock()
        await self.bot.recovery.prepare()

    async def cog_unload(self) -> None:
        self.bot.reminder_timer.cancel()
        self.tidy.cancel()

    @Cog.listener()
    async def on_ready(self) -> None:
        if self.tidy.is_running():
            return
        self.bot.reminder_timer.set(self.bot.clock.now())
        self.tidy.start()
        with _logging_errors("Catching up on trackers"):
            for fight in await self.bot.database.run(lambda db: fights.last_changed(db, MAY_BE_BEHIND)):
                self.bot.trackers.refresh(fight)
                await self.bot.trackers.finish(patience=0.2)

    @Cog.listener("on_ready")
    async def post_what_was_missed(self) -> None:
        with _logging_errors("Posting what a stop kept back"):
            await self.bot.recovery.post()

    @Cog.listener("on_ready")
    @Cog.listener()
    async def on_erasure(self) -> None:
        with _logging_errors("An erasure"):
            async with self._erasing:
                await self._in_batches((sweep := erasing.Sweep()).advance)
            for fight in sweep.running_fights:
                self.bot.trackers.refresh(fight)
            await self._compact()

    async def _compact(self) -> None:
        database = self.bot.database
        if not await database.run(compaction.is_due):
            return
        await database.run_alone(
            compaction.empty_wal
        )  # so that the zeros reach the pages that are given back
        while await database.run_alone(compaction.give_back):
            pass
        await database.run_alone(compaction.rewrite_if_quick)
        for wait in READER_WAITS:
            if await database.run_alone(compaction.empty_wal):
                return
            await asyncio.sleep(wait)

    @Cog.listener()
    async def on_guild_remove(self, guild: discord.Guild) -> None:
        if bounds := self.bot.clock.bounds():
            await self._note_presence(guild.id, left_at=bounds[1])

    @Cog.listener()
    async def on_guild_join(self, guild: discord.Guild) -> None:
        await self._note_presence(guild.id, left_at=None)

    @Cog.listener()
    async def on_interaction(self, interaction: discord.Interaction) -> None:
        """Use counts as presence, where the commands were installed without the bot."""
        if interaction.guild_id and not sender.is_member(interaction):
            await self._note_presence(interaction.guild_id, left_at=None)

    @Cog.listener("on_thread_create")
    @Cog.listener("on_thread_join")
    async def on_being_added(self, thread: discord.Thread) -> None:
        if self.bot.access.is_barred(thread.id):
            self.bot.access.try_again(thread.id)
            if row := await self.bot.database.run(lambda db: fights.running_in(db, thread.id)):
                self.bot.trackers.refresh(row.id)

    @Cog.listener()
    async def on_guild_channel_delete(self, channel: discord.abc.GuildChannel) -> None:
        await self._close(channel.guild.id, channel.id)

    @Cog.listener()
    async def on_raw_thread_delete(self, thread: discord.RawThreadDeleteEvent) -> None:
        await self._close(thread.guild_id, thread.thread_id)

    async def _close(self, server: int, channel: int) -> None:
        with _logging_errors("Ending the fight of a deleted channel"):
            await self.bot.jobs.run_unasked(server, channel, self.bot.clock.now(), ending.close_channel)

    async def _close_those_deleted_unseen(self, since: float) -> None:
        """An archived thread is not listed either, so Discord is asked about each."""
        for server, channel in await self.bot.database.run(lambda db: fights.channels_in_use(db, since)):
            guild = self.bot.get_guild(server)
            if guild and not guild.unavailable and not guild.get_channel_or_thread(channel):
                try:
                    await self.bot.fetch_channel(channel)
                except FAILURES as error:
                    if isinstance(error, discord.NotFound):
                        await self._close(server, channel)

    async def _note_presence(self, server: int, left_at: float | None) -> None:
        with _logging_errors("Noting where the bot is"):
            await self.bot.database.run(lambda db: servers.note_presence(db, server, left_at=left_at))

    @tasks.loop(hours=6)
    async def tidy(self) -> None:
        """A server that is down is still listed, so an outage never counts as leaving."""
        offline = self.bot.is_closed() or any(shard.is_closed() for shard in self.bot.shards.values())
        if offline or not (bounds := self.bot.clock.bounds()):
            return
        (earliest, latest), present = bounds, {guild.id for guild in self.bot.guilds}
        with _logging_errors("Clearing out old data"):
            await self.bot.database.run(
                lambda db: servers.note_all_presence(db, present.__contains__, latest)
            )
            await self._close_those_deleted_unseen(earliest - WATCH_PARTIES)
            await self._in_batches(lambda db: retention.purge(db, earliest - KEEP_LEFT_SERVERS))
            await self._in_batches(lambda db: questions.expire(db, earliest - KEEP_QUESTIONS))
            for fight in await self.bot.database.run(
                lambda db: retention.due_for_pruning(db, earliest - KEEP_UNDO)
            ):
                await self._in_batches(partial(retention.prune, fight=fight))
            await self._in_batches(backgrounds.drop_unused)

        await self.on_erasure()  # any that an error stopped, and the compaction after a purge

    async def _in_batches(self, work: Callable[[Connection], bool]) -> None:
        while await self.bot.database.run(work):
            pass
