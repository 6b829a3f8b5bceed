"""Spotting the same thing twice: an interaction delivered again, or a command retried by its user."""

import asyncio
from collections import OrderedDict

import discord
from msgspec import Struct, field

from bot.delivery.retry import ANSWER_DEADLINE
from bot.ui.posts import TEXT_LIMIT, Post, clip

REMEMBERED = 2000  # interactions, to spot one that is delivered twice
UNANSWERED = 100  # results kept for a retry
RETRY_WINDOW = 120  # seconds in which the same command again counts as a retry

Who = tuple[int | None, int]  # a channel and a user


class Attempt(Struct):
    interaction: discord.Interaction
    who: Who
    earlier: "Attempt | None"
    is_retry: bool = False
    settled: asyncio.Event = field(default_factory=asyncio.Event)


def _apart(first: discord.Interaction, second: discord.Interaction) -> float:
    """Seconds, by Discord's clock."""
    return (second.created_at - first.created_at).total_seconds()


class Repeats:
    def __init__(self) -> None:
        self._seen: OrderedDict[int, None] = OrderedDict()
        self._under_way: dict[Who, Attempt] = {}
        self._unanswered: dict[Who, tuple[discord.Interaction, str]] = {}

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

    async def missed_result(self, attempt: Attempt) -> str | None:
        """Someone who saw a command fail will try it again, though it went through."""
        again, earlier = attempt.interaction, attempt.earlier
        # They see the failure at the deadline, which can be before the bot does.
        if (
            earlier
            and earlier.interaction.data == again.data
            and _apart(earlier.interaction, again) >= ANSWER_DEADLINE
        ):
            await earlier.settled.wait()
        failed = self._unanswered.get(attempt.who)
        if not failed or failed[0].data != again.data or _apart(failed[0], again) > RETRY_WINDOW:
            return None
        attempt.is_retry = True
        return failed[1]

    def settle(self, attempt: Attempt, result: Post | None, *, answered: bool) -> None:
        """`result` is what must not happen twice by mistake."""
        attempt.settled.set()
        attempt.earlier = None
        if self._under_way.get(attempt.who) is attempt:
            del self._under_way[attempt.who]
        if answered and (result or attempt.is_retry):
            self._unanswered.pop(attempt.who, None)
        elif result:
            self._unanswered = {
                who: failed
                for who, failed in list(self._unanswered.items())[-UNANSWERED:]
                if _apart(failed[0], attempt.interaction) <= RETRY_WINDOW
            }
            self._unanswered[attempt.who] = (attempt.interaction, clip(result.text, 2 * TEXT_LIMIT))
