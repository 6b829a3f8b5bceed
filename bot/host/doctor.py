"""`deathmark doctor`: is everything ready to run?"""

import asyncio
import ssl
from pathlib import Path

import discord

from bot import internals
from bot.config import Config, default_path, find_token, load_config
from bot.delivery.retry import NETWORK_ERRORS
from bot.errors import SetupError
from bot.host.run import BAD_TOKEN, bad_certificate
from bot.storage import files, shards

PATIENCE = 15  # seconds for Discord to answer


def examine(config_path: Path | None) -> None:
    config = load_config(config_path)
    file = config_path or default_path()
    print(f"Config: ok, {file}" if file.exists() else f"Config: ok, defaults (there is no {file})")
    problems = 0
    for label, check in (("Database", _check_database), ("Token", _check_token)):
        try:
            print(f"{label}: ok, {check(config)}")
        except SetupError as error:
            problems += 1
            print(f"{label}: {error}")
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
    try:
        return asyncio.run(_log_in(token))
    except discord.LoginFailure:
        raise SetupError(BAD_TOKEN) from None
    except ssl.SSLCertVerificationError:
        raise bad_certificate() from None
    except (discord.HTTPException, *NETWORK_ERRORS):
        raise SetupError("Discord did not answer, so the token is unchecked. Check the network.") from None


async def _log_in(token: str) -> str:
    internals.silence_voice_warnings()
    async with discord.Client(intents=discord.Intents(guilds=True)) as client, asyncio.timeout(PATIENCE):
        await client.login(token)
        if client.application and client.application.interactions_endpoint_url:
            raise SetupError("Clear the application's Interactions Endpoint URL: it diverts every command.")
        return f"it belongs to {client.user}"
