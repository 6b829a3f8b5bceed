"""Staying under Discord's daily limit on identifies, which resets the token of a bot that reaches it.

Discord's own count is asked for, so it covers every restart, process and machine.
"""

import asyncio
import logging

import discord

from bot.delivery.retry import persistently

log = logging.getLogger(__name__)

RESERVE = 50  # never used, since other processes may be identifying at the same moment


def pause_for(limits: discord.SessionStartLimits) -> float:
    """Seconds to wait. Once half of the day's identifies are used, the rest are spread over what is left."""
    if limits.remaining > limits.total / 2:
        return 0
    return limits.reset_after / 1000 / max(1, limits.remaining - RESERVE)


class IdentifyGuard:
    def __init__(self, client: discord.AutoShardedClient) -> None:
        self._client = client
        self._permit: asyncio.Task[None] | None = None

    async def wait(self) -> None:
        """Until the next identify is safe. discord.py cancels a long wait, so another call takes it up."""
        if not self._permit or (self._permit.done() and self._permit.exception()):
            self._permit = asyncio.create_task(self._obtain())
        await asyncio.shield(self._permit)

    async def spend(self) -> None:
        await self.wait()
        self._permit = None

    async def _obtain(self) -> None:
        while pause := pause_for(
            limits := await persistently(self._client.fetch_session_start_limits, tries=None)
        ):
            log.warning(
                "Discord allows %d more connections today before it resets the token. Waiting %.0f s.",
                limits.remaining,
                pause,
            )
            await asyncio.sleep(pause)
            if limits.remaining > RESERVE:
                return
