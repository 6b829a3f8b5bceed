"""/attack and its buttons, /roll and /odds."""

from tests.commands.game import GM


async def test_a_saved_attack_is_two_clicks(fight):
    await fight.run("Amy", "hunter attack", hunter="Amy", name="Revolver", damage="d6 ballistic")
    assert "Revolver" in (await fight.gm("next")).buttons
    assert (await fight.click("Amy", "Revolver")).buttons == ["Wraith"]
    target = fight.button("Amy", "Wraith")
    said = await fight.click_again("Amy", target, 5, 6, 3, 4)
    assert "attacks with Revolver.\nTo hit: [5, 6] + 2 = 13" in said.public
    assert "Wraith is hit for 7 ballistic → Hurt\n2d6 [3, 4]" in said.public
    assert "out of date" in (await fight.click_again("Amy", target)).private
    await fight.gm("encounter end")
    assert "Revolver" in (await fight.run("Amy", "hunter show", hunter="Amy")).private


async def test_a_first_attack_is_a_form_and_naming_it_makes_a_button(fight):
    await fight.gm("next")
    form = await fight.click("Amy", "Attack")
    said = await fight.submit("Amy", form, 2, 2, target=["Wraith"], damage="1d4", bonus="+3", attack="Knife")
    assert "= 7\nIt misses Wraith." in said.public
    assert "Knife" in said.buttons
    assert await fight.suggest("Amy", "attack", "attack") == ["Knife"]


async def test_a_horrors_attacks_are_behind_one_button_and_hit_several(game):
    await game.gm("horror save", name="Ghoul", level="5", reactions=1)
    await game.gm("horror attack", horror="Ghoul", name="Claw", damage="1d6 slashing + 2 toxic")
    await game.gm(
        "horror attack", horror="Ghoul", name="Howl", status="Terrified", resist="Charm", charges="1"
    )
    await game.gather()
    await game.gm("horror add", name="Ghoul", pace=30)
    assert (await game.gm("encounter begin")).buttons == ["End turn", "Attack", "More…", "Undo"]
    assert "Only the Overseer" in (await game.click("Amy", "Attack")).private
    said = await game.choose(GM, await game.click(GM, "Attack"), "Howl", ["Amy", "David"], 7, 7, 7, 6)
    assert "Amy resists" in said.public
    assert "David is Terrified (from Ghoul;" in said.public
    assert "Howl" not in (await game.click(GM, "Attack")).private
    await game.gm("next")
    said = await game.gm("attack", 4, 3, 5, target="Amy", attacker="Ghoul", attack="claw")
    assert "Ghoul reacts with Claw.\nIt hits Amy (HT 10).\nAmy takes 7 damage" in said.public
    await game.refused(GM, "attack", "no reactions left", target="Amy", attacker="Ghoul", attack="Claw")


async def test_a_players_status_attack_is_approved_once(fight):
    flare = {"target": "Wraith", "attack": "Flare"}
    asked = await fight.run("Amy", "attack", damage="1", status="Burning", **flare)
    assert asked.pinged == {GM}
    assert "Wraith is Burning (from Amy;" in (await fight.click(GM, "Allow Amy's Flare", 9, 9)).public
    assert "is hit for 1" in (await fight.run("Amy", "attack", 9, 9, **flare)).public


async def test_a_horrors_typed_modifier_is_answered_in_private(fight):
    said = await fight.gm("attack", 5, 5, target="Amy", damage="2", bonus=7)
    assert said.result.response.ephemeral
    assert "= 17" in said.private
    assert "17" not in said.public
    assert "Amy takes 2" in said.public


async def test_roll_takes_what_people_type(game):
    for typed, faces, expected in [
        ("2D10 + 3", (4, 5), "2d10 [4, 5] + 3 = 12"),
        ("d6", (6,), "1d6 [6] = 6"),
        ("4d6kh3", (1, 6, 3, 3), "4d6kh3 [~~1~~, 6, 3, 3] = 12"),
        ("2d10 − 1 sneaking past", (10, 10), "= 19, a critical\nsneaking past"),
    ]:
        assert expected in (await game.run("Amy", "roll", *faces, dice=typed)).public
    said = await game.run("Amy", "roll", 9, 9, 1, 2, dice="2d10", roll="setback", private=True)
    assert not said.public
    assert "[1, 2] = 3, with setback (not [9, 9])" in said.private


