"""Guilds, roles, channels and threads."""

from dataclasses import dataclass, field

from .errors import Refusal
from .identity import APPLICATION, APPLICATION_ID, BOT_USER, LONG_AGO, Json, snowflake
from .messages import EPHEMERAL, File, Message

ADMINISTRATOR = 1 << 3
MANAGE_GUILD = 1 << 5
VIEW_CHANNEL = 1 << 10
SEND_MESSAGES = 1 << 11
MANAGE_MESSAGES = 1 << 13
EMBED_LINKS = 1 << 14
ATTACH_FILES = 1 << 15
READ_HISTORY = 1 << 16
USE_COMMANDS = 1 << 31
SEND_IN_THREADS = 1 << 38
PIN_MESSAGES = 1 << 51

_TALK = VIEW_CHANNEL | SEND_MESSAGES | SEND_IN_THREADS | EMBED_LINKS | ATTACH_FILES | READ_HISTORY
MEMBER_PERMISSIONS = _TALK | USE_COMMANDS
APP_PERMISSIONS = _TALK | PIN_MESSAGES
TEXT, VOICE, CATEGORY, PUBLIC_THREAD, PRIVATE_THREAD = 0, 2, 4, 11, 12
BOT_MEMBER = {"user": BOT_USER, "roles": [], "flags": 0, "joined_at": LONG_AGO}


@dataclass
class Role:
    name: str
    permissions: int = 0
    id: int = field(default_factory=snowflake)

    def payload(self) -> Json:
        return {"id": str(self.id), "name": self.name, "permissions": str(self.permissions)}


@dataclass(eq=False)
class Guild:
    id: int
    roles: list[Role] = field(default_factory=list)
    channels: list["Channel"] = field(default_factory=list, repr=False)
    available: bool = True

    def payload(self) -> Json:
        everyone = Role("@everyone", MEMBER_PERMISSIONS, self.id)
        return {
            "id": str(self.id),
            "name": f"Server {self.id}",
            "unavailable": False,
            "owner_id": APPLICATION["owner"]["id"],
            "member_count": 1,
            "members": [BOT_MEMBER],
            "roles": [role.payload() for role in (everyone, *self.roles)],
            "channels": [channel.payload() for channel in self.channels if not channel.parent],
            "threads": [t.payload() for t in self.channels if t.parent and t.has_bot and not t.archived],
        }


@dataclass(eq=False)
class Channel:
    """A text channel, or a thread if it has a parent. Assign to its fields to change what it allows."""

    guild: Guild
    name: str
    parent: "Channel | None" = None
    app_permissions: int = APP_PERMISSIONS
    kind: int = TEXT
    has_bot: bool = True  # in a private thread, only once it has been mentioned
    archived: bool = False
    locked: bool = False
    free_pins: int = 250
    remembered: int | None = None  # how many unpinned messages to keep; None keeps all
    id: int = field(default_factory=snowflake)
    by_id: dict[int, Message] = field(default_factory=dict, repr=False)
    _by_last_write: dict[int, Message] = field(default_factory=dict, repr=False)

    @property
    def messages(self) -> list[Message]:
        """Oldest first, ephemeral ones included."""
        return list(self.by_id.values())

    @property
    def pins(self) -> list[Message]:
        return [message for message in self.by_id.values() if message.pinned]

    def require(self, permission: int) -> None:
        if not self.has_bot:
            raise Refusal(403, 50001, "Missing Access")
        if not self.app_permissions & (permission | ADMINISTRATOR):
            if permission == VIEW_CHANNEL:
                raise Refusal(403, 50001, "Missing Access")
            raise Refusal(403, 50013, "Missing Permissions")

    def post(self, body: Json, uploads: list[File]) -> Message:
        message = Message(self.id, (body.get("flags") or 0) & EPHEMERAL, nonce=body.get("nonce"))
        message.write(body, uploads)
        message.as_posted = message.text, message.allowed_mentions
        return self.store(message)

    def edit(self, message: Message, body: Json, uploads: list[File]) -> Message:
        if message.deleted:
            raise Refusal(404, 10008, "Unknown Message")
        message.write(body, uploads)
        message.edits += 1
        return self.store(message)

    def store(self, message: Message) -> Message:
        self.by_id[message.id] = message
        if self.remembered is not None:
            recent = self._by_last_write
            recent[message.id] = recent.pop(message.id, message)
            if len(recent) > self.remembered:
                stalest = recent.pop(next(iter(recent)))
                if not stalest.pinned:
                    self.by_id.pop(stalest.id, None)
        return message

    def set_pinned(self, message: Message, pinned: bool) -> None:
        if pinned and self.kind == VOICE:
            raise Refusal(400, 50024, "Cannot execute action on this channel type")
        if pinned and not message.pinned and not self.free_pins:
            raise Refusal(400, 30003, "Maximum number of pins reached")
        self.free_pins += message.pinned - pinned
        message.pinned = pinned

    def delete(self, message: Message) -> None:
        """Deletes silently: a bot with only the guilds intent gets no event for it."""
        self.set_pinned(message, False)
        message.deleted = True
        self.by_id.pop(message.id, None)

    def overwrites(self) -> list[Json]:
        """Those that leave the bot exactly `app_permissions`."""
        allowed, denied = self.app_permissions, MEMBER_PERMISSIONS & ~self.app_permissions
        return [{"id": APPLICATION_ID, "type": 1, "allow": str(allowed), "deny": str(denied)}]

    def payload(self) -> Json:
        common = {"id": str(self.id), "guild_id": str(self.guild.id), "name": self.name, "type": self.kind}
        if not self.parent:
            voice = {"bitrate": 64_000, "user_limit": 0} if self.kind == VOICE else {}
            return common | voice | {"position": 0}
        return common | {
            "parent_id": str(self.parent.id),
            "owner_id": APPLICATION_ID,
            "message_count": 0,
            "member_count": 1,
            "thread_metadata": {
                "archived": self.archived,
                "locked": self.locked,
                "auto_archive_duration": 1440,
                "archive_timestamp": LONG_AGO,
            },
        }
