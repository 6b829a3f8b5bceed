"""Making a Hunter anywhere, and rolling with their attributes."""

from rules.attributes import Attribute
from tests.commands.state import refused, shows
from tests.commands.tables import move, present, record, saved_hp, saved_names, seat


async def test_options_make_a_hunter_who_is_at_no_table(fight):
    said = await fight.run("John", "hunter create", name="Mara", max_hp=14, strength="14", level="2")
    mara = await record(fight, "John", "Mara")
    assert (mara.hp, mara.scores, mara.level) == (14, {Attribute.STRENGTH: 14}, "2")
    assert await seat(fight, "John", "Mara") is None
    assert not said.public


async def test_the_form_asks_for_each_score(game):
    form = await game.run("Amy", "hunter create")
    fields = {f["component"]["custom_id"]: f["component"] for f in form.result.modal["components"]}
    lines = fields["attributes"]["value"].splitlines()
    assert [line.strip(": ") for line in lines] == list(Attribute)
    typed = "\n".join(f"{line}{score}" for line, score in zip(lines, [14, 12, "", 10, 16, 8], strict=True))
    await game.restart()
    await game.submit("Amy", form, name="Amy", max_hp="14", attributes=typed, core=["Strength"])
    amy = await record(game, "Amy")
    assert [amy.scores.get(attribute) for attribute in Attribute] == [14, 12, None, 10, 16, 8]
    assert (amy.max_hp, amy.core) == (14, Attribute.STRENGTH)


async def test_creating_never_replaces_a_saved_hunter(party):
    await refused(party, party.run("Amy", "hunter create", name="amy", max_hp=20))
    form = await party.run("Amy", "hunter create")
    await refused(party, party.submit("Amy", form, name="Amy", max_hp="20"))


async def test_the_join_form_never_takes_over_a_saved_hunter(game):
    await game.run("Amy", "hunter import", file=("party.csv", b"name,max_hp\nAmy,12\nBeth,9\n"))
    await game.gm("encounter start")
    await game.click("Amy", "Join")
    await refused(game, game.submit("Amy", await game.click("Amy", "New Hunter"), name="amy", max_hp="20"))
    await game.run("Amy", "join", name="be", hp=5)
    await game.run("Amy", "join", name="Cleo", hp=5)
    assert await present(game) == ["Beth", "Cleo"]
    assert (await saved_names(game, "Amy"), await saved_hp(game, "Amy")) == (["Amy", "Beth", "Cleo"], [12])


async def test_a_roll_uses_the_hunters_attribute(game):
    await refused(game, game.run("Amy", "roll", dice="2d10+Str"))
    await game.run("Amy", "hunter create", name="Mara", max_hp=14, strength="14")
    assert shows((await game.run("Amy", "roll", 7, 8, dice="2d10+Str")).public, "Mara", 17)
    await game.run("Amy", "hunter create", name="Beth", max_hp=9, strength="+3")
    await refused(game, game.run("Amy", "roll", dice="2d10+Str"))
    assert shows((await game.run("Amy", "roll", 7, 8, dice="2d10+strength", hunter="Beth")).public, 18)


async def test_a_roll_prefers_the_hunter_at_this_table_and_counts_fatigue(party):
    await party.run("David", "hunter create", name="Other", max_hp=9, strength="+3")
    await party.gm("party fatigue")
    assert shows((await party.run("David", "roll", 7, 8, dice="2d10+Str")).public, 16)
    move(party)
    assert shows((await party.run("David", "roll", 7, 8, dice="2d10+Str", hunter="David")).public, 16)


async def test_a_form_has_room_for_a_name_of_emoji(game):
    said = await game.run("Amy", "hunter create", name="🩸" * 40)
    assert said.result.modal["components"][0]["component"]["max_length"] == 80
