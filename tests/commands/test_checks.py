"""Group, secret, opposed and asked checks, and the sides as targets."""

import pytest

from tests.commands.game import GM, labels
from tests.commands.state import hp, refused, shows
from tests.commands.tables import enter_thread, saved_hp, table


async def test_party_is_the_living_hunters_and_horrors_those_in_view(fight):
    await fight.gm("horror add", name="Lurker", hp=20, hidden=True, pace=1)
    await fight.gm("horror ally", name="Dog", hp=8, pace=1)
    await fight.gm("damage", target="David", amount="99")
    await fight.gm("damage", target="party", amount="1")
    await fight.run("Amy", "damage", target="horrors", amount="2")
    await fight.gm("damage", target="horrors, Amy", amount="3")
    assert [await hp(fight, name) for name in ("Amy", "Wraith", "Lurker", "Dog")] == [8, 35, 20, 8]


async def test_a_side_with_nobody_on_it_is_refused(party):
    await refused(party, party.gm("damage", target="horrors", amount="1"))


async def test_a_player_cannot_use_a_side_to_reach_another_players_hunter(party):
    await refused(party, party.run("Amy", "damage", target="party", amount="1"))
    await refused(party, party.run("Amy", "check", attribute="Charm", creature="party"))
    assert await saved_hp(party, "Amy", "David") == [12, 14]


@pytest.mark.parametrize("creature", ["party", "Amy, David"])
async def test_a_group_check_rolls_for_each(party, creature):
    said = await party.gm("check", 7, 8, 5, 6, attribute="Intellect", creature=creature)
    assert shows(said.public, "Amy", 17, "David", 11)


async def test_a_secret_check_is_for_the_overseer_alone_in_the_log_too(party):
    said = await party.gm("check", 8, 9, attribute="Intellect", creature="Amy", secret=True)
    assert shows(said.private, 19)
    assert not said.public
    assert "[8, 9]" in (await party.gm("log")).private
    assert "[8, 9]" not in (await party.run("Amy", "log")).private


@pytest.mark.parametrize(
    "options", [{"secret": True}, {"ask": True}, {"against": "David", "defence": "Charm"}]
)
async def test_only_the_overseer_hides_asks_or_picks_the_defence(party, options):
    await refused(party, party.run("Amy", "check", attribute="Charm", **options))


@pytest.mark.parametrize(
    "options",
    [
        {"against": "David", "dt": 10},
        {"against": "Amy"},
        {"defence": "Charm"},
        {"ask": True, "secret": True},
        {"ask": True, "against": "David"},
    ],
)
async def test_options_that_do_not_fit_are_refused(party, options):
    await refused(party, party.gm("check", attribute="Charm", creature="Amy", **options))


async def test_an_opposed_check_rolls_the_same_attribute_unless_the_overseer_gives_another(party):
    opposed = {"attribute": "Intellect", "creature": "Amy", "against": "David"}
    assert shows((await party.run("Amy", "check", 8, 9, 5, 6, **opposed)).public, 19, 11)
    assert shows((await party.gm("check", 8, 9, 5, 6, defence="Strength", **opposed)).public, 19, 13)


async def test_an_opposed_check_does_not_show_a_horrors_modifier(fight):
    await fight.gm("edit", target="Wraith", charm="+3")
    said = await fight.run("Amy", "check", 2, 3, 7, 9, attribute="Charm", against="Wraith")
    assert shows(said.public, "Wraith")
    assert not shows(said.public + said.private, 19)


async def answers(game):
    return [(a.faces, a.success) for a in (await table(game)).group_checks[-1].answers if a.made]


@pytest.mark.parametrize("is_fighting", [False, True])
async def test_an_asked_check_is_one_message_filled_in_across_a_restart(party, is_fighting):
    if is_fighting:
        await party.gm("encounter start")
    asked = await party.gm("check", attribute="Intellect", dt=12, ask=True)
    (message,) = asked.messages
    assert asked.pinged == {"Amy", "David"}
    count = len(party.channel.history())
    await party.click("Amy", "Roll", 7, 8)
    await party.restart()
    (filled,) = (await party.click("David", "Roll", 5, 6)).messages
    assert (filled.id, len(party.channel.history())) == (message.id, count)
    assert shows(party.plain(filled), "Amy", 17, "David", 11)
    assert not labels(filled)
    assert await answers(party) == [((7, 8), True), ((5, 6), False)]


async def test_each_who_is_asked_rolls_once_and_nobody_else_does(party):
    await party.gm("check", attribute="Charm", ask=True)
    await party.click("Amy", "Roll", 7, 8)
    for who in ("Amy", "John", GM):
        await refused(party, party.click(who, "Roll"))
    await refused(party, party.click("Amy", "roll the rest"))
    await party.click(GM, "roll the rest", 1, 2)
    assert await answers(party) == [((7, 8), None), ((1, 2), None)]


async def test_it_asks_only_those_who_are_named(party):
    assert (await party.gm("check", attribute="Charm", creature="David", ask=True)).pinged == {"David"}
    await refused(party, party.click("Amy", "Roll"))


async def test_an_asked_check_outlasts_the_start_of_a_fight(party):
    await party.gm("check", attribute="Charm", ask=True)
    await party.gm("encounter start")
    await party.click("Amy", "Roll", 7, 8)
    assert await answers(party) == [((7, 8), None)]


async def test_a_check_asked_in_a_thread_is_rolled_there(party):
    parent = await enter_thread(party)
    await party.gm("check", attribute="Charm", ask=True)
    await party.click("Amy", "Roll", 7, 8)
    party.channel = parent
    assert await answers(party) == [((7, 8), None)]


async def test_an_undone_ask_takes_no_rolls(party):
    await party.gm("check", attribute="Charm", ask=True)
    await party.gm("undo")
    await refused(party, party.click("Amy", "Roll"))


async def test_a_typed_check_of_that_attribute_answers_it(party):
    await party.gm("check", attribute="Charm", dt=12, ask=True)
    await party.run("Amy", "check", 1, 2, attribute="Strength")
    await party.run("Amy", "check", 7, 8, attribute="Charm")
    assert await answers(party) == [((7, 8), True)]
