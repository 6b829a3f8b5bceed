"""The words of each kind of message. What the commands do is tested elsewhere, on state."""

import re

from tests.commands.game import GM
from tests.commands.state import refused
from tests.commands.test_settings import HEX, define


async def test_attacks(fight):
    await fight.gm("horror add", name="Ghoul", level="5", reactions=1, pace=1)
    claw = {"target": "Amy", "attacker": "Ghoul", "attack": "Claw", "damage": "1 slashing + 2 toxic"}
    said = await fight.gm("attack", 9, 9, **claw)
    assert "Ghoul reacts with Claw.\nIt hits Amy (HT 10).\nAmy takes 3 damage" in said.public
    assert "Ghoul has no reactions left" in (await fight.gm("attack", 1, 2, **claw)).private
    assert "Amy resists" in (await fight.gm("attack", 9, 9, target="Amy", damage="1", resist="Charm")).public
    await fight.run("Amy", "hunter attack", hunter="Amy", name="Axe", damage="d6 cold", bonus=2, charges="2")
    await fight.refused("Amy", "attack", "It is not Amy's turn", target="Wraith", attack="Axe")
    await fight.gm("encounter rules", count_actions=False)
    said = await fight.run("Amy", "attack", 5, 6, 3, 4, target="Wraith", attack="Axe")
    assert "attacks with Axe.\nTo hit: [5, 6] + 2 = 13" in said.public
    assert "Wraith is hit for 7 cold → Hurt\n2d6 [3, 4]" in said.public
    assert "Axe (d6 cold, +2 to hit, 1 charge left)" in (await fight.run("Amy", "sheet")).private
    assert "It misses Wraith." in (await fight.run("Amy", "attack", 2, 2, target="Wraith", damage="1")).public


async def test_damage_healing_and_the_end(fight):
    said = await fight.gm("damage", 3, 4, 3, target="Amy", amount="(2d6 fire + 1d4 cold)/2")
    assert "(2d6 [3, 4] fire + 1d4 [3] cold) / 2, each type rounded down" in said.public
    assert "rounded" not in (await fight.gm("damage", 1, 2, target="David", amount="(2d6+1)*2 fire")).public
    assert "Amy heals 2" in (await fight.gm("heal", target="Amy", amount="2")).public
    said = await fight.run("Amy", "damage", target="Wraith", amount="40")
    assert "from Amy" in said.public
    assert "no Horror in view" in said.public
    assert "the end" in (await fight.click(GM, "End fight")).public


async def test_turns_and_statuses(fight):
    assert (
        "Amy is Burning (from Wraith;"
        in (await fight.gm("status add", target="Amy", status="Burning")).public
    )
    for status in ("Terrified", "Grappled", "Prone"):
        await fight.gm("status add", target="Amy", status=status)
    said = await fight.gm("next", 4)
    assert "Amy's turn" in said.public
    assert "takes 4 fire from Burning → 8/12 HP" in said.public
    assert "Terrified (from Wraith; Charm check): Can't move toward" in said.public
    assert "breaks free" in (await fight.click("Amy", "Escape", 9, 9, 2, 2)).public
    assert "15 ft left" in (await fight.click("Amy", "Stand")).public
    assert "5 ft left" in (await fight.run("Amy", "move", feet=10)).public
    said = await fight.run("Amy", "check", 1, 1, 9, 9, attribute="Intellect", roll="edge")
    assert "= 20, with edge" in said.public
    assert "shakes off Terrified" in (await fight.gm("next", 9, 9)).public


async def test_requests(fight):
    await fight.gm("status add", target="David", status="Burning")
    for ruling, words in [("Deny", "denies"), ("Allow", "no longer Burning (A bucket)")]:
        await fight.run("Amy", "treat", target="David", status="Burning", how="A bucket")
        assert words in (await fight.click(GM, ruling)).public
    await fight.gm("next")
    await fight.run("Amy", "attack", target="Wraith", status="Mute")
    await fight.gm("status add", target="Amy", status="Stunned")
    assert "too late. Amy is Stunned" in (await fight.click(GM, "Allow")).public


