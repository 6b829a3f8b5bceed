"""Whatever is pressed or typed, the channel tells the log's story once, and has one place to act."""

import re
from collections import Counter
from random import Random

import discord
import pytest

from bot.demo.stage import parts
from bot.storage import fights, log
from bot.ui.lines import REMINDER_MARK
from tests.commands.abilities import learn
from tests.commands.game import GM, labels, menus
from tests.commands.skirmish import HUNTERS, TURN_BUTTONS, begin

STEPS = 90
PLAYERS = HUNTERS[:3]
ANSWERS = {
    "dt": "9",
    "feet": "5",
    "amount": "6",
    "damage": "4",
    "limits": "A word",
    "action": "Run",
    "how": "So",
}
LEFT_ALONE = ("End fight", "Catch up", "Details", "Log", "Sheet", "Join")


async def type_something(game, random):
    target, player = random.choice([*PLAYERS, "Ghoul 1", "party"]), random.choice(PLAYERS)
    status = random.choice(["Burning", "Mute"])
    who, command, options = random.choice([
        (GM, "damage", {"target": target, "amount": "1d12"}),
        (GM, "damage", {"target": target, "amount": "1d12"}),
        (GM, "heal", {"target": target, "amount": "3"}),
        (GM, "status add", {"target": target, "status": status, "source": "none"}),
        (GM, "next", {}),
        (GM, "undo", {}),
        (player, "away", random.choice([{}, {"back": True}])),
        (player, "check", {"attribute": "Charm"}),
        (player, "roll", {"dice": "d6"}),
    ])  # fmt: skip
    await game.run(who, command, **options)


async def press_something(game, random):
    who = random.choice([GM, GM, *PLAYERS])
    usable = [message for message in game.channel.history(viewer=game.people[who]) if message.components]
    message = random.choice(usable[-2:])
    choices = [
        part
        for part in parts(message)
        if isinstance(part, discord.SelectMenu)
        or (isinstance(part, discord.Button) and part.label not in LEFT_ALONE)
    ]
    if not choices:
        return
    if isinstance(part := random.choice(choices), discord.SelectMenu):
        value = random.choice(part.options).value
        await game.watch(who, lambda: game.people[who].select(message, [value], custom_id=part.custom_id))
    elif (said := await game.click_again(who, (message, part.custom_id))).result.modal:
        answers = {
            control["custom_id"]: [random.choice(control["options"])["label"]]
            if "options" in control
            else ANSWERS.get(control["custom_id"], "")
            for control in (field["component"] for field in said.result.modal["components"])
        }
        await game.submit(who, said, **answers)


def counted(texts):
    """A turn's heading is small in a message that it shares."""
    lines = (line.removeprefix(REMINDER_MARK) for text in texts for line in text.splitlines())
    return Counter(re.sub(r"^-# ➤ ", "### ", line) for line in lines)


async def public_log(game):
    def read(db):
        public = log.Filter(fights.newest_in(db, game.channel.id).id, False, 0, 0)
        return [entry.text for entry in log.entries(db, public, None, newer=True, most=1000)]

    return await game.bot.database.run(read)


@pytest.mark.parametrize("seed", range(3))
async def test_random_play(game, seed):
    random = Random(seed)
    await begin(game, PLAYERS, Rend={"damage": "2d8", "status": "Bleeding"})
    await learn(game, "David", "Blink", effect="halve", charges="2")
    seen = {message.id for message in game.table()}
    for _ in range(STEPS):
        game.dice.default = random.randint(2, 9)
        await (type_something if random.random() < 0.3 else press_something)(game, random)
        table = game.table()
        assert sum(bool(TURN_BUTTONS & set(labels(message)) or menus(message)) for message in table) <= 1
        for message in (m for m in table if m.id not in seen):
            assert all(game.people[who].mention in message.content for who in game.pinged_by(message))
            seen.add(message.id)
    game.dice.default = 6
    await game.gm("encounter end")
    logged = counted(await public_log(game))
    told = counted(message.content for message in game.table())
    assert logged.total() > STEPS / 2
    assert {line: told[line] for line in logged} == logged
