"""/attack and its buttons, /roll and /odds."""

from bot.storage import fights, servers
from tests.commands.game import GM
from tests.commands.state import creature, exported, hp, refused, shows, statuses


async def test_a_saved_attack_is_two_clicks(fight):
    await fight.run("Amy", "hunter attack", hunter="Amy", name="Revolver", damage="d6 ballistic")
    assert "Revolver" in (await fight.gm("next")).buttons
    assert (await fight.click("Amy", "Revolver")).buttons == ["Revolver → Wraith", "Edge, setback, modifier…"]
    target = fight.button("Amy", "Wraith")
    said = await fight.click_again("Amy", target, 5, 6, 3, 4)
    assert shows(said.public, "Revolver", 13, 7)
    assert await hp(fight, "Wraith") == 33
    await refused(fight, fight.click_again("Amy", target))
    await fight.gm("encounter end")
    assert "Revolver" in (await fight.run("Amy", "hunter show", hunter="Amy")).private


async def test_a_first_attack_is_a_form_and_naming_it_makes_a_button(fight):
    await fight.gm("next")
    form = await fight.click("Amy", "Attack")
    said = await fight.submit("Amy", form, 2, 2, target=["Wraith"], damage="1d4", bonus="+3", attack="Knife")
    assert shows(said.public, "Wraith", 7)
    assert await hp(fight, "Wraith") == 40
    for _ in range(3):
        said = await fight.gm("next")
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
    await refused(game, game.click("Amy", "Attack"))
    said = await game.choose(GM, await game.click(GM, "Attack"), "Howl", ["Amy", "David"], 7, 7, 7, 6)
    assert shows(said.public, "Amy", "David", "Terrified")
    assert await statuses(game, "Amy") == {}
    assert await statuses(game, "David") == {"Terrified": "Ghoul"}
    assert "Howl" not in (await game.click(GM, "Attack")).private
    await game.gm("next")
    said = await game.gm("attack", 4, 3, 5, target="Amy", attacker="Ghoul", attack="claw")
    assert shows(said.public, "Ghoul", "Claw", 10, 7)
    assert await hp(game, "Amy") == 5
    assert (await creature(game, "Ghoul")).reactions_used == 1
    said = await game.gm("attack", 1, 2, target="Amy", attacker="Ghoul", attack="Claw")
    assert shows(said.private, "no reactions left")
    assert not shows(said.public, "no reactions left")


async def test_a_players_status_attack_is_approved_once(fight):
    await fight.gm("encounter rules", count_actions=False)
    flare = {"target": "Wraith", "attack": "Flare"}
    asked = await fight.run("Amy", "attack", damage="1", status="Burning", **flare)
    assert asked.pinged == {GM}
    assert shows((await fight.click(GM, "Allow Amy's Flare", 9, 9)).public, "Burning")
    assert await statuses(fight, "Wraith") == {"Burning": "Amy"}
    assert (await fight.run("Amy", "attack", 9, 9, **flare)).public
    assert await hp(fight, "Wraith") == 38


async def test_a_horrors_typed_modifier_is_answered_in_private(fight):
    said = await fight.gm("attack", 5, 5, target="Amy", damage="2", bonus=7)
    assert said.result.response.ephemeral
    assert shows(said.private, 17)
    assert "17" not in said.public
    assert shows(said.public, "Amy", 2)
    assert await hp(fight, "Amy") == 10


async def test_a_private_roll_shows_its_dice_only_to_the_roller(game):
    said = await game.run("Amy", "roll", 9, 9, 1, 2, dice="2d10", roll="setback", private=True)
    assert not said.public
    assert shows(said.private, 1, 2, 3, 9)


