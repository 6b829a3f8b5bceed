"""Sending each reminder when it is due. The times are in the database; only the earliest is in memory."""

import asyncio
import logging
from collections.abc import Coroutine
from functools import partial
from typing import Any

from bot.delivery.clock import Clock
from bot.delivery.live_messages import LiveMessages
from bot.service import reminders
from bot.storage.database import Closing, Database

log = logging.getLogger(__name__)

LONGEST_SLEEP = 3600  # seconds; a timer stands still while its machine is suspended
AFTER_AN_ERROR = 60


class ReminderTimer:
    def __init__(self, messages: LiveMessages, database: Database, clock: Clock) -> None:
        self._clock = clock
        self._messages = messages
        self._database = database
        self._next: tuple[float, asyncio.TimerHandle] | None = None
        self._tasks: set[asyncio.Task[object]] = set()

    def set(self, at: float) -> None:
        """Rings at that time, unless it is to ring sooner."""
        if not self._next or at < self._next[0]:
            self.cancel()
            wait = min(max(0.0, at - self._clock.now()), LONGEST_SLEEP)
            self._next = at, asyncio.get_running_loop().call_later(wait, lambda: self._start(self._ring()))

    def cancel(self) -> None:
        if self._next:
            self._next[1].cancel()
        self._next = None

    def _start(self, work: Coroutine[Any, Any, object]) -> None:
        task = asyncio.create_task(work)
        self._tasks.add(task)
        task.add_done_callback(self._tasks.discard)

    async def _ring(self) -> None:
        self.cancel()
        try:
            due, following = await self._database.run(partial(reminders.take_due, now=self._clock.now()))
        except Closing:
            return
        except Exception:
            log.exception("Reminders have to wait")
            due, following = [], self._clock.now() + AFTER_AN_ERROR
        if following is not None:
            self.set(following)
        self._messages.publish_unasked(self._messages.expect(due))
