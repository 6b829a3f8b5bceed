"""A Hunter's reaction to a hit that has landed, or that waits."""

import pytest

from tests.commands.abilities import learn, offered
from tests.commands.game import GM
from tests.commands.state import creature, hp, refused, statuses, turn, waiting

BLINK, BRACE = "Amy: Blink (negate)", "Amy: Brace (halve)"


@pytest.fixture
async def ready(fight):
    fight.dice.default = 6
    await learn(fight, "Amy", "Blink", effect="negate", charges="1")
    await learn(fight, "Amy", "Brace", effect="halve")
    return fight


@pytest.mark.parametrize(("button", "left", "borne"), [(BLINK, 12, []), (BRACE, 9, ["Prone"])])
async def test_a_reaction_takes_back_one_targets_share(ready, button, left, borne):
    said = await ready.gm("damage", target="party", amount="7", status="Prone")
    assert {BLINK, BRACE} <= set(said.buttons)
    assert (await hp(ready, "Amy"), await waiting(ready)) == (5, [])
    await refused(ready, ready.click("David", button))
    await ready.restart()
    await ready.click("Amy", button)
    assert (await hp(ready, "Amy"), list(await statuses(ready, "Amy"))) == (left, borne)
    assert (await hp(ready, "David"), list(await statuses(ready, "David"))) == (7, ["Prone"])
    assert not {BLINK, BRACE} & set(offered(ready))


async def test_the_button_lasts_until_the_next_hit_or_her_turn(ready):
    await ready.gm("damage", target="Amy", amount="2")
    first = ready.button("Amy", BLINK)
    await ready.gm("damage", target="Amy", amount="3")
    second = ready.button("Amy", BLINK)
    await refused(ready, ready.click_again("Amy", first))
    await ready.gm("next")
    await refused(ready, ready.click_again("Amy", second))
    assert await hp(ready, "Amy") == 7


@pytest.mark.parametrize(
    ("who", "button", "left"),
    [("Amy", BLINK, 8), ("Amy", BRACE, 4), ("Amy", "take the hit", 0), (GM, "Skip", 0)],
)
async def test_a_hit_that_would_down_her_waits(ready, who, button, left):
    await ready.gm("edit", target="Amy", hp=8)
    said = await ready.gm("damage", target="party", amount="9")
    assert (said.pinged, await waiting(ready)) == ({"Amy"}, [("reaction", "Amy")])
    assert [await hp(ready, name) for name in ("Amy", "David")] == [8, 5]
    await refused(ready, ready.click("David", button))
    await ready.restart()
    await ready.click(who, button)
    assert (await hp(ready, "Amy"), await waiting(ready), await turn(ready)) == (left, [], "Wraith")
    assert not {BLINK, BRACE} & set(offered(ready))


async def test_a_player_cannot_skip_her_own_waiting_hit(ready):
    await ready.gm("damage", target="Amy", amount="13")
    await refused(ready, ready.click("Amy", "Skip"))


async def test_those_who_cannot_act_have_no_reactions(ready):
    await ready.gm("status add", target="Amy", status="Stunned")
    await ready.gm("edit", target="Amy", hp=8)
    await ready.gm("damage", target="Amy", amount="9")
    assert (await hp(ready, "Amy"), await waiting(ready)) == (0, [])
    assert not {BLINK, BRACE} & set(offered(ready))


async def test_use_shields_someone_else_and_spends_the_charge(ready):
    await ready.gm("damage", target="David", amount="5")
    await ready.run("Amy", "use", ability="Blink", target="David")
    assert (await hp(ready, "David"), (await creature(ready, "Amy")).charges_used) == (14, {"Blink": 1})
    await ready.gm("damage", target="Amy", amount="1")
    assert {BLINK, BRACE} & set(offered(ready)) == {BRACE}
