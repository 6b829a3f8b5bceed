"""Gathering a party, seating it in a fight, and breaking it up."""

import pytest

from tests.commands.game import GM
from tests.commands.state import refused, shows
from tests.commands.tables import move, present, record, saved_hp, seat, table


async def test_party_start_makes_no_fight_and_has_a_join_button(game):
    await game.run("Amy", "hunter create", name="Amy", max_hp=12)
    assert (await game.gm("party start")).buttons == ["Join"]
    await game.restart()
    await game.click("Amy", "Join")
    await game.submit("John", await game.click("John", "Join"), name="John", max_hp="9")
    assert await present(game) == ["Amy", "John"]
    assert await seat(game, "Amy") == await seat(game, "John") == game.channel.id
    assert not game.trackers()
    await refused(game, game.gm("encounter begin"))


async def test_starting_it_again_keeps_its_members(party):
    assert (await party.gm("party start")).buttons == ["Join"]
    assert await present(party) == ["Amy", "David"]


async def test_any_fight_makes_a_party_of_its_hunters(fight):
    await refused(fight, fight.gm("party start"))
    await fight.gm("horror ally", name="Dog", hp=8, pace=1)
    await fight.gm("encounter end")
    assert await present(fight) == ["Amy", "David"]


async def test_party_show_is_private_and_gives_the_overseer_every_sheet(party):
    for who in (GM, "Amy", "John"):
        said = await party.run(who, "party show")
        assert not said.public
        assert shows(said.private, "Amy", "12/12", "David", "14/14")
        assert ("Join" in said.buttons) == (who == "John")
    assert shows((await party.gm("party show")).private, "INT +2", "STR +2")


@pytest.mark.parametrize("command", ["party show", "party leave", "party disband", "party round"])
async def test_with_no_party_its_commands_are_refused(game, command):
    await refused(game, game.gm(command))


async def test_encounter_start_seats_the_party_and_join_is_then_harmless(party):
    assert "Sit out" in (await party.gm("encounter start")).buttons
    assert await present(party) == ["Amy", "David"]
    await refused(party, party.click("Amy", "Join"))
    await refused(party, party.run("Amy", "join"))


async def test_another_overseers_fight_does_not_seat_it(party):
    await party.run("John", "encounter start")
    assert await present(party) == []
    await party.run("John", "encounter end")
    await party.gm("encounter start")
    assert await present(party) == ["Amy", "David"]


async def test_a_player_sits_out_and_join_brings_them_back(party):
    await party.gm("encounter start")
    await refused(party, party.click("John", "Sit out"))
    await party.click("Amy", "Sit out")
    await party.gm("damage", target="party", amount="2")
    assert await saved_hp(party, "Amy", "David") == [12, 12]
    assert "12/12" not in party.tracker
    await party.click("Amy", "Join")
    assert sorted(await present(party)) == ["Amy", "David"]


async def test_the_overseer_chooses_who_sits_out_and_they_stay_in_the_party(party):
    await party.gm("encounter start")
    await party.submit(GM, await party.click(GM, "Sit out"), target=["David"])
    assert await present(party) == ["Amy"]
    await party.gm("encounter end")
    assert await present(party) == ["Amy", "David"]


async def test_nobody_sits_out_once_the_fight_has_begun(party):
    party.dice.default = 5
    await party.gm("encounter start")
    await party.gm("horror add", name="Rat", hp=1, pace=1)
    await party.gm("edit", target="Amy", pace=9)
    await party.gm("edit", target="David", pace=8)
    button = party.button("Amy", "Sit out")
    await party.gm("encounter begin")
    await refused(party, party.click_again("Amy", button))


async def test_the_dead_sit_out(party):
    await party.gm("damage", target="David", amount="99")
    await party.gm("skip")
    await party.gm("encounter start")
    assert [hunter.name for hunter in (await table(party)).benched] == ["David"]
    await refused(party, party.run("David", "join", name="David"))
    assert (await party.click("David", "Join")).result.modal


async def test_a_hunter_removed_from_a_fight_sits_it_out(fight):
    await fight.gm("encounter remove", target="Amy")
    assert [hunter.name for hunter in (await table(fight)).benched] == ["Amy"]
    await fight.gm("encounter end")
    assert await present(fight) == ["Amy", "David"]


async def test_co_overseers_last_until_the_next_fight_starts(fight):
    await fight.gm("encounter co-overseer", user=fight.people["John"])
    await fight.gm("encounter end")
    await fight.run("John", "damage", target="Amy", amount="1")
    assert await saved_hp(fight, "Amy") == [11]
    await fight.gm("encounter start")
    await refused(fight, fight.run("John", "damage", target="Amy", amount="1"))


@pytest.mark.parametrize("is_fighting", [False, True])
@pytest.mark.parametrize("from_elsewhere", [False, True])
async def test_a_player_leaves_from_any_channel(party, is_fighting, from_elsewhere):
    if is_fighting:
        await party.gm("encounter start")
    crypt = move(party) if from_elsewhere else party.channel
    await party.run("Amy", "party leave")
    assert (await present(party, crypt), await seat(party, "Amy")) == (["David"], None)


async def test_a_player_with_two_hunters_says_which_leaves(party):
    await party.run("Amy", "join", name="Beth", max_hp=9)
    await refused(party, party.run("Amy", "party leave"))
    await refused(party, party.run("Amy", "party leave", hunter="David"))
    await party.run("Amy", "party leave", hunter="Beth")
    assert await present(party) == ["Amy", "David"]


async def test_the_overseer_removes_a_hunter_and_can_no_longer_change_them(party):
    await party.gm("party remove", target="Amy")
    assert (await present(party), await seat(party, "Amy")) == (["David"], None)
    await refused(party, party.gm("damage", target="Amy", amount="1"))


async def test_handing_over_moves_every_power(party):
    await party.gm("party overseer", user=party.people["John"])
    await refused(party, party.gm("damage", target="Amy", amount="1"))
    await party.run("John", "damage", target="Amy", amount="1")
    assert await saved_hp(party, "Amy") == [11]
    await party.run("John", "encounter start")
    assert await present(party) == ["Amy", "David"]


async def test_disbanding_frees_the_hunters_as_they_are(party):
    await party.gm("damage", target="Amy", amount="2")
    await party.gm("party disband")
    assert (await saved_hp(party, "Amy"), await seat(party, "Amy")) == ([10], None)
    await refused(party, party.click("Amy", "Join"))
    await party.gm("encounter start")
    assert await present(party) == []


async def test_disbanding_is_undone_and_waits_for_the_end_of_a_fight(party):
    await party.gm("party disband")
    await party.gm("undo")
    assert await seat(party, "Amy") == party.channel.id
    await party.gm("encounter start")
    await refused(party, party.gm("party disband"))


@pytest.mark.parametrize("who", ["Amy", "John"])
async def test_only_the_overseer_runs_the_party(party, who):
    await party.gm("status add", target="Amy", status="Burning")
    for command, options in [
        ("remove", {"target": "David"}),
        ("overseer", {"user": party.people[who]}),
        ("disband", {}),
        ("fatigue", {}),
        ("xp", {"amount": 5}),
        ("round", {}),
    ]:
        await refused(party, party.run(who, f"party {command}", **options))


async def test_fatigue_goes_to_everyone_or_to_a_target(party):
    for options, expected in [
        ({}, [1, 1]),
        ({"points": 2, "target": "Amy"}, [3, 1]),
        ({"points": -2, "target": "Amy, David"}, [1, 0]),
    ]:
        await party.gm("party fatigue", **options)
        assert [(await record(party, who)).fatigue for who in ("Amy", "David")] == expected
