"""The Overseer's private controls: amending a hit, and a Horror's reactions."""

import pytest

from tests.commands.abilities import add_horror, learn, offered
from tests.commands.game import GM
from tests.commands.state import creature, hp, refused, waiting


@pytest.mark.parametrize(("button", "left"), [("Negate: Amy", 12), ("Halve: Amy", 9)])
async def test_the_panel_changes_one_target_of_the_last_hit(fight, button, left):
    await fight.gm("damage", target="party", amount="7")
    panel = await fight.click(GM, "Amend")
    assert not panel.public
    assert panel.buttons == ["Negate: Amy", "Halve: Amy", "Negate: David", "Halve: David"]
    pressed = fight.button(GM, button)
    await fight.click_again(GM, pressed)
    assert [await hp(fight, who) for who in ("Amy", "David")] == [left, 7]
    await refused(fight, fight.click_again(GM, pressed))
    await fight.click(GM, "Amend")
    await fight.click(GM, "Negate: David")
    assert await hp(fight, "David") == 14


async def test_a_hunter_who_was_killed_outright_can_be_spared(fight):
    await fight.gm("damage", target="Amy", amount="99")
    await fight.click(GM, "Amend")
    await fight.click(GM, "Spare: Amy")
    assert (await creature(fight, "Amy")).downed
    assert await waiting(fight) == []


async def test_amending_is_for_the_overseer(armed):
    await armed.gm("damage", target="Amy", amount="3")
    await refused(armed, armed.click("Amy", "Amend"))
    await refused(armed, armed.run("Amy", "amend", target="Amy", how="negate"))
    assert "Amend or react" not in (await armed.click("Amy", "More…")).buttons
    assert "Amend or react" in (await armed.click(GM, "More…")).buttons
    await armed.gm("amend", target="Amy", how="negate")
    assert await hp(armed, "Amy") == 12


async def test_a_waiting_hit_can_be_amended(fight):
    await learn(fight, "Amy", "Blink", effect="negate", charges="1")
    await fight.gm("damage", target="Amy", amount="12")
    await fight.click(GM, "Amend")
    await fight.click(GM, "Halve: Amy")
    amy = await creature(fight, "Amy")
    assert (amy.hp, amy.charges_used, await waiting(fight)) == (6, {}, [])


async def test_a_corrected_hp_ends_the_chance_to_amend(fight):
    await fight.gm("damage", target="Amy", amount="3")
    await fight.click(GM, "Amend")
    await fight.gm("edit", target="Amy", hp=4)
    await refused(fight, fight.click(GM, "Negate: Amy"))
    await refused(fight, fight.gm("amend", target="Amy", how="negate"))


async def test_a_horrors_reaction_makes_no_pause_and_no_public_button(armed):
    await add_horror(armed, "Hag", {"Mist": {"effect": "negate"}}, hp=5, reactions=1)
    said = await armed.run("Amy", "use", ability="Axe", target="Hag")
    assert (await creature(armed, "Hag")).dead
    assert await waiting(armed) == []
    assert not [label for label in said.buttons + offered(armed) if "Mist" in label]
    await armed.click(GM, "Amend")
    await armed.click(GM, "Hag: Mist")
    hag = await creature(armed, "Hag")
    assert (hag.hp, hag.dead, hag.reactions_used) == (5, False, 1)
    await armed.gm("damage", target="Hag", amount="1")
    assert (await armed.click(GM, "Amend")).buttons == ["Negate: Hag", "Halve: Hag"]
