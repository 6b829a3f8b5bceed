"""/use, and an ability's buttons."""

import pytest

from tests.commands.abilities import add_horror, aim, learn, offered, press, spent
from tests.commands.game import GM
from tests.commands.state import creature, hp, refused, shows, statuses
from tests.commands.tables import saved_hp


async def test_use_with_no_target_means_yourself_between_fights_too(party):
    await learn(party, "Amy", "Mend", healing="2")
    await party.gm("damage", target="party", amount="6")
    await party.run("Amy", "use", ability="Mend")
    await party.run("Amy", "use", ability="Mend", target="party")
    assert await saved_hp(party, "Amy", "David") == [10, 10]


async def test_use_refuses_what_makes_no_sense(armed):
    for who, options in [
        ("Amy", {"ability": "Axe"}),
        ("Amy", {"ability": "Bow", "target": "Wraith"}),
        ("Amy", {"ability": "Axe", "target": "Wraith", "modifier": 100}),
        ("David", {"ability": "Axe", "target": "Wraith", "creature": "Amy"}),
    ]:
        assert not (await refused(armed, armed.run(who, "use", **options))).buttons


async def test_a_helpful_ability_is_offered_on_friends_until_its_charges_are_gone(armed):
    await learn(armed, "Amy", "Salve", removes="Prone", cost="free", charges="1")
    await armed.gm("status add", target="David", status="Prone")
    await refused(armed, armed.click("David", "Salve"))
    targets = await armed.click("Amy", "Salve")
    assert targets.buttons == ["Salve → Amy", "Salve → David"]
    await press(armed, "Amy", targets, "Salve → David")
    assert (await statuses(armed, "David"), await spent(armed)) == ({}, (False, False))
    assert "Salve" not in offered(armed)


async def test_a_double_click_uses_a_free_ability_once(armed):
    await learn(armed, "Amy", "Jab", damage="1", cost="free")
    targets = await armed.click("Amy", "Jab")
    await press(armed, "Amy", targets, "Jab → Wraith")
    await refused(armed, press(armed, "Amy", targets, "Jab → Wraith"))
    assert await hp(armed, "Wraith") == 39


async def test_an_ability_of_words_alone_takes_one_press(armed):
    await learn(armed, "Amy", "Flare", text="The crypt lights up", cost="bonus")
    assert shows((await armed.click("Amy", "Flare")).public, "The crypt lights up")
    assert await spent(armed) == (False, True)


async def test_a_drain_heals_its_user(armed):
    await learn(armed, "Amy", "Leech", damage="4", healing="2", barrier="1")
    await armed.gm("edit", target="Amy", hp=5)
    await aim(armed, "Amy", "Leech", "Wraith")
    amy = await creature(armed, "Amy")
    assert (amy.hp, amy.barrier, await hp(armed, "Wraith")) == (7, 1, 36)


@pytest.mark.parametrize(
    ("answers", "faces", "left"),
    [
        ({"modifier": "+2"}, (5, 4), 35),
        ({"modifier": "-1"}, (5, 6), 40),
        ({"roll": ["edge"]}, (1, 5, 6), 35),
        ({"roll": ["setback"]}, (1, 5, 6), 40),
    ],
)
async def test_edge_setback_and_a_modifier_are_beside_the_targets(armed, answers, faces, left):
    await armed.click("Amy", "Axe")
    await armed.submit("Amy", await armed.click("Amy", "Edge, setback"), *faces, target=["Wraith"], **answers)
    assert (await hp(armed, "Wraith"), await spent(armed)) == (left, (True, False))


async def test_a_horrors_modifier_raises_the_threshold_to_resist(game):
    await game.gather()
    wail = {"damage": "5", "resist": "Charm", "on_resist": "half"}
    await add_horror(game, "Hag", {"Claw": {"damage": "1"}, "Wail": wail})
    await game.gm("encounter begin")
    await game.click(GM, "Attack")
    form = await game.click(GM, "Edge, setback")
    await game.submit(GM, form, 7, 8, 6, 8, attack=["Wail"], target=["Amy", "David"], modifier="2")
    assert [await hp(game, who) for who in ("Amy", "David")] == [10, 9]


async def test_use_suggests_only_the_abilities_that_the_asker_may_use(armed):
    await learn(armed, "Amy", "Mend", healing="2")
    await learn(armed, "David", "Aegis", barrier="2")
    await add_horror(armed, "Hag", {"Hex": {"damage": "2"}})
    assert await armed.suggest("Amy", "use", "ability") == ["Axe", "Mend"]
    assert await armed.suggest("Amy", "use", "ability", "me") == ["Mend"]
    assert await armed.suggest("David", "use", "ability") == ["Aegis"]
    assert await armed.suggest(GM, "use", "ability", creature="Hag") == ["Hex"]
    assert await armed.suggest("Amy", "use", "ability", creature="Hag") == []
    assert await armed.suggest("John", "use", "ability") == []
    assert await armed.suggest("Amy", "use", "target", "amy, d") == ["amy, David"]


async def test_use_suggests_a_hunters_abilities_between_fights(party):
    await learn(party, "Amy", "Mend", healing="2")
    assert await party.suggest("Amy", "use", "ability") == ["Mend"]
