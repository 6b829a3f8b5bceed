"""Whoever the fight newly waits for is pinged, and nobody for what they have just done."""

from tests.commands.abilities import learn
from tests.commands.game import GM
from tests.commands.skirmish import HUNTERS, begin, gather, open_the_panel
from tests.commands.state import exported, refused, shows, statuses, turn, waiting
from tests.commands.tables import table


async def test_play_returning_after_a_death_roll_pings_whoever_has_the_turn(ghouls):
    await ghouls.gm("edit", target="David", hp=0)
    assert (await ghouls.gm("damage", target="David", amount="1")).pinged == {"David"}
    said = await ghouls.click("David", "Death roll")
    assert said.pinged == {"Amy"}
    assert "@Amy it is Amy's turn now." in said.public


async def test_a_players_last_kill_pings_the_overseer_once(ghouls):
    await ghouls.gm("edit", target="Ghoul 1", hp=3)
    assert not (await ghouls.run("Amy", "damage", target="Ghoul 2, Ghoul 3", amount="40")).pinged
    said = await ghouls.pick("Amy", "Revolver → Ghoul 1")
    assert (said.pinged, "End fight" in said.buttons) == ({GM}, True)
    assert not (await ghouls.run("Amy", "move", feet=5)).pinged


async def test_eight_death_rolls_ping_all_eight_and_each_only_once(game):
    eight = (*HUNTERS, "Fay", "Gus", "Hal", "Ivy")
    await begin(game, eight)
    await game.gm("next", to="Ghoul 1")
    await game.gm("damage", target="party", amount="19")
    await game.gm("damage", target="party", amount="1")
    assert (await game.gm("damage", target="party", amount="1")).pinged == set(eight)
    pinged = [(await game.click(who, f"Death roll: {who}")).pinged for who in reversed(eight)]
    assert pinged == [set()] * 7 + [{GM}]


async def test_the_overseer_is_not_pinged_by_their_own_actions(fight):
    fight.dice.default = 6
    await fight.gm("status add", target="Amy", status="Mute", source="none")
    await fight.gm("next")
    assert not (await fight.click(GM, "End turn")).pinged
    assert await waiting(fight) == [("threshold", "Amy")]
    await fight.click(GM, "Skip")
    assert not (await fight.click(GM, "End turn")).pinged
    assert (await fight.gm("damage", target="Wraith", amount="40")).pinged == {"Amy"}
    assert GM not in set().union(*map(fight.pinged_by, fight.table()))


async def test_a_player_is_not_pinged_for_their_second_hunter(game):
    await gather(game)
    await game.run("Amy", "join", name="Beth", max_hp=9, pace=31)
    assert (await game.click(GM, "Begin")).pinged == {"Amy"}
    said = await game.click("Amy", "End turn")
    assert (said.pinged, len(said.posted), await turn(game)) == (set(), 1, "Amy")


async def test_a_request_by_button_is_a_new_message_that_pings_the_overseer(ghouls):
    await ghouls.gm("status add", target="Amy", status="Prone")
    await ghouls.click("Amy", "More")
    form = await ghouls.click("Amy", "Treat")
    said = await ghouls.submit("Amy", form, ailment=["Amy: Prone"], how="I hop")
    assert (said.pinged, "I hop" in said.posted[0]) == ({GM}, True)


async def test_a_hit_that_waits_for_a_reaction_pings_its_target(ghouls):
    await learn(ghouls, "David", "Blink", effect="negate", charges="1")
    await ghouls.gm("edit", target="David", hp=1)
    await open_the_panel(ghouls)
    assert (await ghouls.click(GM, "Claw → David")).pinged == {"David"}
    assert (await ghouls.click("David", "Blink")).pinged == {GM}


async def test_one_status_on_three_hunters_asks_for_one_dt(game):
    await begin(game, HUNTERS[:3])
    await game.gm("status add", target="party", status="Mute", source="none")
    assert (await game.click("Amy", "End turn")).pinged == {GM}
    form = await game.click(GM, "Set DT")
    assert form.result.modal["title"] == "Mute on Amy, David and John"
    await game.submit(GM, form, dt="12")
    assert [(await game.click(who, "End turn")).pinged for who in HUNTERS[1:3]] == [{"John"}, {GM}]
    assert [await statuses(game, who) for who in HUNTERS[:3]] == [{}, {}, {}]
    assert await waiting(game) == []


async def test_the_last_hunters_death_pings_the_overseer_with_end_fight(game):
    await begin(game, ["Amy"])
    await game.gm("damage", target="Amy", amount="19")
    await game.gm("damage", target="Amy", amount="1")
    await game.gm("damage", target="Amy", amount="20")
    await game.gm("finalstand set", attribute="Charm", dt=20, limits="A word")
    said = await game.click("Amy", "Final roll")
    assert (said.pinged, "every Hunter is dead" in said.public) == ({GM}, True)
    await game.click(GM, "End fight")
    assert (await table(game)).ended


async def test_end_fight_first_tells_the_overseer_alone_of_a_hidden_horror(ghouls):
    await ghouls.gm("horror add", name="Lurker", hp=9, hidden=True)
    await ghouls.gm("damage", target="Ghoul 1, Ghoul 2, Ghoul 3", amount="40")
    assert "Lurker" not in (await refused(ghouls, ghouls.click("Amy", "End fight"))).private
    said = await ghouls.click(GM, "End fight")
    assert (said.public, said.private) == ("", "Still hidden: Lurker.")
    said = await ghouls.click(GM, "Reveal and fight on")
    assert shows(said.public, "Lurker")
    assert ("End fight" in said.buttons, (await exported(ghouls)).ended) == (False, False)


async def test_ending_it_by_command_names_the_hidden_in_private(ghouls):
    await ghouls.gm("horror add", name="Lurker", hp=9, hidden=True)
    said = await ghouls.gm("encounter end")
    assert "Never revealed: Lurker" in said.private
    assert "Lurker" not in said.public
