"""Bringing each of a table's messages to its newest version, once.

A version holds all that the one before did, so a newer one takes the place of any that is still being tried.
An interaction's token is used while it lasts, since Discord's global rate limit does not count it.
"""

import asyncio
import logging
from collections import OrderedDict, defaultdict
from collections.abc import Coroutine
from contextlib import suppress
from functools import partial
from hashlib import blake2s
from typing import Any

import discord
from msgspec import Struct, field
from msgspec.structs import replace

from bot.delivery import components, sender
from bot.delivery.access import Access
from bot.delivery.painter import Painter
from bot.delivery.retry import FAILURES, passing, persistently
from bot.storage import messages
from bot.storage.database import Database
from bot.ui.posts import Post, Update

log = logging.getLogger(__name__)

REMEMBERED = 2000  # open messages, whose tokens are kept
UNTIDY = 40  # closed messages that wait to lose their buttons
UNASKED_AT_ONCE = 8  # channels
PAUSE, SLOW = 0.25, 1.0  # seconds


class Live(Struct):
    """One message, as far as Discord has it."""

    wanted: Update
    id: int | None
    start: int
    shown: int
    done: Update | None = None
    posting: Update | None = None  # the version that a failed post may have left there
    editor: discord.Interaction | None = None  # whose original response it is
    lock: asyncio.Lock = field(default_factory=asyncio.Lock)

    @property
    def is_new(self) -> bool:
        return not self.shown

    @property
    def only_loses_its_buttons(self) -> bool:
        row = self.wanted.row
        return not row.is_open and self.shown == len(row.story) and self.done is not self.wanted

    def post(self, update: Update) -> Post:
        return replace(update.post, text=f"{update.row.story[self.start :]}\n{update.post.text}".strip())


def _with_what_was_not_sent(update: Update, earlier: Post, *, is_new: bool) -> Update:
    post = update.post
    pings = post.pings or (earlier.pings if is_new and update.row.is_open else ())
    if post.keeps_file:
        post = replace(post, picture=earlier.picture, keeps_file=earlier.keeps_file)
    return replace(update, post=replace(post, pings=pings))


