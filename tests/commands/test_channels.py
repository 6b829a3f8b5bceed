"""Threads share their parent's party, and a deleted channel lets its Hunters go."""

from tests.commands.state import refused, shows
from tests.commands.tables import (
    delete,
    enter_thread,
    move,
    present,
    record,
    saved_hp,
    saved_statuses,
    seat,
    table,
)


async def test_a_thread_with_no_party_uses_its_parents(party):
    parent = await enter_thread(party)
    await party.gm("damage", target="party", amount="2")
    assert await saved_hp(party, "Amy", "David") == [10, 12]
    assert shows((await party.run("Amy", "party show")).private, "10/12", "12/14")
    await party.gm("undo")
    assert await saved_hp(party, "Amy", "David") == [12, 14]
    await party.run("John", "join", name="John", max_hp=9)
    assert await seat(party, "John") == parent.id


async def test_a_fight_in_a_thread_seats_the_parents_party_and_gives_it_back(party):
    parent = await enter_thread(party)
    await party.gm("encounter start")
    assert await present(party) == ["Amy", "David"]
    thread, party.channel = party.channel, parent
    await refused(party, party.gm("damage", target="Amy", amount="1"))
    party.channel = thread
    await party.gm("damage", target="Amy", amount="2")
    await party.gm("encounter end")
    party.channel = parent
    await party.gm("encounter start")
    assert [hunter.hp for hunter in (await table(party)).creatures] == [10, 14]


async def test_a_thread_with_a_party_of_its_own_uses_that(party):
    await enter_thread(party)
    await party.gm("party start")
    await party.click("Amy", "Join")
    await party.gm("damage", target="party", amount="2")
    assert await saved_hp(party, "Amy", "David") == [10, 14]
    await party.gm("encounter start")
    assert await present(party) == ["Amy"]


async def test_deleting_a_channel_ends_its_fight_and_its_hunters_keep_everything(fight):
    await fight.gm("damage", target="Amy", amount="5", status="Poisoned")
    await fight.gm("status add", target="Amy", status="Grappled")
    before, crypt = await record(fight, "Amy"), move(fight)
    await delete(fight, crypt)
    assert (await table(fight, crypt)).ended
    assert (await record(fight, "Amy"), await seat(fight, "Amy")) == (before, None)
    assert await saved_statuses(fight, "Amy") == ["Poisoned"]


async def test_deleting_a_channel_frees_its_party(party):
    await delete(party, move(party))
    assert await seat(party, "Amy") is None


async def test_deleting_a_thread_ends_its_fight_and_the_party_goes_back_to_the_parent(party):
    parent = await enter_thread(party)
    await party.gm("encounter start")
    await party.gm("damage", target="Amy", amount="5")
    thread, party.channel = party.channel, parent
    await delete(party, thread)
    assert (await table(party, thread)).ended
    await party.gm("damage", target="party", amount="1")
    assert await saved_hp(party, "Amy", "David") == [6, 13]


async def test_deleting_a_thread_frees_a_party_that_was_its_own(game):
    parent = await enter_thread(game)
    await game.begin()
    thread, game.channel = game.channel, parent
    await delete(game, thread)
    assert (await table(game, thread)).ended
    assert await seat(game, "Amy") is None


async def test_deleting_a_channel_ends_the_fights_of_its_threads(party):
    parent = await enter_thread(party)
    await party.gm("encounter start")
    thread = move(party)
    await delete(party, parent)
    assert (await table(party, thread)).ended
    assert await seat(party, "Amy") is None


async def delete_unseen(game, channel):
    await game.bot.close()
    await game.env._detach_bot()
    game.env.backend.delete_channel(channel.id)
    await game.restart(knows_the_time=True)
    await game.env.settle()


async def test_a_channel_deleted_while_the_bot_was_down_is_noticed_when_it_starts(fight):
    await fight.gm("damage", target="Amy", amount="5")
    crypt = move(fight)
    await delete_unseen(fight, crypt)
    assert (await table(fight, crypt)).ended
    assert (await saved_hp(fight, "Amy"), await seat(fight, "Amy")) == ([7], None)


async def test_an_archived_thread_is_not_taken_for_a_deleted_one(game):
    await enter_thread(game)
    await game.begin()
    await game.bot.get_channel(game.channel.id).edit(archived=True)
    await game.restart(knows_the_time=True)
    await game.env.settle()
    assert not (await table(game)).ended
