"""Getting a reply to the table, whatever happens to the interaction."""

import asyncio
import logging
from collections.abc import Awaitable, Callable

import discord

from bot.delivery import components
from bot.delivery.retry import ANSWER_DEADLINE, FAILURES, TRIES, persistently
from bot.ui.posts import Post, Reply, split

log = logging.getLogger(__name__)

ApiCall = Callable[[], Awaitable[object]]
PERMISSIONS = discord.Permissions(
    view_channel=True, send_messages=True, send_messages_in_threads=True, pin_messages=True, attach_files=True
)
ALREADY_ANSWERED = 40060
QUICK_TRIES = 3  # they span 1.5 s
NO_FILES = "⚠️ The file is missing: I need the Attach Files permission here."


async def deliver(
    interaction: discord.Interaction,
    reply: Reply,
    *,
    deferred: bool = False,
    on_answer: Callable[[bool], None] = lambda answered: None,
) -> None:
    """Sends the reply. The news goes out even if the interaction cannot be answered.

    `on_answer` learns whether it was, before the further messages, which may take minutes.
    """
    if (form := reply.form) and not deferred:
        on_answer(await _respond(lambda: interaction.response.send_modal(components.modal(form))))
        return
    private = reply.private
    if reply.form:
        private = Post("That took too long to open. Try again.")
    elif private and private.file and not interaction.app_permissions.attach_files:
        private = Post(f"{private.text}\n{NO_FILES}")
    whispers, news = split(private) if private else [], split(reply.public) if reply.public else []
    in_public = bool(news) and not reply.secret and not deferred
    first = (news if in_public else whispers or [Post("Done.")]).pop(0)
    if deferred:
        answered = await _attempt(lambda: _fill_in(interaction, first))
    else:
        answered = await _respond(lambda: _answer(interaction, first, in_public, reply.replaces))
    on_answer(answered)
    for number, post in enumerate([first, *news] if in_public and not answered else news):
        await _announce(interaction, post, number)
    for post in whispers if answered else []:
        await in_private(interaction, post)
    elsewhere = [
        (to, post) for to, other in reply.announcements if other.public for post in split(other.public)
    ]
    for number, (to, post) in enumerate(elsewhere):
        await send(interaction.client.get_partial_messageable(to), post, f"{interaction.id:x}:{number}")


async def defer(interaction: discord.Interaction) -> bool:
    """Holds the interaction open, in private since it may end in a refusal."""
    return await _respond(lambda: interaction.response.defer(ephemeral=True, thinking=True))


async def _fill_in(interaction: discord.Interaction, post: Post) -> None:
    await interaction.edit_original_response(**components.edit(post))


async def _answer(interaction: discord.Interaction, post: Post, in_public: bool, replaces: bool) -> None:
    if replaces:
        await interaction.response.edit_message(**components.edit(post))
    else:
        await interaction.response.send_message(**components.message(post), ephemeral=not in_public)


async def _announce(interaction: discord.Interaction, post: Post, number: int) -> None:
    """A message of its own; or a follow-up, where the bot may not post."""
    channel = interaction.client.get_partial_messageable(interaction.channel_id or 0)
    if not may_post(interaction) or not await send(channel, post, f"{interaction.id:x}.{number}"):
        await _attempt(lambda: interaction.followup.send(**components.message(post)))


async def send(channel: discord.PartialMessageable, post: Post, nonce: str) -> bool:
    """The nonce keeps a retry from posting twice."""
    return await _attempt(lambda: channel.send(**components.message(post), nonce=nonce), TRIES)


async def in_private(interaction: discord.Interaction, post: Post) -> bool:
    return await _attempt(lambda: interaction.followup.send(**components.message(post), ephemeral=True))


def may_post(interaction: discord.Interaction) -> bool:
    allowed = interaction.app_permissions
    in_thread = isinstance(interaction.channel, discord.Thread)
    may_send = allowed.send_messages_in_threads if in_thread else allowed.send_messages
    return allowed.view_channel and may_send and is_member(interaction)


def is_member(interaction: discord.Interaction) -> bool:
    """A server can install the commands without the bot."""
    return interaction.client.get_guild(interaction.guild_id or 0) is not None


def invite_link(client: discord.Client) -> str:
    return discord.utils.oauth_url(client.application_id or 0, permissions=PERMISSIONS)


def _respond(request: ApiCall) -> Awaitable[bool]:
    """A first answer. Left alone, discord.py would go on trying long after Discord has given up."""
    return _attempt(request, patience=ANSWER_DEADLINE)


async def _attempt(request: ApiCall, tries: int = QUICK_TRIES, patience: float | None = None) -> bool:
    try:
        async with asyncio.timeout(patience):
            await persistently(request, tries)
    except FAILURES as error:
        if isinstance(error, discord.HTTPException) and error.code == ALREADY_ANSWERED:
            return True  # an earlier try got through, though its answer was lost
        log.warning("A message was not delivered: %r", error)
        return False
    return True
