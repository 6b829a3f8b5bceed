"""Every command, click and autocomplete passes here: one transaction, one error boundary, one reply."""

import asyncio
import logging
from collections import Counter
from collections.abc import Awaitable, Callable
from typing import Any, TypeVar

import discord
from discord import app_commands

from bot.delivery import sender
from bot.delivery.clock import Clock
from bot.delivery.jobs import Jobs
from bot.delivery.live_messages import LiveMessages
from bot.delivery.reminder_timer import ReminderTimer
from bot.delivery.repeats import Attempt, Repeats
from bot.delivery.replying import Delivery
from bot.delivery.trackers import Trackers
from bot.service.call import Call, Job
from bot.service.suggestions import Suggest
from bot.storage.database import Closing, is_disk_trouble
from bot.ui.escape import escape
from bot.ui.posts import TEXT_LIMIT, Post, Reply, clip, in_private, length
from rules.refusal import Refusal

log = logging.getLogger(__name__)

T = TypeVar("T")
DEFER_AFTER = 1.8  # seconds from when Discord made it; it gives up at 3
LEAST_WAIT = 0.1  # for work that is quick, however late it comes
LONGEST_TYPED = 200  # characters of an option that autocomplete reads
RESTARTING = "I am restarting, so that did not happen. Try again in a minute."
STORED = "stored"  # in an interaction's extras: whether it wrote to the database
EXPECTED = "expected"  # and the table's messages that it changed


class Dispatcher:
    def __init__(
        self,
        jobs: Jobs,
        trackers: Trackers,
        messages: LiveMessages,
        reminder_timer: ReminderTimer,
        clock: Clock,
        commands_per_minute: int,
    ) -> None:
        self._jobs = jobs
        self._trackers = trackers
        self._messages = messages
        self._reminder_timer = reminder_timer
        self._clock = clock
        self._allowance = commands_per_minute
        self._minute = 0
        self._used: Counter[int] = Counter()
        self.repeats = Repeats()
        self._in_flight: set[asyncio.Task[object]] = set()
        self._closing = False

    async def answer(self, interaction: discord.Interaction, job: Job) -> None:
        await self.answer_after(interaction, lambda: self.run(interaction, job))

    async def answer_after(
        self, interaction: discord.Interaction, work: Callable[[], Awaitable[Reply]]
    ) -> None:
        if not (attempt := self.repeats.begin(interaction)):
            return
        self._clock.set(interaction.created_at.timestamp())
        if task := asyncio.current_task():
            self._in_flight.add(task)
            task.add_done_callback(self._in_flight.discard)
        reply, deferred = await self._in_time(interaction, self._guarded(attempt, work))
        if reply.begins_erasure:
            interaction.client.dispatch("erasure")
        for _, other in reply.announcements:
            if other.tracker:
                self._trackers.refresh(other.tracker)
        for remind_at in filter(
            None, (reply.remind_at, *(other.remind_at for _, other in reply.announcements))
        ):
            self._reminder_timer.set(remind_at)

        def settle(answered: bool) -> None:
            result = reply.result if reply.public or interaction.extras.get(STORED) else None
            self.repeats.settle(attempt, result, answered=answered)
            if reply.tracker:
                self._trackers.refresh(
                    reply.tracker,
                    interaction,
                    tell=answered and reply.by_overseer,
                    may_wait=reply.is_mid_turn,
                )

        try:
            expected = interaction.extras.pop(EXPECTED, [])
            await Delivery(interaction, reply, self._messages, expected, deferred).run(settle)
        except Exception:
            if not attempt.settled.is_set():
                settle(False)
            raise
        if interaction.extras.get(STORED):
            self._jobs.note_answered(interaction)

    async def run(self, interaction: discord.Interaction, job: Callable[[Call], T]) -> T:
        result, interaction.extras[STORED] = await self._jobs.run(interaction, job)
        if isinstance(result, Reply) and result.updates:
            interaction.extras[EXPECTED] = self._messages.expect(result.updates)
        return result

    async def suggest(
        self, interaction: discord.Interaction, suggest: Suggest, typed: str
    ) -> list[app_commands.Choice[Any]]:
        others = {name: v[:LONGEST_TYPED] if isinstance(v, str) else v for name, v in interaction.namespace}
        try:
            found = await self.run(
                interaction, lambda call: suggest(call, str(typed)[:LONGEST_TYPED], others)
            )
        except (Refusal, Closing):
            return []
        if isinstance(found, dict):
            return [app_commands.Choice(name=clip(name, 100), value=value) for name, value in found.items()]
        return [app_commands.Choice(name=text, value=text) for text in found if length(text) <= 100]

    async def turn_away(self, interaction: discord.Interaction, error: app_commands.AppCommandError) -> None:
        """For a command that discord.py could not hand over, such as one from an older version."""
        if isinstance(error, app_commands.CommandInvokeError):
            log.error("Interaction %x failed", interaction.id, exc_info=error)
        if (
            not interaction.response.is_done()
            and interaction.type is not discord.InteractionType.autocomplete
        ):
            refusal = Post("I could not take that command. Check its options and try again.")
            await sender.answer(interaction, refusal, in_public=False)

    async def finish(self) -> None:
        """Takes no more work, and waits for what is under way."""
        self._closing = True
        if self._in_flight:
            await asyncio.wait(self._in_flight)

    async def _guarded(self, attempt: Attempt, work: Callable[[], Awaitable[Reply]]) -> Reply:
        interaction = attempt.interaction
        try:
            self._admit(interaction)
            if missed := await self.repeats.missed_result(attempt):
                text = "That went through the first time. Send it once more only to repeat it."
                return in_private(f"{text}\n{missed.text}", file=missed.file)
            return await work()
        except Refusal as refusal:
            return in_private(clip(escape(str(refusal)), TEXT_LIMIT))
        except Closing:
            return in_private(RESTARTING)
        except Exception as error:
            if is_disk_trouble(error):
                log.error("The database refused interaction %x: %s", interaction.id, error)
                return in_private(
                    "I could not save that, so it did not happen. The host should check the bot's disk."
                )
            log.exception("Interaction %x failed", interaction.id)
            return in_private(
                f"Something went wrong, and nothing changed. Tell the host: `{interaction.id:x}`."
            )

    def _admit(self, interaction: discord.Interaction) -> None:
        user = interaction.user.id
        if self._closing:
            raise Refusal(RESTARTING)
        if self._allowance:
            if (minute := int(interaction.created_at.timestamp() // 60)) > self._minute:
                self._minute, self._used = minute, Counter()
            self._used[user] += 1
            if self._used[user] > self._allowance:
                raise Refusal(f"That is more than {self._allowance} commands in a minute. Wait a moment.")

    async def _in_time(self, interaction: discord.Interaction, work: Awaitable[Reply]) -> tuple[Reply, bool]:
        """The reply, and whether it was so slow to come that the interaction has been deferred."""
        deferrals: list[asyncio.Task[bool]] = []
        timer = asyncio.get_running_loop().call_later(
            max(LEAST_WAIT, DEFER_AFTER - self._clock.lateness(interaction.created_at.timestamp())),
            lambda: deferrals.append(asyncio.create_task(sender.defer(interaction))),
        )
        try:
            reply = await work
        finally:
            timer.cancel()
        for deferral in deferrals:
            await deferral  # one that seems to have failed may still have got through
        return reply, bool(deferrals)
