"""Spotting the same thing twice: an interaction delivered again, or a command retried by its user."""

import asyncio
from collections import OrderedDict
from typing import Any, NamedTuple, cast
from zlib import crc32

import discord
import msgspec
from msgspec import Struct, field

from bot.delivery.retry import ANSWER_DEADLINE
from bot.ui.custom_ids import of_any_opening
from bot.ui.posts import TEXT_LIMIT, Post, clip

REMEMBERED = 2000  # interactions, to spot one that is delivered twice
UNANSWERED = 100  # results kept for a retry
RETRY_WINDOW = 120  # seconds in which the same command again counts as a retry

Who = tuple[int | None, int]  # a channel and a user


def request_of(interaction: discord.Interaction) -> int:
    """The same for the same command with the same options. A form's id differs at each opening."""
    data = cast(dict[str, Any], interaction.data)
    asked = (data.get(part) for part in ("name", "options", "values", "components"))
    return crc32(msgspec.json.encode([of_any_opening(data.get("custom_id", "")), *asked], order="sorted"))


class Attempt(Struct):
    interaction: discord.Interaction
    who: Who
    earlier: "Attempt | None"
    is_retry: bool = False
    settled: asyncio.Event = field(default_factory=asyncio.Event)

    @property
    def at(self) -> float:
        """By Discord's clock."""
        return self.interaction.created_at.timestamp()


class Missed(NamedTuple):
    request: int
    until: float
    result: Post


class Repeats:
    def __init__(self) -> None:
        self._seen: OrderedDict[int, None] = OrderedDict()
        self._under_way: dict[Who, Attempt] = {}
        self._missed: dict[Who, Missed] = {}

    def begin(self, interaction: discord.Interaction) -> Attempt | None:
        """None for an interaction that has been here before."""
        if interaction.id in self._seen:
            return None
        self._seen[interaction.id] = None
        if len(self._seen) > REMEMBERED:
            self._seen.popitem(last=False)
        who = (interaction.channel_id, interaction.user.id)
        attempt = self._under_way[who] = Attempt(interaction, who, self._under_way.get(who))
        return attempt

    async def missed_result(self, attempt: Attempt) -> Post | None:
        """Someone who saw a command fail will try it again, though it went through."""
        again, earlier = attempt.interaction, attempt.earlier
        # They see the failure at the deadline, which can be before the bot does.
        if (
            earlier
            and attempt.at - earlier.at >= ANSWER_DEADLINE
            and request_of(earlier.interaction) == request_of(again)
        ):
            await earlier.settled.wait()
        missed = self._missed.get(attempt.who)
        if not missed or missed.request != request_of(again) or attempt.at > missed.until:
            return None
        attempt.is_retry = True
        return missed.result

    def settle(self, attempt: Attempt, result: Post | None, *, answered: bool) -> None:
        """`result` is what must not happen twice by mistake."""
        attempt.settled.set()
        attempt.earlier = None
        if self._under_way.get(attempt.who) is attempt:
            del self._under_way[attempt.who]
        if answered and (result or attempt.is_retry):
            self._missed.pop(attempt.who, None)
        elif result:
            self.note_missed(attempt.who, request_of(attempt.interaction), attempt.at, result)

    def note_missed(self, who: Who, request: int, at: float, result: Post) -> None:
        recent = list(self._missed.items())[-UNANSWERED:]
        self._missed = {other: missed for other, missed in recent if missed.until >= at}
        shown = Post(clip(result.text, 2 * TEXT_LIMIT), file=result.file)
        self._missed[who] = Missed(request, at + RETRY_WINDOW, shown)
