"""A turn's message, its buttons and its forms."""

from tests.commands.game import GM


async def test_a_turn_opens_with_one_message_that_pings_only_whoever_is_up(fight):
    await fight.gm("status add", target="Amy", status="Burning")
    await fight.gm("status add", target="Amy", status="Terrified")
    said = await fight.click(GM, "End turn", 4)
    assert len(said.messages) == 1
    assert said.pinged == {"Amy"}
    assert "Amy's turn" in said.public
    assert "takes 4 fire from Burning → 8/12 HP" in said.public
    assert "Terrified (from Wraith; Charm check): Can't move toward" in said.public
    assert said.buttons == ["End turn", "Attack", "More…", "Undo"]


async def test_a_change_in_mid_turn_pings_nobody(fight):
    assert (await fight.gm("damage", target="Amy", amount="2")).pinged == set()


async def test_a_second_click_on_end_turn_is_stale(fight):
    button = fight.button(GM, "End turn")
    await fight.click_again(GM, button)
    assert "out of date" in (await fight.click_again(GM, button)).private
    assert (await fight.export())["turn"] == "Amy"


async def test_the_turns_first_button_still_works_after_other_commands(fight):
    button = fight.button(GM, "End turn")
    await fight.gm("damage", target="Amy", amount="2")
    assert "Amy's turn" in (await fight.click_again(GM, button)).public


async def test_someone_elses_button_is_refused(fight):
    await fight.gm("next")
    assert "Only Amy's player or the Overseer" in (await fight.click("David", "End turn")).private
    assert "Only Amy's player" in (await fight.click("David", "More")).private
    assert "Only the Overseer" in (await fight.click("Amy", "Undo")).private
    assert (await fight.export())["turn"] == "Amy"


async def test_a_death_and_its_final_stand_run_on_buttons_across_restarts(fight):
    await fight.gm("edit", target="David", hp=0)
    for marks in (1, 2, 3):
        asked = await fight.gm("damage", target="David", amount="1")
        assert asked.pinged == {"David"}
        assert "55% chance" in asked.public
        await fight.restart()
        rolled = await fight.click("David", "Death roll", 5, 5)
        assert (
            f"[5, 5] = 10\nNeeded 11: a 55% chance\n{'●' * marks}{'○' * (3 - marks)} {marks} of 3 marks"
            in rolled.public
        )
    assert "David is dead" in rolled.public
    assert rolled.pinged == {GM}
    assert "Only the Overseer" in (await fight.click("David", "Set terms")).private
    form = await fight.click(GM, "Set terms")
    await fight.restart()
    terms = await fight.submit(GM, form, limits="One arm is free", attribute=["Strength"], dt=" 14")
    assert terms.pinged == {"David"}
    assert "rises one last time" in (await fight.click("David", "Final roll", 6, 6)).public
    acted = await fight.submit(
        "David", await fight.click("David", "Final action"), action="I burn the ledger"
    )
    assert "I burn the ledger" in acted.public
    assert (await fight.export())["waiting"] == []


async def test_a_downed_hunters_turn_is_one_click(fight):
    await fight.gm("edit", target="Amy", hp=0)
    assert (await fight.gm("next")).buttons[0] == "Death roll and end turn"
    said = await fight.click("Amy", "Death roll", 5, 6)
    assert "Amy holds on" in said.public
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
    assert "whole number" in (await fight.submit(GM, await fight.click(GM, "Set DT"), dt="hard")).private
    said = await fight.submit(GM, await fight.click(GM, "Set DT"), 6, 6, dt="12")
    assert "shakes off Mute" in said.public
    assert "David's turn" in said.public


async def test_escape_then_stand_appear_as_they_become_possible(fight):
    await fight.gm("damage", target="Amy", amount="1", status="Prone")
    await fight.gm("status add", target="Amy", status="Grappled")
    opening = await fight.gm("next")
    assert "Escape" in opening.buttons
    assert "Stand" not in opening.buttons
    freed = await fight.click("Amy", "Escape", 9, 9, 2, 2)
    assert "breaks free" in freed.public
    assert "[2, 2]" not in freed.public
    assert "15 ft left" in (await fight.click("Amy", "Stand")).public


async def test_an_escape_with_no_dt_asks_the_overseer_in_public(fight):
    await fight.gm("next")
    await fight.gm("status add", target="Amy", status="Grappled")
    assert (await fight.click("Amy", "Escape")).pinged == {GM}
    assert "breaks free" in (await fight.submit(GM, await fight.click(GM, "Set DT"), 6, 6, dt="12")).public


