"""After a kill: showing what was stored and never answered, and nothing that was."""

import asyncio
from contextlib import suppress
from functools import partial

import discord

from bot import internals
from bot.delivery import sender
from bot.delivery.clock import Clock
from bot.delivery.live_messages import Live, LiveMessages
from bot.delivery.repeats import Repeats
from bot.delivery.retry import ANSWER_DEADLINE, FAILURES
from bot.service import live
from bot.storage import unanswered
from bot.storage.database import Database
from bot.storage.unanswered import Unanswered
from bot.ui.posts import Post, split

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
        self._client, self._database, self._messages, self._repeats, self._clock = (
            client,
            database,
            messages,
            repeats,
            clock,
        )
        self._expected: list[Live] = []
        self._commands: list[Unanswered] = []

    async def prepare(self) -> None:
        """Before any interaction, so that nothing under way is taken for something missed."""
        updates, commands = await self._database.run(lambda db: (live.unfinished(db), unanswered.every(db)))
        self._expected = self._messages.expect(updates)
        answers = await asyncio.gather(*map(self._answer_to, commands))
        for command, answer in zip(commands, answers, strict=True):
            if answer and self._adopt(command, answer):
                self._database.soon(partial(unanswered.delete, id_=command.id))
                continue
            self._commands.append(command)
            if not answer:
                file = (command.file_name, command.file) if command.file_name and command.file else None
                who = (command.channel, command.user)
                self._repeats.note_missed(
                    who, command.request, self._clock.now(), Post(command.result, file=file)
                )

    async def _answer_to(self, command: Unanswered) -> discord.Message | None:
        """Discord may have taken the answer just before the kill."""
        if self._clock.now() - discord.utils.snowflake_time(command.id).timestamp() > TOKEN_LIFE:
            return None
        with suppress(*FAILURES):
            answer = await asyncio.wait_for(
                internals.original_response(self._client, command.token), ANSWER_DEADLINE
            )
            return None if answer.flags.loading else answer
        return None

    def _adopt(self, command: Unanswered, answer: discord.Message) -> bool:
        """False if a public result is still to be posted."""
        for own in (each for each in self._expected if each.wanted.row.step == command.id and each.is_new):
            if not answer.flags.ephemeral and answer.content.startswith(
                story := own.wanted.row.story.strip()
            ):
                own.id, own.shown = answer.id, len(story)
        return not (command.is_public and answer.flags.ephemeral)

    async def post(self) -> None:
        self._messages.publish_unasked(self._expected)
        commands, self._expected, self._commands = self._commands, [], []
        await asyncio.gather(*map(self._post, commands))

    async def _post(self, command: Unanswered) -> None:
        channel = self._client.get_partial_messageable(command.channel)
        for number, post in enumerate(
            split(Post(f"{command.result}\n{live.MISSED}")) if command.is_public else ()
        ):
            await sender.send(channel, post, f"{command.id:x}.{number}")
        self._database.soon(partial(unanswered.delete, id_=command.id))
