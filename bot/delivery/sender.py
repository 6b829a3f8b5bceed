"""Getting a reply to the table, whatever happens to the interaction."""

import logging
from collections.abc import Awaitable, Callable

import discord

from bot.delivery import components
from bot.delivery.retry import FAILURES, persistently
from bot.ui.posts import Post, Reply, split

log = logging.getLogger(__name__)

ALREADY_ANSWERED = 40060
NO_FILES = "⚠️ The file is missing: I need the Attach Files permission here."


async def deliver(
    interaction: discord.Interaction, reply: Reply, on_failure: Callable[[], None] = lambda: None
) -> bool:
    """Sends the reply. It has failed if the interaction went unanswered, though the news still goes out."""
    deferred = interaction.response.is_done()
    if reply.form and not deferred:
        return await _attempt(interaction.response.send_modal(components.modal(reply.form)))
    private = reply.private
    if reply.form:
        private = Post("That took too long to open. Try again.")
    elif private and private.file and not interaction.app_permissions.attach_files:
        private = Post(f"{private.text}\n{NO_FILES}")
    whispers, news = split(private) if private else [], split(reply.public) if reply.public else []
    in_public = bool(news) and not reply.secret and not deferred
    first = (news if in_public else whispers or [Post("Done.")]).pop(0)
    answered = await _attempt(_answer(interaction, first, in_public=in_public, replaces=reply.replaces))
    if not answered:
        on_failure()
    for number, post in enumerate([first, *news] if in_public and not answered else news):
        await _announce(interaction, post, number)
    for post in whispers if answered else []:
        await whisper(interaction, post)
    return answered


async def _answer(interaction: discord.Interaction, post: Post, *, in_public: bool, replaces: bool) -> None:
    arguments = components.message(post)
    if interaction.response.is_done():
        attachments = [arguments.pop("file")] if post.file else []
        await interaction.edit_original_response(**arguments, attachments=attachments)
    elif replaces:
        await interaction.response.edit_message(view=arguments.pop("view", None), **arguments)
    else:
        await interaction.response.send_message(**arguments, ephemeral=not in_public)


async def _announce(interaction: discord.Interaction, post: Post, number: int) -> None:
    """A message of its own; or a follow-up, where the bot may not post."""
    channel = interaction.client.get_partial_messageable(interaction.channel_id or 0)
    if not may_post(interaction) or not await send(channel, post, f"{interaction.id:x}.{number}"):
        await _attempt(interaction.followup.send(**components.message(post)))


async def send(channel: discord.PartialMessageable, post: Post, nonce: str) -> bool:
    """The nonce keeps a retry from posting twice."""
    return await _attempt(persistently(lambda: channel.send(**components.message(post), nonce=nonce)))


async def whisper(interaction: discord.Interaction, post: Post) -> bool:
    return await _attempt(interaction.followup.send(**components.message(post), ephemeral=True))


def may_post(interaction: discord.Interaction) -> bool:
    allowed = interaction.app_permissions
    in_thread = isinstance(interaction.channel, discord.Thread)
    return allowed.view_channel and (allowed.send_messages_in_threads if in_thread else allowed.send_messages)


async def _attempt(request: Awaitable[object]) -> bool:
    try:
        await request
    except FAILURES as error:
        if isinstance(error, discord.HTTPException) and error.code == ALREADY_ANSWERED:
            return True  # an earlier try got through, though its answer was lost
        log.warning("A message was not delivered: %r", error)
        return False
    return True
