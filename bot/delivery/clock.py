"""The time by Discord's clock. The host's may be wrong, and nothing is deleted on its word."""

import asyncio
from collections import deque

import discord

from bot.delivery.retry import ANSWER_DEADLINE

RECENT = 50  # interactions


def _host_time() -> float:
    return discord.utils.utcnow().timestamp()


class Clock:
    """Since Discord last told the time, the host's clock may have jumped, or its timers slept.

    So both are kept, and the true time is taken to lie between them.
    """

    def __init__(self) -> None:
        self._offsets: tuple[float, float] | None = None  # from the host's clock, and from its timers
        self._recent: deque[float] = deque(maxlen=RECENT)

    def lateness(self, discord_time: float) -> float:
        """Seconds since Discord made an interaction, taking the quickest of the recent ones as instant."""
        offset = discord_time - _host_time()
        self._recent.append(offset)
        if (late := max(self._recent) - offset) > ANSWER_DEADLINE:  # more likely, the host's clock has jumped
            self._recent = deque([offset], RECENT)
        return late if late <= ANSWER_DEADLINE else 0

    def set(self, discord_time: float) -> None:
        self._offsets = discord_time - _host_time(), discord_time - asyncio.get_running_loop().time()

    def now(self) -> float:
        return _host_time() + (self._offsets[0] if self._offsets else 0)

    def bounds(self) -> tuple[float, float] | None:
        """The earliest and the latest that it can be, once Discord has told the time."""
        if not self._offsets:
            return None
        estimates = self.now(), asyncio.get_running_loop().time() + self._offsets[1]
        return min(estimates), max(estimates)
