"""`deathmark run`: logging in, staying connected, and stopping cleanly."""

import asyncio
import gc
import getpass
import logging
import re
import signal
import sqlite3
import ssl
import sys
from collections.abc import Awaitable, Callable
from contextlib import suppress
from email.utils import parsedate_to_datetime
from pathlib import Path

import aiohttp
import discord

from bot import config as settings
from bot import internals
from bot.client import Deathmark, create_bot
from bot.delivery.retry import NETWORK_ERRORS, persistently
from bot.delivery.sender import invite_link
from bot.errors import SetupError

log = logging.getLogger(__name__)

# Seconds that slow work may keep the interpreter. A command has to get it back some fifty times.
SWITCH_INTERVAL = 0.0003
# Each interaction is a cycle that outlives its reply. By default, megabytes of them wait to be collected.
COLLECTIONS = (1000, 1, 0)
TOKEN_STEPS = """\
Deathmark needs a bot token:
  1. Open https://discord.com/developers/applications and press New Application.
  2. On its Bot page, press Reset Token and copy it. Leave the privileged intents off."""
BAD_TOKEN = "Discord refused the token. Reset it on the application's Bot page and use the new one."
CERTIFICATE_CURES = {
    "darwin": "With python.org's Python, run Install Certificates.command in its folder under Applications.",
    "win32": "Open https://discord.com once in Edge, which makes Windows fetch the missing root certificate.",
}


def bad_certificate(platform: str = sys.platform) -> SetupError:
    cure = CERTIFICATE_CURES.get(platform, "Install or update the system's ca-certificates package.")
    return SetupError(
        f"Discord's certificate could not be verified. {cure} If that does not help, check this machine's "
        "date, or set SSL_CERT_FILE to the certificate of the proxy or antivirus that inspects its traffic."
    )


class Redacting(logging.Formatter):
    """Keeps the bot's token, and the interaction tokens in URLs, out of the log."""

    def __init__(self, token: str) -> None:
        super().__init__("%(asctime)s %(levelname)s %(name)s: %(message)s")
        self._secrets = re.compile(rf"{re.escape(token)}|(/(?:webhooks|interactions)/\d+/)[\w.-]+")

    def format(self, record: logging.LogRecord) -> str:
        return self._secrets.sub(r"\1[token]", super().format(record))


def run(config_path: Path | None) -> None:
    config = settings.load_config(config_path)
    known = settings.find_token(config)
    file = config_path or settings.default_path()
    token = known or _ask_for_token(file)
    discord.utils.setup_logging(formatter=Redacting(token))
    internals.silence_voice_warnings()

    def on_login(bot: Deathmark) -> None:
        if not known:
            settings.save_token(file, token)
            print(f"Saved the token in {file}")
        gc.collect()
        gc.freeze()  # all that start-up left stays, so later collections can pass it over
        print(f"Invite the bot to a server: {invite_link(bot)}", flush=True)

    sys.setswitchinterval(SWITCH_INTERVAL)
    gc.set_threshold(*COLLECTIONS)
    asyncio.run(_serve(create_bot(config), token, on_login))


def _ask_for_token(file: Path) -> str:
    print(TOKEN_STEPS, flush=True)
    if sys.stdin.isatty():
        with suppress(EOFError):
            if token := settings.read_token(getpass.getpass("  3. Paste it here (it stays hidden): ")):
                return token
    raise SetupError(f'  3. Set DISCORD_TOKEN, or put token = "..." in {file}, and run again.')


async def _serve(bot: Deathmark, token: str, on_login: Callable[[Deathmark], None]) -> None:
    async def connect() -> None:
        await bot.open_database()
        await persistently(lambda: bot.login(token), tries=None)
        await _ask_the_time(bot)
        on_login(bot)
        await persistently(bot.connect, tries=None)

    try:
        await _until_signalled(connect())
    except discord.LoginFailure:
        raise SetupError(BAD_TOKEN) from None
    except ssl.SSLCertVerificationError:
        raise bad_certificate() from None
    except discord.ConnectionClosed as error:
        advice = "Check shard_count and shard_ids." if error.code in (4010, 4011) else "Try again later."
        closed = f"Discord closed the connection with code {error.code}. {advice}"
        raise SetupError(BAD_TOKEN if error.code == 4004 else closed) from None
    except discord.HTTPException as error:
        raise SetupError(f"Discord refused to start the bot: {error.status} {error.text!r}.") from None
    except sqlite3.Error as error:
        raise SetupError(f"Cannot use {bot.config.database_path}: {error}.") from None
    finally:
        await bot.close()


async def _ask_the_time(bot: Deathmark) -> None:
    """If this fails, the first command tells it."""
    with suppress(*NETWORK_ERRORS, KeyError, ValueError):
        async with (
            asyncio.timeout(5),
            aiohttp.request("GET", internals.api_url("/gateway")) as response,
        ):
            bot.clock.set(parsedate_to_datetime(response.headers["Date"]).timestamp())


async def _until_signalled(work: Awaitable[None]) -> None:
    loop, stop = asyncio.get_running_loop(), asyncio.Event()
    for number in (signal.SIGINT, signal.SIGTERM):
        with suppress(NotImplementedError):  # on Windows, where asyncio itself turns Ctrl-C into a stop
            loop.add_signal_handler(number, stop.set)
    working = asyncio.ensure_future(work)
    await asyncio.wait([working, asyncio.create_task(stop.wait())], return_when=asyncio.FIRST_COMPLETED)
    if working.done():
        working.result()
    else:
        working.cancel()
        log.info("Stopping")
