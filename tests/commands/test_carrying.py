"""Whatever keeps a fight's result from a saved Hunter is said aloud."""

from tests.commands.game import GM
from tests.commands.test_campaign import saved


async def move(game, name="attic"):
    left, game.channel = game.channel, game.guild.create_text_channel(name)
    return left


async def test_a_stranger_cannot_harm_someones_saved_hunter(fight):
    await fight.gm("encounter end")
    await fight.run("John", "encounter start")
    joined = await fight.run("John", "join", name="Amy", max_hp=1, player=fight.people["Amy"])
    assert "@Amy plays Amy" in joined.public
    await fight.run("John", "damage", target="Amy", amount="99")
    assert "Amy (dead) is not saved" in (await fight.run("John", "encounter end")).public
    assert "12/12 HP" in await saved(fight, "Amy")


async def test_a_hunter_brought_in_by_a_stranger_is_saved_once_their_player_takes_part(fight):
    await fight.gm("encounter end")
    await fight.run("John", "encounter start")
    await fight.run("John", "join", player=fight.people["Amy"])
    await fight.run("Amy", "damage", target="Amy", amount="2")
    await fight.run("John", "encounter end")
    assert "10/12 HP" in await saved(fight, "Amy")


async def test_their_usual_overseer_can_play_an_absent_players_hunter(fight):
    await fight.gm("encounter end")
    await fight.gm("encounter start")
    await fight.gm("join", player=fight.people["Amy"])
    await fight.gm("damage", target="Amy", amount="2")
    await fight.gm("encounter end")
    assert "10/12 HP" in await saved(fight, "Amy")


async def test_a_fight_that_is_exported_ended_and_imported_still_saves_its_hunters(fight):
    await fight.gm("damage", target="Amy", amount="3")
    file = await (await fight.gm("encounter export")).file()
    await fight.gm("encounter end")
    await move(fight)
    await fight.gm("encounter import", file=("fight.json", file))
    await fight.gm("damage", target="Amy", amount="12")
    assert "⚠️" not in (await fight.gm("encounter end")).public
    assert "Dead" in await saved(fight, "Amy")


async def test_a_hunter_renamed_elsewhere_is_reported_as_not_saved(fight):
    crypt = await move(fight)
    await fight.run("Amy", "hunter edit", hunter="Amy", name="Amelia")
    fight.channel = crypt
    await fight.gm("damage", target="Amy", amount="3")
    assert "Amy (9/12 HP) is not saved" in (await fight.gm("encounter end")).public


async def test_a_rest_passes_over_a_hunter_who_is_in_another_fight(fight):
    await fight.gm("damage", target="Amy, David", amount="3")
    await fight.gm("encounter end")
    crypt = await move(fight)
    await fight.gm("encounter start")
    await fight.click("Amy", "Join")
    fight.channel = crypt
    assert "Amy is in another fight" in (await fight.gm("rest")).public
    assert "9/12 HP" in await saved(fight, "Amy")
    assert "14/14 HP" in await saved(fight, "David")


async def test_the_new_hunter_form_never_takes_over_a_saved_one(game):
    await game.run("Amy", "hunter import", file=("party.csv", b"name,max_hp\nAmy,12\nBeth,9\n"))
    await game.gm("encounter start")
    await game.click("Amy", "Join")
    said = await game.submit("Amy", await game.click("Amy", "New Hunter"), name="amy", max_hp="20")
    assert "You have a saved Hunter called Amy" in said.private
    assert "Beth joins: 5/9 HP" in (await game.run("Amy", "join", name="be", hp=5)).public
    assert "Cleo joins: 5/5 HP" in (await game.run("Amy", "join", name="Cleo", hp=5)).public


async def test_one_hunter_too_many_joins_but_is_not_saved(game):
    rows = "".join(f"H{number},5\n" for number in range(25))
    await game.run("Amy", "hunter import", file=("party.csv", f"name,max_hp\n{rows}".encode()))
    await game.run(GM, "encounter start")
    assert "Amy (5/5 HP) is not saved" in (await game.run("Amy", "join", name="Amy", max_hp=5)).public


async def test_an_abandoned_fight_stops_no_rest(fight):
    await move(fight)
    await fight.refused("Amy", "rest", "in another fight, Crypt")
    await fight.env.advance_time(7.1 * 24 * 3600)
    assert "A full rest" in (await fight.run("Amy", "rest")).public


async def test_undoing_a_first_join_keeps_a_hunter_whom_another_fight_has(game):
    await game.gm("encounter start")
    await game.run("Amy", "join", name="Amy", max_hp=12)
    crypt = await move(game)
    await game.gm("encounter start")
    await game.click("Amy", "Join")
    game.channel = crypt
    await game.gm("undo")
    assert "12/12 HP" in await saved(game, "Amy")


async def test_saved_hp_that_differs_from_the_recap_is_pointed_out(fight):
    await fight.gm("damage", target="Amy", amount="7")
    file = await (await fight.gm("encounter export")).file()
    crypt = await move(fight)
    await fight.gm("encounter import", file=("fight.json", file))
    attic, fight.channel = fight.channel, crypt
    await fight.gm("encounter end")
    fight.channel = attic
    await fight.gm("heal", target="Amy", amount="7")
    assert "It stays 5 HP, not 12 HP" in (await fight.gm("encounter end")).public


async def test_a_renamed_hunter_rests_and_is_saved_under_the_new_name(fight):
    await fight.gm("edit", target="Amy", name="Bea", hp=3)
    file = await (await fight.gm("encounter export")).file()
    await fight.gm("encounter end")
    await fight.run("Amy", "hunter import", file=("party.csv", b"name,max_hp,hp\nAmy,30,1\n"))
    assert "Bea · 12/12 HP" in (await fight.gm("rest")).public
    assert "1/30 HP" in await saved(fight, "Amy")
    await fight.run("Amy", "hunter delete", hunter="Amy")
    await fight.gm("encounter import", file=("fight.json", file))
    await fight.gm("encounter end")
    assert "Bea · 3/12 HP" in await saved(fight, "Amy", "Bea")


async def test_whoever_ends_a_fight_becomes_its_hunters_usual_overseer(fight):
    await fight.gm("encounter overseer", user=fight.people["John"])
    for command in ("encounter end", "encounter start"):
        await fight.run("John", command)
    await fight.run("John", "join", player=fight.people["Amy"])
    await fight.run("John", "damage", target="Amy", amount="2")
    await fight.run("John", "encounter end")
    assert "10/12 HP" in await saved(fight, "Amy")