async def test_the_fairness_table_counts_only_dice_rolled_in_the_open(fight):
    await fight.run("Amy", "check", 1, 1, attribute="Charm")
    await fight.gm("check", 7, 7, attribute="Charm", creature="Wraith", dt=5)
    await fight.run("Amy", "roll", 8, 8, dice="2d10", private=True)
    await fight.run("Amy", "roll", 1, 10, dice="2d10")
    table = (await fight.click("John", "fair")).private
    assert "d10: 4 rolled, average 3.25\nFair is 10% a face, and an average of 5.5.\n 1 75%  2 0%" in table


async def test_odds_of_a_check_are_exact(fight):
    assert "2d10 reaches 15: 21%" in (await fight.run("John", "odds", dt=15)).private
    assert "37.59%" in (await fight.run("John", "odds", dt=15, roll="edge")).private
    assert "2d10+2 reaches 15: 36%" in (await fight.run("Amy", "odds", dt=15, attribute="Intellect")).private
    await fight.refused("Amy", "odds", "secret", dt=15, attribute="Charm", creature="Wraith")


async def test_odds_of_staying_alive_count_marks_and_ticks(fight):
    await fight.refused("Amy", "odds", "nobody is")
    await fight.gm("status add", target="David", status="Poisoned")
    await fight.gm("edit", target="David", hp=0)
    await fight.gm("deathroll", 1, 1, hunter="David")
    public = (await fight.run("Amy", "odds")).private
    assert "their next turn: 79.75%" in public  # all but two marks in two rolls
    assert "that no check ends Poisoned" in public
    assert "no check" not in (await fight.gm("odds")).private


async def test_a_status_added_to_a_saved_attack_is_for_once_and_spends_its_charge(fight):
    await fight.run(
        "Amy", "hunter attack", hunter="Amy", name="Axe", damage="3 slashing", bonus=4, charges="2"
    )
    await fight.run("Amy", "attack", target="Wraith", attack="ax", status="Bleeding")
    said = await fight.click(GM, "Allow", 5, 5)
    assert "+ 4 = 14\nWraith is hit for 3 slashing → Hurt\nWraith is Bleeding" in said.public
    assert "Axe (3 slashing, +4 to hit, 1 charge left)" in (await fight.run("Amy", "sheet")).private


async def test_an_attack_allowed_too_late_says_why(fight):
    await fight.run("Amy", "attack", target="Wraith", status="Mute")
    await fight.gm("status add", target="Amy", status="Stunned")
    assert "too late. Amy is Stunned" in (await fight.click(GM, "Allow")).public


async def test_a_bestiary_attack_reaches_the_fights_copies_and_is_two_clicks(fight):
    await fight.gm("horror save", name="Wraith", hp=40)
    for name in ("Claw", "Wail"):
        assert not (await fight.gm("horror attack", horror="Wraith", name=name, damage="2")).public
    await fight.click(GM, "Attack")
    assert "David takes 2" in (await fight.click(GM, "Wail → David", 9, 9)).public


async def test_the_last_horrors_fall_offers_to_end_the_fight(fight):
    await fight.gm("horror add", name="Lurker", hp=5, hidden=True)
    assert "No Horror in view" in (await fight.run("Amy", "damage", target="Wraith", amount="40")).public
    assert "Only the Overseer" in (await fight.click("Amy", "End fight")).private
    assert "the end" in (await fight.click(GM, "End fight")).public


async def test_a_rolls_comment_is_never_read_as_dice_or_markup(game):
    for typed, expected in [
        ("1d8 slashing + 1d6 fire", "1d8 [3] slashing + 1d6 [3] fire = 6"),
        ("1d10 perception + 3", "1d10 [3] perception + 3 = 6"),
        ("1d10+3 shoot, range 30 - 60 ft", "= 6\nshoot, range 30 - 60 ft"),
        ("1d6 [a](https://b.example) + 1", "+ 1 = 4"),
    ]:
        game.dice.default = 3
        said = await game.run("Amy", "roll", dice=typed)
        assert expected in said.public
        assert "[a](" not in said.messages[0].content
