"""Trying again when Discord or the network fails for a while."""

import asyncio
import logging
import ssl
from collections.abc import Awaitable, Callable
from itertools import count
from typing import TypeVar

import aiohttp
import discord

log = logging.getLogger(__name__)

T = TypeVar("T")
NETWORK_ERRORS = (OSError, aiohttp.ClientError, TimeoutError)
FAILURES = (discord.HTTPException, discord.RateLimited, *NETWORK_ERRORS)
LONGEST_RATE_LIMIT = 30.0  # seconds that discord.py may wait one out, and the least that it takes
ANSWER_DEADLINE = 3  # seconds that Discord waits for the first answer to an interaction
TRIES = 20  # they span about 13 minutes
FIRST_WAIT = 0.5
LONGEST_WAIT = 60.0
TOO_OLD_TO_EDIT = 30046


def passing(error: BaseException) -> bool:
    if isinstance(error, discord.HTTPException):
        return (error.status == 429 or error.status >= 500) and error.code != TOO_OLD_TO_EDIT
    return isinstance(error, (*NETWORK_ERRORS, discord.GatewayNotFound, discord.RateLimited))


async def persistently(attempt: Callable[[], Awaitable[T]], tries: int | None = TRIES) -> T:
    """Doubles the wait after each failure that may pass."""
    wait = FIRST_WAIT
    for number in count(1):
        try:
            return await attempt()
        except ssl.SSLCertVerificationError:  # no wait mends it
            raise
        except Exception as error:
            if not passing(error) or number == tries:
                raise
            log.warning("Discord did not answer (%s). Trying again in %g s.", type(error).__name__, wait)
        await asyncio.sleep(wait)
        wait = min(2 * wait, LONGEST_WAIT)
    raise AssertionError
