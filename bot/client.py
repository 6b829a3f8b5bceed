"""The bot: its parts put together, and its commands registered."""

import asyncio
import hashlib
import logging
import random
from collections.abc import Awaitable, Callable
from contextlib import suppress

import discord
import msgspec
from discord import app_commands
from discord.ext import commands

from bot.cogs import COGS
from bot.config import Config
from bot.delivery.access import Access
from bot.delivery.clock import Clock
from bot.delivery.dispatcher import Dispatcher
from bot.delivery.identifies import IdentifyGuard
from bot.delivery.jobs import Jobs
from bot.delivery.live_messages import LiveMessages
from bot.delivery.recovery import Recovery
from bot.delivery.reminder_timer import ReminderTimer
from bot.delivery.retry import LONGEST_RATE_LIMIT, persistently
from bot.delivery.trackers import Trackers
from bot.internals import RetryingBot
from bot.storage import servers
from bot.storage.database import Database
from rules.dice import Die

log = logging.getLogger(__name__)

# A shutdown, in seconds.
FINISHING_TIME = 1.0  # for work in flight
REFUSING_TIME = 0.3  # to answer whatever was still queued
GOODBYE_TIME = 0.2  # for the gateway to close

_system = random.SystemRandom()


def system_die(sides: int) -> int:
    return _system.randint(1, sides)


class Deathmark(RetryingBot):
    def __init__(self, config: Config, die: Die) -> None:
        super().__init__(
            command_prefix=commands.when_mentioned,
            help_command=None,
            intents=discord.Intents(guilds=True),
            max_messages=None,
            max_ratelimit_timeout=LONGEST_RATE_LIMIT,
            allowed_mentions=discord.AllowedMentions.none(),
            allowed_contexts=app_commands.AppCommandContext(guild=True),
            allowed_installs=app_commands.AppInstallationType(guild=True),
            shard_count=config.shard_count,
            shard_ids=config.shard_ids or None,  # type: ignore[arg-type]
        )
        self.config = config
        self.database = Database(config)
        self.access = Access()
        self.trackers = Trackers(self, self.database, self.access)
        self.clock = Clock()
        self.messages = LiveMessages(self, self.database, self.access)
        self.reminder_timer = ReminderTimer(self.messages, self.database, self.clock)
        self.jobs = Jobs(self.database, die)
        self.dispatcher = Dispatcher(
            self.jobs,
            self.trackers,
            self.messages,
            self.reminder_timer,
            self.clock,
            config.commands_per_minute,
        )
        self.recovery = Recovery(self, self.database, self.messages, self.dispatcher.repeats, self.clock)
        self.tree.error(self.dispatcher.turn_away)
        self._identifies = IdentifyGuard(self)
        self._stopping = False

    async def open_database(self) -> None:
        await self.database.open()

    async def setup_hook(self) -> None:
        """Runs on each attempt to log in."""
        await self.open_database()
        if not self.cogs:
            for cog in COGS:
                await self.add_cog(cog(self))
        if 0 in (self.config.shard_ids or [0]):
            await self._register_commands()

    async def _register_commands(self) -> None:
        ours = self.tree.get_commands()
        described = [self.application_id, *(command.to_dict(self.tree) for command in ours)]
        digest = hashlib.sha256(msgspec.json.encode(described, order="sorted")).hexdigest()
        if digest == await self.database.run(servers.registered_commands):
            theirs = await self.tree.fetch_commands()
            if {command.name for command in theirs} == {command.name for command in ours}:
                return
        await self.tree.sync()
        await self.database.run(lambda db: servers.note_registered_commands(db, digest))
        log.info("Registered %d commands", len(ours))

    async def keep_trying(self, attempt: Callable[[], Awaitable[None]]) -> None:
        await self._identifies.wait()  # before a socket is open
        await persistently(attempt, tries=None)

    async def before_identify_hook(self, shard_id: int | None, *, initial: bool = False) -> None:
        await super().before_identify_hook(shard_id, initial=initial)
        await self._identifies.spend()

    async def close(self) -> None:
        if self._stopping:
            return
        self._stopping = True
        with suppress(TimeoutError):
            async with asyncio.timeout(FINISHING_TIME):
                await self.dispatcher.finish()
                await self.messages.finish()
                await self.trackers.finish()
        self.database.stop()
        with suppress(TimeoutError):
            await asyncio.wait_for(self.dispatcher.finish(), REFUSING_TIME)
        self.messages.abandon()
        self.trackers.abandon()
        await self.disconnect(GOODBYE_TIME)
        await self.database.close()


def create_bot(config: Config, die: Die = system_die) -> Deathmark:
    """The bot, not yet connected. `die(sides)` is its only source of chance."""
    return Deathmark(config, die)
