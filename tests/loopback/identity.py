"""Ids, and who the bot is."""

import itertools
import time
from typing import Any

Json = dict[str, Any]

TOKEN = "loopback.bot.token"
APPLICATION_ID = "900000000000000001"
DISCORD_EPOCH_MS = 1_420_070_400_000
LONG_AGO = "2024-01-01T00:00:00+00:00"

_serial = itertools.count()


def snowflake() -> int:
    """A new id that carries the present time, which discord.py reads to tell an interaction's age."""
    return (time.time_ns() // 1_000_000 - DISCORD_EPOCH_MS) << 22 | next(_serial) % (1 << 22)


def shard_of(guild_id: int, shard_count: int) -> int:
    return (guild_id >> 22) % shard_count


def user_payload(user_id: int | str, name: str) -> Json:
    return {"id": str(user_id), "username": name, "discriminator": "0", "avatar": None}


BOT_USER = user_payload(APPLICATION_ID, "Deathmark") | {"bot": True}
APPLICATION = {
    "id": APPLICATION_ID,
    "name": "Deathmark",
    "description": "",
    "icon": None,
    "bot_public": False,
    "bot_require_code_grant": False,
    "owner": user_payload(900000000000000002, "operator"),
    "verify_key": "",
    "flags": 0,
}
