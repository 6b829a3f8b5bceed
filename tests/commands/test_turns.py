"""A turn's message, its buttons and its forms."""

from rules.attributes import Attribute
from tests.commands.game import GM
from tests.commands.state import creature, exported, hp, refused, shows, statuses, turn, waiting


async def test_a_turn_opens_with_one_message_that_pings_only_whoever_is_up(fight):
    await fight.gm("status add", target="Amy", status="Burning")
    await fight.gm("status add", target="Amy", status="Terrified")
    said = await fight.click(GM, "End turn", 4)
    assert len(said.new) == 1
    assert said.pinged == {"Amy"}
    assert (await turn(fight), await hp(fight, "Amy")) == ("Amy", 8)
    assert shows(said.public, "Amy", "Burning", 4, "Terrified", "Wraith")
    assert said.buttons == ["End turn", "Attack", "More…", "Undo"]


async def test_a_change_in_mid_turn_pings_nobody(fight):
    assert (await fight.gm("damage", target="Amy", amount="2")).pinged == set()


async def test_a_second_click_on_end_turn_is_stale(fight):
    button = fight.button(GM, "End turn")
    await fight.click_again(GM, button)
    await refused(fight, fight.click_again(GM, button))
    assert await turn(fight) == "Amy"


async def test_the_turns_first_button_still_works_after_other_commands(fight):
    button = fight.button(GM, "End turn")
    await fight.gm("damage", target="Amy", amount="2")
    await fight.click_again(GM, button)
    assert await turn(fight) == "Amy"


async def test_someone_elses_button_is_refused(fight):
    await fight.gm("next")
    for who, label in [("David", "End turn"), ("David", "More"), ("Amy", "Undo")]:
        await refused(fight, fight.click(who, label))
    assert await turn(fight) == "Amy"


async def test_a_death_and_its_final_stand_run_on_buttons_across_restarts(fight):
    await fight.gm("edit", target="David", hp=0)
    for marks in (0, 1, 2):
        asked = await fight.gm("damage", target="David", amount="1")
        assert asked.pinged == {"David"}
        assert shows(asked.public, "55%")
        assert (await creature(fight, "David")).marks == marks
        await fight.restart()
        rolled = await fight.click("David", "Death roll", 5, 5)
        assert shows(rolled.public, 10, 11, "55%", marks + 1)
    assert (await creature(fight, "David")).dead
    assert rolled.pinged == {GM}
    await refused(fight, fight.click("David", "Set terms"))
    form = await fight.click(GM, "Set terms")
    await fight.restart()
    terms = await fight.submit(GM, form, limits="One arm is free", attribute=["Strength"], dt=" 14")
    assert terms.pinged == {"David"}
    assert (await fight.click("David", "Final roll", 6, 6)).public
    assert await waiting(fight) == [("final_action", "David")]
    acted = await fight.submit("David", await fight.click("David", "Last action"), action="I burn the ledger")
    assert "I burn the ledger" in acted.public
    assert await waiting(fight) == []


async def test_a_downed_hunters_turn_is_one_click(fight):
    await fight.gm("edit", target="Amy", hp=0)
    assert (await fight.gm("next")).buttons[0] == "Death roll and end turn"
    said = await fight.click("Amy", "Death roll", 5, 6)
    amy = await creature(fight, "Amy")
    assert (amy.marks, amy.totals.death_rolls_held) == (0, 1)
    assert said.pinged == {"David"}


async def test_ending_a_downed_turn_by_command_asks_for_the_roll_in_public(fight):
    await fight.gm("edit", target="Amy", hp=0)
    await fight.gm("next")
    said = await fight.gm("next")
    assert said.pinged == {"Amy"}
    assert said.buttons[0] == "Death roll: Amy"


async def test_the_dt_form_refuses_words_and_then_rolls_the_check(fight):
    await fight.gm("next")
    await fight.gm("status add", target="Amy", status="Mute")
    assert (await fight.click("Amy", "End turn")).pinged == {GM}
    await refused(fight, fight.submit(GM, await fight.click(GM, "Set DT"), dt="hard"))
    assert shows((await fight.submit(GM, await fight.click(GM, "Set DT"), 6, 6, dt="12")).public, "Mute")
    assert await statuses(fight, "Amy") == {}
    assert await turn(fight) == "David"


async def test_escape_then_stand_appear_as_they_become_possible(fight):
    await fight.gm("damage", target="Amy", amount="1", status="Prone")
    await fight.gm("status add", target="Amy", status="Grappled")
    opening = await fight.gm("next")
    assert "Escape" in opening.buttons
    assert "Stand" not in opening.buttons
    freed = await fight.click("Amy", "Escape", 9, 9, 2, 2)
    assert list(await statuses(fight, "Amy")) == ["Prone"]
    assert shows(freed.public, 9)
    assert not shows(freed.public, 2)  # the Wraith's dice
    await fight.click("Amy", "Stand")
    amy = await creature(fight, "Amy")
    assert (amy.statuses, amy.movement_left) == ([], 15)


async def test_an_escape_with_no_dt_asks_the_overseer_in_public(fight):
    await fight.gm("next")
    await fight.gm("status add", target="Amy", status="Grappled")
    assert (await fight.click("Amy", "Escape")).pinged == {GM}
    assert (await fight.submit(GM, await fight.click(GM, "Set DT"), 6, 6, dt="12")).public
    assert await statuses(fight, "Amy") == {}


