"""A player asks to bend a rule, and the Overseer simply does."""

import pytest

from tests.commands.abilities import add_horror, against_the_rules
from tests.commands.game import ASK, GM
from tests.commands.state import creature, hp, refused, shows
from tests.commands.tables import table


@pytest.fixture
async def stopped(armed):
    """Amy has attacked, and been refused a second attack."""
    await armed.run("Amy", "use", ability="Axe", target="Wraith")
    await against_the_rules(armed, armed.run("Amy", "use", ability="Axe", target="Wraith"))
    return armed


@pytest.mark.parametrize(("answer", "left"), [("Allow", 30), ("Deny", 35)])
async def test_a_plea_is_asked_and_answered_across_restarts(stopped, answer, left):
    await stopped.restart()
    asked = await stopped.click("Amy", ASK)
    assert asked.pinged == {GM}
    assert shows(asked.public, "Amy", "Axe", "Wraith")
    assert await hp(stopped, "Wraith") == 35
    await stopped.restart()
    button = stopped.button(GM, answer)
    await stopped.click_again(GM, button)
    assert (await hp(stopped, "Wraith"), (await table(stopped)).requests) == (left, [])
    await refused(stopped, stopped.click_again(GM, button))


async def test_only_the_overseer_answers(stopped):
    await stopped.click("Amy", ASK)
    for who in ("Amy", "David"):
        for answer in ("Allow", "Deny"):
            await refused(stopped, stopped.click(who, answer))


async def test_the_button_asks_once(stopped):
    button = stopped.button("Amy", ASK)
    await stopped.click_again("Amy", button)
    await refused(stopped, stopped.click_again("Amy", button))
    assert len((await table(stopped)).requests) == 1


async def test_only_a_players_newest_refusal_can_be_asked_about(stopped):
    older = stopped.button("Amy", ASK)
    await against_the_rules(stopped, stopped.run("Amy", "sprint"))
    await refused(stopped, stopped.click_again("Amy", older))
    await stopped.click("Amy", ASK)
    await stopped.click(GM, "Allow")
    assert (await creature(stopped, "Amy")).is_sprinting


async def test_a_plea_holds_nothing_up_and_lapses_with_its_target(stopped):
    await stopped.gm("horror add", name="Mite", hp=5, ct=9, pace=1)
    await stopped.click("Amy", ASK)
    await stopped.click("Amy", "End turn")
    await stopped.gm("damage", target="Wraith", amount="99")
    before = await table(stopped)
    await stopped.click(GM, "Allow")
    after = await table(stopped)
    assert (after.creatures, after.requests) == (before.creatures, [])


async def test_what_cannot_be_done_at_all_has_nobody_to_ask(armed):
    await armed.gm("damage", target="David", amount="99")
    await armed.gm("skip")
    for who in ("Amy", GM):
        assert not (await refused(armed, armed.run(who, "heal", target="David", amount="3"))).buttons


async def test_the_overseer_bends_a_hunters_rule_in_public(armed):
    await armed.gm("status add", target="Amy", status="Disarmed", dt=30)
    said = await armed.gm("use", ability="Axe", target="Wraith", creature="Amy")
    assert await hp(armed, "Wraith") == 35
    assert shows(said.public, "Disarmed")


async def test_the_overseer_bends_a_horrors_rule_in_private(armed):
    await add_horror(armed, "Hag", {"Hex": {"damage": "2", "charges": "1", "automatic": True}})
    for _ in range(2):
        said = await armed.gm("use", ability="Hex", target="David", creature="Hag")
    assert await hp(armed, "David") == 10
    assert shows(said.private, "charges")
    log = await (await armed.run("Amy", "log", download=True)).file()
    assert not shows(said.public + log.decode(), "charges")
