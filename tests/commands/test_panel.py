"""The Overseer's turns: one public message, one private panel, and groups of Horrors."""

import pytest

from tests.commands.abilities import learn
from tests.commands.game import GM, labels
from tests.commands.skirmish import begin, gather, newest, open_the_panel
from tests.commands.state import exported, hp, refused, shows, turn


def panels(game):
    return [message for message in game.whispers(GM) if "End turn" in labels(message)]


async def test_it_is_edited_in_place_until_a_player_is_next(ghouls):
    (panel,) = (await open_the_panel(ghouls)).new
    for following in ("Ghoul 2", "Ghoul 3"):
        said = await ghouls.click(GM, "Claw → Amy")
        assert (said.new, await turn(ghouls)) == ([], following)
        assert [(m.id, shows(m.content, following)) for m in panels(ghouls)] == [(panel.id, True)]
    assert (await ghouls.click(GM, "Claw → David")).pinged == {"Amy"}
    assert not panels(ghouls)
    assert ghouls.plain(ghouls.table()[-2]).count("attacks with Claw") == 3


async def test_keep_the_turn_lasts_for_that_horror_only(ghouls):
    await open_the_panel(ghouls)
    assert "A pick ends" not in (await ghouls.click(GM, "Keep the turn")).private
    for _ in range(2):
        await ghouls.click(GM, "Claw → Amy")
    assert (await turn(ghouls), await hp(ghouls, "Amy")) == ("Ghoul 1", 16)
    assert "A pick ends" in (await ghouls.click(GM, "End turn")).private
    await ghouls.click(GM, "Claw → Amy")
    assert await turn(ghouls) == "Ghoul 3"


async def test_keep_the_turn_can_be_switched_off(ghouls):
    await open_the_panel(ghouls)
    for label in ("Keep the turn", "Keeping the turn", "Claw → Amy"):
        await ghouls.click(GM, label)
    assert await turn(ghouls) == "Ghoul 2"


@pytest.mark.parametrize(
    ("cost", "after"),
    [("bonus", "Ghoul 1"), ("free", "Ghoul 1"), ("action", "Ghoul 2"), ("reaction", "Ghoul 2")],
)
async def test_the_turn_goes_on_while_it_can_pay_for_something_else(game, cost, after):
    await begin(game, Spit={"damage": "1", "cost": cost})
    await open_the_panel(game)
    await game.click(GM, "Claw → Amy")
    assert await turn(game) == after


@pytest.mark.parametrize("cost", ["bonus", "free"])
async def test_the_turn_ends_with_the_last_thing_that_it_can_use(game, cost):
    await begin(game, Spit={"damage": "1", "cost": cost})
    await open_the_panel(game)
    await game.click(GM, "Spit → Amy")
    assert await turn(game) == "Ghoul 1"
    await game.click(GM, "Spit → Amy" if cost == "bonus" else "End turn")
    assert await turn(game) == "Ghoul 2"


@pytest.mark.parametrize(("target", "after"), [("Amy", "Ghoul"), ("David", "Amy")])
async def test_the_turn_goes_on_if_whoever_is_next_could_react(game, target, after):
    await begin(game, ghouls=1)
    for who in ("Amy", "David"):
        await learn(game, who, "Blink", effect="negate", charges="1")
    await open_the_panel(game)
    await game.click(GM, f"Claw → {target}")
    assert await turn(game) == after
    await game.click(target, f"{target}: Blink")
    assert await hp(game, target) == 20


async def test_one_undo_takes_back_the_attack_and_the_end_of_the_turn(ghouls):
    await open_the_panel(ghouls)
    await ghouls.click(GM, "Claw → Amy")
    await ghouls.click(GM, "Undo")
    assert (await turn(ghouls), await hp(ghouls, "Amy")) == ("Ghoul 1", 20)


async def test_a_panel_that_has_fallen_behind_only_catches_up(ghouls):
    await open_the_panel(ghouls)
    pick = ghouls.button(GM, "Claw → Amy")
    await ghouls.gm("next")
    said = await ghouls.click_again(GM, pick)
    assert (said.new, said.public, await hp(ghouls, "Amy")) == ([], "", 20)
    assert shows(said.private, "did nothing", "Ghoul 2")
    await ghouls.gm("next")
    await ghouls.gm("next")
    said = await refused(ghouls, ghouls.click(GM, "Claw → Amy"))
    assert "not your turn" in said.private


async def test_a_form_from_a_turn_that_has_passed_does_nothing(ghouls):
    await open_the_panel(ghouls)
    form = await ghouls.click(GM, "Edge, setback")
    await ghouls.gm("next")
    await refused(ghouls, ghouls.submit(GM, form, target=["Amy"]))


async def test_a_double_click_is_one_attack(ghouls):
    await open_the_panel(ghouls)
    pick = ghouls.button(GM, "Claw → Amy")
    for _ in range(2):
        await ghouls.click_again(GM, pick)
    assert (await turn(ghouls), await hp(ghouls, "Amy")) == ("Ghoul 2", 18)


