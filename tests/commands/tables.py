"""Saved Hunters, the tables that they sit at, and moving between channels."""

import discord

from bot.storage import fights
from bot.storage.sheets import SavedSheets
from rules.model.sheet import Kind
from tests.commands.game import GM


async def _shelf(game, who, read):
    owner = game.people[who].id
    return await game.bot.database.run(lambda db: read(SavedSheets(db, game.guild.id, owner, Kind.HUNTER)))


async def record(game, who, name=None):
    """The person's saved Hunter, who by default has their name."""
    return await _shelf(game, who, lambda shelf: shelf.get(name or who))


async def saved_names(game, who):
    return await _shelf(game, who, lambda shelf: shelf.names())


async def saved_hp(game, *people):
    return [(await record(game, who)).hp for who in people]


async def saved_statuses(game, who):
    return [applied.name for applied in (await record(game, who)).statuses]


async def seat(game, who, name=None):
    """The channel of the table that may change the saved Hunter, if any may."""
    fight = (await _shelf(game, who, lambda shelf: shelf.seat(name or who))).fight
    row = fight and await game.bot.database.run(lambda db: fights.by_id(db, fight))
    return row and (row.home if row.ended else row.channel)


async def table(game, channel=None):
    """A channel's newest fight or party."""
    return (
        await game.bot.database.run(lambda db: fights.newest_in(db, (channel or game.channel).id))
    ).fight()


async def present(game, channel=None):
    return [creature.name for creature in (await table(game, channel)).creatures]


async def member(game, name):
    return next(hunter for hunter in (await table(game)).hunters if hunter.name == name)


async def fight_file(game, who=GM):
    return "fight.json", await (await game.run(who, "encounter export")).file()


def move(game, name="attic"):
    """Goes to a new channel, and returns the one that was left."""
    left, game.channel = game.channel, game.guild.create_text_channel(name)
    return left


async def enter_thread(game):
    """Goes to a new thread, and returns its parent."""
    parent = game.channel
    await game.bot.get_channel(parent.id).create_thread(name="side", type=discord.ChannelType.public_thread)
    await game.env.settle()
    game.channel = parent.threads[-1]
    return parent


async def delete(game, channel):
    game.env.backend.delete_channel(channel.id)
    await game.env.settle()