async def test_everything_else_on_a_turn_is_behind_more(fight):
    await fight.gm("edit", target="David", hp=0)
    await fight.gm("status add", target="Amy", status="Mute")
    await fight.gm("next")

    async def use(label, *faces, **answers):
        await fight.click("Amy", "More")
        return (await fight.submit("Amy", await fight.click("Amy", label), *faces, **answers)).public

    assert await use("Move", feet="10 ft")
    assert (await creature(fight, "Amy")).movement_left == 20
    assert shows(await use("Damage", 6, target=["Wraith"], amount="1d6+1 fire"), "fire")
    assert await hp(fight, "Wraith") == 33
    assert shows(await use("Check", 1, 1, 9, 9, attribute=["Intellect"], roll=["edge"]), 20)
    assert await use("another way", target=["David"], means=["medical tools"])
    assert await hp(fight, "David") == 1
    assert await use("Heal", target=["David"], amount="4")
    assert await hp(fight, "David") == 5
    assert "I shout" in await use("Treat", ailment=["Amy: Mute"], how="I shout")
    await fight.click("Amy", "More")
    assert shows((await fight.click("Amy", "Sheet")).private, "Amy", "+2")


async def test_stabilize_is_one_click_and_one_try(fight):
    await fight.gm("edit", target="David", hp=0)
    await fight.gm("next")
    button = fight.button("Amy", "Stabilize David")
    assert (await fight.click_again("Amy", button, 6, 6)).public
    assert await hp(fight, "David") == 0
    await refused(fight, fight.click_again(GM, button))


async def test_the_join_form_takes_attributes_as_people_write_them(game):
    await game.gm("encounter start")
    form = await game.click("Amy", "Join")
    await game.submit("Amy", form, name="Amy", max_hp="12", attributes="str: 14; DEX −1, Int+3")
    amy = await creature(game, "Amy")
    assert (amy.scores, amy.modifiers) == ({"Strength": 14}, {"Dexterity": -1, "Intellect": 3})
    assert (amy.core_attribute, amy.ht) == ("Intellect", 9)
    form = await game.run("David", "join")
    await game.submit("David", form, name="David", max_hp="9", hp="4", attributes="+1 +2 +3 10 12 8")
    david = await creature(game, "David")
    assert (david.hp, david.max_hp) == (4, 9)
    assert david.modifiers == {"Strength": 1, "Durability": 2, "Intellect": 3}
    assert david.scores == {"Awareness": 10, "Dexterity": 12, "Charm": 8}
    assert [david.modifier(attribute) for attribute in Attribute] == [1, 2, 3, 0, 1, -1]
    form = await game.click("John", "Join")
    await refused(game, game.submit("John", form, name="J", max_hp="9", attributes="1 2"))
    await refused(game, game.click("Amy", "Join"))


async def test_a_latecomer_joins_from_the_tracker_even_while_a_roll_is_owed(fight):
    await fight.gm("edit", target="David", hp=0)
    await fight.gm("damage", target="David", amount="1")
    form = await fight.click("John", "Join")
    assert (await fight.submit("John", form, 3, 4, name="John", max_hp="9")).public
    assert (await creature(fight, "John")).pace == 7


async def test_players_roll_or_decline_their_checks_under_the_house_rule(fight):
    await fight.gm("encounter rules", players_roll_resistance=True)
    await fight.gm("status add", target="Amy", status="Mute")
    await fight.gm("status add", target="Amy", status="Slowed")
    await fight.gm("next")
    assert (await fight.click("Amy", "End turn")).buttons[:2] == ["Resist Mute", "Decline"]
    await fight.click("Amy", "Decline")
    await fight.click("Amy", "Resist Slowed", 10, 9)
    assert await turn(fight) == "David"
    assert (await fight.creature("Amy"))["statuses"] == ["Mute"]


async def test_the_overseer_hands_the_turn_to_someone_who_has_not_had_one(fight):
    assert (await fight.gm("next", to="dav")).pinged == {"David"}
    await refused(fight, fight.gm("next", to="Wraith"))
    await fight.gm("next")
    assert await turn(fight) == "Amy"


async def test_a_player_controls_an_ally_whose_hp_is_public(fight):
    await fight.gm("horror ally", name="Dog", hp=8, pace=15, player=fight.people["John"])
    assert shows(fight.tracker, "Dog", "8/8")
    assert (await fight.gm("next")).pinged == {"John"}
    await fight.run("John", "damage", target="Wraith", amount="3")
    assert (await creature(fight, "Dog")).totals.dealt == 3
    await fight.click("John", "End turn")
    assert await turn(fight) == "Amy"


async def test_a_co_overseer_has_the_overseers_powers_until_removed(fight):
    john = fight.people["John"]
    await fight.gm("encounter co-overseer", user=john)
    assert shows((await fight.run("John", "tracker")).private, 40)
    await fight.run("John", "status add", target="Amy", status="Prone")
    assert "Prone" in await statuses(fight, "Amy")
    await fight.gm("encounter co-overseer", user=john, remove=True)
    await refused(fight, fight.run("John", "undo"))


async def test_treating_does_not_hold_up_the_turn_and_takes_one_click_to_settle(fight):
    await fight.gm("status add", target="David", status="Burning")
    asked = await fight.run("Amy", "treat", target="David", status="burn", how="My coat")
    assert asked.pinged == {GM}
    await fight.gm("next")
    assert await turn(fight) == "Amy"
    await refused(fight, fight.click("Amy", "Allow"))
    assert (await fight.click(GM, "Deny")).public
    assert not (await exported(fight)).requests
    assert "Burning" in await statuses(fight, "David")
    await fight.run("Amy", "treat", target="David", status="Burning", how="A bucket")
    assert "A bucket" in (await fight.click(GM, "Allow")).public
    assert await statuses(fight, "David") == {}
