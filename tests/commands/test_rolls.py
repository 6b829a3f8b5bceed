"""Arithmetic in /roll, damage, healing and attacks, as the table sees it."""

from tests.commands.state import hp, refused, shows


async def test_a_roll_shows_its_faces_its_total_and_the_words_typed_with_it(game):
    for typed, faces, total, *words in [
        ("2D10 + 3", (4, 5), 12),
        ("d6", (6,), 6, "1d6"),
        ("4d6kh3", (1, 6, 3, 3), 12),
        ("2d10 − 1 sneaking past", (10, 10), 19, "sneaking past"),
        ("2d6 [fire] + 1d4 [cold]", (4, 5, 2), 11, "fire", "cold"),
        ("1d8 slashing + 1d6 fire", (3, 3), 6, "slashing", "fire"),
        ("2d10 to pick locks +3", (4, 5), 12, "to pick locks"),
        ("1d10 perception + 3", (3,), 6, "perception"),
        ("1d10+3 shoot, range 30 - 60 ft", (3,), 6, "shoot, range 30 - 60 ft"),
        ("(2d4+1)x3*2", (3, 4), 48),
        ("2d6/2, falling", (1, 6), 3, "falling"),
        ("2d10 hide with edge", (1, 2, 8, 9), 17, "hide"),
    ]:
        assert shows((await game.run("Amy", "roll", *faces, dice=typed)).public, *faces, total, *words)


async def test_words_in_a_roll_are_never_markup(game):
    said = await game.run("Amy", "roll", 3, dice="d6 [**a** @everyone] + 1")
    assert shows(said.messages[0].content, r"\*\*a\*\* \@everyone", 4)
    said = await game.run("Amy", "roll", 3, dice="1d6 [a](https://b.example) + 1")
    assert shows(said.public, 4)
    assert "[a](" not in said.messages[0].content


async def test_notation_that_is_not_rolled_is_named(game):
    assert shows((await refused(game, game.run("Amy", "roll", dice="3d8 r1"))).private, "r1")


async def test_damage_and_healing_take_arithmetic(fight):
    await fight.gm("damage", 3, 4, 3, target="Amy", amount="(2d6 fire + 1d4 cold)/2")
    assert await hp(fight, "Amy") == 8  # each type is rounded down
    await fight.gm("heal", 4, target="Amy", amount="(1d4+1)/2")
    assert await hp(fight, "Amy") == 10
    assert shows((await fight.gm("damage", 1, 2, target="David", amount="(2d6+1)*2 fire")).public, 8, "fire")
    assert await hp(fight, "David") == 6
