"""No message repeats a custom id, which Discord would refuse whole."""

from tests.commands.abilities import add_horror, offered, press
from tests.commands.game import GM
from tests.commands.state import hp, waiting


async def test_a_horror_with_five_attacks_can_aim_at_four_hunters(game):
    game.dice.default = 6
    await game.gather()
    for name in ("John", "Mara"):
        await game.gm("join", name=name, max_hp=10, pace=1, player=game.people["John"])
    await add_horror(game, "Hag", {name: {"damage": "1"} for name in ("Bite", "Claw", "Hex", "Kick", "Wail")})
    await game.gm("encounter begin")
    await game.click(GM, "Attack")
    await press(game, GM, await game.click(GM, "Wail"), "Wail → Amy")
    assert await hp(game, "Amy") == 11


async def earn_a_last_action(game, who):
    await game.gm("damage", target=who, amount="99")
    form = await game.click(GM, f"Set terms: {who}")
    await game.submit(GM, form, limits="None", attribute=["Charm"], dt="5")
    await game.click(who, f"Final roll: {who}")


async def test_two_final_stands_can_each_stabilize_the_same_hunter(fight):
    fight.dice.default = 6
    await fight.run("John", "join", name="John", max_hp=10, hp=0, pace=1)
    for who in ("Amy", "David"):
        await earn_a_last_action(fight, who)
    assert await waiting(fight) == [("final_action", "Amy"), ("final_action", "David")]
    assert "Last action in words: David" in offered(fight)


async def test_a_final_stand_before_begin_can_stabilize(game):
    game.dice.default = 6
    await game.gather()
    await game.gm("edit", target="David", hp=0)
    await earn_a_last_action(game, "Amy")
    assert "Last action in words: Amy" in offered(game)
