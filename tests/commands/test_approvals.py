"""The Overseer allows a strong ability once: when it is saved, or when its Hunter joins."""

import pytest

from tests.commands.abilities import aim, learn, offered
from tests.commands.game import GM
from tests.commands.state import creature, refused, statuses, waiting
from tests.commands.tables import record, table


async def pending(game):
    return [request.abilities for request in (await table(game)).requests]


@pytest.mark.parametrize(
    "options", [{"status": "Prone"}, {"effect": "negate"}, {"effect": "halve"}, {"effect": "ward"}]
)
async def test_saving_a_strong_ability_asks_the_overseer(fight, options):
    said = await fight.run("Amy", "hunter ability", hunter="Amy", name="Trick", **options)
    assert (said.pinged, await pending(fight)) == ({GM}, [("Trick",)])
    await refused(fight, fight.click("Amy", "Allow"))
    await fight.restart()
    await fight.click(GM, "Allow")
    assert (await record(fight, "Amy")).approvals == {"Trick": fight.people[GM].id}
    assert await pending(fight) == []


async def test_healing_and_barriers_need_no_approval(fight):
    said = await fight.run("Amy", "hunter ability", hunter="Amy", name="Mend", healing="2", barrier="2")
    assert (said.pinged, await pending(fight)) == (set(), [])


async def test_joining_asks_about_all_of_them_at_once_and_only_once(game):
    await game.run("Amy", "hunter create", name="Amy", max_hp=10)
    for name, effect in (("Blink", "negate"), ("Locket", "ward")):
        await game.run("Amy", "hunter ability", hunter="Amy", name=name, effect=effect)
    await game.gm("encounter start")
    assert GM in (await game.run("Amy", "join", name="Amy", pace=3)).pinged
    assert await pending(game) == [("Blink", "Locket")]
    await game.click(GM, "Allow")
    await game.gm("encounter end")
    game.dice.default = 6
    await game.gm("encounter start")
    assert await pending(game) == []
    assert set((await creature(game, "Amy")).approvals) == {"Blink", "Locket"}


async def test_an_allowed_status_is_inflicted_without_a_pause(armed):
    await learn(armed, "Amy", "Trip", status="Prone")
    await aim(armed, "Amy", "Trip", "Wraith")
    assert list(await statuses(armed, "Wraith")) == ["Prone"]


async def test_a_changed_ability_is_asked_about_again_and_never_allowed_unseen(fight):
    await learn(fight, "Amy", "Blink", effect="halve", charges="1")
    await fight.run("Amy", "hunter ability", hunter="Amy", name="Blink", charges="2")
    older = fight.button(GM, "Allow")
    await fight.run("Amy", "hunter ability", hunter="Amy", name="Blink", effect="negate")
    await refused(fight, fight.click_again(GM, older))
    assert ((await record(fight, "Amy")).approvals, await pending(fight)) == ({}, [("Blink",)])


async def test_denied_reactions_and_wards_do_nothing(fight):
    for name, effect in (("Blink", "negate"), ("Locket", "ward")):
        await fight.run("Amy", "hunter ability", hunter="Amy", name=name, effect=effect)
    await fight.click(GM, "Deny")
    await fight.gm("damage", target="Amy", amount="1")
    assert not [label for label in offered(fight) if "Blink" in label]
    await fight.gm("damage", target="Amy", amount="99")
    assert await waiting(fight) == [("final_terms", "Amy")]
