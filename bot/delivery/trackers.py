"""Keeping each fight's pinned tracker true.

One edit is in flight per fight, and the newest state follows it. In a burst, or while commands queue,
an edit first pauses to gather more changes: replies have a deadline, and only edits are rate-limited.
With so many tables that Discord's global limit is near, a change within a turn waits for the turn's end.
"""

import asyncio
import logging
import sqlite3
from collections import OrderedDict
from contextlib import suppress
from enum import StrEnum
from functools import partial

import discord
import msgspec
from msgspec import Struct, field

from bot.delivery import components, sender
from bot.delivery.access import Access
from bot.delivery.retry import FAILURES, TOO_OLD_TO_EDIT, passing, persistently
from bot.storage import codec, fights
from bot.storage.database import Closing, Database
from bot.ui import board
from bot.ui.posts import Post

log = logging.getLogger(__name__)

PAUSE, BUSY_PAUSE = 0.25, 1.0  # seconds
MANY_TABLES, LATELY = 200, 60  # fights that have changed in so many seconds
LONG_PAUSE = 45  # seconds
UNKNOWN_MESSAGE, PINS_FULL, ARCHIVED, LOCKED, BLOCKED = 10008, 30003, 50083, 160005, (200000, 240000)


class Problem(StrEnum):
    NOT_INVITED = "invite"
    CANNOT_POST = "post"
    NOT_IN_THREAD = "thread"
    CANNOT_PIN = "pin"
    PINS_FULL = "pins_full"
    LOCKED = "locked"
    BLOCKED = "blocked"


ADVICE = {
    Problem.NOT_INVITED: (
        "This server has my commands but not me, so I can't post the tracker or reminders, and I keep its "
        "data for only 30 days after the last command. Whoever manages it can [invite me](<{link}>)."
    ),
    Problem.CANNOT_POST: "I can't post the tracker. Give me permission to view and send messages here.",
    Problem.NOT_IN_THREAD: "I can't post the tracker in this private thread. Mention me here to add me.",
    Problem.CANNOT_PIN: "I can't pin the tracker. Give me the Pin Messages permission, or pin it yourself.",
    Problem.PINS_FULL: "I can't pin the tracker: the pins are full. Unpin one, and pin it yourself.",
    Problem.LOCKED: "I can't update the tracker: this thread is locked. Unlock it.",
    Problem.BLOCKED: "AutoMod blocks the tracker. Change the name or note that it objects to.",
}


class PendingEdit(Struct):
    stale: bool = True
    latest: discord.Interaction | None = None  # says what the bot may do in the channel
    overseer: discord.Interaction | None = None  # a way to reach them in private
    shown: Post | None = None
    hurry: asyncio.Event = field(default_factory=asyncio.Event)


