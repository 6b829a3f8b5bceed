"""Whether a reply is an answer or a refusal, and when its result showed."""

import asyncio
from collections.abc import Iterator
from typing import NamedTuple

from benchmarks.controls import controls, is_tracker
from benchmarks.rig import PATIENCE, POLL, Invalid, Rig
from tests.loopback.interactions import CHOICES, DEFER, DEFER_UPDATE, Interaction
from tests.loopback.messages import PNG, Message

REFUSAL_BUTTONS = {"button `plea`", "button `reopen`"}
PLAIN_ANSWERS = ("Done.", "Imported.", "🗺️")  # how the answers start that would pass for refusals
NOTHING_DONE = ("so that did nothing", "That went through the first time")


async def accepted(sent: Interaction, says: str = "") -> Interaction:
    """The reply, unless it could be a refusal or an error. An answer that looks like one must contain `says`.

    A click that is only acknowledged has to be followed by a message or an edit, which is waited for.
    """
    reply = await sent.finished(PATIENCE)
    if reply.type == DEFER_UPDATE:
        async with asyncio.timeout(PATIENCE):
            while not any(_written_since(reply, reply.answered_at)):  # noqa: ASYNC110 (edits have no event)
                await asyncio.sleep(POLL)
    elif _looks_refused(reply) and not (says and says in reply.text):
        raise Invalid(f"Refused or failed: {reply.payload['data']}\nThe answer: {reply.text or reply.data}")
    return reply


def _looks_refused(reply: Interaction) -> bool:
    """A refusal is private, with no file or Markdown, and no button unless it offers another try."""
    message = reply.message
    if reply.type == CHOICES:
        return not reply.choices
    if not message or not message.ephemeral or message.text.startswith(PLAIN_ANSWERS):
        return False
    if any(name in REFUSAL_BUTTONS for name, _, _ in controls(message)):
        return True
    if any(words in message.text for words in NOTHING_DONE):
        return True
    return not (
        message.components or message.files or "**" in message.text or message.text.startswith("### ")
    )


def _written_since(reply: Interaction, moment: float) -> Iterator[Message]:
    return (each for each in reply.channel.messages if each.written_at >= moment and not is_tracker(each))


def _first_shown_at(reply: Interaction) -> float:
    if reply.type == DEFER_UPDATE:
        return min(message.written_at for message in _written_since(reply, reply.answered_at))
    return reply.message.written_at if reply.type == DEFER else reply.answered_at


def seconds(reply: Interaction) -> float:
    """Until the first answer showed; "thinking" and a bare acknowledgement do not count."""
    return _first_shown_at(reply) - reply.sent_at


class Result(NamedTuple):
    seconds: float
    calls: int  # to Discord, the one that showed it included
    calls_to_answer: int  # of those, up to the first thing that showed
    picture: int  # bytes uploaded, if there was a new one


class Stopwatch:
    """Times a reply until the last of its news is in public, or else until its private answer.

    A message that only loses its closing lines is no news. So this has to read each reply of a channel in
    turn, once the bot has settled, with nothing else in flight.
    """

    def __init__(self, rig: Rig) -> None:
        self._rig = rig
        self._texts: dict[int, str] = {}

    def read(self, reply: Interaction) -> Result:
        public = [each for each in _written_since(reply, 0) if not each.ephemeral]
        news = [
            message.written_at
            for message in public
            if message.written_at >= reply.sent_at
            and not self._texts.get(message.id, "").startswith(message.text)
        ]
        self._texts = {message.id: message.text for message in public}
        answered_at = _first_shown_at(reply)
        shown_at = max([answered_at, *news])
        calls = [each for each in self._rig.requests_since(reply.sent_at) if each.received_at <= shown_at]
        pictures = [
            len(file.content) for call in calls for file in call.files if file.content.startswith(PNG)
        ]
        first = sum(call.received_at <= answered_at for call in calls)
        return Result(shown_at - reply.sent_at, len(calls), first, max(pictures, default=0))