async def test_death(fight):
    await fight.gm("edit", target="David", hp=0)
    for face, words in [
        (9, "David holds on"),
        (5, "[5, 5] = 10\nNeeded 11: a 55% chance\n●○○ 1 of 3 marks"),
        (5, "●●○ 2 of 3 marks"),
        (5, "●●● 3 of 3 marks\n💀 David is dead"),
    ]:
        assert words in (await fight.gm("deathroll", face, face, hunter="David")).public
    await fight.submit(GM, await fight.click(GM, "Set terms"), limits="None", attribute=["Strength"], dt="14")
    assert "rises one last time" in (await fight.click("David", "Final roll", 6, 6)).public


async def test_stabilizing(fight):
    await fight.gm("edit", target="David", hp=0)
    await fight.gm("next")
    await fight.click("Amy", "More")
    form = await fight.click("Amy", "another way")
    assert (
        "medical tools" in (await fight.submit("Amy", form, target=["David"], means=["medical tools"])).public
    )
    await fight.gm("undo")
    assert "fails to stabilize David" in (await fight.click("Amy", "Stabilize David", 6, 6)).public


async def test_joining_and_the_tracker(fight):
    form = await fight.click("John", "Join")
    said = await fight.submit("John", form, name="John", max_hp="9", attributes="1 2")
    assert "Write them like" in said.private
    form = await fight.click("John", "Join")
    said = await fight.submit(
        "John", form, 3, 4, name="John", max_hp="9", hp="4", attributes="str 14, int +3"
    )
    assert "4/9 HP\nSTR 14 (+2) · INT +3 · core Intellect (their best) · HT 10" in said.public
    assert "John rolls Pace [3, 4]" in said.public
    await fight.gm("horror ally", name="Dog", hp=8, pace=15)
    assert "Dog (ally) ▰▰▰▰▰▰ 8/8 HP" in fight.tracker
    assert "40/40 HP" in (await fight.gm("tracker")).private


async def test_rolls(game):
    for typed, faces, expected in [
        ("2d6 [fire] + 1d4 [cold]", (4, 5, 2), "2d6 [4, 5] fire + 1d4 [2] cold = **11**"),
        ("2d10 to pick locks +3", (4, 5), "2d10 [4, 5] to pick locks + 3 = **12**"),
        ("(2d4+1)x3*2", (3, 4), r"(2d4 [3, 4] + 1) \* 3 \* 2 = **48**"),
        ("2d6/2, falling", (1, 6), "2d6 [1, 6] / 2 = **3**\n-# falling"),
        ("4d6kh3", (1, 6, 3, 3), "4d6kh3 [~~1~~, 6, 3, 3] = **12**"),
        ("2d10 − 1", (10, 10), "2d10 [10, 10] - 1 = **19**, a critical"),
        ("2d10 hide with edge", (1, 2, 8, 9), "2d10 [8, 9] = **17**, with edge (not [1, 2])\n-# hide"),
        ("2d10 with setback", (9, 9, 1, 2), "2d10 [1, 2] = **3**, with setback (not [9, 9])"),
        ("7 edge", (), "7 = **7**"),
    ]:
        assert (await game.run("Amy", "roll", *faces, dice=typed)).messages[0].content == f"🎲 {expected}"


async def test_odds_and_fairness(fight):
    await fight.run("Amy", "roll", 1, 10, dice="2d10")
    await fight.run("John", "odds", dt=10)
    table = (await fight.click("John", "fair")).private
    assert "d10: 2 rolled, average 5.50\nFair is 10% a face, and an average of 5.5.\n 1 50%  2 0%" in table
    assert "2d10+2 reaches 15: 36%" in (await fight.run("Amy", "odds", dt=15, attribute="Intellect")).private
    await fight.gm("status add", target="David", status="Poisoned")
    await fight.gm("edit", target="David", hp=0)
    await fight.gm("deathroll", 1, 1, hunter="David")
    odds = (await fight.run("Amy", "odds")).private
    assert "their next turn: 79.75%" in odds
    assert "that no check ends Poisoned" in odds


