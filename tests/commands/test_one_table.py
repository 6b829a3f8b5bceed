"""A Hunter is at one table at a time."""

import pytest

from tests.commands.state import refused, shows
from tests.commands.tables import member, move, present, record, saved_hp, seat, table


@pytest.fixture
async def crypt(fight):
    """Amy, wounded, fights on there, and the game has moved to John's fight in the attic."""
    await fight.gm("damage", target="Amy", amount="3")
    left = move(fight)
    await fight.run("John", "encounter start")
    return left


async def test_joining_from_a_running_fight_asks_first(game, crypt):
    asked = await game.click("Amy", "Join")
    assert (asked.buttons, asked.public) == (["Bring them here", "Play a copy"], "")
    assert (await present(game), await seat(game, "Amy")) == ([], crypt.id)


async def test_bringing_them_tells_the_other_channel_and_updates_its_tracker(game, crypt):
    heard = len(crypt.history())
    await game.click("Amy", "Join")
    await game.restart()
    await game.click("Amy", "Bring them here")
    assert await seat(game, "Amy") == game.channel.id
    assert shows(game.tracker, "Amy", "9/12")
    await game.run("John", "damage", target="Amy", amount="2")
    assert await saved_hp(game, "Amy") == [7]
    game.channel = crypt
    (told,) = crypt.history()[heard:]
    assert shows(game.plain(told), "Amy")
    assert await present(game) == ["David", "Wraith"]
    assert "9/12" not in game.tracker
    await refused(game, game.gm("damage", target="Amy", amount="1"))


async def test_bringing_a_hunter_away_on_their_turn_passes_it_on(game, crypt):
    attic, game.channel = game.channel, crypt
    await game.gm("next")
    game.channel = attic
    await game.click("Amy", "Join")
    await game.click("Amy", "Bring them here")
    assert (await table(game, crypt)).current.name == "David"


async def test_a_copy_is_never_saved_and_goes_when_the_fight_ends(game, crypt):
    before, heard = await record(game, "Amy"), len(crypt.history())
    await game.click("Amy", "Join")
    await game.click("Amy", "Play a copy")
    assert (await member(game, "Amy")).is_copy
    await game.run("John", "damage", target="Amy", amount="4")
    assert (await member(game, "Amy")).hp == 5
    await refused(game, game.run("Amy", "join", name="Amy"))
    await game.run("John", "encounter end")
    assert await present(game) == []
    assert (await record(game, "Amy"), await seat(game, "Amy")) == (before, crypt.id)
    assert len(crypt.history()) == heard


async def test_joining_again_as_a_copy_moves_nobody(game, crypt):
    await game.click("Amy", "Join")
    await game.click("Amy", "Play a copy")
    await game.run("Amy", "join", name="Amy")
    assert await present(game) == ["Amy"]
    assert await seat(game, "Amy") == crypt.id


async def test_a_party_with_no_fight_offers_no_copy(fight):
    move(fight)
    await fight.gm("party start")
    assert (await fight.click("Amy", "Join")).buttons == ["Bring them here"]


async def test_a_hunter_in_another_party_moves_unasked(party):
    crypt = move(party)
    await party.run("John", "party start")
    await party.click("Amy", "Join")
    assert (await present(party), await present(party, crypt)) == (["Amy"], ["David"])
    party.channel = crypt
    await refused(party, party.gm("damage", target="Amy", amount="1"))


async def test_a_hunter_who_sits_a_fight_out_moves_unasked(party):
    await party.gm("encounter start")
    await party.click("Amy", "Sit out")
    crypt = move(party)
    await party.run("John", "encounter start")
    await party.click("Amy", "Join")
    assert await seat(party, "Amy") == party.channel.id
    assert not (await table(party, crypt)).benched


async def test_undoing_a_first_join_keeps_a_hunter_whom_another_fight_has(game):
    await game.gm("encounter start")
    await game.run("Amy", "join", name="Amy", max_hp=12)
    crypt = move(game)
    await game.gm("encounter start")
    await game.click("Amy", "Join")
    await game.click("Amy", "Bring them here")
    attic, game.channel = game.channel, crypt
    for command in ("undo", "undo", "redo"):
        await game.gm(command)
        assert await seat(game, "Amy") == attic.id


async def test_a_hunter_in_a_fight_can_be_looked_at_but_not_changed_from_elsewhere(fight):
    move(fight)
    assert shows((await fight.run("Amy", "sheet")).private, "12/12")
    assert shows((await fight.run("Amy", "check", 3, 4, attribute="Intellect")).public, 9)
    await refused(fight, fight.run("Amy", "rest"))
    await refused(fight, fight.run("Amy", "heal", target="Amy", amount="1"))
