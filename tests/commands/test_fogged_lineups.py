"""A prepared Horror that lies under fog is as secret as the fog."""

from tests.commands.state import creature, exported


async def prepare(game, horrors="Ghoul x3 together"):
    await game.gm("horror save", name="Ghoul", hp=9)
    await game.gm("encounter prepare", name="Vault", horrors=horrors)
    await game.gm("map create", size="12x10", prepared="Vault")
    await game.gm("map place", target="Ghoul 2", at="D4", prepared="Vault")
    await game.gm("map fog", area="I1-L10", prepared="Vault")


async def seen(game):
    return [c.name for c in (await exported(game)).visible]


async def test_it_appears_when_the_fog_lifts(game):
    await prepare(game)
    loaded = await game.gm("encounter load", name="Vault")
    assert "Ghoul appears" in loaded.public
    assert (await game.creature("Ghoul"))["square"] == "D4"
    await game.gm("map fog", area="I1-J10", reveal=True)
    assert await seen(game) == ["Ghoul"]
    lifted = await game.gm("map fog", area="all", reveal=True)
    assert "Ghoul 2 and Ghoul 3 appear" in lifted.public
    assert len({c.group for c in (await exported(game)).creatures}) == 1


async def test_on_another_map_it_stays_hidden_and_the_overseer_is_told(game):
    await prepare(game)
    await game.gm("encounter start")
    await game.gm("map create", size="6x6")
    loaded = await game.gm("encounter load", name="Vault")
    assert "has a map already" in loaded.private
    assert "has a map already" not in loaded.public
    assert await seen(game) == ["Ghoul"]


async def test_preparing_again_keeps_the_squares(game):
    await prepare(game)
    again = await game.gm("encounter prepare", name="Vault", horrors="Ghoul x3 hidden")
    assert "keeps its map" in again.private
    await game.gm("encounter load", name="Vault")
    await game.gm("map fog", area="all", reveal=True)
    assert await seen(game) == []
    assert (await creature(game, "Ghoul 2")).square == (3, 3)


async def test_the_overseer_is_told_who_is_hidden_and_a_new_map_does_not_reveal_them(game):
    await prepare(game)
    assert "Ghoul 2 and Ghoul 3 lie hidden" in (await game.gm("encounter load", name="Vault")).private
    await game.gm("map remove")
    await game.gm("map create", size="12x10")
    assert await seen(game) == ["Ghoul"]


async def test_a_horror_has_the_size_that_the_bestiary_gives_it_now(game):
    await prepare(game)
    await game.gm("horror save", name="Ghoul", size="2")
    await game.gm("encounter load", name="Vault")
    assert {c.size for c in (await exported(game)).creatures} == {2}
