"""What a test can learn of a game without reading the bot's sentences."""

import re

import msgspec

from bot.storage import servers
from rules.model.fight import Fight
from tests.commands.game import ASK, REOPEN


async def exported(game):
    return msgspec.convert((await game.export())["fight"], Fight)


async def creature(game, name):
    """The whole creature, of which `Game.creature` gives the summary."""
    return next(c for c in (await exported(game)).creatures if c.name == name)


async def hp(game, name):
    return (await game.creature(name))["hp"]


async def statuses(game, name):
    """Each status on the creature, and the name of its source if it has one."""
    names = {c.id: c.name for c in (await exported(game)).creatures}
    return {applied.name: names.get(applied.source) for applied in (await creature(game, name)).statuses}


async def turn(game):
    return (await game.export())["turn"]


async def waiting(game):
    return [(prompt["kind"], prompt["creature"]) for prompt in (await game.export())["waiting"]]


async def homebrew(game):
    return await game.bot.database.run(lambda db: servers.homebrew(db, game.guild.id))


async def refused(game, action):
    """Awaits the action, which must be answered only in private, open nothing and change nothing."""
    before = await game.stored()
    said = await action
    assert said.private
    assert not (said.public or said.result.modal)
    assert said.buttons in ([], [ASK], [REOPEN], [REOPEN, ASK])
    assert await game.kept_nothing(before, said)
    return said


def shows(text, *facts):
    """Whether each name or number is in the text, whole, in any order and among any words."""
    return all(re.search(rf"(?<!\w)(?<!\d\.){re.escape(str(fact))}(?!\w|\.\d)", text) for fact in facts)
