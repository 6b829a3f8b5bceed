"""`deathmark doctor`: is everything ready to run?"""

import asyncio
import ssl
from collections.abc import Coroutine
from pathlib import Path
from typing import Any, TypeVar

import discord

from bot import internals
from bot.config import Config, default_path, find_token, load_config
from bot.delivery.retry import NETWORK_ERRORS
from bot.errors import SetupError
from bot.host.run import BAD_TOKEN, bad_certificate
from bot.storage import files, shards

T = TypeVar("T")
PATIENCE = 15  # seconds for Discord to answer


def examine(config_path: Path | None, channel: int | None = None) -> None:
    config = load_config(config_path)
    file = config_path or default_path()
    print(f"Config: ok, {file}" if file.exists() else f"Config: ok, defaults (there is no {file})")
    problems, has_logged_in = 0, False
    for label, check in (("Database", _check_database), ("Token", _check_token)):
        try:
            print(f"{label}: ok, {check(config)}")
            has_logged_in = check is _check_token
        except SetupError as error:
            problems += 1
            print(f"{label}: {error}")
    if channel and has_logged_in:
        problems += _online(_try_out(find_token(config), channel))
    if problems:
        raise SetupError("The bot is not ready to run.")


def _check_database(config: Config) -> str:
    path = config.database_path
    files.require_writable(path)
    if not (version := files.inspect(path, thorough=True)):
        return f"{path} will be created"
    with files.reading(path) as connection:
        shards.require_served(connection, config)
    return f"{path}, format {version}"


def _check_token(config: Config) -> str:
    if not (token := find_token(config)):
        raise SetupError("None is set. `deathmark run` explains how to get one.")
    return _online(_log_in(token))


def _online(work: Coroutine[Any, Any, T]) -> T:
    try:
        return asyncio.run(work)
    except discord.LoginFailure:
        raise SetupError(BAD_TOKEN) from None
    except ssl.SSLCertVerificationError:
        raise bad_certificate() from None
    except (discord.HTTPException, *NETWORK_ERRORS):
        raise SetupError("Discord did not answer, so that is unchecked. Check the network.") from None


async def _log_in(token: str) -> str:
    internals.silence_voice_warnings()
    async with discord.Client(intents=discord.Intents(guilds=True)) as client, asyncio.timeout(PATIENCE):
        await client.login(token)
        if client.application and client.application.interactions_endpoint_url:
            raise SetupError("Clear the application's Interactions Endpoint URL: it diverts every command.")
        return f"it belongs to {client.user}"


async def _try_out(token: str, channel: int) -> int:
    """Prints a line for each step, and counts those that failed."""
    from bot.host import trial  # it loads Pillow

    problems = 0
    async with discord.Client(intents=discord.Intents(guilds=True)) as client, asyncio.timeout(4 * PATIENCE):
        await client.login(token)
        async for label, is_well, words in trial.findings(client, channel):
            problems += not is_well
            print(f"{label}: {'ok, ' * is_well}{words}", flush=True)
    return problems
