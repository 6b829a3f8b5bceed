"""Messages and their files."""

import re
import struct
from dataclasses import dataclass, field, replace
from time import perf_counter

from .components import BUTTON, TEXT_DISPLAY, walk
from .errors import invalid_body
from .identity import BOT_USER, LONG_AGO, Json, snowflake
from .limits import check_message

EPHEMERAL, LOADING, COMPONENTS_V2 = 1 << 6, 1 << 7, 1 << 15
PNG = b"\x89PNG\r\n\x1a\n"


@dataclass(slots=True)
class File:
    name: str
    content: bytes
    id: int = field(default_factory=snowflake)
    url: str = ""
    description: str | None = None  # a picture's alt text
    slot: str = ""  # the part of the request that it came in, such as files[0]

    def payload(self) -> Json:
        payload = {
            "id": str(self.id),
            "filename": self.name,
            "size": len(self.content),
            "url": self.url,
            "proxy_url": self.url,
        }
        if self.description:
            payload["description"] = self.description
        if self.content.startswith(PNG):
            width, height = struct.unpack_from(">II", self.content, 16)
            payload |= {"content_type": "image/png", "width": width, "height": height}
        return payload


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
    as_posted: tuple[str, Json | None] | None = None  # its first text and allowed mentions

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

    @property
    def options(self) -> list[str]:
        """The labels in its menus."""
        return [option["label"] for part in walk(self.components) for option in part.get("options", ())]

    @property
    def pinged(self) -> set[int]:
        """Only a user who is named in the text is notified, and never by an edit."""
        text, allowed = self.as_posted or ("", None)
        named = set(map(int, re.findall(r"<@!?(\d+)>", text)))
        if allowed is None or "users" in allowed.get("parse", ()):
            return named
        return named & set(map(int, allowed.get("users", ())))

    def write(self, body: Json, uploads: list[File]) -> None:
        """Takes the fields that a request names, or refuses it and changes nothing."""
        content = body.get("content", self.content) or ""
        embeds = body.get("embeds", self.embeds) or []
        components = body.get("components", self.components) or []
        files = self._files_after(body, uploads)
        v2 = (self.flags | (body.get("flags") or 0)) & COMPONENTS_V2
        check_message(content, embeds, components, files, bool(v2))
        if len(str(body.get("nonce", ""))) > 25:
            raise invalid_body("nonce", "Must be 25 or fewer in length.")
        self.content, self.embeds, self.components, self.files = content, embeds, components, files
        self.flags = self.flags & ~LOADING | v2
        self.allowed_mentions = body.get("allowed_mentions")
        self.written_at = perf_counter()

    def _files_after(self, body: Json, uploads: list[File]) -> list[File]:
        """`attachments` lists all that an edit leaves: old files by id, and uploads by number."""
        if "attachments" not in body:
            return self.files + uploads
        known = {str(file.id): file for file in self.files}
        known |= {file.slot.removeprefix("files[").removesuffix("]"): file for file in uploads}
        files = []
        for entry in body["attachments"] or []:
            if not (file := known.pop(str(entry["id"]), None)):
                raise invalid_body("attachments", f"There is no attachment {entry['id']}.")
            name, description = entry.get("filename") or file.name, entry.get("description", file.description)
            files.append(replace(file, name=name, description=description))
        is_edit = self.written_at or self.loading
        return files if is_edit else files + list(known.values())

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