async def test_everything_else_on_a_turn_is_behind_more(fight):
    await fight.gm("edit", target="David", hp=0)
    await fight.gm("status add", target="Amy", status="Mute")
    await fight.gm("next")
    await fight.click("Amy", "More")

    async def use(label, *faces, **answers):
        return (await fight.submit("Amy", await fight.click("Amy", label), *faces, **answers)).public

    assert "20 ft left" in await use("Move", feet="10 ft")
    assert "Wraith is hit for 7 fire" in await use("Damage", 6, target=["Wraith"], amount="1d6+1 fire")
    assert "= 20, with edge" in await use("Check", 1, 1, 9, 9, attribute=["Intellect"], roll=["edge"])
    assert "medical tools" in await use("another way", target=["David"], means=["medical tools"])
    assert "David heals 4" in await use("Heal", target=["David"], amount="4")
    assert "I shout" in await use("Treat", ailment=["Amy: Mute"], how="I shout")
    assert "INT +2" in (await fight.click("Amy", "Sheet")).private


async def test_stabilize_is_one_click_and_one_try(fight):
    await fight.gm("edit", target="David", hp=0)
    await fight.gm("next")
    button = fight.button("Amy", "Stabilize David")
    assert "can't stabilize David" in (await fight.click_again("Amy", button, 6, 6)).public
    assert "out of date" in (await fight.click_again(GM, button)).private


async def test_the_join_form_takes_attributes_as_people_write_them(game):
    await game.gm("encounter start")
    form = await game.click("Amy", "Join")
    said = await game.submit("Amy", form, name="Amy", max_hp="12", attributes="str: 14; DEX −1, Int+3")
    assert "STR 14 (+2) · INT +3 · DEX -1 · core Intellect (their best) · HT 9" in said.public
    form = await game.run("David", "join")
    said = await game.submit("David", form, name="David", max_hp="9", hp="4", attributes="+1 +2 +3 10 12 8")
    assert "4/9 HP\nSTR +1 · DUR +2 · INT +3 · AWA 10 (+0) · DEX 12 (+1) · CHA 8 (-1)" in said.public
    form = await game.click("John", "Join")
    assert (
        "Write them like" in (await game.submit("John", form, name="J", max_hp="9", attributes="1 2")).private
    )
    assert "already" in (await game.click("Amy", "Join")).private


async def test_a_latecomer_joins_from_the_tracker_even_while_a_roll_is_owed(fight):
    await fight.gm("edit", target="David", hp=0)
    await fight.gm("damage", target="David", amount="1")
    form = await fight.click("John", "Join")
    assert (
        "John rolls Pace [3, 4]" in (await fight.submit("John", form, 3, 4, name="John", max_hp="9")).public
    )


async def test_players_roll_or_decline_their_checks_under_the_house_rule(fight):
    await fight.gm("encounter rules", players_roll_resistance=True)
    await fight.gm("status add", target="Amy", status="Mute")
    await fight.gm("status add", target="Amy", status="Slowed")
    await fight.gm("next")
    assert (await fight.click("Amy", "End turn")).buttons[:2] == ["Resist Mute", "Decline"]
    await fight.click("Amy", "Decline")
    assert "David's turn" in (await fight.click("Amy", "Resist Slowed", 10, 9)).public
    assert (await fight.creature("Amy"))["statuses"] == ["Mute"]


async def test_the_overseer_hands_the_turn_to_someone_who_has_not_had_one(fight):
    assert (await fight.gm("next", to="dav")).pinged == {"David"}
    await fight.refused(GM, "next", "has had a turn", to="Wraith")
    assert "Amy's turn" in (await fight.gm("next")).public


async def test_a_player_controls_an_ally_whose_hp_is_public(fight):
    await fight.gm("horror ally", name="Dog", hp=8, pace=15, player=fight.people["John"])
    assert "Dog (ally) ▰▰▰▰▰▰ 8/8 HP" in fight.tracker
    assert (await fight.gm("next")).pinged == {"John"}
    assert "from Dog" in (await fight.run("John", "damage", target="Wraith", amount="3")).public
    assert "Amy's turn" in (await fight.click("John", "End turn")).public


async def test_a_co_overseer_has_the_overseers_powers_until_removed(fight):
    john = fight.people["John"]
    await fight.gm("encounter co-overseer", user=john)
    assert "40/40 HP" in (await fight.run("John", "tracker")).private
    await fight.run("John", "status add", target="Amy", status="Prone")
    await fight.gm("encounter co-overseer", user=john, remove=True)
    await fight.refused("John", "undo", "Only the Overseer")


async def test_treating_does_not_hold_up_the_turn_and_takes_one_click_to_settle(fight):
    await fight.gm("status add", target="David", status="Burning")
    asked = await fight.run("Amy", "treat", target="David", status="burn", how="My coat")
    assert asked.pinged == {GM}
    assert "Amy's turn" in (await fight.gm("next")).public
    assert "Only the Overseer" in (await fight.click("Amy", "Allow")).private
    assert "denies" in (await fight.click(GM, "Deny")).public
    await fight.run("Amy", "treat", target="David", status="Burning", how="A bucket")
    assert "no longer Burning (A bucket)" in (await fight.click(GM, "Allow")).public