class LiveMessages:
    def __init__(self, client: discord.Client, database: Database, access: Access) -> None:
        self.access = access
        self._client = client
        self._database = database
        self.painter = Painter(database)
        self._known: OrderedDict[messages.Key, Live] = OrderedDict()
        self._unasked = asyncio.Semaphore(UNASKED_AT_ONCE)
        self._untidy: list[tuple[Live, discord.Interaction | None]] = []
        self._tasks: set[asyncio.Task[None]] = set()

    def expect(self, updates: list[Update]) -> list[Live]:
        """Called in the order of the commits, with nothing awaited since."""
        expected = []
        for update in updates:
            row = update.row
            if not (live := self._known.get(row.key)):
                live = self._known[row.key] = Live(update, row.id, row.start, row.shown)
            elif live.done is not live.wanted:
                update = _with_what_was_not_sent(update, live.wanted.post, is_new=live.is_new)
            live.wanted = update
            self._known.move_to_end(row.key)
            expected.append(live)
        while len(self._known) > REMEMBERED:
            self._known.popitem(last=False)
        return expected

    @staticmethod
    def answer_to(interaction: discord.Interaction, expected: list[Live]) -> Live | None:
        """The one that can be the interaction's own answer: its first new message, or the one clicked."""
        clicked = interaction.message.id if interaction.message else 0
        own = (live for live in expected if live.wanted.row.step == interaction.id)
        return next(own, None) or next((live for live in expected if live.id == clicked), None)

    async def answer(self, interaction: discord.Interaction, live: Live) -> bool:
        if live.lock.locked():  # an earlier edit may yet land, and this one has to come after it
            answered = await sender.acknowledge(interaction)
            live.editor = interaction if answered else live.editor
            return answered
        async with live.lock:
            update = live.wanted
            post = await self.painter.illustrate(live.post(update))
            if live.is_new:
                answered, live.id = await sender.answer(interaction, post, in_public=True)
            else:
                answered = await sender.answer_in_place(interaction, post)
            if answered:
                live.editor = interaction
                self._note(live, update)
        return answered

    async def publish(self, expected: list[Live], cause: discord.Interaction | None = None) -> None:
        """New messages go first, in their order: they hold the pings."""
        for live in sorted(expected, key=lambda live: not live.is_new):
            if live.only_loses_its_buttons and (self._untidy or self._database.is_busy):
                self._tidy_later(live, cause)
            elif live.done is not live.wanted:
                await self._deliver(live, cause)

    async def _deliver(self, live: Live, cause: discord.Interaction | None) -> None:
        try:
            await persistently(partial(self._catch_up, live, cause))
        except FAILURES as error:
            log.warning("A message was not delivered: %r", error)
            if passing(error):
                return  # the next change or start tries again
            live.posting = None
            if not live.wanted.row.is_open:  # an open one has another chance when it is closed
                self._note(live, live.wanted)

    def _tidy_later(self, live: Live, cause: discord.Interaction | None) -> None:
        """Replies have a deadline, and a stale button only refuses. So under a lasting load, some stay."""
        self._untidy.append((live, cause))
        if len(self._untidy) == 1:
            self._start(self._tidy())
        elif len(self._untidy) > UNTIDY:
            given_up, _ = self._untidy.pop(1)
            self._note(given_up, given_up.wanted)

    async def _tidy(self) -> None:
        while self._untidy:
            if self._database.is_busy:
                await asyncio.sleep(PAUSE)
                continue
            with suppress(*FAILURES):
                await self._catch_up(*self._untidy[0])
            self._untidy.pop(0)

    async def finish(self) -> None:
        if self._tasks:
            await asyncio.wait(self._tasks)

    def abandon(self) -> None:
        """The next start sends what they have not."""
        for task in self._tasks:
            task.cancel()

    def publish_unasked(self, expected: list[Live]) -> None:
        """Each channel on its own, so that a slow one holds up no other."""
        by_channel = defaultdict(list)
        for live in expected:
            by_channel[live.wanted.row.channel].append(live)
        for some in by_channel.values():
            self._start(self._publish_in_turn(some))

    async def _publish_in_turn(self, expected: list[Live]) -> None:
        """A few at a time, or a start with many would starve commands. A slow one steps aside."""
        async with self._unasked:
            publishing = self._start(self.publish(expected))
            await asyncio.wait([publishing], timeout=SLOW)

    def _start(self, work: Coroutine[Any, Any, None]) -> asyncio.Task[None]:
        task = asyncio.create_task(work)
        self._tasks.add(task)
        task.add_done_callback(self._tasks.discard)
        return task

    async def _catch_up(self, live: Live, cause: discord.Interaction | None) -> None:
        async with live.lock:
            while (update := live.wanted) is not live.done:
                is_there = not live.posting and await self._edit(live, update, cause)
                if not is_there and (live.posting or live.shown < len(update.row.story)):
                    if not live.posting:  # what the old message showed is not shown again
                        live.start, live.posting, live.editor = live.shown, update, None
                    update = live.posting
                    live.id = await self._post(live, update, cause)
                self._note(live, update)

    async def _edit(self, live: Live, update: Update, cause: discord.Interaction | None) -> bool:
        """False if only a new message will do."""
        if not live.id and not live.editor:
            return False
        post = await self.painter.illustrate(replace(live.post(update), pings=()))
        if (editor := live.editor) and not editor.is_expired():
            try:
                await editor.edit_original_response(**components.edit(post))
                return True
            except FAILURES as error:
                if passing(error) and not live.id:
                    raise
                live.editor = None
        if not live.id or not self.access.allows(update.row.channel, cause):
            return False
        try:
            channel = self._client.get_partial_messageable(update.row.channel)
            await channel.get_partial_message(live.id).edit(**components.edit(post))
        except discord.RateLimited:  # an old message that has been edited too often
            return False
        except discord.HTTPException as error:
            if passing(error):
                raise
            self.access.note(update.row.channel, error, cause)
            return False
        return True

    async def _post(self, live: Live, update: Update, cause: discord.Interaction | None) -> int | None:
        """With a nonce, so that no retry posts it twice; or as a follow-up, where the bot may not post."""
        post, row = await self.painter.illustrate(live.post(update)), update.row
        if self.access.allows(row.channel, cause):
            nonce = blake2s(f"{row.key}{live.start}".encode(), digest_size=12).hexdigest()
            try:
                channel = self._client.get_partial_messageable(row.channel)
                return (await channel.send(**components.message(post), nonce=nonce)).id
            except discord.HTTPException as error:
                self.access.note(row.channel, error, cause)
                if passing(error) or not cause or cause.channel_id != row.channel:
                    raise
        if not cause or cause.channel_id != row.channel:
            return None
        return (await cause.followup.send(**components.message(post), wait=True)).id

    def _note(self, live: Live, update: Update) -> None:
        row = update.row
        live.done, live.shown, live.posting = update, len(row.story), None
        if row.is_open or row.has_picture:
            self._database.soon(
                partial(messages.note_shown, key=row.key, id_=live.id, start=live.start, shown=live.shown)
            )
        else:
            self._known.pop(row.key, None)
            self._database.soon(partial(messages.delete, key=row.key))