async def test_settings(fight):
    panel = (await fight.gm("settings", automatic_death_rolls=True)).private
    assert "Death rolls: automatic" in panel
    assert "Ticks force death rolls: yes" in panel
    assert "encounters: anyone" in panel
    assert "Custom statuses: none" in panel
    assert "Death rolls: by the player" in (await fight.gm("encounter rules")).public
    assert "already a status" in (await define(fight, **HEX | {"name": "prone"})).private
    assert "only one of" in (await define(fight, **HEX, features=["HT -2", "HT +1"])).private
    await define(
        fight, **HEX | {"tick": "heal 3"}, features=["Speed halved", "HT -2", "Ends on a check: Charm"]
    )
    assert "Speed halved; HT -2" in (await fight.run("Amy", "status info", status="Hexed")).private
    await fight.gm("damage", target="Amy", amount="5", status="Hexed")
    assert "Hexed (2 turns left or Charm check)" in fight.tracker
    assert "heals 3 from Hexed" in (await fight.gm("next")).public


async def test_refusals(fight):
    button = fight.button(GM, "End turn")
    await fight.gm("next")
    assert "out of date" in (await fight.click_again(GM, button)).private
    assert "Only Amy's player or the Overseer" in (await fight.click("David", "End turn")).private
    assert "Only the Overseer" in (await fight.click("Amy", "Undo")).private
    assert "already" in (await fight.click("Amy", "Join")).private
    await fight.refused(GM, "next", "has had a turn", to="Wraith")
    await fight.refused(GM, "status add", "no status called", target="Amy", status="Hexed")
    await fight.refused("Amy", "odds", "secret", dt=15, attribute="Charm", creature="Wraith")
    await fight.refused("Amy", "odds", "nobody is")
    await fight.refused("Amy", "roll", "“r1”", dice="3d8 r1")
    await fight.gm("status add", target="Amy", status="Mute")
    await fight.gm("next")
    assert "whole number" in (await fight.submit(GM, await fight.click(GM, "Set DT"), dt="hard")).private
    await fight.gm("encounter end")
    await fight.gm("settings", overseer_role=fight.guild.create_role("Storytellers"))
    await fight.refused("Amy", "encounter start", "takes a role")


async def test_an_opposed_check_and_its_tie(party):
    opposed = {"attribute": "Charm", "against": "David"}
    assert "Amy wins" in (await party.run("Amy", "check", 5, 7, 5, 6, **opposed)).public
    assert "Amy loses against David" in (await party.run("Amy", "check", 5, 6, 5, 6, **opposed)).public


async def test_the_party(fight):
    await fight.gm("horror add", name="Ghoul", level="1", pace=1)
    await fight.gm("damage", target="Ghoul", amount="99")
    await fight.gm("status add", target="Amy", status="Burning")
    said = await fight.gm("encounter end")
    assert "Still dying or afflicted:\nAmy: 12/12 HP, Burning" in said.public
    assert "The defeated are worth 225 XP to each Hunter." in said.private
    assert "Amy gains 225 XP → 225 XP" in (await fight.click(GM, "Award")).public
    assert "A round passes." in (await fight.gm("party round", 1)).public
    assert "Amy now has Fatigue 3." in (await fight.gm("party fatigue", points=3)).public
    assert "Amy rests → 12/12 HP, Fatigue 2" in (await fight.gm("rest")).public
    said = await fight.gm("join", player=fight.people["John"], name="John", max_hp=9)
    assert "@John plays John, a stand-in who is saved only if they press Accept." in said.public
    assert "John is now a saved Hunter" in (await fight.click("John", "Accept")).public
    assert "John leaves the party." in (await fight.run("John", "party leave")).public
    assert "John: back as a stand-in" in (await fight.gm("undo")).public
    assert "Each player keeps their saved Hunter." in (await fight.gm("party disband")).public


