"""A fight that moves without someone: reminders, passing for a player, and /away."""

import pytest

from tests.commands.abilities import learn
from tests.commands.game import GM, labels
from tests.commands.skirmish import newest, only_the_newest_has_controls
from tests.commands.state import creature, exported, hp, refused, shows, statuses, turn, waiting


@pytest.fixture
async def slow(ghouls):
    await ghouls.gm("encounter rules", reminder_hours=24)
    return ghouls


async def wait_twice(game):
    await game.wait(25)
    return await game.wait(25)


async def test_reminders_are_off_until_they_are_set(ghouls):
    assert not (await ghouls.wait(100)).new


async def test_a_nudge_then_word_to_the_overseer_then_silence(slow):
    assert not (await slow.wait(23.5)).new
    nudge = await slow.wait(1)
    assert (nudge.pinged, "Catch up" in nudge.buttons, "Pass their turn" in nudge.buttons) == (
        {"Amy"},
        True,
        False,
    )
    assert not (await slow.wait(23)).new
    word = await slow.wait(2)
    assert (word.pinged, word.buttons[-2:]) == ({GM}, ["Pass their turn", "Act for them"])
    assert shows(word.public, "48 h", "@Amy")
    assert only_the_newest_has_controls(slow)
    assert not (await slow.wait(75)).new


async def test_a_turn_played_from_the_nudge_starts_the_wait_afresh(slow):
    await slow.wait(25)
    assert not (await slow.pick("Amy", "Revolver → Ghoul 1")).new
    await slow.click("Amy", "End turn")
    assert (await slow.wait(25)).pinged == {"David"}


async def test_pass_their_turn_makes_their_rolls_and_counts_once(slow):
    await slow.gm("encounter rules", players_roll_resistance=True)
    await slow.gm("status add", target="Amy", status="Mute", dt=5)
    await wait_twice(slow)
    button = slow.button(GM, "Pass their turn")
    await refused(slow, slow.click_again("David", button))
    said = await slow.click_again(GM, button)
    assert (said.pinged, await statuses(slow, "Amy")) == ({"David"}, {})
    assert "The Overseer passes Amy's turn." in said.public
    await refused(slow, slow.click_again(GM, button))
    assert await turn(slow) == "David"


async def test_roll_for_them_leaves_someone_elses_turn_alone(slow):
    await slow.gm("edit", target="David", hp=0)
    await slow.gm("damage", target="David", amount="1")
    assert "Pass their turn" not in (await wait_twice(slow)).buttons
    assert (await slow.click(GM, "Roll for them")).pinged == {"Amy"}
    assert (await waiting(slow), await turn(slow)) == ([], "Amy")


async def test_act_for_them_opens_a_panel_with_their_buttons(slow):
    await wait_twice(slow)
    await refused(slow, slow.click("David", "Act for them"))
    assert not (await slow.click(GM, "Act for them")).public
    await slow.click(GM, "Revolver → Ghoul 2")
    assert (await hp(slow, "Ghoul 2"), await turn(slow)) == (37, "Amy")
    assert (await slow.click(GM, "End turn")).pinged == {"David"}


async def test_an_overseer_who_is_waited_for_has_nobody_to_pass_for(slow):
    await slow.gm("next", to="Ghoul 1")
    word = await wait_twice(slow)
    assert (word.pinged, "Act for them" in word.buttons) == ({GM}, False)


async def test_the_bot_passes_the_turns_of_someone_away_and_does_not_ping_them(ghouls):
    await ghouls.run("David", "away")
    assert "David\N{NO-BREAK SPACE}20/20\N{NO-BREAK SPACE}(away)" in ghouls.table()[-1].content
    said = await ghouls.click("Amy", "End turn")
    assert (said.pinged, await turn(ghouls)) == ({GM}, "Ghoul 1")
    assert "David is away, and passes." in said.public


async def test_going_away_on_ones_own_turn_passes_it(ghouls):
    assert (await ghouls.run("Amy", "away")).pinged == {"David"}


async def test_undo_takes_back_an_absence_and_the_turn_that_it_passed(ghouls):
    await ghouls.run("Amy", "away")
    await ghouls.gm("undo")
    assert (await turn(ghouls), (await creature(ghouls, "Amy")).away) == ("Amy", None)


async def test_the_bot_makes_their_rolls_and_spends_none_of_their_abilities(ghouls):
    await learn(ghouls, "David", "Blink", effect="negate", charges="1")
    await ghouls.run("David", "away")
    await ghouls.gm("edit", target="David", hp=1)
    assert not (await ghouls.gm("damage", target="David", amount="1")).pinged
    assert not (await ghouls.gm("damage", 1, 1, target="David", amount="1")).pinged
    david = await creature(ghouls, "David")
    assert (david.marks, david.charges_used, await waiting(ghouls)) == (1, {}, [])


