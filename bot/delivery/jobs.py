"""Running an interaction's job so that no channel holds up another.

A channel has one job at a time in the database's queue, so a burst in one waits behind itself. Slow work
leaves the database's thread, and each person gets one worker for it.
"""

import asyncio
import sqlite3
from collections.abc import Callable
from functools import partial
from typing import TypeVar
from weakref import WeakValueDictionary

import discord

from bot import internals
from bot.delivery.repeats import request_of
from bot.service.call import Call, Clicked, DoneAside, SetAside
from bot.storage import erasures, unanswered
from bot.storage.database import Database
from bot.storage.unanswered import Unanswered
from bot.ui.posts import TEXT_LIMIT, Post, Reply
from rules.authority import Actor
from rules.dice import Die
from rules.refusal import Refusal

T = TypeVar("T")
MOST_STARTS = 200  # of one job, which sets aside at most a few things for each table that it reads


class Jobs:
    def __init__(self, database: Database, die: Die) -> None:
        self._database = database
        self._die = die
        self._locks: WeakValueDictionary[int, asyncio.Lock] = WeakValueDictionary()

    def _lock(self, channel_or_user: int) -> asyncio.Lock:
        return self._locks.setdefault(channel_or_user, asyncio.Lock())

    async def run(self, interaction: discord.Interaction, job: Callable[[Call], T]) -> tuple[T, bool]:
        """The job's result, and whether it wrote anything."""
        server, channel, actor = interaction.guild_id, interaction.channel_id, _actor(interaction)
        if not server or not channel or not actor:
            raise Refusal("I only work in a server's channels and threads. Try there.")
        at = interaction.created_at.timestamp()
        parent = interaction.channel.parent_id if isinstance(interaction.channel, discord.Thread) else None
        message = interaction.message
        clicked = Clicked(message.id, message.flags.ephemeral) if message else None
        may_attach = interaction.app_permissions.attach_files
        done_aside: DoneAside = {}

        def work(db: sqlite3.Connection) -> tuple[T, bool]:
            erasures.require_none_for(db, actor.id)
            changes = db.total_changes
            call = Call(
                db,
                server,
                channel,
                actor,
                interaction.id,
                at,
                self._die,
                done_aside,
                parent,
                clicked,
                may_attach,
            )
            result = job(call)
            has_written = db.total_changes != changes
            if isinstance(result, Reply):
                result.announcements, result.updates = call.announcements, call.updates
                if has_written and (post := result.result):
                    unanswered.add(db, _unanswered(call, interaction, post, is_public=post is result.public))
            return result, has_written

        try:
            async with self._lock(channel):
                for _ in range(MOST_STARTS):
                    try:
                        return await self._database.run(work)
                    except SetAside as aside:
                        slow_work = aside.with_traceback(None).run
                    async with self._lock(actor.id):
                        await asyncio.to_thread(slow_work)
            raise RuntimeError("a job keeps setting work aside")
        finally:
            done_aside.clear()  # left to a cycle, large fights would pile up for one long collection

    def note_answered(self, interaction: discord.Interaction) -> None:
        self._database.soon(partial(unanswered.delete, id_=interaction.id))

    async def run_unasked(self, server: int, channel: int, now: float, job: Callable[[Call], None]) -> None:
        """A job about a channel, which takes the channel's id for its own."""
        await self._database.run(lambda db: job(Call(db, server, channel, Actor(0), channel, now, self._die)))


def _unanswered(call: Call, interaction: discord.Interaction, post: Post, *, is_public: bool) -> Unanswered:
    command = Unanswered(
        call.id, call.server, call.channel, call.actor.id, interaction.token, request_of(interaction),
        post.text[: 2 * TEXT_LIMIT], is_public,
    )  # fmt: skip
    command.file_name, command.file = post.file or (None, None)
    return command


def _actor(interaction: discord.Interaction) -> Actor | None:
    user, may = interaction.user, interaction.permissions
    if not isinstance(user, discord.Member):
        return None
    in_thread = isinstance(interaction.channel, discord.Thread)
    manages_channel = may.manage_channels or (may.manage_threads and in_thread)
    return Actor(user.id, user.display_name, manages_channel, may.manage_guild, internals.role_ids(user))