async def test_a_turns_message_says_what_is_left(fight):
    await fight.run("Amy", "hunter ability", hunter="Amy", name="Aegis", barrier="2", cost="bonus")
    assert "Left:" not in (await fight.gm("move", feet=5)).public
    assert (await fight.gm("next")).public.endswith("Left: an action, a bonus action, 30 ft")
    assert (await fight.run("Amy", "use", ability="Aegis")).public.endswith("Left: an action, 30 ft")
    assert (await fight.run("Amy", "move", feet=10)).public.endswith("Left: an action, 20 ft")
    assert (await fight.run("Amy", "sprint")).public.endswith("Left: 50 ft")
    assert "Left:" not in (await fight.gm("encounter rules", count_actions=False)).public


async def test_a_treatment_is_asked_for_and_allowed_in_plain_words(fight):
    await fight.gm("status add", target="Amy", status="Burning")
    asked = await fight.run("David", "treat", target="Amy", status="Burning", how="A bucket")
    assert "David treats Amy for Burning: “A bucket”" in asked.public
    assert "Allow the treatment of Amy" in asked.buttons
    assert "allows the treatment of Amy for Burning" in (await fight.click(GM, "Allow")).public


async def test_a_status_that_is_a_noun_is_something_one_has(fight):
    await define(fight, **HEX | {"name": "Barrier"})
    assert "Amy gains Barrier" in (await fight.gm("status add", target="Amy", status="Barrier")).public
    assert (
        "Amy no longer has Barrier"
        in (await fight.gm("status remove", target="Amy", status="Barrier")).public
    )


async def test_the_unconscious_are_not_told_to_stand_up(fight):
    await fight.gm("edit", target="Amy", hp=0)
    turn = await fight.gm("next")
    assert "stand up" not in turn.public + fight.tracker + (await fight.run("Amy", "sheet")).private
    await fight.gm("heal", target="Amy", amount="1")
    assert "Prone (stand up)" in fight.tracker


async def test_a_reply_does_not_repeat_whose_turn_it_is(armed):
    assert "turn" not in (await armed.run("Amy", "move", feet=5)).public


async def test_healing_names_the_healer(armed):
    await armed.gm("damage", target="David", amount="5")
    assert (
        "David heals 2, thanks to Amy" in (await armed.run("Amy", "heal", target="David", amount="2")).public
    )


async def test_an_escape_says_whose_each_roll_is(fight):
    await fight.gm("status add", target="Amy", status="Grappled", source="David")
    await fight.gm("next")
    said = await fight.click("Amy", "Escape", 9, 8, 2, 3)
    assert re.search(r"Amy's .*\[9, 8\].* against David's .*\[2, 3\]", said.public)


async def test_a_status_ends_with_its_bearers_next_turn(fight):
    assert (
        "when its bearer's next turn ends"
        in (await fight.run("Amy", "status info", status="Stunned")).private
    )


async def test_only_odds_asks_whether_the_dice_are_fair(fight):
    for private in (False, True):
        assert not (await fight.run("Amy", "roll", 3, dice="d6", private=private)).buttons
    assert (await fight.run("Amy", "odds", dt=10)).buttons == ["Are the dice fair?"]


async def test_a_fight_of_no_rounds_has_no_recap(game):
    await game.gather()
    assert (await game.gm("encounter end")).public == "Crypt ends before it has begun."


async def test_help_opens_on_the_players_page_for_all_but_an_overseer(game):
    assert (await game.run("Amy", "help")).private.startswith("Playing a Hunter")
    await game.gather()
    pages = [(await game.run(who, "help")).private for who in ("Amy", "John", GM)]
    assert [page.startswith("Playing a Hunter") for page in pages] == [True, True, False]


async def test_a_player_reads_the_house_rules_in_private_and_cannot_change_them(fight):
    await fight.gm("encounter rules", reminder_hours=12, horror_hp="hidden")
    said = await refused(fight, fight.run("Amy", "encounter rules"))
    assert "Reminders: after 12 h" in said.private
    assert "Horror HP shown: not at all" in said.private
    await fight.refused("Amy", "encounter rules", "Only the Overseer", reminder_hours=0)
    await fight.refused("Amy", "encounter rules", "Only the Overseer", count_actions=False)
