"""/settings: house rules, custom statuses and damage types."""

from tests.commands.game import GM
from tests.commands.state import creature, exported, homebrew, hp, refused, shows, statuses, waiting

HEX = {"name": "Hexed", "text": "Whispers", "tick": "1d6 psychic", "turns": "2 turns"}


async def define(game, **answers):
    await game.gm("settings")
    await game.submit(GM, await game.click(GM, "Damage types"), types="Psychic, holy")
    return await game.submit(GM, await game.click(GM, "New status"), **answers)


async def test_a_fight_keeps_the_rules_that_it_started_with(fight):
    assert (await fight.gm("settings", automatic_death_rolls=True)).private
    assert (await homebrew(fight)).rules.automatic_death_rolls
    await fight.gm("edit", target="Amy", hp=0)
    assert "Death roll: Amy" in (await fight.gm("damage", target="Amy", amount="1")).buttons
    assert (await fight.gm("encounter rules", 9, 9, automatic_death_rolls=True)).public
    assert await waiting(fight) == []
    assert (await creature(fight, "Amy")).totals.death_rolls_held == 1
    await fight.gm("encounter end")
    await fight.gm("encounter start")
    assert (await exported(fight)).rules.automatic_death_rolls


async def test_anyone_may_read_the_settings(game):
    said = await game.run("Amy", "settings")
    assert said.private
    assert said.private in (await game.gm("settings")).private
    assert not said.buttons


async def test_a_role_can_be_required_to_start_encounters(game):
    role = game.guild.create_role("Storytellers")
    game.people["Eve"] = game.guild.add_member(game.env.create_user("Eve"), roles=[role])
    await game.gm("settings", overseer_role=role)
    assert (await homebrew(game)).overseer_role == role.id
    await refused(game, game.run("Amy", "encounter start"))
    assert (await game.run("Eve", "encounter start")).public
    await game.gm("settings", overseer_role=game.guild.default_role)
    assert (await homebrew(game)).overseer_role is None


async def test_a_custom_status_works_where_the_books_do(fight):
    await define(fight, **HEX, features=["Speed halved", "HT -2", "Ends on a check: Charm"])
    assert await fight.suggest(GM, "status add", "status", "hex") == ["Hexed"]
    assert shows((await fight.run("Amy", "status info", status="hexed")).private, "Speed halved", "HT -2")
    await fight.gm("edit", target="Amy", resistant="psychic")
    await fight.gm("damage", target="Amy", amount="2 holy", status="Hexed")
    assert shows(fight.tracker, "Hexed", "Charm")
    await fight.gm("next", 5)
    amy = await fight.creature("Amy")
    assert (amy["hp"], amy["speed"], amy["ht"]) == (8, 15, 8)
    await fight.run("Amy", "next", 9, 9)
    assert await statuses(fight, "Amy") == {}


async def test_editing_or_deleting_one_leaves_applied_effects_as_they_were(fight):
    panel = await define(fight, **HEX)
    await fight.gm("status add", target="Amy", status="Hexed")
    await fight.submit(GM, await fight.choose(GM, panel, "Edit", ["Hexed"]), **HEX | {"tick": "heal 3"})
    await fight.gm("status add", target="David", status="Hexed")
    await fight.submit(GM, await fight.gm("settings", edit_status="hex"), **HEX | {"name": ""})
    await fight.submit(GM, await fight.click(GM, "Damage types"), types="")
    left = await homebrew(fight)
    assert left.custom_statuses == left.custom_types == ()
    await refused(fight, fight.gm("status add", target="Amy", status="Hexed"))
    await fight.gm("damage", target="David", amount="5")
    assert shows((await fight.gm("next", 4)).public, "psychic", "Hexed")
    await fight.gm("next")
    assert (await hp(fight, "Amy"), await hp(fight, "David")) == (8, 12)


async def test_a_bad_status_is_refused(game):
    await game.gm("settings")
    await game.submit(GM, await game.click(GM, "Damage types"), types="psychic")
    for bad in ({"name": "prone"}, {"features": ["HT -2", "HT +1"]}):
        await refused(game, game.submit(GM, await game.click(GM, "New status"), **HEX | bad))
    assert not (await homebrew(game)).custom_statuses
