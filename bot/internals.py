"""Every use of a library's private or undocumented interface. Each has its reason, and a test."""

import asyncio
import sqlite3
import ssl
import sys
from abc import abstractmethod
from collections.abc import Awaitable, Callable
from contextlib import suppress
from functools import partial
from typing import Any, TypeVar, cast

import aiosqlite
import discord
import yarl
from discord.ext import commands

T = TypeVar("T")


async def on_its_thread(connection: aiosqlite.Connection, work: Callable[[sqlite3.Connection], T]) -> T:
    """aiosqlite crosses to its thread for each statement. A whole job must cross once, and not interleave."""
    result: T = await connection._execute(work, connection._conn)  # type: ignore[no-untyped-call]
    return result


def role_ids(member: discord.Member) -> tuple[int, ...]:
    """`Member.roles` reads the server's cache, which is empty where the commands came without the bot."""
    return tuple(member._roles)


def api_url(path: str) -> str:
    """discord.py hides response headers, so the one that tells the time takes a request of our own."""
    return discord.http.Route.BASE + path


async def original_response(client: discord.Client, token: str) -> discord.Message:
    """discord.py fetches it only for a live interaction, but a webhook's route takes `@original` as an id."""
    webhook = discord.Webhook.partial(client.application_id or 0, token, client=client)
    return await webhook.fetch_message(cast(int, "@original"))


def silence_voice_warnings() -> None:
    """discord.py warns at each start that voice needs packages that this bot has no use for."""
    discord.VoiceClient.warn_nacl = discord.VoiceClient.warn_dave = False


class ReadyView:
    """Components as Discord's JSON. A `ui.View` is slower to make, and only the cycle collector frees it."""

    __discord_ui_view__ = True
    timeout = None

    def __init__(self, components: list[dict[str, Any]], *, is_layout: bool = False) -> None:
        self._components, self._is_layout = components, is_layout

    def to_components(self) -> list[dict[str, Any]]:
        return self._components

    def has_components_v2(self) -> bool:
        return self._is_layout

    def is_finished(self) -> bool:
        return True

    def is_dispatchable(self) -> bool:
        return False


class RetryingBot(commands.AutoShardedBot):
    """A bot that can fail to connect any number of times, and still be closed."""

    _launching = False

    @abstractmethod
    async def keep_trying(self, attempt: Callable[[], Awaitable[None]]) -> None: ...

    async def login(self, token: str) -> None:
        """Each attempt opens a session of its own, and a closed session takes its connector with it."""
        try:
            await super().login(token)
        except BaseException:
            await self.http.close()
            self.http.connector = discord.utils.MISSING
            raise

    async def launch_shard(self, gateway: yarl.URL, shard_id: int, *, initial: bool = False) -> None:
        """discord.py retries by calling this again, at a fixed pace, until a long outage fills the stack.

        It does so while it handles the failure, which is the only way to learn what that was.
        """
        if self._launching:
            failure = sys.exception()
            raise failure if isinstance(failure, ssl.SSLCertVerificationError) else ConnectionError
        self._launching = True
        try:
            await self.keep_trying(partial(super().launch_shard, gateway, shard_id, initial=initial))
        finally:
            self._launching = False

    async def disconnect(self, patience: float) -> None:
        """Before the first login discord.py has no gateway queue to close, and fails before its session."""
        with suppress(TimeoutError, AttributeError):
            await asyncio.wait_for(super().close(), patience)
        await self.http.close()
