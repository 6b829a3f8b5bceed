"""What each status, and a Final Stand, leaves among the buttons."""

import pytest

from tests.commands.abilities import against_the_rules, aim, learn, offered, press
from tests.commands.game import GM
from tests.commands.state import creature, hp, shows, waiting

KIT = {
    "Bolt": {"damage": "2", "range": "30", "needs": "nothing"},
    "Chant": {"barrier": "2", "needs": "voice"},
    "Kick": {"damage": "1", "range": "5", "needs": "nothing"},
}


@pytest.mark.parametrize(
    ("status", "barred", "target"),
    [
        ("Disarmed", "Axe", "Wraith"),
        ("Blinded", "Bolt", "Wraith"),
        ("Mute", "Chant", "Amy"),
        ("Enraged", "Chant", "Amy"),
    ],
)
async def test_a_status_bars_only_what_it_names(armed, status, barred, target):
    for name, options in KIT.items():
        await learn(armed, "Amy", name, **options)
    said = await armed.gm("status add", target="Amy", status=status)
    assert {"Axe", *KIT} - set(said.buttons) == {"Axe", *KIT} - set(offered(armed)) == {barred}
    refusal = await against_the_rules(armed, armed.run("Amy", "use", ability=barred, target=target))
    assert shows(refusal.private, status)


async def test_the_enraged_are_offered_their_friends(armed):
    assert "Axe → David" not in (await armed.click("Amy", "Axe")).buttons
    await armed.gm("status add", target="Amy", status="Enraged")
    await aim(armed, "Amy", "Axe", "David")
    assert await hp(armed, "David") == 9


@pytest.mark.parametrize(("face", "drawn", "other"), [(1, "Wraith", "David"), (2, "David", "Wraith")])
async def test_the_confused_are_offered_whom_the_dice_drew(fight, face, drawn, other):
    await learn(fight, "Amy", "Axe", damage="5")
    await fight.gm("status add", target="Amy", status="Confused")
    await fight.gm("next", face, 1)
    targets, before = await fight.click("Amy", "Axe"), await hp(fight, drawn)
    assert targets.buttons[:-1] == [f"Axe → {drawn}"]
    await against_the_rules(fight, fight.run("Amy", "attack", target=other))
    await press(fight, "Amy", targets, f"Axe → {drawn}", 7, 8)
    assert await hp(fight, drawn) == before - 5


async def test_the_incorporeal_cannot_be_helped_by_hand(armed):
    await armed.gm("edit", target="David", hp=0)
    assert "Stabilize David" in offered(armed)
    await armed.gm("status add", target="David", status="Incorporeal")
    assert "Stabilize David" not in offered(armed)
    await against_the_rules(armed, armed.run("Amy", "stabilize", target="David"))


async def test_the_terrified_are_told_what_not_to_approach(armed):
    await armed.gm("status add", target="Amy", status="Terrified", source="Wraith")
    await armed.click("Amy", "More…")
    form = await armed.click("Amy", "Move")
    assert shows(form.result.modal["title"], "Wraith")
    assert shows((await armed.submit("Amy", form, feet="5")).public, "Wraith")


@pytest.fixture
async def last_stand(armed):
    """Amy is dead and has earned her last action. David is Downed."""
    await learn(armed, "Amy", "Mend", healing="3")
    await armed.gm("edit", target="David", hp=0)
    await armed.gm("damage", target="Amy", amount="99")
    await armed.submit(GM, await armed.click(GM, "Set terms"), limits="None", attribute=["Charm"], dt="5")
    await armed.click("Amy", "Final roll")
    assert await waiting(armed) == [("final_action", "Amy")]
    return armed


async def is_over(game):
    return (await creature(game, "Amy")).dead and ("final_action", "Amy") not in await waiting(game)


async def test_a_final_stand_can_attack(last_stand):
    await aim(last_stand, "Amy", "Axe", "Wraith")
    assert await hp(last_stand, "Wraith") == 35
    assert await is_over(last_stand)


async def test_a_final_stand_can_use_an_ability(last_stand):
    await aim(last_stand, "Amy", "Mend", "David")
    assert await hp(last_stand, "David") == 3
    assert await is_over(last_stand)


async def test_a_final_stand_can_heal(last_stand):
    await last_stand.submit("Amy", await last_stand.click("Amy", "Heal"), target=["David"], amount="4")
    assert await hp(last_stand, "David") == 4
    assert await is_over(last_stand)


async def test_a_final_stand_can_stabilize(last_stand):
    await last_stand.click("Amy", "stabilize David", 9, 8)
    assert not (await creature(last_stand, "David")).downed
    assert await is_over(last_stand)
