"""Between fights, time passes only by a round or a rest."""

from tests.commands.game import GM
from tests.commands.state import refused, shows
from tests.commands.tables import record, saved_hp, saved_statuses


async def test_time_stands_still_until_a_round_gives_each_hunter_one_turn(party):
    await party.gm("status add", target="party", status="Burning")
    await party.gm("status add", target="David", status="Stunned")
    await party.env.advance_time(3600)
    assert await saved_hp(party, "Amy", "David") == [12, 14]
    await party.gm("party round", 1, 2)
    assert await saved_hp(party, "Amy", "David") == [11, 12]
    assert await saved_statuses(party, "David") == ["Burning"]
    for _ in range(2):
        await party.click(GM, "Pass a round", 1, 1)
    assert await saved_hp(party, "Amy", "David") == [9, 10]
    assert await saved_statuses(party, "Amy") == []
    await refused(party, party.gm("party round"))


async def test_a_round_rolls_the_check_that_ends_a_status(party):
    await party.gm("status add", target="Amy", status="Mute", dt=12)
    await party.gm("party round", 5, 6)
    assert await saved_statuses(party, "Amy") == ["Mute"]
    await party.gm("party round", 5, 7)
    assert await saved_statuses(party, "Amy") == []


async def test_a_round_asks_the_downed_for_a_death_roll_and_waits_for_it(party):
    await party.gm("edit", target="David", hp=0)
    assert (await party.gm("party round")).pinged == {"David"}
    await refused(party, party.gm("party round"))
    await refused(party, party.click("Amy", "Death roll"))
    await party.restart()
    await party.click("David", "Death roll", 2, 3)
    assert (await record(party, "David")).marks == 1


async def test_ending_a_fight_says_who_needs_a_round_and_offers_it_once(fight):
    await fight.gm("status add", target="Amy", status="Burning")
    await refused(fight, fight.gm("party round"))
    assert shows((await fight.gm("encounter end")).public, "Burning")
    button = fight.button(GM, "Pass a round")
    await refused(fight, fight.click_again("Amy", button))
    await fight.click_again(GM, button, 4)
    assert await saved_hp(fight, "Amy") == [8]
    await refused(fight, fight.click_again(GM, button))


async def test_no_round_is_offered_to_the_healthy(fight):
    assert "Pass a round" not in (await fight.gm("encounter end")).buttons


async def test_a_rest_restores_hp_charges_and_items_and_removes_a_point_of_fatigue(fight):
    await fight.run("Amy", "hunter attack", hunter="Amy", name="Flare", damage="1", charges="2")
    await fight.gm("next")
    await fight.run("Amy", "attack", 2, 3, target="Wraith", attack="Flare")
    await fight.gm("damage", target="Amy", amount="9")
    for _ in range(3):
        await fight.gm("next")
    await fight.run("Amy", "heal", 3, 4, 1, 1, target="Amy", amount="bandage", item_dt=12)
    await fight.gm("party fatigue", points=3)
    await fight.gm("encounter end")
    assert (await record(fight, "Amy")).items_used == 1
    await fight.gm("rest")
    amy = await record(fight, "Amy")
    assert (amy.hp, amy.charges_used, amy.items_used, amy.fatigue) == (12, {}, 0, 2)
    await fight.gm("rest", clear_fatigue=True)
    assert (await record(fight, "Amy")).fatigue == 0


async def test_a_rest_ends_every_status_but_those_that_last_until_removed(party):
    for status in ("Burning", "Poisoned", "Stunned", "Prone", "Invisible"):
        await party.gm("status add", target="Amy", status=status)
    await party.gm("status add", target="Amy", status="Mute", resist="none")
    await party.gm("rest")
    assert await saved_statuses(party, "Amy") == ["Invisible", "Mute"]


async def test_a_rest_gets_the_downed_up_and_leaves_the_dead(party):
    await party.gm("edit", target="Amy", hp=0)
    await party.gm("deathroll", 2, 3, hunter="Amy")
    await party.gm("damage", target="David", amount="99")
    await party.gm("rest")
    amy = await record(party, "Amy")
    assert (amy.hp, amy.marks, amy.statuses) == (12, 0, [])
    assert (await record(party, "David")).dead


async def test_between_fights_a_player_rests_only_their_own(party):
    await party.gm("damage", target="party", amount="5")
    await refused(party, party.run("Amy", "rest", target="David"))
    await party.run("Amy", "rest")
    assert await saved_hp(party, "Amy", "David") == [12, 9]


async def test_in_a_fight_only_the_overseer_rests_anyone(fight):
    await fight.gm("damage", target="party", amount="5")
    await refused(fight, fight.run("Amy", "rest"))
    await fight.gm("rest", target="David")
    assert await saved_hp(fight, "Amy", "David") == [7, 14]


async def test_a_player_in_a_party_cannot_rest_their_downed_hunter(party):
    await party.gm("edit", target="Amy", hp=0)
    await refused(party, party.run("Amy", "rest"))
