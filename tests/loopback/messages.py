"""Messages and their files."""

from dataclasses import dataclass, field
from time import perf_counter

from .components import BUTTON, TEXT_DISPLAY, walk
from .errors import invalid_body
from .identity import BOT_USER, LONG_AGO, Json, snowflake
from .limits import check_message

EPHEMERAL, LOADING, COMPONENTS_V2 = 1 << 6, 1 << 7, 1 << 15


@dataclass(slots=True)
class File:
    name: str
    content: bytes
    id: int = field(default_factory=snowflake)
    url: str = ""

    def payload(self) -> Json:
        return {
            "id": str(self.id),
            "filename": self.name,
            "size": len(self.content),
            "url": self.url,
            "proxy_url": self.url,
        }


@dataclass(slots=True, eq=False)
class Message:
    channel_id: int
    flags: int = 0
    id: int = field(default_factory=snowflake)
    content: str = ""
    embeds: list[Json] = field(default_factory=list)
    components: list[Json] = field(default_factory=list)
    files: list[File] = field(default_factory=list)
    allowed_mentions: Json | None = None  # of the latest send or edit; None lets every mention ping
    nonce: str | None = None
    pinned: bool = False
    deleted: bool = False
    edits: int = 0
    written_at: float = 0.0

    @property
    def ephemeral(self) -> bool:
        return bool(self.flags & EPHEMERAL)

    @property
    def loading(self) -> bool:
        """Whether this is still the placeholder of a deferred answer."""
        return bool(self.flags & LOADING)

    @property
    def text(self) -> str:
        """The content of a classic message, or the text displays of a V2 one."""
        displays = (part["content"] for part in walk(self.components) if part["type"] == TEXT_DISPLAY)
        return self.content or "\n".join(displays)

    @property
    def buttons(self) -> list[str]:
        return [part.get("label", "") for part in walk(self.components) if part["type"] == BUTTON]

    def write(self, body: Json, uploads: list[File]) -> None:
        """Takes the fields that a request names, or refuses it and changes nothing."""
        content = body.get("content", self.content) or ""
        embeds = body.get("embeds", self.embeds) or []
        components = body.get("components", self.components) or []
        files = self.files
        if "attachments" in body:
            kept = {str(attachment["id"]) for attachment in body["attachments"] or []}
            files = [file for file in files if str(file.id) in kept]
        files = files + uploads
        v2 = (self.flags | (body.get("flags") or 0)) & COMPONENTS_V2
        check_message(content, embeds, components, files, bool(v2))
        if len(str(body.get("nonce", ""))) > 25:
            raise invalid_body("nonce", "Must be 25 or fewer in length.")
        self.content, self.embeds, self.components, self.files = content, embeds, components, files
        self.flags = self.flags & ~LOADING | v2
        self.allowed_mentions = body.get("allowed_mentions")
        self.written_at = perf_counter()

    def payload(self) -> Json:
        return {
            "id": str(self.id),
            "channel_id": str(self.channel_id),
            "type": 0,
            "author": BOT_USER,
            "content": self.content,
            "embeds": self.embeds,
            "components": self.components,
            "attachments": [file.payload() for file in self.files],
            "flags": self.flags,
            "pinned": self.pinned,
            "timestamp": LONG_AGO,
            "edited_timestamp": None,
            "tts": False,
            "mention_everyone": False,
            "mentions": [],
            "mention_roles": [],
        }
