"""After a kill: showing what was stored and never answered, and nothing that was."""

import asyncio
from contextlib import suppress
from functools import partial

import discord
from msgspec.structs import replace

from bot import internals
from bot.delivery import components, sender
from bot.delivery.clock import Clock
from bot.delivery.live_messages import Live, LiveMessages
from bot.delivery.repeats import Repeats
from bot.delivery.retry import ANSWER_DEADLINE, FAILURES
from bot.service import live
from bot.storage import unanswered
from bot.storage.database import Database
from bot.storage.messages import note_shown
from bot.storage.unanswered import Unanswered
from bot.ui.posts import TEXT_LIMIT, Post, clip, split

TOKEN_LIFE = 15 * 60  # seconds


class Recovery:
    def __init__(
        self,
        client: discord.Client,
        database: Database,
        messages: LiveMessages,
        repeats: Repeats,
        clock: Clock,
    ) -> None:
        self._client = client
        self._database = database
        self._messages = messages
        self._repeats = repeats
        self._clock = clock
        self._expected: list[Live] = []
        self._commands: list[tuple[Unanswered, discord.Message | None]] = []  # each with its answer so far

    async def prepare(self) -> None:
        """Before any interaction, so that nothing under way is taken for something missed."""
        updates, commands = await self._database.run(lambda db: (live.unfinished(db), unanswered.every(db)))
        self._expected = self._messages.expect(updates)
        answers = await asyncio.gather(*map(self._answer_to, commands))
        self._commands = list(zip(commands, answers, strict=True))
        for command, answer in self._commands:
            if not answer or answer.flags.loading:
                who = (command.channel, command.user)
                self._repeats.note_missed(who, command.request, self._clock.now(), _result_of(command))
            elif not answer.flags.ephemeral:
                self._adopt(command, answer)

    async def _answer_to(self, command: Unanswered) -> discord.Message | None:
        """Discord may have taken the answer, or a deferral, just before the kill."""
        if self._clock.now() - discord.utils.snowflake_time(command.id).timestamp() > TOKEN_LIFE:
            return None
        with suppress(*FAILURES):
            fetching = internals.original_response(self._client, command.token)
            return await asyncio.wait_for(fetching, ANSWER_DEADLINE)
        return None

    def _adopt(self, command: Unanswered, answer: discord.Message) -> None:
        """The answer is the command's first new message. That is stored, in case of another kill."""
        own = next((each for each in self._expected if each.wanted.row.step == command.id), None)
        if own and own.is_new and answer.content.startswith(story := own.wanted.row.story.strip()):
            own.id, own.shown = answer.id, len(story)
            self._database.soon(
                partial(note_shown, key=own.wanted.row.key, id_=own.id, start=own.start, shown=own.shown)
            )

    async def post(self) -> None:
        self._messages.publish_unasked(self._expected)
        commands, self._expected, self._commands = self._commands, [], []
        await asyncio.gather(*(self._post(*each) for each in commands))

    async def _post(self, command: Unanswered, answer: discord.Message | None) -> None:
        if answer and answer.flags.loading:  # it would go on thinking, and only its sender sees it
            shown = replace(result := _result_of(command), text=clip(result.text, TEXT_LIMIT))
            with suppress(*FAILURES):
                await answer.edit(**components.edit(shown))
        if command.is_public and (not answer or answer.flags.ephemeral):
            channel = self._client.get_partial_messageable(command.channel)
            for number, post in enumerate(split(Post(f"{command.result}\n{live.MISSED}"))):
                await sender.send(channel, post, f"{command.id:x}.{number}")
        self._database.soon(partial(unanswered.delete, id_=command.id))


def _result_of(command: Unanswered) -> Post:
    file = (command.file_name, command.file) if command.file_name and command.file else None
    return Post(command.result, file=file)