async def test_the_fairness_table_counts_only_dice_rolled_in_the_open(fight):
    await fight.run("Amy", "check", 1, 1, attribute="Charm")
    await fight.gm("check", 7, 7, attribute="Charm", creature="Wraith", dt=5)
    await fight.run("Amy", "roll", 8, 8, dice="2d10", private=True)
    await fight.run("Amy", "roll", 1, 10, dice="2d10")
    tallies = await fight.bot.database.run(lambda db: servers.tallies(db, fight.guild.id, fight.channel.id))
    assert tallies == {10: [3, 0, 0, 0, 0, 0, 0, 0, 0, 1]}
    await fight.run("John", "odds", dt=10)
    assert shows((await fight.click("John", "fair")).private, "d10", 3.25, "75%")


async def test_odds_of_a_check_are_exact(fight):
    assert shows((await fight.run("John", "odds", dt=15)).private, "21%")
    assert shows((await fight.run("John", "odds", dt=15, roll="edge")).private, "37.59%")
    assert shows((await fight.run("Amy", "odds", dt=15, attribute="Intellect")).private, "36%")
    secret = {"dt": 15, "attribute": "Charm", "creature": "Wraith"}
    await refused(fight, fight.run("Amy", "odds", **secret))
    assert shows((await fight.gm("odds", **secret)).private, "21%")


async def test_odds_of_staying_alive_count_marks_and_ticks(fight):
    assert "%" not in (await fight.run("Amy", "odds")).private
    await fight.gm("status add", target="David", status="Poisoned")
    await fight.gm("edit", target="David", hp=0)
    await fight.gm("deathroll", 1, 1, hunter="David")
    public = (await fight.run("Amy", "odds")).private
    assert shows(public, "79.75%")  # all but two marks in two rolls
    assert shows(public, "Poisoned")  # named as an assumption, since its DT is secret
    assert "Poisoned" not in (await fight.gm("odds")).private


async def test_a_status_added_to_a_saved_attack_is_for_once_and_spends_its_charge(fight):
    await fight.run(
        "Amy", "hunter attack", hunter="Amy", name="Axe", damage="3 slashing", bonus=4, charges="2"
    )
    await fight.gm("next")
    await fight.run("Amy", "attack", target="Wraith", attack="ax", status="Bleeding")
    said = await fight.click(GM, "Allow", 5, 5)
    assert shows(said.public, 14, "Bleeding")
    assert await hp(fight, "Wraith") == 37
    assert await statuses(fight, "Wraith") == {"Bleeding": "Amy"}
    amy = await creature(fight, "Amy")
    (axe,) = amy.abilities
    assert (axe.damage, axe.bonus, axe.status, amy.charges_left(axe)) == ("3 slashing", 4, None, 1)


async def test_an_attack_allowed_too_late_says_why(fight):
    await fight.gm("next")
    await fight.run("Amy", "attack", target="Wraith", status="Mute")
    await fight.gm("status add", target="Amy", status="Stunned")
    assert shows((await fight.click(GM, "Allow")).public, "Stunned")
    assert await statuses(fight, "Wraith") == {}
    assert not (await exported(fight)).requests


async def test_a_bestiary_attack_reaches_the_fights_copies_and_is_two_clicks(fight):
    await fight.gm("horror save", name="Wraith", hp=40)
    for name in ("Claw", "Wail"):
        assert not (await fight.gm("horror attack", horror="Wraith", name=name, damage="2")).public
    await fight.click(GM, "Attack")
    assert (await fight.click(GM, "Wail → David", 9, 9)).public
    assert await hp(fight, "David") == 12


async def test_the_last_horrors_fall_offers_to_end_the_fight(fight):
    await fight.gm("horror add", name="Lurker", hp=5, hidden=True)
    assert "End fight" in (await fight.run("Amy", "damage", target="Wraith", amount="40")).buttons
    await refused(fight, fight.click("Amy", "End fight"))
    await fight.click(GM, "End fight")
    assert (await fight.click(GM, "End it anyway")).public
    assert (await fight.bot.database.run(lambda db: fights.newest_in(db, fight.channel.id))).ended
