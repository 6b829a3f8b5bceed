"""Each way of sending one message, with its retries."""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from contextlib import suppress

import discord
from msgspec.structs import replace

from bot.delivery import components
from bot.delivery.retry import ANSWER_DEADLINE, FAILURES, TRIES, persistently
from bot.ui.posts import Form, Post

log = logging.getLogger(__name__)

ApiCall = Callable[[], Awaitable[object]]
PERMISSIONS = discord.Permissions(
    view_channel=True, send_messages=True, send_messages_in_threads=True, pin_messages=True, attach_files=True
)
ALREADY_ANSWERED = 40060
QUICK_TRIES = 3  # they span 1.5 s


async def open_form(interaction: discord.Interaction, form: Form) -> bool:
    return await _respond(lambda: interaction.response.send_modal(components.modal(form, interaction.id)))


async def answer(interaction: discord.Interaction, post: Post, *, in_public: bool) -> tuple[bool, int | None]:
    """Whether the post is shown, and its id if Discord told it."""
    shown_as = None

    async def request() -> None:
        nonlocal shown_as
        response = await interaction.response.send_message(
            **components.message(post), ephemeral=not in_public
        )
        shown_as = response.message_id

    answered = await _respond(request)
    if in_public and not shown_as:  # Discord may have taken it, and been slow to say so
        with suppress(*FAILURES):
            return True, (await asyncio.wait_for(interaction.original_response(), ANSWER_DEADLINE)).id
    return answered, shown_as


async def answer_in_place(interaction: discord.Interaction, post: Post) -> bool:
    """The post takes the place of the message that was clicked."""
    return await _respond(
        lambda: interaction.response.edit_message(**components.edit(replace(post, pings=())))
    )


async def acknowledge(interaction: discord.Interaction) -> bool:
    """Answers a click with nothing. The clicked message is then its original response."""
    return await _respond(interaction.response.defer)


async def dismiss(interaction: discord.Interaction) -> None:
    await _attempt(interaction.delete_original_response)


async def defer(interaction: discord.Interaction) -> bool:
    """Holds the interaction open, in private since it may end in a refusal."""
    return await _respond(lambda: interaction.response.defer(ephemeral=True, thinking=True))


async def fill_in(interaction: discord.Interaction, post: Post) -> bool:
    return await _attempt(lambda: interaction.edit_original_response(**components.edit(post)))


async def announce(interaction: discord.Interaction, post: Post, number: int, *, is_barred: bool) -> None:
    """A message of its own; or a follow-up, where the bot may not post."""
    channel = interaction.client.get_partial_messageable(interaction.channel_id or 0)
    if (
        is_barred
        or not may_post(interaction)
        or not await send(channel, post, f"{interaction.id:x}.{number}")
    ):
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
