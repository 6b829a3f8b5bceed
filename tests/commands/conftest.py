import asyncio
import logging

import pytest

from tests.commands import maps, skirmish
from tests.commands.game import new_game


@pytest.fixture
async def game(tmp_path, caplog):
    """SimCord has to stop in the task that started it, which a fixture's two halves are not."""
    started, done = asyncio.Future(), asyncio.Event()

    async def host():
        async with new_game(tmp_path / "test.db") as game:
            started.set_result(game)
            await done.wait()

    hosting = asyncio.create_task(host())
    await asyncio.wait([started, hosting], return_when=asyncio.FIRST_COMPLETED)
    yield (started if started.done() else hosting).result()
    done.set()
    await hosting
    assert not [record for record in caplog.get_records("call") if record.levelno >= logging.ERROR]
    assert not [record for record in caplog.get_records("call") if "Invalid Form Body" in record.getMessage()]


@pytest.fixture
async def fight(game):
    await game.begin()
    return game


@pytest.fixture
async def armed(fight):
    """Amy's turn. She has an Axe, and every die shows 6, so it hits the Wraith for 5."""
    fight.dice.default = 6
    await fight.run("Amy", "hunter ability", hunter="Amy", name="Axe", damage="5")
    await fight.gm("next")
    return fight


@pytest.fixture
async def party(game):
    """Amy and David, under an Overseer who has yet to start a fight."""
    await game.gm("party start")
    await game.run("Amy", "join", name="Amy", max_hp=12, intellect="+2", core="Intellect")
    await game.run("David", "join", name="David", max_hp=14, strength="+2", core="Strength")
    return game


@pytest.fixture
async def ghouls(game):
    """Amy's turn, then David's, then those of three Ghouls."""
    await skirmish.begin(game)
    return game


@pytest.fixture
async def mapped(game):
    """Amy's turn on a 12 by 10 map. She is at B2, David at B8, and the Ghouls at F2 and L9."""
    await maps.begin(game)
    return game
