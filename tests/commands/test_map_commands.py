"""/map, in a running fight and for a prepared encounter."""

import pytest

from tests.commands import maps, skirmish
from tests.commands.game import GM, labels
from tests.commands.maps import alt_text, picture, square, squares, with_pictures
from tests.commands.state import exported, shows
from tests.commands.tables import fight_file, move


async def test_the_sides_face_each_other_and_so_do_latecomers(ghouls):
    assert not with_pictures(ghouls) and "Move" not in labels(ghouls.table()[-1])
    assert shows((await ghouls.gm("map create", size="12x10")).public, 12, 10, "5 ft")
    await ghouls.run("John", "join", name="John", max_hp=9)
    await ghouls.gm("horror add", name="Rat", hp=3)
    found = await squares(ghouls)
    assert [name for name, at in sorted(found.items()) if at[0] == "A"] == ["Amy", "David", "John"]
    assert {at[0] for at in found.values()} == {"A", "L"}
    assert len(set(found.values())) == 7
    assert all(f"{name} {at}" in alt_text(ghouls) for name, at in found.items())


@pytest.mark.parametrize(
    ("size", "words"), [("53x5", "52"), ("0x5", "52"), ("big", "12x10"), ("2x1", "too small")]
)
async def test_a_bad_size_is_refused(ghouls, size, words):
    await ghouls.refused(GM, "map create", words, size=size)


async def test_the_largest_map_is_drawn(ghouls):
    await ghouls.gm("map create", size="52x52")
    assert "A1-AZ52" in alt_text(ghouls)
    assert await (await ghouls.run("Amy", "map show")).file()


CHANGES = {
    "map place": {"target": "Amy", "at": "C4"},
    "map terrain": {"area": "C4", "kind": "wall"},
    "map fog": {"area": "C4"},
    "map remove": {},
}


async def test_only_the_overseer_changes_it(mapped):
    for command, options in (CHANGES | {"map create": {"size": "9x9"}}).items():
        await mapped.refused("Amy", command, "Overseer", **options)


async def test_with_no_map_each_command_says_how_to_make_one(ghouls):
    for command, options in (CHANGES | {"map show": {}, "move": {"to": "C4"}}).items():
        await ghouls.refused(GM, command, "/map create", **options)


async def test_bad_squares_change_nothing(mapped):
    await mapped.gm("map terrain", area="C4", kind="wall")
    await mapped.refused(GM, "map create", "already", size="9x9")
    await mapped.refused(GM, "map place", "wall", target="Amy", at="C4")
    await mapped.refused(GM, "map place", "L10", target="Amy", at="M1")
    await mapped.refused(GM, "map place", "does not fit", target="Ghoul 1", at="L1", size=2)
    await mapped.refused(GM, "map place", "3", target="Ghoul 1", at="F5", size=4)
    await mapped.refused(GM, "map terrain", "C4", area="there", kind="wall")
    await mapped.refused(GM, "map fog", "No fog", area="A1", reveal=True)


async def test_whoever_is_in_the_way_steps_aside(mapped):
    assert "David makes way" in (await mapped.gm("map place", target="Amy", at="b8")).public
    assert await square(mapped, "Amy") == "B8" != await square(mapped, "David")


async def test_the_party_is_put_around_a_square_and_arrives_there(mapped):
    await mapped.gm("map place", target="party", at="H6")
    await mapped.run("John", "join", name="John", max_hp=9)
    found = await squares(mapped)
    around = {f"{column}{row}" for column in "GHI" for row in (5, 6, 7)}
    assert len({found[name] for name in ("Amy", "David", "John")} & around) == 3


async def test_creatures_are_up_to_three_squares_wide(mapped):
    await mapped.gm("map place", target="Ghoul 1", at="F2", size=3)
    await mapped.gm("horror save", name="Ogre", hp=9, size="2")
    await mapped.gm("horror add", name="Ogre")
    await mapped.gm("horror add", name="Troll", hp=9, size="2")
    assert all(words in alt_text(mapped) for words in ("Ghoul 1 F2-H4", "Ogre K", "Troll K"))


async def test_terrain_changes_what_a_walk_costs(mapped):
    said = await mapped.gm("map terrain", area="C1-C5, D1-D5", kind="difficult")
    assert shows(said.public, "difficult", "C1-C5", "D1-D5")
    assert "moves 25 ft to E2" in (await mapped.run("Amy", "move", to="E2")).public
    await mapped.gm("undo")
    await mapped.gm("map terrain", area="C1-C10", kind="wall")
    await mapped.refused("Amy", "move", "no way", to="E2")
    await mapped.gm("map terrain", area="all", kind="floor")
    assert "moves 15 ft to E2" in (await mapped.run("Amy", "move", to="E2")).public


async def test_fog_hides_a_horrors_square_and_never_the_party(mapped):
    assert "Fog covers A1-L10" in (await mapped.gm("map fog", area="all")).public
    assert alt_text(mapped).endswith("Positions: Amy B2; David B8.")
    assert "Ghoul 1" in mapped.tracker
    await mapped.gm("map fog", area="A1-F10", reveal=True)
    assert alt_text(mapped).endswith("David B8; Ghoul 1 F2.")
    await mapped.refused("Amy", "move", "under fog", to="G2")


