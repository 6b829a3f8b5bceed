"""An imported fight never changes a saved Hunter by itself."""

import pytest

from tests.commands.game import GM
from tests.commands.state import hp, refused, shows
from tests.commands.tables import (
    fight_file,
    member,
    move,
    present,
    record,
    saved_hp,
    saved_names,
    seat,
    table,
)

TAKE = "Take the file's version"


@pytest.fixture
async def file(fight):
    """Amy has 5 HP in it, and has rested since."""
    await fight.gm("damage", target="Amy", amount="7")
    exported = await fight_file(fight)
    await fight.gm("encounter end")
    await fight.gm("rest")
    return exported


async def test_the_record_stands_and_the_reply_says_how_the_file_differs(game, file):
    said = await game.gm("encounter import", file=file)
    assert shows(said.public, "Amy", "12/12", "5/12")
    assert await saved_hp(game, "Amy") == [await hp(game, "Amy")] == [12]
    with pytest.raises(LookupError):
        game.button("David", f"{TAKE} of David")


async def test_the_owner_takes_the_files_version_once_and_undo_takes_it_back(game, file):
    await game.gm("encounter import", file=file)
    await game.restart()
    button = game.button("Amy", TAKE)
    await game.click_again("Amy", button)
    assert await saved_hp(game, "Amy") == [await hp(game, "Amy")] == [5]
    await refused(game, game.click_again("Amy", button))
    await game.gm("undo")
    assert await saved_hp(game, "Amy") == [12]


@pytest.mark.parametrize("who", [GM, "David"])
async def test_nobody_else_takes_it(game, file, who):
    await game.gm("encounter import", file=file)
    await refused(game, game.click(who, TAKE))


async def test_the_offer_ends_with_the_fight(game, file):
    await game.gm("encounter import", file=file)
    button = game.button("Amy", TAKE)
    await game.gm("encounter end")
    await refused(game, game.click_again("Amy", button))


async def test_their_overseers_import_moves_them_to_its_channel(game, file):
    crypt = move(game)
    await game.gm("encounter import", file=file)
    assert (await seat(game, "Amy"), await present(game, crypt)) == (game.channel.id, [])


async def test_a_strangers_import_has_stand_ins_and_reads_no_record(game, file):
    await game.run("Amy", "hunter edit", hunter="Amy", max_hp=37)
    before, crypt = await record(game, "Amy"), move(game)
    said = await game.run("John", "encounter import", file=file)
    assert not shows(said.public + said.private, "37/37")
    amy = await member(game, "Amy")
    assert (amy.stands_in, amy.hp, amy.max_hp) == (True, 5, 12)
    await game.run("John", "damage", target="Amy", amount="99")
    await game.run("John", "encounter end")
    assert (await record(game, "Amy"), await seat(game, "Amy")) == (before, crypt.id)


async def test_an_overseer_whom_the_hunter_has_left_gets_a_stand_in(game, file):
    await game.run("Amy", "party leave")
    await game.gm("encounter import", file=file)
    assert (await member(game, "Amy")).stands_in
    assert not (await member(game, "David")).stands_in


async def test_a_hunter_in_a_running_fight_stays_there(fight):
    exported, crypt = await fight_file(fight), move(fight)
    await fight.gm("encounter import", file=exported)
    assert (await member(fight, "Amy")).stands_in
    await fight.gm("damage", target="Amy", amount="5")
    assert (await saved_hp(fight, "Amy"), await seat(fight, "Amy")) == ([12], crypt.id)


async def test_an_import_does_not_bring_back_a_deleted_hunter(game, file):
    await game.run("Amy", "hunter delete", hunter="Amy")
    await game.gm("encounter import", file=file)
    await game.gm("encounter end")
    assert await saved_names(game, "Amy") == []


async def test_a_member_whom_the_file_lacks_sits_out_and_stays_in_the_party(game, file):
    await game.run("John", "join", name="John", max_hp=9)
    await game.gm("encounter import", file=file)
    assert [hunter.name for hunter in (await table(game)).benched] == ["John"]
    await game.gm("encounter end")
    assert await present(game) == ["Amy", "David", "John"]
