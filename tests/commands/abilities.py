"""Giving out abilities, and using them by their buttons."""

import discord

from bot.demo.stage import parts
from tests.commands.game import ASK, GM, labels
from tests.commands.tables import table


async def learn(game, who, name, **options):
    """Saves an ability of the person's Hunter, which the Overseer allows if they are asked."""
    await game.run(who, "hunter ability", hunter=who, name=name, **options)
    if any(name in request.abilities for request in (await table(game)).requests):
        await game.click(GM, f"Allow {who}'s")


async def add_horror(game, horror, abilities, **stats):
    await game.gm("horror save", name=horror, **{"hp": 60, "ct": 13} | stats)
    for name, options in abilities.items():
        await game.gm("horror ability", horror=horror, name=name, **options)
    await game.gm("horror add", name=horror, pace=20)


async def press(game, who, said, label, *faces):
    """Presses the button of that reply which has exactly this label."""
    message = said.messages[-1]
    (key,) = [p.custom_id for p in parts(message) if isinstance(p, discord.Button) and p.label == label]
    return await game.click_again(who, (message, key), *faces)


async def aim(game, who, ability, target, *faces):
    return await press(game, who, await game.click(who, ability), f"{ability} → {target}", *faces)


async def against_the_rules(game, action):
    """Awaits a player's action, which must change nothing and offer to ask the Overseer."""
    before = await game.stored()
    said = await action
    assert said.buttons == [ASK]
    assert await game.kept_nothing(before, said)
    assert not said.public
    return said


async def spent(game):
    """Whether the turn's action has gone, and its bonus action."""
    turn = (await table(game)).turn
    return turn.action_spent, turn.bonus_spent


def offered(game):
    """The tracker's buttons."""
    (tracker,) = game.trackers()
    return labels(tracker)