async def test_show_is_private_and_the_overseers_has_everything(mapped):
    await mapped.gm("map fog", area="J1-L10")
    await mapped.gm("horror add", name="Lurker", hp=5, hidden=True)
    await mapped.gm("map place", target="Lurker", at="D5")
    hers, theirs = await mapped.run("Amy", "map show"), await mapped.gm("map show")
    assert hers.private == "Map: Amy B2; David B8; Ghoul 1 F2."
    assert shows(theirs.private, "Ghoul 2 L9 (unseen)", "Lurker D5 (unseen)")
    assert not hers.public + theirs.public
    assert await hers.file() == await picture(mapped) != await theirs.file()


@pytest.mark.parametrize("command", ["map remove", "encounter end"])
async def test_the_map_goes_and_undo_brings_it_back(mapped, command):
    before = await picture(mapped)
    await mapped.gm(command)
    assert not (await mapped.gm("map show")).result.response.attachments
    assert not mapped.table()[-1].attachments
    await mapped.gm("undo")
    assert await squares(mapped) == maps.SQUARES
    assert await mapped.table()[-1].attachments[0].read() == before


async def test_undo_redo_and_a_restart_keep_positions(mapped):
    before = await picture(mapped)
    await mapped.run("Amy", "move", to="D4")
    after = await picture(mapped)
    await mapped.restart()
    await mapped.click(GM, "Undo")
    assert (await square(mapped, "Amy"), await picture(mapped)) == ("B2", before)
    await mapped.gm("redo")
    assert (await square(mapped, "Amy"), await picture(mapped)) == ("D4", after)
    assert before != after


async def test_an_export_brings_its_map_to_another_channel(mapped):
    await mapped.gm("map terrain", area="E5-E7", kind="wall")
    await mapped.gm("map fog", area="K1-L10")
    await mapped.run("Amy", "move", to="D4")
    before, file = await picture(mapped), await fight_file(mapped)
    await mapped.gm("encounter end")
    move(mapped)
    await mapped.gm("encounter import", file=file)
    assert await squares(mapped) == maps.SQUARES | {"Amy": "D4"}
    assert await picture(mapped) == before


@pytest.fixture
async def prepared(game):
    await game.gm("horror save", name="Ghoul", hp=9)
    await game.gm("encounter prepare", name="Vault", horrors="Ghoul x2")
    for command, options in [
        ("create", {"size": "9x7"}), ("terrain", {"area": "E1-E3", "kind": "wall"}),
        ("fog", {"area": "H1-I7"}), ("place", {"target": "Ghoul 1", "at": "F6", "size": 2}),
        ("place", {"target": "Ghoul 2", "at": "I1"}), ("place", {"target": "party", "at": "C3"}),
        ("show", {}),
    ]:  # fmt: skip
        said = await game.gm(f"map {command}", prepared="vault", **options)
        assert await said.file() and said.result.response.ephemeral
    assert shows(said.private, "C3", "Ghoul 1 F6-G7", "Ghoul 2 I1")
    assert not game.table()
    return game


async def test_loading_brings_the_prepared_map(prepared):
    await prepared.restart()
    await prepared.gm("encounter load", name="Vault")
    await prepared.run("Amy", "join", name="Amy", max_hp=9)
    assert shows(alt_text(prepared), "A1-I7", "Amy C3", "Ghoul F6-G7")
    assert "Ghoul 2" not in alt_text(prepared)
    assert await square(prepared, "Ghoul 2") == "I1"
    await prepared.refused(GM, "map place", "wall", target="Amy", at="E2")


@pytest.mark.parametrize("has_a_map", [True, False])
async def test_a_running_fight_keeps_its_own_map(prepared, has_a_map):
    prepared.dice.default = 6
    await prepared.begin()
    if has_a_map:
        await prepared.gm("map create", size="12x10")
    await prepared.gm("encounter load", name="Vault")
    assert ("A1-L10" if has_a_map else "A1-I7") in alt_text(prepared)
    assert all((await squares(prepared)).values())


async def test_a_prepared_map_is_its_makers_alone_and_can_be_removed(prepared):
    await prepared.refused("Amy", "map show", "prepared encounter", prepared="Vault")
    assert await prepared.suggest("Amy", "map show", "prepared") == []
    assert await prepared.suggest(GM, "map show", "prepared") == ["Vault"]
    assert "Ghoul 2" in await prepared.suggest(GM, "map place", "target", prepared="Vault")
    assert not (await prepared.gm("map remove", prepared="Vault")).public
    await prepared.gm("encounter load", name="Vault")
    assert not with_pictures(prepared)


async def test_laying_out_leaves_the_running_fight_alone(prepared):
    await skirmish.begin(prepared)
    before = await exported(prepared)
    assert not (await prepared.gm("map place", target="Ghoul 1", at="A1", prepared="Vault")).public
    assert await exported(prepared) == before
