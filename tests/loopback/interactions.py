"""One interaction: the handle that a test holds, and what the bot's answers do to it."""

import asyncio
from collections.abc import Generator
from dataclasses import dataclass, field
from time import perf_counter
from typing import Any

from .errors import Refusal, invalid_body
from .guilds import Channel
from .identity import Json
from .limits import check_choices, check_modal
from .messages import EPHEMERAL, LOADING, File, Message

COMMAND, COMPONENT, AUTOCOMPLETE, MODAL_SUBMIT = 2, 3, 4, 5
REPLY, DEFER, DEFER_UPDATE, UPDATE, CHOICES, MODAL = 4, 5, 6, 7, 8, 9
TOKEN_LIFETIME = 15 * 60


@dataclass(slots=True, eq=False)
class Interaction:
    """Await it for the bot's first response; that gives this same object back, filled in."""

    payload: Json = field(repr=False)
    channel: Channel = field(repr=False)
    source: Message | None = None  # the message that was clicked
    delivered: bool = False  # whether a connected shard was sent it
    sent_at: float = field(default_factory=perf_counter)
    answered_at: float | None = None
    type: int | None = None  # of the first response
    data: Json = field(default_factory=dict)  # of the first response, as the bot sent it
    message: Message | None = None  # "@original", in its present state
    followups: list[Message] = field(default_factory=list)
    repeated_answers: int = 0  # acknowledgements refused with 40060
    refusal: Json | None = None  # why the latest response was refused
    _changed: asyncio.Event = field(default_factory=asyncio.Event, repr=False)

    def __await__(self) -> Generator[Any, None, "Interaction"]:
        return self.answered().__await__()

    async def answered(self, within: float = 10) -> "Interaction":
        return await self._wait(within, past_deferral=False)

    async def finished(self, within: float = 10) -> "Interaction":
        """Waits for the first response and, if that was "thinking", for what replaces it."""
        return await self._wait(within, past_deferral=True)

    async def _wait(self, within: float, past_deferral: bool) -> "Interaction":
        try:
            async with asyncio.timeout(within):
                while self.type is None or (past_deferral and self.message and self.message.loading):
                    self._changed.clear()
                    await self._changed.wait()
        except TimeoutError:
            raise TimeoutError(f"No answer in {within} s to {self.payload['data']}: {self}") from None
        return self

    @property
    def seconds(self) -> float:
        """From sending the interaction to accepting its first response."""
        return self.answered_at - self.sent_at

    @property
    def expired(self) -> bool:
        return perf_counter() - self.sent_at > TOKEN_LIFETIME

    def age(self, seconds: float) -> None:
        """As if it had been sent and answered that much earlier. The bot is not told."""
        self.sent_at -= seconds
        if self.answered_at is not None:
            self.answered_at -= seconds

    @property
    def text(self) -> str:
        return self.message.text if self.message else ""

    @property
    def choices(self) -> list[Json]:
        return self.data["choices"]

    def acknowledge(self, body: Json, uploads: list[File], deadline: float) -> Json:
        """Takes the bot's callback, and returns Discord's reply to it."""
        if self.type is not None:
            self.repeated_answers += 1
            raise Refusal(400, 40060, "Interaction has already been acknowledged.")
        kind, data, now = body["type"], body.get("data") or {}, perf_counter()
        try:
            if now - self.sent_at > deadline:
                raise Refusal(404, 10062, "Unknown interaction")
            self.message = self._apply(kind, data, uploads)
        except Refusal as refusal:
            self.refusal = refusal.body
            raise
        self.type, self.data, self.answered_at = kind, data, now
        self._changed.set()

        summary = {"id": self.payload["id"], "type": self.payload["type"]}
        resource: Json = {"type": kind}
        if self.message:
            summary["response_message_id"] = str(self.message.id)
            summary["response_message_loading"] = self.message.loading
            summary["response_message_ephemeral"] = self.message.ephemeral
        if kind in (REPLY, UPDATE):
            resource["message"] = self.message.payload()
        return {"interaction": summary, "resource": resource}

    def _apply(self, kind: int, data: Json, uploads: list[File]) -> Message | None:
        asked = self.payload["type"]
        if (kind == CHOICES) != (asked == AUTOCOMPLETE):
            raise invalid_body("type", "Choices answer an autocomplete, and nothing else does.")
        if kind == REPLY:
            return self.channel.post(data, uploads)
        if kind == DEFER:
            flags = LOADING | (data.get("flags") or 0) & EPHEMERAL
            return self.channel.store(Message(self.channel.id, flags))
        if kind == UPDATE and self.source:
            return self.channel.edit(self.source, data, uploads)
        if kind == DEFER_UPDATE and self.source:
            return self.source
        if kind == CHOICES:
            return check_choices(data["choices"])
        if kind == MODAL and asked != MODAL_SUBMIT:
            return check_modal(data)
        raise invalid_body("type", f"Response type {kind} cannot answer this interaction.")

    def follow_up(self, body: Json, uploads: list[File]) -> Message:
        if self.message and self.message.loading and not self.message.deleted:
            return self.edit(self.message, body, uploads)
        self.followups.append(self.channel.post(body, uploads))
        return self.followups[-1]

    def edit(self, message: Message, body: Json, uploads: list[File]) -> Message:
        self.channel.edit(message, body, uploads)
        self._changed.set()
        return message

    def find_message(self, reference: str) -> Message:
        for message in (self.message, *self.followups):
            named = message is self.message and reference == "@original"
            if message and not message.deleted and (named or reference == str(message.id)):
                return message
        raise Refusal(404, 10008, "Unknown Message")
