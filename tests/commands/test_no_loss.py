"""Each way in which playing a copy, and merging it back, would lose part of a Hunter."""

import pytest

from tests.commands.state import creature, refused, statuses
from tests.commands.tables import delete, fight_file, move, record, saved_hp, saved_names, seat


async def test_the_downed_start_the_next_fight_with_their_marks(fight):
    await fight.gm("edit", target="David", hp=0)
    for _ in range(2):
        await fight.gm("deathroll", 2, 3, hunter="David")
    await fight.gm("encounter end")
    await fight.gm("encounter start")
    david = await creature(fight, "David")
    assert (david.downed, david.marks) == (True, 2)
    assert (await record(fight, "David")).marks == 2


@pytest.mark.parametrize("status", ["Poisoned", "Petrified"])
async def test_a_status_goes_with_its_bearer_to_the_next_fight(fight, status):
    await fight.gm("status add", target="Amy", status=status)
    await fight.gm("encounter end")
    move(fight)
    await fight.gm("encounter start")
    await fight.click("Amy", "Join")
    assert await statuses(fight, "Amy") == {status: None}


async def replay(game, file):
    move(game)
    await game.gm("encounter import", file=file)
    await game.gm("encounter end")


async def test_ending_an_imported_fight_keeps_a_later_level_up(fight):
    file = await fight_file(fight)
    await fight.gm("encounter end")
    await fight.run("Amy", "hunter edit", hunter="Amy", level="2", max_hp=20)
    levelled = await record(fight, "Amy")
    await replay(fight, file)
    assert await record(fight, "Amy") == levelled


async def test_ending_an_imported_fight_does_not_revive_the_dead(fight):
    file = await fight_file(fight)
    await fight.gm("damage", target="Amy", amount="99")
    await fight.gm("encounter end")
    await replay(fight, file)
    assert (await record(fight, "Amy")).dead


async def test_ending_an_imported_fight_does_not_kill_the_revived(fight):
    await fight.gm("damage", target="Amy", amount="99")
    file = await fight_file(fight)
    await fight.gm("revive", target="Amy", hp=12)
    await fight.gm("encounter end")
    await replay(fight, file)
    assert await saved_hp(fight, "Amy") == [12]


async def test_an_imported_fight_keeps_its_own_wounds(fight):
    await fight.gm("damage", target="Amy", amount="3")
    file = await fight_file(fight)
    await fight.gm("encounter end")
    move(fight)
    await fight.gm("encounter import", file=file)
    await fight.gm("damage", target="Amy", amount="2")
    await fight.gm("encounter end")
    assert await saved_hp(fight, "Amy") == [7]


async def test_a_scratch_in_one_fight_does_not_cancel_a_death_in_another(fight):
    await fight.gm("damage", target="Amy", amount="1")
    crypt = move(fight)
    await fight.gm("encounter start")
    await fight.click("Amy", "Join")
    await fight.click("Amy", "Bring them here")
    await fight.gm("damage", target="Amy", amount="99")
    await fight.gm("encounter end")
    fight.channel = crypt
    for command in ("encounter end", "undo", "undo", "undo"):
        await fight.gm(command)
        assert (await record(fight, "Amy")).dead


async def test_a_rename_from_another_channel_keeps_the_fights_wounds(fight):
    await fight.gm("damage", target="Amy", amount="3")
    crypt = move(fight)
    await fight.run("Amy", "hunter edit", hunter="Amy", name="Amelia")
    fight.channel = crypt
    await fight.gm("damage", target="Amelia", amount="2")
    await fight.gm("encounter end")
    assert await saved_names(fight, "Amy") == ["Amelia"]
    assert (await record(fight, "Amy", "Amelia")).hp == 7


async def test_a_deleted_channel_keeps_the_fights_wounds_and_blocks_no_rest(fight):
    await fight.run("Amy", "hunter attack", hunter="Amy", name="Hatchet", damage="d8")
    await fight.gm("damage", target="Amy", amount="5")
    await delete(fight, move(fight))
    amy = await record(fight, "Amy")
    assert (amy.hp, len(amy.abilities)) == (7, 1)
    await fight.run("Amy", "rest")
    assert await saved_hp(fight, "Amy") == [12]


async def test_a_stranger_can_neither_list_nor_read_nor_add_to_someones_hunters(game):
    await game.run("Amy", "hunter create", name="Secret Traitor", max_hp=37, vulnerable="fire")
    await game.run("John", "encounter start")
    amy = game.people["Amy"]
    answers = {
        (await refused(game, game.run("John", "join", player=amy, **options))).private
        for options in ({}, {"name": "zz"}, {"name": "Secret"}, {"name": "Secret Traitor"})
    }
    assert len(answers) == 1
    assert "Traitor" not in answers.pop()
    assert await game.suggest("John", "join", "name") == []
    for name in ("Secret Traitor", "Junk"):
        await game.run("John", "join", player=amy, name=name, max_hp=1)
    assert (await game.run("John", "encounter end")).public
    assert await saved_names(game, "Amy") == ["Secret Traitor"]
    assert (await record(game, "Amy", "Secret Traitor")).hp == 37


async def test_naming_its_owner_overseer_gives_two_strangers_no_hold_on_a_hunter(game):
    await game.run("Amy", "hunter create", name="Amy", max_hp=12)
    before, amy = await record(game, "Amy"), game.people["Amy"]
    await game.run("John", "encounter start")
    await game.run("John", "encounter co-overseer", user=game.people["David"])
    await game.run("John", "join", player=amy, name="Amy", max_hp=12)
    await game.run("John", "encounter overseer", user=amy)
    await game.run("David", "damage", target="Amy", amount="99")
    assert (await game.run("David", "encounter end")).public
    assert (await record(game, "Amy"), await seat(game, "Amy")) == (before, None)
