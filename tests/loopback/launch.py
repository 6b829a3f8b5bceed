"""Runs a bot against the fake Discord: python -m tests.loopback.launch PORT module:function [args...]

This runs inside the measured process, so it imports nothing that discord.py does not.
"""

import importlib
import ipaddress
import sys

import discord
import yarl

READY_LINE = "loopback: ready"  # process.py watches stdout for it
GUILD_READY_TIMEOUT = 0.1


def is_loopback(host: object) -> bool:
    try:
        return host == "localhost" or ipaddress.ip_address(str(host)).is_loopback
    except ValueError:
        return False


def refuse_other_hosts(event: str, args: tuple) -> None:
    """An audit hook. It covers name look-ups too, since those leave the machine before any connect."""
    if event in ("socket.connect", "socket.sendto", "socket.sendmsg") and isinstance(args[1], tuple):
        host = args[1][0]
    elif event in ("socket.getaddrinfo", "socket.gethostbyname"):
        host = args[0]
    else:
        return
    if not is_loopback(host):
        raise PermissionError(f"Only loopback may be reached from here, not {host!r}")


def point_at(port: int) -> None:
    discord.http.Route.BASE = f"http://127.0.0.1:{port}/api/v10"
    discord.gateway.DiscordWebSocket.DEFAULT_GATEWAY = yarl.URL(f"ws://127.0.0.1:{port}/socket")


def shorten_startup() -> None:
    """Cuts discord.py's 2 s wait for more guilds, and its 5 s between identifies."""
    create_state = discord.state.ConnectionState.__init__

    def create_impatient_state(self, **options) -> None:
        create_state(self, **options | {"guild_ready_timeout": GUILD_READY_TIMEOUT})

    async def identify_at_once(self, shard_id, *, initial=False) -> None:
        pass

    discord.state.ConnectionState.__init__ = create_impatient_state
    discord.Client.before_identify_hook = identify_at_once


def announce_readiness() -> None:
    handle_ready = discord.Client._handle_ready

    def handle_and_announce(self) -> None:
        handle_ready(self)
        print(READY_LINE, flush=True)

    discord.Client._handle_ready = handle_and_announce


def main(argv: list[str]) -> int | None:
    port, target, *args = argv
    sys.addaudithook(refuse_other_hosts)
    point_at(int(port))
    shorten_startup()
    announce_readiness()
    module, function = target.split(":")
    return getattr(importlib.import_module(module), function)(args)


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