async def test_a_player_cannot_open_it_nor_use_it_after_handing_over(ghouls):
    await open_the_panel(ghouls)
    assert "Claw" not in (await refused(ghouls, ghouls.click("Amy", "Attack"))).private
    await ghouls.gm("encounter overseer", user=ghouls.people["John"])
    for label in ("Claw → Amy", "Keep the turn"):
        assert "Only the Overseer" in (await refused(ghouls, ghouls.click(GM, label))).private


async def test_more_has_a_way_back_and_its_forms_leave_the_panel_open(ghouls):
    (panel,) = (await open_the_panel(ghouls)).new
    await ghouls.click(GM, "More")
    assert "Claw → Amy" in (await ghouls.click(GM, "Back")).buttons
    await ghouls.click(GM, "More")
    assert not (await ghouls.submit(GM, await ghouls.click(GM, "Move"), feet="5")).new
    assert ([m.id for m in panels(ghouls)], await turn(ghouls)) == ([panel.id], "Ghoul 1")


async def test_a_pick_by_the_edge_form_or_on_several_targets_ends_the_turn_too(ghouls):
    await ghouls.choose(GM, await open_the_panel(ghouls), "several", ["Amy", "David"])
    await ghouls.submit(GM, await ghouls.click(GM, "Edge, setback"), target=["Amy"], roll=["edge"])
    assert (await turn(ghouls), await hp(ghouls, "Amy"), await hp(ghouls, "David")) == ("Ghoul 3", 16, 18)


async def test_it_outlasts_a_restart(ghouls):
    await open_the_panel(ghouls)
    await ghouls.restart()
    assert not (await ghouls.click(GM, "Claw → Amy")).new
    assert shows(newest(ghouls), "Ghoul 1 attacks", "Ghoul 2's turn")


@pytest.mark.parametrize("is_late", [False, True])
async def test_a_group_added_together_rolls_one_pace(game, is_late):
    await gather(game, ghouls=1)
    game.dice.default = None
    if is_late:
        await game.click(GM, "Begin")
    await game.gm("horror add", *(3, 4) * is_late, name="Rat", hp=3, count=3, together=True)
    if not is_late:
        await game.click(GM, "Begin", 3, 4)
    assert [c.pace for c in (await exported(game)).creatures if "Rat" in c.name] == [7, 7, 7]


async def rats(game):
    return {c.name: c.hidden for c in (await exported(game)).creatures if "Rat" in c.name}


@pytest.mark.parametrize("name", ["Rat", "rats"])
async def test_a_groups_name_reveals_and_removes_all_of_it(ghouls, name):
    await ghouls.gm("horror add", name="Rat", hp=3, count=2, hidden=True)
    await ghouls.gm("horror reveal", target=name)
    assert await rats(ghouls) == {"Rat 1": False, "Rat 2": False}
    assert "Rat 1 and Rat 2 leave the fight." in (await ghouls.gm("encounter remove", target=name)).public
    assert (await rats(ghouls), len((await exported(ghouls)).creatures)) == ({}, 5)


@pytest.mark.parametrize(("together", "left"), [(True, {}), (False, {"Rat 3": True})])
async def test_removing_a_group_spares_the_hidden_unless_they_came_together(ghouls, together, left):
    await ghouls.gm("horror add", name="Rat", hp=3, count=3, hidden=True, together=together)
    await ghouls.gm("horror reveal", target="Rat 1, Rat 2")
    assert "Rat 3" not in (await ghouls.gm("encounter remove", target="Rat")).public
    assert await rats(ghouls) == left


async def test_a_refused_form_ends_the_turn_once_it_is_mended(ghouls):
    await open_the_panel(ghouls)
    await ghouls.submit(GM, await ghouls.click(GM, "Edge, setback"), target=["Amy"], modifier="x")
    await ghouls.submit(GM, await ghouls.click(GM, "Change my"), target=["Amy"], modifier="1")
    assert await turn(ghouls) == "Ghoul 2"
    assert sum("End turn" in labels(message) for message in ghouls.whispers(GM)) == 1


async def test_the_panel_repeats_how_the_last_pick_ended(ghouls):
    await open_the_panel(ghouls)
    picked = await ghouls.click(GM, "Claw → Amy")
    assert (
        picked.private.splitlines()[0]
        == f"> {next(x for x in picked.public.splitlines() if 'Amy takes' in x)}"
    )


async def test_an_attack_that_is_named_for_one_horror_is_known_to_its_kind(fight):
    fight.dice.default = 1
    await fight.gm("horror add", name="Rat", hp=3, count=2, pace=1)
    await fight.gm("attack", attacker="Rat 1", target="Amy", attack="Gnaw", damage="1")
    known = {c.name: [a.name for a in c.abilities] for c in (await exported(fight)).creatures if c.is_enemy}
    assert known == {"Wraith": [], "Rat 1": ["Gnaw"], "Rat 2": ["Gnaw"]}
