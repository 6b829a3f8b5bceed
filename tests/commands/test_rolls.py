"""Arithmetic in /roll, damage, healing and attacks, as the table sees it."""


async def test_the_working_shows_all_that_was_counted(game):
    for typed, faces, expected in [
        ("2d6 [fire] + 1d4 [cold]", (4, 5, 2), "2d6 [4, 5] fire + 1d4 [2] cold = **11**"),
        ("2d10 to pick locks +3", (4, 5), "2d10 [4, 5] to pick locks + 3 = **12**"),
        ("(2d4+1)x3*2", (3, 4), r"(2d4 [3, 4] + 1) \* 3 \* 2 = **48**"),
        ("2d6/2, falling", (1, 6), "2d6 [1, 6] / 2 = **3**\n-# falling"),
        ("2d10 hide with edge", (1, 2, 8, 9), "2d10 [8, 9] = **17**, with edge (not [1, 2])\n-# hide"),
        ("7 edge", (), "7 = **7**"),
        ("d6 [**a** @everyone] + 1", (3,), r"1d6 [3] \*\*a\*\* \@everyone + 1 = **4**"),
    ]:
        said = await game.run("Amy", "roll", *faces, dice=typed)
        assert said.messages[0].content == f"🎲 {expected}"


async def test_notation_that_is_not_rolled_is_named(game):
    await game.refused("Amy", "roll", "“r1”", dice="3d8 r1")


async def test_damage_and_healing_take_arithmetic(fight):
    said = await fight.gm("damage", 3, 4, 3, target="Amy", amount="(2d6 fire + 1d4 cold)/2")
    assert "Amy takes 4 damage" in said.public
    assert "(2d6 [3, 4] fire + 1d4 [3] cold) / 2, each type rounded down" in said.public
    assert "Amy heals 2" in (await fight.gm("heal", 4, target="Amy", amount="(1d4+1)/2")).public
    said = await fight.gm("damage", 1, 2, target="David", amount="(2d6+1)*2 fire")
    assert "David takes 8 fire" in said.public
    assert "rounded" not in said.public