async def test_the_overseer_takes_the_last_action_of_someone_away(ghouls):
    await ghouls.run("David", "away")
    await ghouls.gm("edit", target="David", hp=0)
    await ghouls.gm("damage", target="David", amount="20")
    said = await ghouls.gm("finalstand set", attribute="Charm", dt=5, limits="A word")
    assert "@Overseer David has one last action" in said.public
    assert not said.pinged


async def test_a_friend_is_pinged_and_plays_until_the_player_is_back(ghouls):
    assert not (await ghouls.run("David", "away", friend=ghouls.people["John"])).pinged
    assert (await ghouls.click("Amy", "End turn")).pinged == {"John"}
    await ghouls.pick("John", "Revolver → Ghoul 1")
    assert await hp(ghouls, "Ghoul 1") == 37
    await ghouls.click("David", "I'm back")
    await refused(ghouls, ghouls.click("John", "End turn"))
    await ghouls.click("David", "End turn")
    assert await turn(ghouls) == "Ghoul 1"


COMING_BACK = {
    "button": lambda game: game.click("David", "I'm back"),
    "option": lambda game: game.run("David", "away", back=True),
    "damage": lambda game: game.run("David", "damage", target="Ghoul 1", amount="1"),
    "check": lambda game: game.run("David", "check", attribute="Charm"),
}


@pytest.mark.parametrize("friend", [None, "John"])
@pytest.mark.parametrize("way", COMING_BACK)
async def test_whatever_they_do_at_the_table_brings_them_back(ghouls, way, friend):
    await ghouls.run("David", "away", **{"friend": ghouls.people[friend]} if friend else {})
    assert "David's player is back." in (await COMING_BACK[way](ghouls)).public
    assert (await ghouls.click("Amy", "End turn")).pinged == {"David"}


async def test_a_player_who_lent_their_hunter_takes_the_turn_back_by_its_buttons(ghouls):
    await ghouls.run("Amy", "away", friend=ghouls.people["John"])
    assert "Amy's player is back." in (await ghouls.pick("Amy", "Revolver → Ghoul 1")).public
    assert await hp(ghouls, "Ghoul 1") == 37


async def test_looking_things_up_does_not_bring_them_back(ghouls):
    await ghouls.run("David", "away")
    for command in ("sheet", "tracker", "log"):
        await ghouls.run("David", command)
    assert (await ghouls.click("Amy", "End turn")).pinged == {GM}


@pytest.mark.parametrize(("friend", "awaited"), [(None, GM), ("John", "John")])
async def test_an_absence_lasts_into_the_next_fight(ghouls, friend, awaited):
    await ghouls.run("David", "away", **{"friend": ghouls.people[friend]} if friend else {})
    await ghouls.gm("encounter end")
    await ghouls.restart()
    await ghouls.gm("encounter start")
    await ghouls.gm("horror add", name="Ghoul", pace=1)
    await ghouls.gm("edit", target="Amy", pace=30)
    await ghouls.click(GM, "Begin")
    assert (await ghouls.click("Amy", "End turn")).pinged == {awaited}


async def test_away_is_refused_where_it_makes_no_sense(ghouls):
    await ghouls.refused("John", "away", "no Hunter")
    await ghouls.refused("Amy", "away", "someone else", friend=ghouls.people["Amy"])
    robot = ghouls.guild.add_member(ghouls.env.create_user("Robot", bot=True))
    await ghouls.refused("Amy", "away", "Name a person", friend=robot)
    await ghouls.refused("Amy", "away", "not away", back=True)
    await ghouls.run("David", "away")
    await ghouls.refused("Amy", "away", "away too", friend=ghouls.people["David"])
    await refused(ghouls, ghouls.click("Amy", "I'm back"))


async def test_with_every_player_away_the_horrors_still_wait_for_the_overseer(ghouls):
    await ghouls.run("David", "away")
    assert (await ghouls.run("Amy", "away")).pinged == {GM}
    for _ in range(3):
        await ghouls.gm("next")
    assert ((await exported(ghouls)).round, await turn(ghouls)) == (2, "Ghoul 1")


async def test_the_fight_stops_and_pings_the_overseer_when_everyone_is_away(ghouls):
    await ghouls.gm("encounter remove", target="Ghoul")
    await ghouls.run("David", "away")
    assert (await ghouls.run("Amy", "away")).pinged == {GM}
    assert "everyone who could take a turn is away" in newest(ghouls)
    assert ((await exported(ghouls)).round, await turn(ghouls)) == (1, "Amy")
    assert "David" in (await ghouls.click("David", "I'm back")).public
    assert await turn(ghouls) == "David"


async def test_a_last_action_is_not_rolled_away(slow):
    await slow.gm("damage", target="David", amount="20")
    await slow.gm("finalstand set", attribute="Charm", dt=5, limits="A word")
    await wait_twice(slow)
    assert "one last action" in (await slow.click(GM, "Roll for them")).public
    await wait_twice(slow)
    buttons = labels(slow.table()[-1])
    assert "Act for them" in buttons and "Roll for them" not in buttons
