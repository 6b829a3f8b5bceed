"""What a turn has left, and what spends it."""

import pytest

from tests.commands.abilities import against_the_rules, aim, learn, offered, spent
from tests.commands.state import creature, hp, shows, statuses


async def test_the_action_buys_a_second_bonus_action(armed):
    await learn(armed, "Amy", "Jab", damage="1", cost="bonus")
    assert {"Axe", "Jab"} <= set((await aim(armed, "Amy", "Jab", "Wraith")).buttons)
    assert await spent(armed) == (False, True)
    assert not {"Axe", "Jab"} & set((await aim(armed, "Amy", "Jab", "Wraith")).buttons)
    await against_the_rules(armed, armed.run("Amy", "use", ability="Jab", target="Wraith"))


async def test_bookkeeping_spends_nothing(armed):
    await armed.run("Amy", "damage", target="Wraith", amount="1")
    await armed.run("Amy", "heal", target="David", amount="2", barrier=True)
    await armed.run("Amy", "check", attribute="Charm")
    assert (await spent(armed), (await creature(armed, "David")).barrier) == ((False, False), 2)


async def test_a_failed_try_to_stabilize_spends_the_action(armed):
    await armed.gm("edit", target="David", hp=0)
    assert "Axe" not in (await armed.click("Amy", "Stabilize David", 1, 2)).buttons
    await against_the_rules(armed, armed.run("Amy", "attack", target="Wraith"))


async def test_nobody_attacks_outside_their_turn(armed):
    await against_the_rules(armed, armed.run("David", "attack", target="Wraith", damage="3"))


@pytest.mark.parametrize("typed", [True, False])
async def test_sprinting_doubles_speed_for_the_action(armed, typed):
    await armed.click("Amy", "More…")
    said = await (armed.run("Amy", "sprint") if typed else armed.click("Amy", "Sprint"))
    assert shows(said.public, 60)
    assert ((await creature(armed, "Amy")).movement_left, await spent(armed)) == (60, (True, False))
    assert "Sprint" not in (await armed.click("Amy", "More…")).buttons
    await armed.click("Amy", "End turn")
    assert (await creature(armed, "Amy")).speed == 30


@pytest.mark.parametrize("typed", [True, False])
async def test_picking_up_is_free_and_the_weapon_is_ready_next_turn(armed, typed):
    await armed.gm("status add", target="Amy", status="Disarmed")
    said = await (armed.run("Amy", "pickup") if typed else armed.click("Amy", "Pick up"))
    assert (await statuses(armed, "Amy"), await spent(armed)) == ({}, (False, False))
    assert not {"Axe", "Pick up"} & set(said.buttons)
    await against_the_rules(armed, armed.run("Amy", "attack", target="Wraith"))
    for _ in range(3):
        await armed.gm("next")
    assert "Axe" in offered(armed)


async def test_a_weapon_is_picked_up_on_ones_own_turn(armed):
    await armed.gm("status add", target="David", status="Disarmed")
    await against_the_rules(armed, armed.run("David", "pickup"))


async def test_a_house_rule_turns_the_counting_off_in_a_running_fight(armed):
    await aim(armed, "Amy", "Axe", "Wraith")
    await armed.gm("encounter rules", count_actions=False)
    await aim(armed, "Amy", "Axe", "Wraith")
    await armed.run("David", "attack", target="Wraith", damage="3")
    assert await hp(armed, "Wraith") == 27


async def test_a_server_can_play_without_the_counting(game):
    game.dice.default = 6
    await game.gm("settings", count_actions=False)
    await game.begin()
    for _ in range(2):
        await game.run("Amy", "attack", target="Wraith", damage="3")
    assert await hp(game, "Wraith") == 34
