"""/settings: house rules, custom statuses and damage types."""

from tests.commands.game import GM

HEX = {"name": "Hexed", "text": "Whispers", "tick": "1d6 psychic", "turns": "2 turns"}


async def define(game, **answers):
    await game.gm("settings")
    await game.submit(GM, await game.click(GM, "Damage types"), types="Psychic, holy")
    return await game.submit(GM, await game.click(GM, "New status"), **answers)


async def test_a_fight_keeps_the_rules_that_it_started_with(fight):
    assert "Death rolls: automatic" in (await fight.gm("settings", automatic_death_rolls=True)).private
    await fight.gm("edit", target="Amy", hp=0)
    assert "Death roll: Amy" in (await fight.gm("damage", target="Amy", amount="1")).buttons
    assert "holds on" in (await fight.gm("encounter rules", 9, 9, automatic_death_rolls=True)).public
    await fight.gm("encounter end")
    await fight.gm("encounter start")
    assert "Death rolls: automatic" in (await fight.gm("encounter rules")).public


async def test_anyone_may_read_the_settings(game):
    said = await game.run("Amy", "settings")
    assert "Ticks force death rolls: yes" in said.private
    assert not said.buttons


async def test_a_role_can_be_required_to_start_encounters(game):
    role = game.guild.create_role("Storytellers")
    game.people["Eve"] = game.guild.add_member(game.env.create_user("Eve"), roles=[role])
    await game.gm("settings", overseer_role=role)
    await game.refused("Amy", "encounter start", "takes a role")
    assert (await game.run("Eve", "encounter start")).public
    assert "encounters: anyone" in (await game.gm("settings", overseer_role=game.guild.default_role)).private


async def test_a_custom_status_works_where_the_books_do(fight):
    await define(fight, **HEX, features=["Speed halved", "HT -2", "Ends on a check: Charm"])
    assert await fight.suggest(GM, "status add", "status", "hex") == ["Hexed"]
    assert "Speed halved; HT -2" in (await fight.run("Amy", "status info", status="hexed")).private
    await fight.gm("edit", target="Amy", resistant="psychic")
    await fight.gm("damage", target="Amy", amount="2 holy", status="Hexed")
    assert "Hexed (2 turns left or Charm check)" in fight.tracker
    await fight.gm("next", 5)
    amy = await fight.creature("Amy")
    assert (amy["hp"], amy["speed"], amy["ht"]) == (8, 15, 8)
    assert "shakes off Hexed" in (await fight.run("Amy", "next", 9, 9)).public


async def test_editing_or_deleting_one_leaves_applied_effects_as_they_were(fight):
    panel = await define(fight, **HEX)
    await fight.gm("status add", target="Amy", status="Hexed")
    await fight.submit(GM, await fight.choose(GM, panel, "Edit", ["Hexed"]), **HEX | {"tick": "heal 3"})
    await fight.gm("status add", target="David", status="Hexed")
    await fight.submit(GM, await fight.gm("settings", edit_status="hex"), **HEX | {"name": ""})
    await fight.submit(GM, await fight.click(GM, "Damage types"), types="")
    await fight.refused(GM, "status add", "no status called", target="Amy", status="Hexed")
    await fight.gm("damage", target="David", amount="5")
    assert "takes 4 psychic from Hexed" in (await fight.gm("next", 4)).public
    assert "heals 3 from Hexed" in (await fight.gm("next")).public


async def test_a_bad_status_is_refused_with_the_cause(game):
    assert "already a status" in (await define(game, **HEX | {"name": "prone"})).private
    assert "only one of" in (await define(game, **HEX, features=["HT -2", "HT +1"])).private
    assert "Custom statuses: none" in (await game.gm("settings")).private
