"""A status keeps its secret threshold after the fight, from its bearer and from any later Overseer."""

import json

import pytest

from tests.commands.state import shows
from tests.commands.tables import fight_file, move, record, saved_statuses

SECRET = 17
LOOKS = [("sheet", {"creature": "Amy"}), ("status list", {}), ("party show", {}), ("log", {})]


@pytest.fixture
async def cursed(fight):
    await fight.gm("edit", target="Wraith", ct=SECRET)
    await fight.gm("status add", target="Amy", status="Mute")
    await fight.gm("encounter end")
    return fight


async def can_see(game, who):
    seen = "\n".join([(await game.run(who, command, **options)).private for command, options in LOOKS])
    assert shows(seen, "Mute")
    return shows(seen, f"DT {SECRET}") or shows(seen, f"CT {SECRET}")


async def join_john(game):
    move(game)
    await game.run("John", "encounter start")
    await game.click("Amy", "Join")


async def test_the_overseer_who_set_it_still_sees_it(cursed):
    assert await can_see(cursed, "Overseer")
    await cursed.gm("encounter start")
    assert await can_see(cursed, "Overseer")


async def test_the_owner_never_sees_it_even_as_their_own_overseer(cursed):
    assert not await can_see(cursed, "Amy")
    await cursed.run("Amy", "party leave")
    move(cursed)
    assert not shows((await cursed.run("Amy", "party round", 7, 9)).public, SECRET)
    assert not await can_see(cursed, "Amy")
    assert not shows((await cursed.run("Amy", "hunter show", hunter="Amy")).private, SECRET)
    assert not shows((await (await cursed.run("Amy", "hunter export")).file()).decode(), SECRET)


async def test_it_still_decides_the_check(cursed):
    await cursed.run("Amy", "party leave")
    await cursed.run("Amy", "party round", 7, 9)
    assert await saved_statuses(cursed, "Amy") == ["Mute"]
    await cursed.run("Amy", "party round", 8, 9)
    assert await saved_statuses(cursed, "Amy") == []


async def test_a_later_overseer_does_not_see_it(cursed):
    await join_john(cursed)
    assert not await can_see(cursed, "John")
    said = await cursed.run("John", "status edit", target="Amy", status="Mute", turns=3)
    assert not shows(said.public + said.private, SECRET)
    assert not await can_see(cursed, "John")


async def test_a_later_overseers_export_leaves_it_out_and_importing_that_does_not_lose_it(cursed):
    await join_john(cursed)
    file = await fight_file(cursed, "John")
    assert not shows(json.dumps(json.loads(file[1])), SECRET)
    await cursed.run("John", "encounter end")
    await cursed.run("John", "encounter import", file=file)
    assert (await record(cursed, "Amy")).statuses[0].threshold == SECRET
    assert not await can_see(cursed, "John")


async def test_a_copy_keeps_it_secret_too(cursed):
    await cursed.gm("encounter start")
    await join_john(cursed)
    await cursed.click("Amy", "Play a copy")
    assert not await can_see(cursed, "John")
    assert not shows((await fight_file(cursed, "John"))[1].decode(), SECRET)
