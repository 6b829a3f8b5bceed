"""`deathmark doctor --channel`: doing in a real channel what a fight does there, one step at a time."""

import io
from collections.abc import AsyncIterator, Awaitable, Callable
from functools import partial
from typing import Any

import discord

from bot.delivery import components, sender
from bot.picture import drawing
from bot.ui import board, map_words
from rules import engine
from rules.authority import Actor
from rules.commands.maps import CreateMap
from rules.commands.roster import AddHorror
from rules.dice.undone import Dice
from rules.input.fields import Stats
from rules.model.homebrew import Homebrew
from rules.text import listed
from rules.visibility.scene import scene_of

Finding = tuple[str, bool, str]  # what was checked, whether it is well, and what was found or is to be done
PORTAL = "In the developer portal, under Installation and Default Install Settings,"


async def findings(client: discord.Client, channel_id: int) -> AsyncIterator[Finding]:
    yield _install_settings(client)
    try:
        channel = await client.fetch_channel(channel_id)
    except (discord.NotFound, discord.Forbidden):
        invite = f"invite the bot ({sender.invite_link(client)})"
        yield (
            "Channel",
            False,
            f"I can't see it. Check the id, {invite} and let it view the channel. "
            "In a private thread, mention it.",
        )
        return
    if not isinstance(
        channel, discord.TextChannel | discord.Thread | discord.VoiceChannel | discord.StageChannel
    ):
        yield (
            "Channel",
            False,
            "That is no place for a fight. Give a server's text channel, thread or forum post.",
        )
        return
    yield "Channel", True, f"#{channel.name}"
    yield await _permissions(client, channel)
    async for finding in _tracker(channel):
        yield finding


def _names(permissions: discord.Permissions) -> str:
    names = ("view_channel" if name == "read_messages" else name for name, is_on in permissions if is_on)
    return listed((name.replace("_", " ").title().replace(" In ", " in ") for name in names), "and")


def _install_settings(client: discord.Client) -> Finding:
    """They decide what Add App gives. The invite link does not depend on them."""
    assert client.application
    for_servers = client.application.guild_integration_config
    settings = (for_servers and for_servers.oauth2_install_params) or client.application.install_params
    if not settings:
        return "Install settings", True, "there are none, so use the invite link"
    if "bot" not in settings.scopes:
        return (
            "Install settings",
            False,
            f"Add App installs the commands without the bot. {PORTAL} add the bot scope.",
        )
    if (
        missing := sender.PERMISSIONS & ~settings.permissions
    ).value and not settings.permissions.administrator:
        return "Install settings", False, f"Add App gives too little. {PORTAL} add {_names(missing)}."
    return "Install settings", True, "Add App installs the bot"


async def _permissions(client: discord.Client, channel: discord.abc.GuildChannel | discord.Thread) -> Finding:
    assert client.user
    needed = discord.Permissions(sender.PERMISSIONS.value)
    is_thread = isinstance(channel, discord.Thread)
    needed.update(
        send_messages=not is_thread, send_messages_in_threads=is_thread, pin_messages=_has_pins(channel)
    )
    try:
        server = await client.fetch_guild(channel.guild.id)
        ruling = await server.fetch_channel(getattr(channel, "parent_id", channel.id))
        allowed = ruling.permissions_for(await server.fetch_member(client.user.id))
    except discord.HTTPException as error:
        return (
            "Permissions",
            False,
            f"Discord would not tell them ({error.text}). The steps below still try them.",
        )
    # Without Send Messages, discord.py takes Attach Files for denied, even in the channel's threads.
    needed.attach_files = allowed.send_messages
    if (missing := needed & ~allowed).value:
        return "Permissions", False, f"Give the bot {_names(missing)} in the channel's settings."
    return "Permissions", True, _names(needed)


def _has_pins(channel: object) -> bool:
    return not isinstance(channel, discord.VoiceChannel | discord.StageChannel)


def _sample(title: str) -> tuple[dict[str, Any], discord.File]:
    """A tracker with a map in it."""
    overseer, homebrew, dice = Actor(1), Homebrew(), Dice(engine.no_die)
    fight = engine.start(overseer, title, homebrew, 1).fight
    for number, command in enumerate((AddHorror(Stats(name="Ghoul", level="1")), CreateMap("6x3")), 2):
        fight = engine.apply(fight, overseer, command, dice, homebrew, number).fight
    scene = scene_of(fight, full=False)
    assert scene
    gallery = {
        "type": discord.ComponentType.media_gallery.value,
        "items": [{"media": {"url": "attachment://map.png"}}],
    }
    arguments = components.panel(board.tracker(fight, ""), gallery)
    alt_text = map_words.picture(scene, 0).alt_text
    return arguments, discord.File(io.BytesIO(drawing.png(scene)), "map.png", description=alt_text)


async def _tracker(channel: discord.abc.Messageable) -> AsyncIterator[Finding]:
    first, picture = _sample("Deathmark's trial")
    try:
        message = await channel.send(**first, file=picture)
    except discord.HTTPException as error:
        remedy = "Let the bot send messages and attach files there, and check AutoMod."
        yield "Posting a tracker with a picture", False, f"{error.text}. {remedy}"
        return
    yield "Posting a tracker with a picture", True, "done"
    second, picture = _sample("Deathmark's trial, edited")
    steps: list[tuple[str, Callable[[], Awaitable[object]], str]] = [
        ("Pinning it", message.pin, "Give the bot Pin Messages, and unpin something if the pins are full."),
        (
            "Editing it",
            partial(message.edit, **second, attachments=[picture]),
            "Check AutoMod, and unlock the thread.",
        ),
        ("Deleting it", message.delete, "Delete it by hand, and let the bot view the channel."),
    ]
    if not _has_pins(channel):
        yield steps.pop(0)[0], True, "a voice channel's chat has no pins, and the tracker works without"
    for label, step, remedy in steps:
        try:
            await step()
            yield label, True, "done"
        except discord.HTTPException as error:
            yield label, False, f"{error.text}. {remedy}"
