"""What each REST route does. A route returns JSON, or None for a 204, or raises a Refusal."""

from collections.abc import Callable
from typing import TYPE_CHECKING

from .errors import Refusal
from .guilds import (
    ATTACH_FILES,
    BOT_MEMBER,
    PIN_MESSAGES,
    READ_HISTORY,
    SEND_IN_THREADS,
    SEND_MESSAGES,
    VIEW_CHANNEL,
    Channel,
)
from .identity import APPLICATION_ID, BOT_USER, LONG_AGO, Json, snowflake
from .interactions import Interaction
from .limits import check_commands
from .messages import Message
from .request_log import Request

if TYPE_CHECKING:
    from .server import FakeDiscord


class Rest:
    def __init__(self, discord: "FakeDiscord") -> None:
        self._discord = discord

    def routes(self) -> list[tuple[str, str, Callable[..., object]]]:
        commands = f"/applications/{APPLICATION_ID}/commands"
        webhook = f"/webhooks/{APPLICATION_ID}/{{token}}"
        reply = webhook + "/messages/{reference}"
        messages = "/channels/{channel_id}/messages"
        message = messages + r"/{message_id:\d+}"
        return [
            ("POST", "/interactions/{interaction_id}/{token}/callback", self.callback),
            ("POST", webhook, self.follow_up),
            ("PATCH", reply, self.edit_reply),
            ("GET", reply, self.get_reply),
            ("DELETE", reply, self.delete_reply),
            ("PATCH", message, self.edit_message),
            ("POST", messages, self.send_message),
            ("GET", message, self.get_message),
            ("DELETE", message, self.delete_message),
            ("PUT", messages + "/pins/{message_id}", self.pin_or_unpin),
            ("DELETE", messages + "/pins/{message_id}", self.pin_or_unpin),
            ("GET", messages + "/pins", self.get_pins),
            ("GET", "/channels/{channel_id}", self.get_channel),
            ("GET", "/guilds/{guild_id}", self.get_guild),
            ("GET", f"/guilds/{{guild_id}}/members/{APPLICATION_ID}", self.get_own_member),
            ("GET", "/users/@me", lambda _: BOT_USER),
            ("GET", "/oauth2/applications/@me", lambda _: self._discord.application),
            ("GET", "/gateway", lambda _: {"url": self._discord.gateway.url}),
            ("GET", "/gateway/bot", self.get_gateway),
            ("GET", commands, lambda _: list(self._discord.commands.values())),
            ("PUT", commands, self.register_commands),
        ]

    def get_gateway(self, _: Request) -> Json:
        limit = {"total": 1000, "remaining": 1000, "reset_after": 0, "max_concurrency": 1}
        return {
            "url": self._discord.gateway.url,
            "shards": self._discord.shards,
            "session_start_limit": limit,
        }

    def register_commands(self, request: Request) -> list[Json]:
        check_commands(request.body)
        known, registered = self._discord.commands, {}
        for command in request.body:
            name = command["name"]
            assigned = {
                "id": known[name]["id"] if name in known else str(snowflake()),
                "application_id": APPLICATION_ID,
                "version": str(snowflake()),
            }
            registered[name] = {"description": ""} | command | assigned
        self._discord.commands = registered
        return list(registered.values())

    def callback(self, request: Request, interaction_id: str, token: str) -> Json:
        interaction = self._discord.interactions.get(token)
        if interaction is None or interaction.payload["id"] != interaction_id:
            raise Refusal(404, 10062, "Unknown interaction")
        return interaction.acknowledge(request.body, request.files, self._discord.response_deadline)

    def follow_up(self, request: Request, token: str) -> Json:
        return self._answered(token).follow_up(request.body, request.files).payload()

    def edit_reply(self, request: Request, token: str, reference: str) -> Json:
        interaction = self._answered(token)
        return interaction.edit(interaction.find_message(reference), request.body, request.files).payload()

    def get_reply(self, _: Request, token: str, reference: str) -> Json:
        return self._answered(token).find_message(reference).payload()

    def delete_reply(self, _: Request, token: str, reference: str) -> None:
        interaction = self._answered(token)
        interaction.channel.delete(interaction.find_message(reference))

    def send_message(self, request: Request, channel_id: str) -> Json:
        channel = self._channel(channel_id)
        channel.require(SEND_IN_THREADS if channel.parent else SEND_MESSAGES)
        if request.files:
            channel.require(ATTACH_FILES)
        _require_unlocked(channel)
        if request.body.get("enforce_nonce") and (nonce := request.body.get("nonce")):
            for earlier in channel.by_id.values():
                if earlier.nonce == nonce:
                    return earlier.payload()
        message = channel.post(request.body, request.files)
        channel.archived = False
        return message.payload()

    def edit_message(self, request: Request, channel_id: str, message_id: str) -> Json:
        channel, message = self._message(channel_id, message_id)
        _require_active(channel)
        return channel.edit(message, request.body, request.files).payload()

    def get_message(self, _: Request, channel_id: str, message_id: str) -> Json:
        channel, message = self._message(channel_id, message_id)
        channel.require(READ_HISTORY)
        return message.payload()

    def delete_message(self, _: Request, channel_id: str, message_id: str) -> None:
        channel, message = self._message(channel_id, message_id)
        channel.delete(message)

    def pin_or_unpin(self, request: Request, channel_id: str, message_id: str) -> None:
        channel, message = self._message(channel_id, message_id)
        channel.require(PIN_MESSAGES)
        _require_active(channel)
        channel.set_pinned(message, request.method == "PUT")

    def get_pins(self, _: Request, channel_id: str) -> Json:
        channel = self._channel(channel_id)
        channel.require(READ_HISTORY)
        items = [{"pinned_at": LONG_AGO, "message": pin.payload()} for pin in reversed(channel.pins)]
        return {"items": items, "has_more": False}

    def get_channel(self, _: Request, channel_id: str) -> Json:
        channel = self._channel(channel_id)
        return channel.payload() | ({} if channel.parent else {"permission_overwrites": channel.overwrites()})

    def get_guild(self, _: Request, guild_id: str) -> Json:
        """This route leaves out the lists that the gateway sends."""
        if not (guild := self._discord.guilds.get(int(guild_id))):
            raise Refusal(404, 10004, "Unknown Guild")
        return {
            key: value
            for key, value in guild.payload().items()
            if key not in ("members", "channels", "threads")
        }

    def get_own_member(self, request: Request, guild_id: str) -> Json:
        self.get_guild(request, guild_id)
        return BOT_MEMBER

    def _answered(self, token: str) -> Interaction:
        interaction = self._discord.interactions.get(token)
        if interaction is None or interaction.type is None:
            raise Refusal(404, 10015, "Unknown Webhook")
        if interaction.expired:
            raise Refusal(401, 50027, "Invalid Webhook Token")
        return interaction

    def _channel(self, channel_id: str) -> Channel:
        channel = self._discord.channels.get(int(channel_id))
        if channel is None:
            raise Refusal(404, 10003, "Unknown Channel")
        if channel.guild.id not in self._discord.guilds:
            raise Refusal(403, 50001, "Missing Access")
        channel.require(VIEW_CHANNEL)
        return channel

    def _message(self, channel_id: str, message_id: str) -> tuple[Channel, Message]:
        channel = self._channel(channel_id)
        message = channel.by_id.get(int(message_id))
        if message is None or message.ephemeral:
            raise Refusal(404, 10008, "Unknown Message")
        return channel, message


def _require_unlocked(channel: Channel) -> None:
    if channel.locked:
        raise Refusal(403, 160005, "Thread is locked")


def _require_active(channel: Channel) -> None:
    if channel.archived:
        raise Refusal(400, 50083, "Thread is archived")
    _require_unlocked(channel)
