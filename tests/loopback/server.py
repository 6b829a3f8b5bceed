"""The fake Discord itself.

async with FakeDiscord() as discord:
    ada = discord.add_user(discord.add_channel(), "Ada")
    async with BotProcess(discord, "benchmarks.floor:main", database) as bot:
        reply = await ada.slash("floor")
        assert reply.text == "ok"
"""

import asyncio
from collections import OrderedDict
from collections.abc import Callable, Iterable
from typing import Self, TypeVar

from aiohttp import web

from . import schema
from .errors import Refusal
from .faults import Faults
from .gateway import Gateway
from .guilds import (
    APP_PERMISSIONS,
    MEMBER_PERMISSIONS,
    PRIVATE_THREAD,
    PUBLIC_THREAD,
    TEXT,
    Channel,
    Guild,
    Role,
)
from .identity import APPLICATION, Json
from .interactions import Interaction
from .limits import FILE_BYTES
from .messages import File
from .request_log import Request, RequestLog
from .rest import Rest
from .transport import API, Transport
from .users import User

T = TypeVar("T")

FIRST_GUILD_TICK = 720720 * 200_000  # a multiple of every shard count up to 16
RECENT_MESSAGES = 200
RECENT_INTERACTIONS = 2000


class FakeDiscord:
    """`shards` is the count that /gateway/bot recommends.

    With `retain=False` memory stays flat: a channel keeps only its pins and its latest written
    messages, and only the latest interactions can be answered.

    In a test, with DISCORD_OPENAPI set, leaving the `async with` fails if a request broke that schema.
    """

    def __init__(self, *, shards: int = 1, retain: bool = True, log_size: int = 10_000) -> None:
        self.shards = shards
        self.response_deadline = 3.0
        self.port = 0
        self.application = dict(APPLICATION)
        self.commands: dict[str, Json] = {}
        self.guilds: dict[int, Guild] = {}
        self.channels: dict[int, Channel] = {}
        self.interactions: OrderedDict[str, Interaction] = OrderedDict()  # by token
        self.log = RequestLog(maxlen=log_size)
        self.faults = Faults()
        self.gateway = Gateway(self.guilds)
        self._retain = retain
        self._guilds_made = 0
        self._files: dict[str, File] = {}
        self._schema = schema.for_this_test()
        self._unchecked: list[Request] = []

    async def __aenter__(self) -> Self:
        transport = Transport(self.log, self.faults, self._unchecked if self._schema else None)
        app = web.Application(client_max_size=3 * FILE_BYTES)
        for method, path, route in Rest(self).routes():
            needs_token = path != "/gateway" and not path.startswith(("/interactions", "/webhooks"))
            app.router.add_route(method, API + path, transport.rest(route, needs_token))
        app.router.add_get("/socket{slash:/?}", transport.plain(self.gateway.serve))
        app.router.add_get("/attachments/{file_id}", transport.plain(self._download))
        app.router.add_route("*", "/{unknown:.*}", transport.plain(_unknown_route))
        self._runner = web.AppRunner(app, access_log=None, shutdown_timeout=0.05)
        await self._runner.setup()
        await web.TCPSite(self._runner, "127.0.0.1", 0, backlog=1024).start()
        self.port = self._runner.addresses[0][1]
        self.gateway.url = f"ws://127.0.0.1:{self.port}/socket"
        return self

    async def __aexit__(self, *_: object) -> None:
        await self.gateway.drop()
        await self._runner.cleanup()
        self.check_requests()

    def check_requests(self) -> None:
        """Those since the last check. Checking each as it came would change the timing under test."""
        violations = dict.fromkeys(filter(None, (self._schema.violation(r) for r in self._unchecked)))
        self._unchecked.clear()
        if violations:
            raise AssertionError("\n".join([f"Requests broke the schema in {schema.VARIABLE}:", *violations]))

    def add_guild(self) -> Guild:
        """The nth guild made, counting from 0, is on shard n % shard_count."""
        guild = Guild((FIRST_GUILD_TICK + self._guilds_made) << 22)
        self._guilds_made += 1
        self.restore_guild(guild)
        return guild

    def remove_guild(self, guild: Guild, *, outage: bool = False) -> None:
        """Removes the bot from the guild or, in an outage, only makes the guild unavailable."""
        event: Json = {"id": str(guild.id)}
        if outage:
            guild.available = False
            event["unavailable"] = True
        else:
            del self.guilds[guild.id]
        self.gateway.dispatch(guild.id, "GUILD_DELETE", event)

    def restore_guild(self, guild: Guild) -> None:
        """Ends an outage, or invites the bot back."""
        event = guild.payload()
        if guild.id not in self.guilds:
            del event["unavailable"]  # its absence marks a join
        guild.available = True
        self.guilds[guild.id] = guild
        self.gateway.dispatch(guild.id, "GUILD_CREATE", event)

    def add_role(self, guild: Guild, name: str, permissions: int = 0) -> Role:
        role = Role(name, permissions)
        guild.roles.append(role)
        event = {"guild_id": str(guild.id), "role": role.payload()}
        self.gateway.dispatch(guild.id, "GUILD_ROLE_CREATE", event)
        return role

    def add_channel(
        self, guild: Guild | None = None, *, app_permissions: int = APP_PERMISSIONS, kind: int = TEXT
    ) -> Channel:
        """In a new guild unless one is given."""
        return self._open(Channel(guild or self.add_guild(), "table", None, app_permissions, kind))

    def add_thread(self, parent: Channel, *, private: bool = False) -> Channel:
        kind = PRIVATE_THREAD if private else PUBLIC_THREAD
        return self._open(Channel(parent.guild, "thread", parent, parent.app_permissions, kind, not private))

    def add_bot_to(self, thread: Channel) -> None:
        """As mentioning it in a private thread does. Only then is it told of the thread."""
        thread.has_bot = True
        self.gateway.dispatch(thread.guild.id, "THREAD_CREATE", thread.payload())

    def _open(self, channel: Channel) -> Channel:
        channel.remembered = None if self._retain else RECENT_MESSAGES
        channel.guild.channels.append(channel)
        self.channels[channel.id] = channel
        event = "THREAD_CREATE" if channel.parent else "CHANNEL_CREATE"
        if channel.has_bot:
            self.gateway.dispatch(channel.guild.id, event, channel.payload())
        return channel

    def remove_channel(self, channel: Channel) -> None:
        """Deletes a thread, or a channel with its threads."""
        for gone in [each for each in channel.guild.channels if channel in (each, each.parent)]:
            channel.guild.channels.remove(gone)
            del self.channels[gone.id]
        event = "THREAD_DELETE" if channel.parent else "CHANNEL_DELETE"
        self.gateway.dispatch(channel.guild.id, event, channel.payload())

    def add_user(
        self, channel: Channel, name: str, *, permissions: int = 0, roles: Iterable[Role] = ()
    ) -> User:
        """Someone typing in `channel`, with `permissions` on top of an ordinary member's."""
        return User(self, channel, name, MEMBER_PERMISSIONS | permissions, list(roles))

    def send(self, interaction: Interaction) -> Interaction:
        """Delivers an interaction. Call it with one already sent to deliver the very same event again."""
        self.interactions[interaction.payload["token"]] = interaction
        if not self._retain and len(self.interactions) > RECENT_INTERACTIONS:
            self.interactions.popitem(last=False)
        guild_id = interaction.channel.guild.id
        interaction.delivered |= self.gateway.dispatch(guild_id, "INTERACTION_CREATE", interaction.payload)
        return interaction

    def host(self, file: File) -> File:
        """Makes a user's file downloadable."""
        self._files[str(file.id)] = file
        file.url = f"http://127.0.0.1:{self.port}/attachments/{file.id}"
        return file

    async def _download(self, request: web.Request) -> web.Response:
        file = self._files.get(request.match_info["file_id"])
        return web.Response(body=file.content) if file else web.Response(status=404)


async def _unknown_route(request: web.Request) -> web.Response:
    raise Refusal(404, 0, f"The fake Discord has no route for {request.method} {request.path}")


async def until(condition: Callable[[], T], within: float = 10) -> T:
    """Polls until `condition` gives something true, and returns that."""
    async with asyncio.timeout(within):
        while True:
            if result := condition():
                return result
            await asyncio.sleep(0.005)
