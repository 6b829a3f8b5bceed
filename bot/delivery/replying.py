"""Getting a reply to the table, whatever happens to the interaction."""

from collections.abc import Callable

import discord
from msgspec import Struct

from bot.delivery import sender
from bot.delivery.live_messages import Live, LiveMessages
from bot.ui.posts import Post, Reply, split

NO_FILES = "⚠️ The file is missing: I need the Attach Files permission here."


class Delivery(Struct):
    interaction: discord.Interaction
    reply: Reply
    messages: LiveMessages
    expected: list[Live]
    deferred: bool = False

    async def run(self, on_answer: Callable[[bool], None]) -> None:
        """The news goes out even if the interaction cannot be answered.

        `on_answer` learns whether it was, before the further messages, which may take minutes.
        """
        interaction, reply = self.interaction, self.reply
        if reply.form and not self.deferred:
            on_answer(await sender.open_form(interaction, reply.form))
            return
        whispers, news = await self._whispers(), split(reply.public) if reply.public else []
        answered = await self._answer(whispers, news)
        on_answer(answered)
        is_barred = self.messages.access.is_barred(interaction.channel_id or 0)
        for number, post in enumerate(news):
            await sender.announce(interaction, post, number, is_barred=is_barred)
        if self.expected:
            await self.messages.publish([live for live in self.expected if live.is_new], interaction)
        for post in whispers if answered else []:
            await sender.in_private(interaction, post)
        if self.expected:
            await self.messages.publish([live for live in self.expected if not live.is_new], interaction)
        if answered and self._dismisses:
            await sender.dismiss(interaction)
        elsewhere = [
            (to, post) for to, other in reply.announcements if other.public for post in split(other.public)
        ]
        for number, (to, post) in enumerate(elsewhere):
            await sender.send(
                interaction.client.get_partial_messageable(to), post, f"{interaction.id:x}:{number}"
            )

    @property
    def _dismisses(self) -> bool:
        return self.reply.dismisses and not self.reply.private and not self.deferred

    async def _whispers(self) -> list[Post]:
        private = self.reply.private
        if self.reply.form:
            private = Post("That took too long to open. Try again.")
        elif private and private.file and not self.interaction.app_permissions.attach_files:
            private = Post(f"{private.text}\n{NO_FILES}")
        elif private and private.picture:
            may_attach = self.interaction.app_permissions.attach_files
            private = await self.messages.painter.illustrate(private, may_attach=may_attach)
        return split(private) if private else []

    async def _answer(self, whispers: list[Post], news: list[Post]) -> bool:
        """The first response. Whatever it has shown is taken off its list."""
        interaction, reply = self.interaction, self.reply
        if self.deferred:
            return await sender.fill_in(interaction, whispers.pop(0) if whispers else Post("Done."))
        if self._dismisses:
            return await sender.acknowledge(interaction)
        in_place = reply.replaces or reply.dismisses
        if not reply.secret and news:
            if in_place:
                answered = await sender.answer_in_place(interaction, news[0])
            else:
                answered, _ = await sender.answer(interaction, news[0], in_public=True)
            del news[:answered]
            return answered
        if (
            not reply.secret
            and not in_place
            and (live := self.messages.answer_to(interaction, self.expected))
        ):
            return await self.messages.answer(interaction, live)
        if interaction.message and not whispers:
            return await sender.acknowledge(interaction)
        first = whispers.pop(0) if whispers else Post("Done.")
        if first.file and not first.picture:  # an upload may outlast the deadline
            await (sender.acknowledge if in_place else sender.defer)(interaction)
            return await sender.fill_in(interaction, first)
        if in_place:
            return await sender.answer_in_place(interaction, first)
        return (await sender.answer(interaction, first, in_public=False))[0]