class Trackers:
    def __init__(self, client: discord.Client, database: Database, access: Access) -> None:
        self._access = access
        self._changed: OrderedDict[int, float] = OrderedDict()
        self._client = client
        self._database = database
        self._pending: dict[int, PendingEdit] = {}
        self._workers: set[asyncio.Task[None]] = set()

    def refresh(
        self,
        fight: int,
        cause: discord.Interaction | None = None,
        *,
        tell: bool = False,
        may_wait: bool = False,
    ) -> None:
        if not (pending := self._pending.get(fight)):
            pending = self._pending[fight] = PendingEdit()
            worker = asyncio.create_task(self._work(fight, pending))
            self._workers.add(worker)
            worker.add_done_callback(self._workers.discard)
        pending.stale, pending.latest = True, cause or pending.latest
        pending.overseer = cause if tell else pending.overseer
        if not (self._is_crowded(fight) and may_wait):
            pending.hurry.set()

    def _is_crowded(self, fight: int) -> bool:
        now = self._changed[fight] = asyncio.get_running_loop().time()
        self._changed.move_to_end(fight)
        while next(iter(self._changed.values())) < now - LATELY:
            self._changed.popitem(last=False)
        return len(self._changed) > MANY_TABLES

    async def finish(self, patience: float | None = None) -> None:
        for pending in self._pending.values():
            pending.hurry.set()
        if self._workers:
            await asyncio.wait(self._workers, timeout=patience)

    def abandon(self) -> None:
        for worker in self._workers:
            worker.cancel()

    async def _work(self, fight: int, pending: PendingEdit) -> None:
        try:
            busy = self._database.is_busy
            while pending.stale:
                if not pending.hurry.is_set():
                    with suppress(TimeoutError):
                        await asyncio.wait_for(pending.hurry.wait(), LONG_PAUSE)
                if busy:
                    await asyncio.sleep(BUSY_PAUSE if self._database.is_busy else PAUSE)
                await persistently(lambda: self._publish(fight, pending))
                busy = True
        except Closing:
            pass  # the next start catches up
        except (codec.Unreadable, sqlite3.Error, *FAILURES) as error:
            log.warning("The tracker of fight %x is behind until its next change: %r", fight, error)
        finally:
            del self._pending[fight]

    async def _publish(self, fight: int, pending: PendingEdit) -> None:
        pending.stale = False
        pending.hurry.clear()
        row = await self._database.run(lambda db: fights.by_id(db, fight))
        if not row:
            return
        stored = (row.tracker, row.pinned, row.problems)
        problems = codec.load(row.problems, dict[Problem, bool])
        try:
            if problem := await self._show(row, pending) or await self._pin(row, pending, problems):
                told = problems.setdefault(problem, False)
                if not told and pending.overseer:
                    remedy = ADVICE[problem].format(link=sender.invite_link(self._client))
                    advice = Post(f"⚠️ {remedy} Play goes on, and `/tracker` shows the fight.")
                    problems[problem] = await sender.in_private(pending.overseer, advice)
        finally:
            changed = (row.tracker, row.pinned, msgspec.json.encode(problems))
            if (changed[:2], problems) != (stored[:2], msgspec.json.decode(stored[2])):
                await self._database.run(lambda db: fights.update_tracker(db, fight, *changed))

    async def _show(self, row: fights.FightRow, pending: PendingEdit) -> Problem | None:
        decode = partial(codec.decode, row.state, cached=False)  # it may be old by now
        fight = await asyncio.to_thread(decode) if codec.is_slow_to_decode(row.state) else decode()
        post = board.tracker(fight, row.latest)
        if post == pending.shown:
            return None
        if not self._client.get_guild(row.server):
            return Problem.NOT_INVITED
        if self._access.is_barred(row.channel):
            return Problem.NOT_IN_THREAD
        if not self._access.allows(row.channel, pending.latest):
            return Problem.CANNOT_POST
        channel = self._client.get_partial_messageable(row.channel)
        try:
            refusal = await self._edit(channel, row, post)
            # An ended fight's tracker is replaced only as it ends, and only if it is there to mislead.
            if refusal and (not row.ended or (pending.latest and refusal != UNKNOWN_MESSAGE)):
                await self._repost(channel, row, post)
        except discord.HTTPException as error:
            if error.code == LOCKED or error.code in BLOCKED:
                return Problem.LOCKED if error.code == LOCKED else Problem.BLOCKED
            if isinstance(error, discord.Forbidden):
                self._access.note(row.channel, error, pending.latest)
                return Problem.NOT_IN_THREAD if self._access.is_barred(row.channel) else Problem.CANNOT_POST
            raise
        pending.shown = post
        return None

    async def _edit(
        self, channel: discord.PartialMessageable, row: fights.FightRow, post: Post
    ) -> int | None:
        """Discord's code, if only a new message will do."""
        if not row.tracker:
            return UNKNOWN_MESSAGE
        try:
            await channel.get_partial_message(row.tracker).edit(**components.panel(post))
        except discord.RateLimited:
            return TOO_OLD_TO_EDIT
        except discord.HTTPException as error:
            if error.code not in (UNKNOWN_MESSAGE, TOO_OLD_TO_EDIT, ARCHIVED):
                raise
            return error.code
        return None

    async def _repost(self, channel: discord.PartialMessageable, row: fights.FightRow, post: Post) -> None:
        """Posting also wakes an archived thread.

        After a lost answer or a crash, the nonce gets back the message that was posted then.
        """
        sent = await channel.send(**components.panel(post), nonce=f"{row.tracker or row.id:x}.tracker")
        if components.panel_text(sent) != post.text:
            await sent.edit(**components.panel(post))
        old, row.tracker, row.pinned = row.tracker, sent.id, False
        if old:
            with suppress(*FAILURES):
                await channel.get_partial_message(old).delete()

    async def _pin(
        self, row: fights.FightRow, pending: PendingEdit, problems: dict[Problem, bool]
    ) -> Problem | None:
        """Pinned while the fight runs, and unpinned once it has ended."""
        has_no_pins = isinstance(
            self._client.get_channel(row.channel), discord.VoiceChannel | discord.StageChannel
        )
        if not row.tracker or bool(row.pinned) != bool(row.ended) or has_no_pins:
            return None
        allowed = (
            pending.latest.app_permissions.pin_messages
            if pending.latest
            else Problem.CANNOT_PIN not in problems
        )
        if not row.ended and (not allowed or Problem.PINS_FULL in problems):
            return Problem.PINS_FULL if allowed else Problem.CANNOT_PIN
        tracker = self._client.get_partial_messageable(row.channel).get_partial_message(row.tracker)
        try:
            await (tracker.unpin() if row.ended else tracker.pin())
        except discord.HTTPException as error:
            if passing(error):
                raise
            if not row.ended:
                return Problem.PINS_FULL if error.code == PINS_FULL else Problem.CANNOT_PIN
        row.pinned = not row.ended
        return None
